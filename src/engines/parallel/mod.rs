//! Engines on several threads.
//!
//! | Engines | Threads share | See |
//! |---|---|---|
//! | IDA*, backtracking | The subtrees below a `split_tree` | `depth_first` |
//! | BFS, Dijkstra, A*, complete beam | The states, a `shard` for each, and work in `rounds` | `breadth_first`, `best_first`, `beam` |

mod beam;
mod best_first;
mod breadth_first;
mod depth_first;
mod engine;
mod rounds;
mod shard;
mod split_tree;

pub(crate) use engine::thread_count;
pub use engine::{Parallel, SharedProblem};
