//! Numbering states, so that an array can stand in for a hash table.

/// Gives each reachable state its own number below [`size`](Self::size).
///
/// A pair of a size and a closure is one, and so is a triple that adds the inverse:
///
/// ```
/// use statewalk::DenseIndex;
///
/// let cells = (8 * 8, |&(x, y): &(usize, usize)| y * 8 + x);
/// assert_eq!(cells.index(&(3, 2)), 19);
/// ```
///
/// A number out of range fails the search. Two states with one number are taken for the same
/// state; the checker finds both mistakes.
pub trait DenseIndex<S> {
    /// One more than the largest number. Not every number needs a state.
    fn size(&self) -> usize;

    /// The number of `state`.
    fn index(&self, state: &S) -> usize;

    /// The inverse, if there is one: the state with this number. It must be `Some` for the number of
    /// every reachable state, or for none.
    fn state_at(&self, index: usize) -> Option<S> {
        let _ = index;
        None
    }
}

impl<S, F: Fn(&S) -> usize> DenseIndex<S> for (usize, F) {
    #[inline(always)]
    fn size(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn index(&self, state: &S) -> usize {
        (self.1)(state)
    }
}

impl<S, F: Fn(&S) -> usize, I: Fn(usize) -> S> DenseIndex<S> for (usize, F, I) {
    #[inline(always)]
    fn size(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn index(&self, state: &S) -> usize {
        (self.1)(state)
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Option<S> {
        Some((self.2)(index))
    }
}
