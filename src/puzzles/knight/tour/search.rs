//! Tours of a small board as a search problem.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::mem;

use smallvec::SmallVec;

use crate::puzzles::knight::{Board, BoardError, Square};
use crate::support::bits::set_bits;
use crate::{Cursor, SearchProblem};

/// The search for tours that visit each free square of a small board once. Each goal is one tour,
/// so an engine that counts goals counts tours.
///
/// Leaps come in the order of Warnsdorff's rule, fewest onward leaps first, and ties go to the
/// square furthest from the centre. A leap that would strand a square is left out.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::knight::{Board, TourSearch};
///
/// let search = TourSearch::closed(&Board::new(5, 6)?)?;
/// assert_eq!(Solver::new(Backtracking::default()).count(&search).count, 8);
/// # Ok::<(), statewalk::puzzles::knight::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TourSearch {
    /// The free squares, from the rim inward. Everything else names them by their place here.
    squares: Vec<Square>,
    /// For each square, a bit for each square that is one leap away.
    links: Vec<u128>,
    starts: Vec<Trail>,
}

/// The beginning of a tour: the state of a [`TourSearch`], whose
/// [`squares`](TourSearch::squares) reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trail {
    visited: SmallVec<[u8; TourSearch::MAX_SQUARES]>,
    unvisited: u128,
    /// The square that must come last, once that is known.
    end: Option<u8>,
}

/// One leap. Once it is made, `end` holds what the trail's end was before.
#[derive(Clone, Copy)]
struct Leap {
    to: u8,
    end: Option<u8>,
}

impl Trail {
    #[inline]
    fn extend(&mut self, leap: &mut Leap) {
        self.visited.push(leap.to);
        self.unvisited ^= 1 << leap.to;
        mem::swap(&mut self.end, &mut leap.end);
    }

    #[inline]
    fn retract(&mut self, leap: &mut Leap) {
        self.visited.pop();
        self.unvisited ^= 1 << leap.to;
        mem::swap(&mut self.end, &mut leap.end);
    }
}

impl TourSearch {
    /// The most free squares that a board may have. [`Tour`](super::Tour) takes larger boards.
    pub const MAX_SQUARES: usize = 128;

    /// The open tours from every square, each direction apart. Those that happen to close count.
    ///
    /// # Errors
    /// If the board has more than [`MAX_SQUARES`](Self::MAX_SQUARES) free squares.
    #[inline]
    pub fn open(board: &Board) -> Result<Self, BoardError> {
        let search = Self::without_starts(board)?;
        let starts = (0..search.squares.len()).map(|start| search.trail(&[start as u8], None));
        Ok(Self { starts: starts.collect(), ..search })
    }

    /// The closed tours, each once, whichever way round and from wherever it is read.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    #[inline]
    pub fn closed(board: &Board) -> Result<Self, BoardError> {
        let mut search = Self::without_starts(board)?;
        // A cycle enters and leaves any one square by just one pair of its links.
        let links = search.links.iter().copied().zip(0..);
        if let Some((links, anchor)) = links.min_by_key(|(links, _)| links.count_ones()) {
            for first in places(links) {
                for last in places(links).filter(|&last| last > first) {
                    search.starts.push(search.trail(&[anchor, first], Some(last)));
                }
            }
        }
        Ok(search)
    }

    /// The tours that begin on `start` and, if it is given, finish on `end`.
    ///
    /// # Errors
    /// As [`open`](Self::open), or if either square is off the board or blocked.
    #[inline]
    pub fn between(board: &Board, start: Square, end: Option<Square>) -> Result<Self, BoardError> {
        let mut search = Self::without_starts(board)?;
        let start = search.place(board.free(start)?);
        let end = end.map(|end| board.free(end)).transpose()?.map(|end| search.place(end));
        if end != Some(start) || search.squares.len() == 1 {
            search.starts.push(search.trail(&[start], end));
        }
        Ok(search)
    }

    /// The squares of `trail`, in the order of their visits.
    pub fn squares(&self, trail: &Trail) -> impl Iterator<Item = Square> {
        trail.visited.iter().map(|&place| self.squares[usize::from(place)])
    }

