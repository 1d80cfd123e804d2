//! [petgraph](https://docs.rs/petgraph)'s graphs in, explored spaces out.
//!
//! [`GraphProblem`] makes a search problem of any graph whose nodes have indices. [`StateSpace`]
//! goes the other way: it makes a graph, and DOT text, of any problem's states.

mod adjacency;
mod packing;
mod problem;
mod space;

pub use problem::GraphProblem;
pub use space::StateSpace;
