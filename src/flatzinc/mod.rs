//! FlatZinc, the language that MiniZinc hands to its solvers.
//!
//! [`FlatZinc::parse`] turns a file into a [`Model`](crate::csp::Model), and [`FlatZinc::run`]
//! solves it as MiniZinc expects. Integers, booleans and constant sets are supported.
//!
//! ```
//! use statewalk::flatzinc::{Flags, FlatZinc};
//! use statewalk::text::Source;
//!
//! let text = "var 1..9: x :: output_var;
//!             var 1..9: y :: output_var;
//!             constraint int_times(x, y, 24);
//!             solve maximize x;";
//! let instance = FlatZinc::parse(&Source::new("product.fzn", text))?;
//! let mut out = Vec::new();
//! instance.run(&Flags::default(), &mut out)?;
//! assert_eq!(out, b"x = 8;\ny = 3;\n----------\n==========\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A file passes through three stages:
//
// 1. `lexer` and `parser` read it into a `program`. `builtins`, `globals` and `phases` say what its
//    constraints and annotations mean, and take their `arguments`.
// 2. `presolve` merges variables and narrows their domains, each a `set`.
// 3. `translator`, with `posting` and `sums`, builds the model that an `instance` holds.
//
// `solver` searches it. `library` holds the MiniZinc side of `globals`.
//
// The parser is ours because no crate served: `flatzinc` 0.3 refuses valid annotations and
// overflows the stack on nested ones, `fzn-rs` 0.1 refuses the strings that MiniZinc writes, and
// `flatzinc-serde` 0.6 keeps no place for a constraint.
mod arguments;
mod builtins;
mod globals;
mod instance;
mod lexer;
mod library;
mod parser;
mod phases;
mod posting;
mod presolve;
mod program;
mod set;
mod solver;
mod sums;
mod translator;

pub use instance::FlatZinc;
pub use library::LIBRARY;
pub use program::Direction;
pub use solver::Flags;
