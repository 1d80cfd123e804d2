//! The sections of the report.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use plotters::style::RGBColor;
use serde_json::json;

use super::Page;
use super::page::{Data, Text};
use super::plots::{self, Bar, Timing, Unit};
use crate::compare::results::grouped;
use crate::compare::table::Table;
use crate::compare::{Record, Results, Status, units};

/// A browser takes too long over a table with more rows.
const MOST_ROWS: usize = 20_000;

impl Results {
    /// A page with sortable tables, a cactus plot, a scatter of two engines, and bars of time, nodes
    /// and memory. It is one file that needs no network, and its table has up to 20,000 rows.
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
    pub fn to_html(&self, title: &str) -> String {
        let page = Page {
            title,
            style: include_str!("report.css"),
            body: &Report::new(self).to_string(),
            scripts: &[include_str!("report.js")],
        };
        page.to_string()
    }
}

struct Report<'r> {
    results: &'r Results,
    /// Each engine's records, and its name.
    engines: Vec<Vec<&'r Record>>,
    names: Vec<String>,
    instances: Vec<&'r str>,
}

fn nanoseconds(record: &Record) -> f64 {
    record.stats.elapsed.as_nanos() as f64
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let results = self.results;
        if self.engines.is_empty() {
            return writeln!(f, "<p>No results.</p>");
        }
        for (kind, sentences) in [
            ("Disagreement", &results.disagreements()[..]),
            ("Missing", &results.missing()),
            ("Duplicate", results.duplicates()),
        ] {
            for sentence in sentences {
                writeln!(f, "<p class=\"notice\"><b>{kind}:</b> {}</p>", Text(sentence))?;
            }
        }
        let records = Table::of_records(results);
        let summaries = Table::of_summaries(results);
        match &summaries {
            Some(table) => write_table(f, "Engines", table.caption.as_deref(), table)?,
            None => write_table(f, "Searches", records.caption.as_deref(), &records)?,
        }
        self.write_bars(f)?;
        writeln!(f, "<div class=\"plots\">")?;
        self.write_cactus(f)?;
        self.write_scatter(f)?;
        writeln!(f, "</div>")?;
        summaries.map_or(Ok(()), |_| write_table(f, "Searches", None, &records))
    }
}

impl<'r> Report<'r> {
    fn new(results: &'r Results) -> Self {
        let engines = grouped(results.records(), Record::contender);
        let names = engines.iter().map(|records| records[0].contender()).collect();
        let instances = grouped(results.records(), |record| &record.instance);
        let instances = instances.iter().map(|records| records[0].instance.as_str()).collect();
        Self { results, engines, names, instances }
    }

    /// Compares the instances that every engine finished, or else all of them.
    fn write_bars(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut finishers: HashMap<&str, usize> = HashMap::new();
        for record in self.results.records() {
            *finishers.entry(&record.instance).or_default() +=
                usize::from(record.status.is_finished());
        }
        let has_common = finishers.values().any(|&count| count == self.engines.len());
        let is_compared = |record: &&&Record| {
            let is_common = finishers[record.instance.as_str()] == self.engines.len();
            record.status != Status::Failed && (is_common || !has_common)
        };
        let note = match (self.instances.len(), has_common) {
            (1, true) => "Logarithmic scales.",
            (1, false) => "Logarithmic scales. A pale bar is a search that was stopped.",
            (_, true) => {
                "Geometric means over the instances that every engine finished, on logarithmic scales."
            }
            (_, false) => {
                "Geometric means over all instances, on logarithmic scales. A pale bar takes in searches that were stopped."
            }
        };
        writeln!(f, "<section class=\"card\"><h2>Effort</h2><p class=\"faint\">{note}</p>")?;
        writeln!(f, "<div class=\"bars\">")?;
        for (title, unit, figure) in [
            ("Time", Unit::Nanoseconds, nanoseconds as fn(&Record) -> f64),
            ("States expanded", Unit::Count, |record| record.stats.expanded as f64),
            ("Peak memory", Unit::Bytes, |record| record.stats.peak_bytes as f64),
        ] {
            let bars = self.engines.iter().zip(&self.names).map(|(records, name)| {
                let mut compared = records.iter().filter(is_compared);
                let value =
                    geometric_mean(&compared.clone().map(|it| figure(it)).collect::<Vec<_>>());
                Bar { name, value, is_lower_bound: compared.any(|it| !it.status.is_finished()) }
            });
            let svg = plots::bars(&bars.collect::<Vec<_>>(), unit);
            writeln!(f, "<figure><figcaption>{title}</figcaption>{svg}</figure>")?;
        }
        writeln!(f, "</div></section>")
    }

