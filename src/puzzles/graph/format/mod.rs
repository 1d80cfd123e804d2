//! The files that describe a graph.
//!
//! `dimacs`, `matrix_market` and `networkx` each read a format that announces itself, and `foreign`
//! refuses others by name. All else is an `edge_list`, which is read in steps: `preamble` obeys its
//! comments and size lines, `layout` finds its separator, `top` its titles and `header`, and
//! `columns` what each column holds. `cells` splits lines, for `estimates` too.

mod cells;
mod columns;
mod dimacs;
mod edge_list;
mod estimates;
mod foreign;
mod header;
mod layout;
mod matrix_market;
mod networkx;
mod preamble;
mod top;

pub use cells::Separator;
pub(super) use estimates::read_estimates;

use self::columns::CostChoice;
use super::Network;
use super::network::Builder;
use crate::text::{ParseError, Source};

/// Reads an edge list, a DIMACS `.gr` file or a Matrix Market file, and tells which by itself.
///
/// ```
/// use statewalk::puzzles::graph::{Reader, Separator};
/// use statewalk::text::Source;
///
/// let cells = Source::new("cells.txt", "0,0 0,1\n1,1 0,1");
/// let network = Reader::default().undirected(true).separator(Separator::Space).read(&cells)?;
/// assert!(network.journey("0,0", "1,1").is_ok());
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    is_undirected: bool,
    separator: Option<Separator>,
}

impl Reader {
    /// Whether each edge leads both ways. By default only those do that the file says so of.
    pub fn undirected(self, is_undirected: bool) -> Self {
        Self { is_undirected, ..self }
    }

    /// Says what sets an edge list's columns apart. By default its first lines decide.
    pub fn separator(self, separator: Separator) -> Self {
        Self { separator: Some(separator), ..self }
    }

    /// The graph that `source` describes.
    ///
    /// # Errors
    /// At the first line that is no edge, or whose cost is negative, not finite or ambiguous.
    #[inline]
    pub fn read(&self, source: &Source) -> Result<Network, ParseError> {
        self.read_choosing(source, CostChoice::Open)
    }

    /// Like [`read`](Self::read), with the cost in the column that has this name, or this number
    /// from 1. With `None` each edge costs 1.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if there is no such column.
    #[inline]
    pub fn read_with_cost(
        &self,
        source: &Source,
        column: Option<&str>,
    ) -> Result<Network, ParseError> {
        self.read_choosing(source, column.map_or(CostChoice::Steps, CostChoice::Column))
    }

    #[inline]
    fn read_choosing(self, source: &Source, choice: CostChoice<'_>) -> Result<Network, ParseError> {
        let mut builder = Builder::default();
        builder.is_undirected = self.is_undirected;
        let has_costs = || match choice {
            CostChoice::Column(_) => {
                Err(source.error("this format has no columns to choose a cost from"))
            }
            _ => Ok(choice == CostChoice::Open),
        };
        foreign::refuse(source)?;
        if let Some(banner) = matrix_market::banner(source) {
            matrix_market::read(source, banner, has_costs()?, &mut builder)?;
        } else if let Some(header) = dimacs::problem_line(source) {
            dimacs::read(source, header, has_costs()?, &mut builder)?;
        } else if networkx::is_used(source) {
            networkx::read(source, self.separator, choice, &mut builder)?;
        } else {
            edge_list::read(source, self.separator, choice, &mut builder)?;
        }
        Ok(builder.finish())
    }
}
