//! Every size at which a search changes its ways.

/// The sizes at which engines and stores switch to another code path. None changes an answer.
///
/// This is no part of the public API. The tests shrink them through
/// [`Limits::thresholds`](crate::Limits::thresholds), so that tiny inputs reach every path.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// A hash index starts with two to this power of slots, at least one.
    pub fewest_index_bits: u32,
    /// From this power on an index doubles. Below it, it grows fourfold and is rebuilt less often.
    pub doubling_index_bits: u32,
    /// A larger hash index misses the nearer caches, so look-ups in it are batched.
    pub cached_slots: usize,
    /// The same, for dense arrays.
    pub cached_dense_bytes: usize,
    /// A larger dense index is ignored: a search seldom visits enough of it to repay the arrays.
    pub most_dense_bytes: usize,
    /// Breadth-first search chooses its ways by its branching after this many expansions.
    pub unbatched_expansions: u64,
    /// The successors per state from which it keeps a cache of recent states.
    pub bushy_successors: u64,
    /// The successors that breadth-first search looks up together.
    pub batch_successors: usize,
    /// The most states of one rank that best-first search expands together.
    pub batch_states: usize,
    /// Batches multiply the work of a search that heads straight for its goal, so they grow by one
    /// state for this many expansions per step of depth.
    pub expansions_per_depth: f64,
    /// The widest bucket queue. Costs that need more go to the heap.
    pub most_buckets: u64,
    /// A bucket queue is widened up to this to tell ties apart.
    pub tie_buckets: u64,
    /// IDA* without a table samples one state in this many, to notice repeated work. A prime falls
    /// in step with no cycle.
    pub sample_every: u32,
    /// It forgets its samples when they are this many.
    pub most_samples: usize,
    /// Its transposition table takes no more states beyond about this size.
    pub transposition_bytes: usize,
    /// Its threshold starts to leap after this many iterations in a row fail to double the work.
    pub stalls_before_leaping: u32,
    /// A leap is abandoned after this many times the work of the iteration before it.
    pub leap_effort: u64,
    /// An iteration of fewer expansions does not repay starting threads.
    pub worth_threads: u64,
    /// Subtrees differ greatly in size, so each thread needs this many to finish near the others.
    pub subproblems_per_thread: usize,
    /// A tree that is still too narrow for that after this many levels is split there.
    pub most_split_levels: usize,
    /// A complete beam goes this many layers deep for each state of its width. Without such a limit,
    /// a narrow beam could follow an endless path and never widen.
    pub beam_depth_per_width: usize,
    /// With a smaller share of a beam, threads would mostly wait for each other.
    pub beam_width_per_thread: usize,
    /// The most successors that a thread generates before it posts them to the others.
    pub turn_successors: usize,
    /// The words of a table, or the listed states, that a thread of a sweep takes at a time.
    pub sweep_piece: usize,
    /// A pattern database is built in rounds of this many pieces, with a report after each.
    pub round_pieces: usize,
    /// A longer layer of a two-bit sweep is not listed, but found by scanning the table.
    pub most_listed: usize,
    /// A larger two-bit table misses the last cache, so its bits are fetched ahead.
    pub cached_two_bit_bytes: usize,
    /// What a sweep on disk reads or writes at a time.
    pub block_bytes: usize,
    /// The most memory that it sorts in, at least eight blocks. More would hardly be faster.
    pub sort_bytes: usize,
}

impl Thresholds {
    /// The tuned values.
    pub const DEFAULT: Self = Self {
        fewest_index_bits: 8,
        doubling_index_bits: 17,
        cached_slots: 1 << 14,
        cached_dense_bytes: 4 << 20,
        most_dense_bytes: 1 << 29,
        unbatched_expansions: 4096,
        bushy_successors: 5,
        batch_successors: 64,
        batch_states: 32,
        expansions_per_depth: 16.0,
        most_buckets: 1 << 16,
        tie_buckets: 1 << 10,
        sample_every: 251,
        most_samples: 1 << 17,
        transposition_bytes: 64 << 20,
        stalls_before_leaping: 3,
        leap_effort: 16,
        worth_threads: 20_000,
        subproblems_per_thread: 256,
        most_split_levels: 64,
        beam_depth_per_width: 1024,
        beam_width_per_thread: 256,
        turn_successors: 2048,
        sweep_piece: 1024,
        round_pieces: 64,
        most_listed: 1 << 17,
        cached_two_bit_bytes: 16 << 20,
        block_bytes: 8 << 10,
        sort_bytes: 24 << 20,
    };
}