    /// Each engine's times on the instances that it finished, sorted.
    fn finishing_times(&self) -> Vec<Vec<f64>> {
        let sorted = |records: &Vec<&Record>| {
            let finished = records.iter().filter(|record| record.status.is_finished());
            let mut times: Vec<_> = finished.map(|record| nanoseconds(record)).collect();
            times.sort_by(f64::total_cmp);
            times
        };
        self.engines.iter().map(sorted).collect()
    }

    fn write_cactus(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "<section class=\"card\" id=\"cactus\"><h2>Instances finished against time</h2>\
             <p class=\"faint\">Solved or proved unsolvable. Higher and further left is better.</p>\
             {}<ul class=\"legend\">",
            plots::cactus(&self.finishing_times(), self.instances.len())
        )?;
        for (engine, name) in self.names.iter().enumerate() {
            let RGBColor(red, green, blue) = plots::colour(engine);
            let swatch = format!("<i style=\"background: rgb({red} {green} {blue})\"></i>");
            writeln!(f, "<li>{swatch}{}</li>", Text(name))?;
        }
        writeln!(f, "</ul></section>")
    }

    /// Begins with the two engines that finished the most, and of those in the least time.
    fn write_scatter(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = self.finishing_times();
        let mut ranking: Vec<_> = (0..times.len()).collect();
        ranking.sort_by_cached_key(|&engine| {
            (Reverse(times[engine].len()), times[engine].iter().sum::<f64>() as u128)
        });
        let Some(&shown) = ranking.first_chunk() else { return Ok(()) };
        let timings = |records: &Vec<&Record>| {
            let ran = records.iter().filter(|record| record.status != Status::Failed);
            let by_instance: HashMap<_, _> = ran.map(|&it| (it.instance.as_str(), it)).collect();
            let timing = |record: &&Record| Timing {
                nanoseconds: nanoseconds(record),
                is_finished: record.status.is_finished(),
            };
            self.instances.iter().map(|name| by_instance.get(name).map(timing)).collect()
        };
        let (svg, pixels) =
            plots::scatter(&self.engines.iter().map(timings).collect::<Vec<_>>(), shown);

        writeln!(f, "<section class=\"card\" id=\"scatter\"><h2>")?;
        for (chosen, (before, role)) in
            shown.into_iter().zip([("", "First"), ("against ", "Second")])
        {
            write!(f, "{before}<select aria-label=\"{role} engine\" autocomplete=\"off\">")?;
            for (engine, name) in self.names.iter().enumerate() {
                let selected = if engine == chosen { " selected" } else { "" };
                write!(f, "<option{selected}>{}</option>", Text(name))?;
            }
            writeln!(f, "</select>")?;
        }
        writeln!(
            f,
            "</h2><p class=\"faint\">One point for each instance, hollow if a search was stopped. \
             Above the line the first engine is faster.</p>{svg}{}</section>",
            Data(&json!({ "version": 1, "instances": self.instances, "pixels": pixels }))
        )
    }
}

/// Among several figures a zero counts as one, as in the summaries.
fn geometric_mean(figures: &[f64]) -> Option<f64> {
    if figures.len() <= 1 {
        return figures.first().copied();
    }
    let logarithms: f64 = figures.iter().map(|figure| figure.max(1.0).ln()).sum();
    Some((logarithms / figures.len() as f64).exp())
}

fn write_table(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    note: Option<&str>,
    table: &Table,
) -> fmt::Result {
    writeln!(f, "<section class=\"card\"><h2>{title}</h2>")?;
    if let Some(note) = note {
        writeln!(f, "<p class=\"faint\">{}</p>", Text(note))?;
    }
    if table.rows.len() > MOST_ROWS {
        let [shown, all] = [MOST_ROWS, table.rows.len()].map(|rows| units::count(rows as u64));
        let rest = "The plots take in all of them, and so does the CSV.";
        writeln!(f, "<p class=\"notice\">These are the first {shown} of {all} rows. {rest}</p>")?;
    }
    write!(f, "<div class=\"scroll\"><table><thead><tr>")?;
    for (column, header) in table.headers.iter().enumerate() {
        let class = if table.holds_figures(column) { " class=\"figures\"" } else { "" };
        write!(f, "<th scope=\"col\"{class}><button type=\"button\">{header}</button></th>")?;
    }
    writeln!(f, "</tr></thead><tbody>")?;
    for row in table.rows.iter().take(MOST_ROWS) {
        write!(f, "<tr>")?;
        for (entry, &header) in row.iter().zip(&table.headers) {
            let text = Text(&entry.text);
            match entry.value {
                Some(value) => write!(f, "<td data-value=\"{value}\">{text}</td>")?,
                None if header == "status" => write!(f, "<td class=\"{text}\">{text}</td>")?,
                None => write!(f, "<td>{text}</td>")?,
            }
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody></table></div></section>")
}
