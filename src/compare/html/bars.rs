//! Bar charts of each engine's means.

use super::axis::{Axis, Unit};
use super::chart::{Figure, text};
use super::lineup::{Engine, Lineup};
use super::pen::{Label, shortened};
use crate::compare::gap::Gaps;
use crate::compare::statistics::{arithmetic_mean, mean_effort};
use crate::compare::summary::common_instances;
use crate::compare::{Record, Status};

const WIDTH: f64 = 300.0;
const ROW: f64 = 20.0;
const LONGEST_NAME: usize = 40;

/// One engine's figure, and whether it is only a lower bound.
type Bar = Option<(f64, bool)>;

/// The charts, and how to read them. They compare the instances that every engine finished, or
/// else all of them.
#[inline]
pub(super) fn bars(lineup: &Lineup) -> (Vec<Figure>, &'static str) {
    let common = common_instances(&lineup.results.records().iter().collect::<Vec<_>>());
    let is_compared = |record: &&&Record| {
        record.status != Status::Failed && (common.is_empty() || common.contains(&*record.instance))
    };
    let effort = |name, title, unit, figure: fn(&Record) -> f64| {
        let bar = |engine: &Engine| {
            let mut compared = engine.records.iter().filter(is_compared);
            let mean = mean_effort(compared.clone().map(|record| figure(record)))?;
            Some((mean, compared.any(|record| !record.status.is_finished())))
        };
        let bars: Vec<_> = lineup.engines.iter().map(bar).collect();
        let axis = Axis::logarithmic(unit, bars.iter().flatten().flat_map(|it| [it.0 / 2.0, it.0]));
        draw(lineup, (name, title), &axis, &bars, "failed")
    };
    let mut figures = vec![
        effort("time", "Time (log scale)", Unit::Nanoseconds, Record::nanoseconds),
        effort("expanded", "States expanded (log scale)", Unit::Count, |it| {
            it.stats.expanded as f64
        }),
        effort("memory", "Peak memory (log scale)", Unit::Bytes, |it| it.stats.peak_bytes as f64),
    ];

    let gaps = Gaps::new(lineup.results.records());
    let mean_gaps = lineup.engines.iter().map(|engine| {
        let gaps = engine.records.iter().filter_map(|record| gaps.of(record));
        Some((arithmetic_mean(gaps.map(|gap| gap.excess))?, false))
    });
    let bars: Vec<_> = mean_gaps.collect();
    if bars.iter().flatten().any(|bar| bar.0 > 0.0) {
        let axis = Axis::linear(Unit::Fraction, bars.iter().flatten().map(|it| it.0).chain([0.0]));
        figures.insert(0, draw(lineup, ("gap", "Mean gap in cost"), &axis, &bars, "no solution"));
    }

    let note = match (lineup.instances.len(), common.is_empty()) {
        (1, false) => "One search for each engine.",
        (1, true) => "One search for each engine. ≥ marks one that was stopped.",
        (_, false) => "Effort is a geometric mean over the instances that every engine finished.",
        (_, true) => {
            "Effort is a geometric mean over all instances. ≥ marks a mean that takes in searches \
             that were stopped."
        }
    };
    (figures, note)
}

/// Each name and figure stands on its bar, so that both fit a narrow screen.
fn draw(
    lineup: &Lineup,
    (name, title): (&str, &str),
    axis: &Axis,
    bars: &[Bar],
    absent: &str,
) -> Figure {
    let row = |(index, (engine, bar)): (usize, (&Engine, &Bar))| {
        let top = 2.0 + ROW * index as f64;
        let length = WIDTH * bar.map_or(0.0, |(value, _)| axis.share(value));
        let figure = match *bar {
            Some((value, true)) => format!("≥ {}", axis.unit.write(value)),
            Some((value, false)) => axis.unit.write(value),
            None => absent.to_owned(),
        };
        format!(
            "<g><title>{}: {}</title><rect y=\"{top}\" width=\"{length:.1}\" height=\"{}\" rx=\"2\" \
             fill=\"{}\" fill-opacity=\"0.3\"/>{}{}</g>\n",
            Label(&engine.name),
            engine.records[0].guarantee,
            ROW - 2.0,
            engine.pen.colour(),
            text((4.0, top + 13.0), "start", "title", &shortened(&engine.name, LONGEST_NAME)),
            text((WIDTH - 4.0, top + 13.0), "end", "title", &figure),
        )
    };
    Figure {
        name: name.into(),
        title: title.into(),
        size: (WIDTH, 2.0 + ROW * bars.len() as f64),
        drawing: lineup.engines.iter().zip(bars).enumerate().map(row).collect(),
        legend: Vec::new(),
    }
}
