//! 50/50s: mines that could change places without changing any number that can ever be seen.

use smallvec::SmallVec;

use super::survey::{ROUNDING, Survey};
use crate::Stop;
use crate::puzzles::mines::{Cell, Square};

/// A 50/50 that is less likely than this to arise is not worth counting.
const NEGLIGIBLE: f64 = 0.003;

type Offsets = &'static [(isize, isize)];

/// Mines on `one` side look the same as mines on the `other`, except from the `witnesses`. If those
/// are all mines or off the board, only a guess tells the two apart.
struct Swap {
    one: Offsets,
    other: Offsets,
    witnesses: Offsets,
}

const SWAPS: [Swap; 3] = [
    Swap {
        one: &[(0, 0)],
        other: &[(1, 0)],
        witnesses: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Swap {
        one: &[(0, 0)],
        other: &[(0, 1)],
        witnesses: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Swap {
        one: &[(0, 0), (1, 1)],
        other: &[(1, 0), (0, 1)],
        witnesses: &[(-1, -1), (2, -1), (-1, 2), (2, 2)],
    },
];

/// What 50/50s mean for the next guess.
pub(super) struct Stakes {
    /// A cell that is a mine only as part of a 50/50, so that waiting cannot make it safer.
    pub(super) unavoidable: Option<usize>,
    /// For each cell, the share of all layouts that its 50/50s will lose whatever is played now.
    pub(super) lost_anyway: Vec<f64>,
}

#[inline]
pub(super) fn stakes(survey: &mut Survey) -> Result<Stakes, Stop> {
    let mut lost_anyway = vec![0.0; survey.variables().len()];
    for corner in survey.variables() {
        for swap in &SWAPS {
            let cell = survey.clues.cells[corner];
            let Some([one, other, witnesses]) = place(swap, cell, survey) else { continue };
            let mines = || one.iter().chain(&witnesses).copied();
            let rough_chance: f64 = mines().map(|mine| survey.risk(mine)).product();
            if (rough_chance < NEGLIGIBLE && !witnesses.is_empty()) || !survey.can_afford(100) {
                continue;
            }
            let supposed = survey.suppose(|system| {
                mines().for_each(|mine| system.fix(mine, true));
                other.iter().for_each(|&safe| system.fix(safe, false));
            })?;
            let Some((chance, _)) = supposed else { continue };
            for &variable in one.iter().chain(&other) {
                if chance >= survey.risk(variable) * (1.0 - ROUNDING) {
                    return Ok(Stakes { unavoidable: Some(variable), lost_anyway });
                }
                lost_anyway[variable] += chance;
            }
            for &variable in &witnesses {
                lost_anyway[variable] += chance;
            }
        }
    }
    Ok(Stakes { unavoidable: None, lost_anyway })
}

/// The two sides and the hidden witnesses of a swap at `corner`, if it can still become a 50/50.
#[inline]
fn place(swap: &Swap, corner: Cell, survey: &Survey) -> Option<[SmallVec<[usize; 6]>; 3]> {
    let mut parts: [SmallVec<_>; 3] = Default::default();
    for (part, offsets) in parts.iter_mut().zip([swap.one, swap.other, swap.witnesses]) {
        for cell in offsets.iter().filter_map(|&by| survey.position.size().shifted(corner, by)) {
            match survey.position[cell] {
                Square::Hidden => part.push(survey.clues.variable(cell)),
                Square::Flag => {}
                Square::Clue(_) => return None,
            }
        }
    }
    (parts[0].len() == swap.one.len() && parts[1].len() == swap.other.len()).then_some(parts)
}
