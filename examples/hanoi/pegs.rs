//! The Towers of Hanoi with four pegs, as one would first write them.

use statewalk::SearchProblem;

/// The discs on each peg, from the bottom up. Disc 0 is the smallest.
pub(crate) type Pegs = Vec<Vec<u8>>;

/// Move this many discs, at most 16, from the first peg to the last.
pub(crate) struct Hanoi(pub(crate) u8);

impl Hanoi {
    /// All discs on one peg.
    pub(crate) fn tower(&self, peg: usize) -> Pegs {
        let mut pegs = vec![Vec::new(); 4];
        pegs[peg].extend((0..self.0).rev());
        pegs
    }
}

/// Each legal move from one peg to another, and where it leads.
pub(crate) fn moves(pegs: &Pegs) -> Vec<((usize, usize), Pegs)> {
    let mut moves = Vec::new();
    for (from, source) in pegs.iter().enumerate() {
        let Some(&disc) = source.last() else { continue };
        for to in (0..4).filter(|&to| pegs[to].last().is_none_or(|&top| top > disc)) {
            let mut next = pegs.clone();
            next[from].pop();
            next[to].push(disc);
            moves.push(((from, to), next));
        }
    }
    moves
}

/// The peg of each disc, in two bits.
pub(crate) fn pack(pegs: &Pegs) -> u32 {
    let discs = pegs.iter().zip(0..).flat_map(|(discs, peg)| discs.iter().map(move |d| (d, peg)));
    discs.map(|(disc, peg): (_, u32)| peg << (2 * disc)).sum()
}

impl SearchProblem for Hanoi {
    type State = Pegs;
    type Action = (usize, usize);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Pegs> {
        [self.tower(0)]
    }
    fn successors(&self, pegs: &Pegs) -> impl IntoIterator<Item = ((usize, usize), Pegs)> {
        moves(pegs)
    }
    fn is_goal(&self, pegs: &Pegs) -> bool {
        pegs[3].len() == usize::from(self.0)
    }
}
