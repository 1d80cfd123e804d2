//! The files that describe a graph: edge lists (`layout` works out how one is laid out, and
//! `edge_list` reads it), DIMACS, and estimates. `cells` splits their lines.

mod cells;
mod dimacs;
mod edge_list;
mod estimates;
mod layout;

pub use cells::Separator;
pub(super) use estimates::read_estimates;

use super::Network;
use super::network::Builder;
use crate::text::{ParseError, Source};

/// Reads an edge list, `from to [cost]`, or a DIMACS `.gr` file, and tells which by itself.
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
    /// Whether each edge leads both ways. By default it does not.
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
    pub fn read(&self, source: &Source) -> Result<Network, ParseError> {
        let mut builder = Builder::default();
        match dimacs::problem_line(source) {
            Some(header) => dimacs::read(source, header, &mut builder)?,
            None => edge_list::read(source, self.separator, &mut builder)?,
        }
        Ok(builder.finish(self.is_undirected))
    }
}
