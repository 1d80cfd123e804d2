//! The part of a board that is drawn, and the density of its walls.

use std::ops::Range;

use super::cell::Place;

/// A side of a board is shown whole up to this length, and cropped beyond it.
const LONGEST_WHOLE_SIDE: usize = 64;
const CROP_MARGIN: usize = 3;
/// A cropped board with a longer side is drawn at a coarser scale.
const LONGEST_DRAWN_SIDE: usize = 1024;
/// Under a memory limit, one square is drawn for this many bytes of it.
const LIMIT_PER_SQUARE: usize = 32;
/// The most places that are asked whether they are walls.
const MOST_SAMPLES: usize = 1 << 24;

/// Some columns and rows of a board, in squares of `scale` by `scale` places.
pub(super) struct Window {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    pub(super) scale: usize,
}

impl Window {
    pub(super) fn whole(width: usize, height: usize) -> Self {
        Self { columns: 0..width, rows: 0..height, scale: 1 }
    }

    /// A window that shows all of `places`, within a memory limit.
    pub(super) fn around(places: &[Place], width: usize, height: usize, memory: usize) -> Self {
        let crop = |side: usize, along: fn(&Place) -> usize| {
            let touched = || places.iter().map(along).filter(|&at| at < side);
            match touched().min().zip(touched().max()) {
                Some((least, most)) if side > LONGEST_WHOLE_SIDE => {
                    least.saturating_sub(CROP_MARGIN)
                        ..side.min(most.saturating_add(CROP_MARGIN + 1))
                }
                _ => 0..side.clamp(1, LONGEST_WHOLE_SIDE),
            }
        };
        let (columns, rows) = (crop(width, |place| place.0), crop(height, |place| place.1));
        let longest = (memory / LIMIT_PER_SQUARE).isqrt();
        let longest = longest.clamp(LONGEST_WHOLE_SIDE, LONGEST_DRAWN_SIDE);
        let scale = columns.len().max(rows.len()).div_ceil(longest);
        Self { columns, rows, scale }
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len().div_ceil(self.scale)
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len().div_ceil(self.scale)
    }

    /// The number of the square that holds a place, row by row.
    pub(super) fn square(&self, (x, y): Place) -> Option<usize> {
        (self.columns.contains(&x) && self.rows.contains(&y)).then(|| {
            (y - self.rows.start) / self.scale * self.width()
                + (x - self.columns.start) / self.scale
        })
    }

    /// A digit for each square, row by row, without the zeros at the end. It gives the share of
    /// walls in ninths, and is 0 or 9 only if no place that was asked says otherwise.
    pub(super) fn walls(&self, is_wall: &dyn Fn(usize, usize) -> bool) -> String {
        let offsets = self.samples(MOST_SAMPLES / (self.width() * self.height()));
        let digit = |(left, top): Place| {
            let room = (self.columns.end - left, self.rows.end - top);
            let (mut asked, mut walls) = (0_u32, 0);
            for &(x, y) in &offsets {
                // The last squares of a row or column may be narrower than the others.
                let (x, y) = (
                    if x < room.0 { x } else { x % room.0 },
                    if y < room.1 { y } else { y % room.1 },
                );
                asked += 1;
                walls += u32::from(is_wall(left + x, top + y));
            }
            let (least, most) = (u32::from(walls > 0), 8 + u32::from(walls == asked));
            char::from(b'0' + ((9 * walls + asked / 2) / asked).clamp(least, most) as u8)
        };
        let row = |top| self.columns.clone().step_by(self.scale).map(move |left| (left, top));
        let mut digits: String =
            self.rows.clone().step_by(self.scale).flat_map(row).map(digit).collect();
        digits.truncate(digits.trim_end_matches('0').len());
        digits
    }

    /// Up to `most` places within a square: all of them if that many are allowed. Otherwise they
    /// lie on diagonals, since one diagonal meets every straight wall that crosses the square.
    fn samples(&self, most: usize) -> Vec<Place> {
        let along = self.scale.min(most.clamp(1, LONGEST_DRAWN_SIDE));
        let diagonals = (most / along).clamp(1, along);
        let (stride, gap) = (self.scale / along, self.scale / diagonals);
        let diagonal = |number: usize| {
            (0..along).map(move |at| (at * stride, (at * stride + number * gap) % self.scale))
        };
        (0..diagonals).flat_map(diagonal).collect()
    }
}
