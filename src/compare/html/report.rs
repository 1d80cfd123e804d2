//! The sections of the report.

use std::fmt;

use super::chart::Figure;
use super::lineup::Lineup;
use super::page::{Data, Page, Text};
use super::scatter::Scatter;
use super::{bars, curves};
use crate::compare::tables::Table;
use crate::compare::{Results, units};

/// A browser takes too long over a table with more rows.
const MOST_ROWS: usize = 20_000;

impl Results {
    /// A page with sortable tables and [the plots](Self::to_svg_files). It is one file that needs
    /// no network, and its table has up to 20,000 rows.
    ///
    /// ```
    /// use statewalk::compare::{self, Case, Comparison};
    ///
    /// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
    /// let case = Case::with_engines("ten", &problem, compare::engines("bfs, a-star")?);
    /// let page = Comparison::default().run([case])?.to_html("From 1 to 10");
    /// assert!(page.contains("<svg"));
    /// # Ok::<(), compare::Error>(())
    /// ```
    #[inline]
    pub fn to_html(&self, title: &str) -> String {
        let page = Page {
            title,
            style: include_str!("report.css"),
            body: &fmt::from_fn(|f| write_report(f, &Lineup::new(self))).to_string(),
            scripts: &[include_str!("report.js")],
        };
        page.to_string()
    }

    /// Each plot that applies, as the name and the text of a file that stands alone: `gap.svg`,
    /// `time.svg`, `expanded.svg`, `memory.svg`, `cactus.svg`, `scatter.svg`, `growth-time.svg`,
    /// `growth-expanded.svg`, and `anytime-1.svg` up to `anytime-50.svg`.
    #[inline]
    pub fn to_svg_files(&self) -> Vec<(String, String)> {
        if self.records().is_empty() {
            return Vec::new();
        }
        let lineup = Lineup::new(self);
        let (mut figures, _) = bars::bars(&lineup);
        figures.push(curves::cactus(&lineup));
        figures.extend(Scatter::new(&lineup).map(|scatter| scatter.figure()));
        figures.extend(curves::growth(&lineup));
        figures.extend(curves::histories(&lineup));
        figures.iter().map(|figure| (format!("{}.svg", figure.name), figure.standalone())).collect()
    }
}

#[inline]
fn write_report(f: &mut fmt::Formatter<'_>, lineup: &Lineup) -> fmt::Result {
    let results = lineup.results;
    if lineup.engines.is_empty() {
        return writeln!(f, "<p>No results.</p>");
    }
    write_notices(f, "Disagreement", &results.disagreements())?;
    write_notices(f, "Missing", &results.missing())?;
    write_notices(f, "Duplicate", results.duplicates())?;
    write_notices(f, "Warning", &results.warnings())?;

    if let Some(changes) = Table::of_changes(results) {
        write_table(f, "Changes", &changes)?;
    }
    let (records, has_summaries) = (Table::of_records(results), Table::needs_summaries(results));
    if has_summaries {
        write_table(f, "Engines", &Table::of_summaries(results))?;
    } else {
        write_table(f, "Searches", &records)?;
    }
    write_bars(f, lineup)?;
    write_plots(f, lineup)?;
    if has_summaries {
        write_table(f, "Searches", &records)?;
    }

    let origins = results.origins();
    if !origins.is_empty() {
        writeln!(f, "<section class=\"card\" id=\"runs\"><h2>Runs</h2><ul class=\"faint list\">")?;
        origins
            .iter()
            .try_for_each(|origin| writeln!(f, "<li>{}</li>", Text(&origin.to_string())))?;
        writeln!(f, "</ul></section>")?;
    }
    Ok(())
}

/// One box for all sentences of a kind. It shows the first, and opens on the rest.
fn write_notices(f: &mut fmt::Formatter<'_>, kind: &str, sentences: &[String]) -> fmt::Result {
    let Some((first, rest)) = sentences.split_first() else { return Ok(()) };
    if rest.is_empty() {
        return writeln!(f, "<p class=\"notice\"><b>{kind}:</b> {}</p>", Text(first));
    }
    let (first, more) = (Text(first), units::count(rest.len() as u64));
    write!(f, "<details class=\"notice\"><summary><b>{kind}:</b> {first} <b>and {more} more</b>")?;
    writeln!(f, "</summary><ul class=\"list\">")?;
    rest.iter().try_for_each(|sentence| writeln!(f, "<li>{}</li>", Text(sentence)))?;
    writeln!(f, "</ul></details>")
}

#[inline]
fn write_bars(f: &mut fmt::Formatter<'_>, lineup: &Lineup) -> fmt::Result {
    let (figures, note) = bars::bars(lineup);
    writeln!(
        f,
        "<section class=\"card\"><h2>Quality and effort</h2><p class=\"faint\">{note}</p>"
    )?;
    writeln!(f, "<div class=\"bars\">")?;
    for figure in figures {
        writeln!(
            f,
            "<figure><figcaption>{}</figcaption>{}</figure>",
            figure.title,
            figure.inline()
        )?;
    }
    writeln!(f, "</div></section>")
}

