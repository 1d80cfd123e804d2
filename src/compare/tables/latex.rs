//! The summary as a LaTeX table.

use super::Table;
use crate::compare::{Results, units};

impl Results {
    /// The summaries, or the changes since a [baseline](Self::baseline), as a `tabular` to
    /// `\input`. It needs the package `booktabs`. Comments above it say how to read it, and how the
    /// runs were made.
    #[inline]
    pub fn to_latex(&self) -> String {
        let table = Table::of_changes(self).unwrap_or_else(|| Table::of_summaries(self));
        let origins = self.origins().into_iter().map(ToString::to_string);
        let notes = (table.caption.iter().cloned().chain(origins))
            .chain(self.disagreements())
            .chain(self.warnings());
        let mut lines: Vec<_> =
            notes.map(|note| format!("% {}", units::printable(&note))).collect();
        if table.rows.is_empty() {
            return lines.join("\n") + "\nNo results.\n";
        }

        let alignment = |column| if table.holds_figures(column) { 'r' } else { 'l' };
        let columns: String = (0..table.headers.len()).map(alignment).collect();
        let line = |cells: Vec<String>| cells.join(" & ") + r" \\";
        lines.extend([format!(r"\begin{{tabular}}{{{columns}}}"), r"\toprule".into()]);
        lines.push(line(table.headers.iter().map(|header| escape(header)).collect()));
        let mut previous = None;
        for row in &table.rows {
            let group: Vec<_> = row[..table.group_columns].iter().map(|it| &it.text).collect();
            if previous.replace(group.clone()) != Some(group) {
                lines.push(r"\midrule".into());
            }
            lines.push(line(row.iter().map(|entry| escape(&entry.text)).collect()));
        }
        lines.extend([r"\bottomrule".into(), r"\end{tabular}".into()]);
        lines.join("\n") + "\n"
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in units::printable(text).chars() {
        match symbol {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', symbol]),
            // At the start of a row these would be read as part of the `\\` or the rule before it.
            '[' | '*' if escaped.trim().is_empty() => escaped.extend(['{', symbol, '}']),
            '-' if escaped.ends_with('-') => escaped += "{}-",
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            'µ' => escaped += r"$\mu$",
            '–' => escaped += "--",
            _ => escaped.push(symbol),
        }
    }
    escaped
}
