//! The binary format in which Minesweeper programs exchange boards.

use crate::puzzles::mines::{Cell, Field, Size};
use crate::text::ParseError;

const HEADER: usize = 4;

impl Field {
    /// Reads an MBF file: the width, the height, a big-endian 16-bit number of mines, and the column
    /// and row of each.
    ///
    /// ```
    /// use statewalk::puzzles::mines::Field;
    ///
    /// assert_eq!(Field::from_mbf("small.mbf", &[3, 1, 0, 1, 2, 0])?.to_string(), "01x");
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the length does not match the count, or a mine is off the board or listed twice. The error
    /// bears `name`.
    #[inline]
    pub fn from_mbf(name: &str, bytes: &[u8]) -> Result<Self, ParseError> {
        let error = |cause: String| ParseError::new(name, cause);
        let Some((&[width, height, high, low], places)) = bytes.split_first_chunk() else {
            return Err(error(format!(
                "an MBF file begins with {HEADER} bytes, and this has {}",
                bytes.len()
            )));
        };
        let mines = usize::from(u16::from_be_bytes([high, low]));
        if places.len() != 2 * mines {
            let (wanted, found) = (HEADER + 2 * mines, bytes.len());
            let cause =
                format!("an MBF file of {mines} mines has {wanted} bytes, and this has {found}");
            return Err(error(cause).settled_by("--format if it is text"));
        }
        let size =
            Size::new(width.into(), height.into()).map_err(|cause| error(cause.to_string()))?;
        let cells = places.as_chunks().0.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
        let mut is_taken = vec![false; size.area()];
        for (offset, cell) in (HEADER..).step_by(2).zip(cells.clone()) {
            if !size.contains(cell) {
                return Err(error(format!(
                    "the mine at byte {offset}, {cell}, is not on the {size} board"
                )));
            } else if std::mem::replace(&mut is_taken[size.index(cell)], true) {
                return Err(error(format!("the mine at byte {offset}, {cell}, is listed twice")));
            }
        }
        Ok(Self::new(size, cells))
    }
}
