//! The same puzzle with each state in one word, so that nothing allocates.

use statewalk::SearchProblem;

/// The low bit of each disc's two.
const LOW: u32 = 0x5555_5555;

/// A state is the peg of each disc in two bits, the smallest disc lowest.
pub(crate) struct Packed {
    /// The low bit of each disc that is in play.
    discs: u32,
    start: u32,
    goal: u32,
}

impl Packed {
    pub(crate) fn new(discs: u8) -> Self {
        let discs = LOW >> (32 - 2 * discs);
        Self { discs, start: 0, goal: 3 * discs }
    }

    /// The position of a peg's smallest disc in the word, or 32 if it has none.
    fn top(&self, word: u32, peg: u32) -> u32 {
        let differences = word ^ (peg * LOW);
        (!(differences | differences >> 1) & self.discs).trailing_zeros()
    }
}

/// The lesser of a state and its image with the two spare pegs swapped. They are 01 and 10.
pub(crate) fn folded(word: u32) -> u32 {
    word.min((word & LOW) << 1 | word >> 1 & LOW)
}

impl SearchProblem for Packed {
    type State = u32;
    type Action = (u32, u32);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.start]
    }
    fn successors(&self, &word: &u32) -> impl IntoIterator<Item = ((u32, u32), u32)> {
        let tops = [0, 1, 2, 3].map(|peg| self.top(word, peg));
        // Between two pegs, only the smaller of their top discs can move.
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().filter_map(move |(a, b)| {
            let (from, to) = if tops[a as usize] < tops[b as usize] { (a, b) } else { (b, a) };
            Some(((from, to), word ^ u32::checked_shl(a ^ b, tops[from as usize])?))
        })
    }
    fn is_goal(&self, &word: &u32) -> bool {
        word == self.goal
    }
    fn reversed(&self) -> Option<impl SearchProblem<State = u32, Cost = u32>> {
        Some(Self { start: self.goal, goal: self.start, ..*self })
    }
}
