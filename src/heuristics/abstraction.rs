//! What a user gives to get a pattern database.

/// Overlooks part of each state `S`, by giving one number to all states that differ only there.
///
/// What is overlooked must not decide what happens to the rest: two states with one number must be
/// reached from the same numbers at the same costs. Making some pieces look alike has that
/// property, and so has leaving out pieces that are never in the way.
pub trait Abstraction<S> {
    /// Says which puzzle, goal and pattern this is. A saved database is loaded only by an
    /// abstraction of the same identity, so it must change whenever the distances would.
    fn identity(&self) -> String;

    /// One more than the largest number. The database takes a byte for each.
    fn size(&self) -> usize;

    /// The number of `state`.
    fn index(&self, state: &S) -> usize;

    /// Whether the step between these states counts here, or is free. The default counts all.
    ///
    /// If each step counts in at most one of several abstractions, their databases are *additive*:
    /// the sum of their estimates is a heuristic too. Otherwise take the greatest.
    fn counts(&self, from: &S, to: &S) -> bool {
        let _ = (from, to);
        true
    }

    /// Capability: any state whose number is `index`. Give one for every number that a state has,
    /// or for none.
    ///
    /// With it a build keeps no queue of states beside the table, and goes through the table in
    /// order.
    fn example(&self, index: usize) -> Option<S> {
        let _ = index;
        None
    }
}
