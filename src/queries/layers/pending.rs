//! Successors that wait while their entries of a large table are fetched.

/// Enough for the first to have arrived when the last is asked for. A byte can number them.
pub(crate) const CAPACITY: usize = 256;

/// A few items in order of arrival. Their room is borrowed, so that their count can stay in a
/// register.
pub(crate) struct Pending<'r, T> {
    room: &'r mut [T; CAPACITY],
    len: usize,
}

impl<'r, T> Pending<'r, T> {
    #[inline]
    pub(crate) fn new(room: &'r mut [T; CAPACITY]) -> Self {
        Self { room, len: 0 }
    }

    /// Adds `item` if it `is_wanted`, without a branch. Says whether all must now be taken.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, item: T, is_wanted: bool) -> bool {
        self.room[self.len % CAPACITY] = item;
        self.len += usize::from(is_wanted);
        self.len == CAPACITY
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> &mut [T] {
        &mut self.room[..std::mem::take(&mut self.len)]
    }
}

/// Moves the items that pass `keep` to the front, and gives them. No branch depends on `keep`, for
/// the processor could not predict it.
#[inline(always)]
pub(crate) fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(T) -> bool) -> &mut [T] {
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        items[kept] = item;
        kept += usize::from(keep(item));
    }
    &mut items[..kept]
}