    #[inline]
    fn without_starts(board: &Board) -> Result<Self, BoardError> {
        let too_large = BoardError::TooLarge(Self::MAX_SQUARES);
        let (width, height) = board.size().ok_or(too_large.clone())?;
        let mut squares: Vec<Square> = board.squares().take(Self::MAX_SQUARES + 1).collect();
        if squares.len() > Self::MAX_SQUARES {
            return Err(too_large);
        }
        let off_centre = |line: u32, side: u32| u64::from((2 * line + 1).abs_diff(side)).pow(2);
        squares.sort_by_key(|square| {
            Reverse(off_centre(square.file(), width) + off_centre(square.rank(), height))
        });
        let search = Self { squares, links: Vec::new(), starts: Vec::new() };
        let links = |&square| board.leaps(square).map(|to| 1_u128 << search.place(to)).sum();
        Ok(Self { links: search.squares.iter().map(links).collect(), ..search })
    }

    fn place(&self, free: Square) -> u8 {
        self.squares.iter().take_while(|&&square| square != free).count() as u8
    }

    #[inline]
    fn trail(&self, visited: &[u8], end: Option<u8>) -> Trail {
        let places = (0..self.squares.len()).filter(|&place| !visited.contains(&(place as u8)));
        Trail { visited: visited.into(), unvisited: places.map(|place| 1 << place).sum(), end }
    }

    /// The leaps that may still lead to a tour, best first.
    #[inline]
    fn leaps(&self, trail: &Trail, mut offer: impl FnMut(Leap)) {
        let links = |place: u8| self.links[usize::from(place)] & trail.unvisited;
        let near = trail.visited.last().map_or(0, |&here| links(here));
        if trail.unvisited.is_power_of_two() {
            return places(near).for_each(|to| offer(Leap { to, end: trail.end }));
        }
        let mut choices = SmallVec::<[(u8, u8); 8]>::new();
        // Squares with one other link: any that we pass by now can only be the last.
        let mut cornered = 0_u128;
        for to in places(near) {
            let onward = links(to).count_ones() as u8;
            if onward == 0 {
                return;
            }
            if Some(to) != trail.end {
                choices.push((onward, to));
                cornered |= u128::from(onward == 1) << to;
            }
        }
        choices.sort_unstable();
        for &(_, to) in &choices {
            let passed = cornered & !(1 << to);
            if passed == 0 {
                offer(Leap { to, end: trail.end });
            } else if passed.is_power_of_two() && trail.end.is_none() {
                offer(Leap { to, end: Some(passed.trailing_zeros() as u8) });
            }
        }
    }

    #[inline]
    fn squares_left(&self, trail: &Trail) -> u32 {
        (self.squares.len() - trail.visited.len()) as u32
    }
}

#[inline]
fn places(mask: u128) -> impl Iterator<Item = u8> {
    set_bits(mask).map(|place| place as u8)
}

impl SearchProblem for TourSearch {
    type State = Trail;
    /// The square that the leap lands on.
    type Action = Square;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Trail> {
        self.starts.iter().cloned()
    }

    #[inline]
    fn successors(&self, trail: &Trail) -> impl IntoIterator<Item = (Square, Trail)> {
        let mut leaps = SmallVec::<[Leap; 8]>::new();
        self.leaps(trail, |leap| leaps.push(leap));
        leaps.into_iter().map(|mut leap| {
            let mut longer = trail.clone();
            longer.extend(&mut leap);
            (self.squares[usize::from(leap.to)], longer)
        })
    }

    fn is_goal(&self, trail: &Trail) -> bool {
        trail.unvisited == 0
    }

    fn heuristic(&self, trail: &Trail) -> u32 {
        self.squares_left(trail)
    }

    fn cursor(&self, trail: Trail) -> impl Cursor<Trail, Square, u32> {
        Walker { search: self, trail }
    }

    fn max_step_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn is_tree(&self) -> bool {
        true
    }
}

/// Lengthens and shortens one trail in place.
struct Walker<'s> {
    search: &'s TourSearch,
    trail: Trail,
}

impl Cursor<Trail, Square, u32> for Walker<'_> {
    type Move = Leap;

    fn state(&self) -> impl Borrow<Trail> {
        &self.trail
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.search.is_goal(&self.trail)
    }

    #[inline]
    fn moves(&mut self, _last: Option<&Leap>, mut offer: impl FnMut(Leap, u32, u32)) {
        let left = self.search.squares_left(&self.trail);
        self.search.leaps(&self.trail, |leap| offer(leap, 1, left - 1));
    }

    fn action(&self, leap: &Leap) -> Square {
        self.search.squares[usize::from(leap.to)]
    }

    #[inline]
    fn apply(&mut self, leap: &mut Leap) -> bool {
        self.trail.extend(leap);
        true
    }

    #[inline]
    fn undo(&mut self, leap: &mut Leap) {
        self.trail.retract(leap);
    }
}
