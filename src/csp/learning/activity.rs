//! Activity branching (VSIDS): the atoms of recent conflicts come first, with their saved phases.

use super::literals::Lit;

const ABSENT: u32 = u32::MAX;
/// What a conflict counts for, beside the one after it.
const DECAY: f64 = 0.95;
const RESCALE_ABOVE: f64 = 1e100;

#[derive(Clone, Copy)]
struct Atom {
    score: f64,
    /// Its place in the heap.
    place: u32,
    /// Its last truth value.
    phase: bool,
}

/// Only atoms that have had a part in a conflict are ranked.
pub(super) struct Activity {
    atoms: Vec<Atom>,
    heap: Vec<u32>,
    increment: f64,
}

impl Activity {
    #[inline]
    pub(super) fn new() -> Self {
        Self { atoms: Vec::new(), heap: Vec::new(), increment: 1.0 }
    }

    /// Raises an atom that has a truth value now.
    #[inline]
    pub(super) fn bump(&mut self, atom: usize) {
        if atom >= self.atoms.len() {
            self.atoms.resize(atom + 1, Atom { score: 0.0, place: ABSENT, phase: false });
        }
        self.atoms[atom].score += self.increment;
        if self.atoms[atom].place != ABSENT {
            self.rise(self.atoms[atom].place as usize, atom as u32);
        }
    }

    #[inline]
    pub(super) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.atoms.iter_mut().for_each(|atom| atom.score /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// Hears that `lit` is open again.
    #[inline]
    pub(super) fn reopen(&mut self, lit: Lit) {
        let Some(atom) = self.atoms.get_mut(lit.atom()) else { return };
        atom.phase = lit.is_positive();
        if atom.place == ABSENT && atom.score > 0.0 {
            self.heap.push(0);
            self.rise(self.heap.len() - 1, lit.atom() as u32);
        }
    }

    /// Takes out the most active atom, in its saved phase.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Lit> {
        let (top, last) = (*self.heap.first()? as usize, self.heap.pop()?);
        if !self.heap.is_empty() {
            self.sink(last);
        }
        self.atoms[top].place = ABSENT;
        Some(Lit::of(top, self.atoms[top].phase))
    }

    #[inline]
    fn score_at(&self, place: usize) -> f64 {
        self.atoms[self.heap[place] as usize].score
    }

    #[inline]
    fn put(&mut self, place: usize, atom: u32) {
        (self.heap[place], self.atoms[atom as usize].place) = (atom, place as u32);
    }

    #[inline]
    fn rise(&mut self, mut place: usize, atom: u32) {
        let score = self.atoms[atom as usize].score;
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, atom);
    }

    #[inline]
    fn sink(&mut self, atom: u32) {
        let (score, mut place) = (self.atoms[atom as usize].score, 0);
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, atom);
    }
}
