//! Tables for a terminal, and as Markdown.

use std::fmt::{self, Write};

use comfy_table::presets::{ASCII_MARKDOWN, NOTHING};
use comfy_table::{CellAlignment, TableStyle};

use super::Table;
use crate::compare::{Results, units};

impl Results {
    /// The tables as Markdown.
    #[inline]
    pub fn to_markdown(&self) -> String {
        document(self, escape_markdown, |it| draw(it, ASCII_MARKDOWN, escape_markdown).to_string())
    }
}

impl fmt::Display for Results {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&document(self, units::printable, |table| {
            let mut drawn = draw(table, NOTHING, units::printable);
            drawn.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
            drawn.trim_fmt()
        }))
    }
}

#[inline]
fn document(results: &Results, escape: fn(&str) -> String, draw: fn(&Table) -> String) -> String {
    let tables = match Table::of_changes(results) {
        Some(changes) => vec![changes],
        None if Table::needs_summaries(results) => {
            vec![Table::of_records(results), Table::of_summaries(results)]
        }
        None => vec![Table::of_records(results)],
    };
    let mut parts = Vec::new();
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        parts.extend(table.caption.as_deref().map(escape));
        parts.push(draw(table));
    }
    parts.extend(results.disagreements().iter().map(|it| format!("Disagreement: {}", escape(it))));
    parts.extend(results.warnings().iter().map(|it| format!("Warning: {}", escape(it))));
    if parts.is_empty() { "No results.\n".into() } else { parts.join("\n\n") + "\n" }
}

fn draw(table: &Table, style: TableStyle, escape: fn(&str) -> String) -> comfy_table::Table {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(style).set_header(table.headers.iter().map(|header| escape(header)));
    drawn.add_rows(table.rows.iter().map(|row| row.iter().map(|entry| escape(&entry.text))));
    for (index, column) in drawn.column_iter_mut().enumerate() {
        if table.holds_figures(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    drawn
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in units::printable(text).chars() {
        let _ = match symbol {
            '<' => write!(escaped, "&lt;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '>' | '&' | '#' | '~' | '$' => {
                write!(escaped, "\\{symbol}")
            }
            _ => write!(escaped, "{symbol}"),
        };
    }
    escaped
}
