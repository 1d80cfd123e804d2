//! Reading a file of results, including one that a kill or a power cut has damaged.
//!
//! A writer that dies leaves the start of a record, to which another may append a whole one. A
//! power cut leaves zeros for the bytes that never reached the disk. Only such damage is skipped;
//! any other fault is an error, since the file may not be ours.

use std::path::Path;

use super::format::{self, OPENING};
use super::{Error, Record};

/// The records of a file.
#[derive(Default)]
pub(crate) struct Contents {
    pub(super) records: Vec<Record>,
    /// A sentence for each line of which something was skipped.
    pub(super) damage: Vec<String>,
    /// Where the last line begins, if it has no end and no whole record.
    pub(super) torn_at: Option<usize>,
}

/// Reads every record in the bytes of the file at `path`.
#[inline]
pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let mut contents = Contents::default();
    let share_a_line = |&a: &u8, &b: &u8| a != b'\n' && (a != b'\r' || b == b'\n');
    for (index, whole) in bytes.chunk_by(share_a_line).enumerate() {
        let line = whole.strip_prefix("\u{feff}".as_bytes()).unwrap_or(whole).trim_ascii();
        if line.is_empty() {
            continue;
        }
        let is_ended = matches!(whole, [.., b'\n' | b'\r']);
        let (records, is_damaged) = match format::parse_line(line) {
            Ok(record) => (vec![record], false),
            Err(cause) => salvage(line, is_ended).ok_or_else(|| Error::Format {
                path: path.into(),
                line: index + 1,
                cause,
            })?,
        };
        if is_damaged {
            let place = format!("{}, line {}", path.display(), index + 1);
            contents.damage.push(format!("{place}: left out a result that was cut short"));
        }
        if records.is_empty() && !is_ended {
            contents.torn_at = Some(bytes.len() - whole.len());
        }
        contents.records.extend(records);
    }
    Ok(contents)
}

/// The whole records in a line and whether anything else was in it, if a crash explains the line.
#[inline]
fn salvage(line: &[u8], is_ended: bool) -> Option<(Vec<Record>, bool)> {
    let (mut records, mut is_damaged) = (Vec::new(), line.contains(&0));
    for (index, stretch) in line.split(|&byte| byte == 0).enumerate() {
        for piece in split_at_openings(stretch) {
            let has_lost_its_start =
                index > 0 && !piece.starts_with(OPENING) && piece.ends_with(b"}");
            match format::parse_line(piece) {
                Ok(record) => records.push(record),
                Err(_) if has_lost_its_start || is_cut_short(piece) => is_damaged = true,
                Err(_) => return None,
            }
        }
    }
    // Whoever appends a whole record ends the line.
    (is_damaged || is_ended).then_some((records, is_damaged))
}

/// The opening cannot stand within a JSON string, where quotes are escaped.
fn split_at_openings(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let next = rest.get(1..)?.windows(OPENING.len()).position(|window| window == OPENING);
        rest.split_off(..next.map_or(rest.len(), |next| next + 1))
    })
}

/// Whether `piece` is a record that lacks only its end.
fn is_cut_short(piece: &[u8]) -> bool {
    let ends_early = |json: &[u8]| {
        serde_json::from_slice::<serde::de::IgnoredAny>(json).is_err_and(|error| error.is_eof())
    };
    // The digit completes a number that was cut at its point, its sign or its `e`.
    (piece.starts_with(OPENING) || OPENING.starts_with(piece))
        && (ends_early(piece) || ends_early(&[piece, b"0"].concat()))
}