#[inline]
fn write_plots(f: &mut fmt::Formatter<'_>, lineup: &Lineup) -> fmt::Result {
    let card = |f: &mut fmt::Formatter<'_>, figure: &Figure, note: &str| {
        writeln!(
            f,
            "<section class=\"card\" id=\"{}\"><h2>{}</h2>",
            figure.name,
            Text(&figure.title)
        )?;
        writeln!(f, "<p class=\"faint\">{note}</p>")?;
        write_figure(f, figure, false)?;
        writeln!(f, "</section>")
    };
    writeln!(f, "<div class=\"plots\">")?;
    let note = "Solved or proved unsolvable. Higher and further left is better. Pick engines in the \
                legend to single them out.";
    card(f, &curves::cactus(lineup), note)?;
    if let Some(scatter) = Scatter::new(lineup) {
        write_scatter(f, lineup, &scatter)?;
    }
    for figure in curves::growth(lineup) {
        card(f, &figure, "Geometric means for each value, hollow if a search was stopped.")?;
    }
    write_histories(f, &curves::histories(lineup))?;
    writeln!(f, "</div>")
}

/// A plot, the line in which a point tells its name, and the legend.
fn write_figure(f: &mut fmt::Formatter<'_>, figure: &Figure, is_hidden: bool) -> fmt::Result {
    let hidden = if is_hidden { " hidden" } else { "" };
    writeln!(f, "<figure class=\"plot\"{hidden}>{}<output></output>", figure.inline())?;
    write!(f, "<ul class=\"legend\">")?;
    for (pen, name) in &figure.legend {
        write!(f, "<li><button type=\"button\" data-engine=\"{}\" aria-pressed=\"false\">", pen.0)?;
        let sample = pen.sample(name);
        write!(f, "<svg viewBox=\"0 0 37 14\" aria-hidden=\"true\">{sample}</svg>")?;
        writeln!(f, "{}</button></li>", Text(name))?;
    }
    writeln!(f, "</ul></figure>")
}

fn write_select<'n>(
    f: &mut fmt::Formatter<'_>,
    role: &str,
    names: impl Iterator<Item = &'n String>,
    chosen: usize,
) -> fmt::Result {
    write!(f, "<select aria-label=\"{role}\" autocomplete=\"off\">")?;
    for (index, name) in names.enumerate() {
        let selected = if index == chosen { " selected" } else { "" };
        write!(f, "<option{selected}>{}</option>", Text(name))?;
    }
    writeln!(f, "</select>")
}

#[inline]
fn write_scatter(f: &mut fmt::Formatter<'_>, lineup: &Lineup, scatter: &Scatter) -> fmt::Result {
    let names = || lineup.engines.iter().map(|engine| &engine.name);
    writeln!(f, "<section class=\"card\" id=\"scatter\"><h2>")?;
    write_select(f, "First engine", names(), scatter.shown[0])?;
    write!(f, "against ")?;
    write_select(f, "Second engine", names(), scatter.shown[1])?;
    writeln!(
        f,
        "</h2><p class=\"faint\">One point for each instance, hollow if a search was stopped. \
         Above the line the first engine is faster.</p>"
    )?;
    write_figure(f, &scatter.figure(), false)?;
    writeln!(f, "<p id=\"ratio\"></p>{}</section>", Data(&scatter.data()))
}

fn write_histories(f: &mut fmt::Formatter<'_>, figures: &[Figure]) -> fmt::Result {
    if figures.is_empty() {
        return Ok(());
    }
    write!(f, "<section class=\"card\" id=\"anytime\"><h2>Cost against time on ")?;
    write_select(f, "Instance", figures.iter().map(|figure| &figure.title), 0)?;
    write!(
        f,
        "</h2><p class=\"faint\">Thick lines are the best solution so far. Thin lines and hollow \
         points are proved lower bounds."
    )?;
    if figures.len() == curves::MOST_HISTORIES {
        write!(f, " Only the first {} instances are drawn.", figures.len())?;
    }
    writeln!(f, "</p>")?;
    figures
        .iter()
        .enumerate()
        .try_for_each(|(index, figure)| write_figure(f, figure, index > 0))?;
    writeln!(f, "</section>")
}

fn write_table(f: &mut fmt::Formatter<'_>, title: &str, table: &Table) -> fmt::Result {
    writeln!(f, "<section class=\"card\"><h2>{title}</h2>")?;
    if let Some(caption) = &table.caption {
        writeln!(f, "<p class=\"faint\">{}</p>", Text(caption))?;
    }
    if table.rows.len() > MOST_ROWS {
        let [shown, all] = [MOST_ROWS, table.rows.len()].map(|rows| units::count(rows as u64));
        let rest = "The plots take in all of them, and so does the CSV.";
        writeln!(f, "<p class=\"notice\">These are the first {shown} of {all} rows. {rest}</p>")?;
    }
    // The engine's column and the one before it stay in view.
    let engine = table.headers.iter().rposition(|header| header == "engine").unwrap_or(0);
    let pin = |column: usize| match column {
        _ if column == engine => " data-pin=\"engine\"",
        _ if column + 1 == engine => " data-pin=\"first\"",
        _ => "",
    };
    write!(f, "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>")?;
    for (column, header) in table.headers.iter().enumerate() {
        let class = if table.holds_figures(column) { " class=\"figures\"" } else { "" };
        let (pin, header) = (pin(column), Text(header));
        write!(f, "<th scope=\"col\"{class}{pin}><button type=\"button\">{header}</button></th>")?;
    }
    writeln!(f, "</tr></thead><tbody>")?;
    for row in table.rows.iter().take(MOST_ROWS) {
        write!(f, "<tr>")?;
        for (column, (entry, header)) in row.iter().zip(&table.headers).enumerate() {
            let (pin, text) = (pin(column), Text(&entry.text));
            match entry.value {
                Some(value) => write!(f, "<td{pin} data-value=\"{value}\">{text}</td>")?,
                None if header == "status" && column > engine => {
                    write!(f, "<td class=\"{text}\">{text}</td>")?;
                }
                None => write!(f, "<td{pin}>{text}</td>")?,
            }
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody></table></div></section>")
}
