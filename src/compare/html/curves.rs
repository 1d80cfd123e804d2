//! The plots with one curve for each engine: the cactus plot, growth, and anytime behaviour.

use super::axis::{Axis, Unit};
use super::chart::{Chart, Figure};
use super::lineup::{Engine, Lineup};
use crate::compare::gap::{Gaps, cost_key};
use crate::compare::record::grouped;
use crate::compare::statistics::{geometric_mean, positive};
use crate::compare::summary::{OPTIMUM, finished, number, parameter};
use crate::compare::{Amount, Milestone, Record, Status};

/// A curve has no room for more steps than the plot has pixels.
const MOST_STEPS: usize = 400;
/// More markers would hide their curve.
const MOST_MARKERS: usize = 8;
pub(super) const MOST_HISTORIES: usize = 50;

/// For each engine, how many instances it finished within each time.
#[inline]
pub(super) fn cactus(lineup: &Lineup) -> Figure {
    let all = lineup.engines.iter().flat_map(|engine| finished(&engine.records));
    let x = Axis::logarithmic(Unit::Nanoseconds, all.map(Record::nanoseconds));
    let y = Axis::linear(Unit::Count, [0.0, lineup.instances.len() as f64].into_iter());
    let mut chart = Chart::new((x, "time for one instance"), (y, "instances finished"));
    for Engine { name, pen, records } in &lineup.engines {
        let mut times: Vec<_> = finished(records).map(Record::nanoseconds).collect();
        times.sort_by(f64::total_cmp);
        let points: Vec<_> = times.iter().zip(1..).map(|(&time, n)| (time, f64::from(n))).collect();
        // Straight segments, since the flat parts of staircases would hide each other.
        let mut drawing = chart.line(*pen, &spread(&points, MOST_STEPS).collect::<Vec<_>>(), 1.8);
        for (time, count) in spread(&points, MOST_MARKERS) {
            let name = format!("{name}: {count} within {} each", Unit::Nanoseconds.write(time));
            drawing += &pen.marker(chart.place((time, count)), false, &name);
        }
        chart.add_engine(*pen, name, &drawing);
    }
    chart.finish("cactus", "Instances finished against time")
}

/// At most `most` of `points`, evenly spread and ending with the last.
fn spread<T: Copy>(points: &[T], most: usize) -> impl Iterator<Item = T> {
    points.iter().copied().rev().step_by(points.len().div_ceil(most).max(1)).rev()
}

/// Time and expansions against a numeric parameter: one that the results are grouped by, or else
/// the first that takes three values.
#[inline]
pub(super) fn growth(lineup: &Lineup) -> Vec<Figure> {
    let (results, gaps) = (lineup.results, Gaps::new(lineup.results.records()));
    let value = |record, name: &str| parameter(record, name, &gaps).as_deref().and_then(number);
    let takes = |name: &str, fewest: usize| {
        let known = results.records().iter().filter(|record| value(record, name).is_some());
        grouped(known, |record| value(record, name).map(f64::to_bits)).len() >= fewest
    };
    let asked = results.group_by.iter().map(String::as_str).filter(|name| takes(name, 2));
    let others = results.parameter_names().into_iter().chain([OPTIMUM]);
    let Some(parameter) = asked.chain(others.filter(|&it| it != "seed" && takes(it, 3))).next()
    else {
        return Vec::new();
    };

    let plot = |name, title: &str, unit: Unit, figure: fn(&Record) -> f64| {
        let curves = lineup.engines.iter().map(|engine| {
            let ran = engine.records.iter().copied().filter(|it| it.status != Status::Failed);
            let groups = grouped(ran, |record| value(record, parameter).map(f64::to_bits));
            let points = groups.iter().filter_map(|records| {
                let mean = geometric_mean(records.iter().map(|record| positive(figure(record))))?;
                let is_stopped = finished(records).count() < records.len();
                Some(((value(records[0], parameter)?, mean), is_stopped))
            });
            let mut points: Vec<_> = points.collect();
            points.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
            points
        });
        let curves: Vec<_> = curves.collect();
        let all = curves.iter().flatten().map(|&(point, _)| point);
        let (x, y) = (
            Axis::fitting(all.clone().map(|it| it.0)),
            Axis::logarithmic(unit, all.map(|it| it.1)),
        );
        let mut chart = Chart::new((x, parameter), (y, &title.to_lowercase()));
        for (Engine { name, pen, .. }, curve) in lineup.engines.iter().zip(&curves) {
            let points: Vec<_> = spread(curve, MOST_STEPS).map(|(point, _)| point).collect();
            let mut drawing = chart.line(*pen, &points, 1.8);
            for ((x, y), is_stopped) in spread(curve, 5 * MOST_MARKERS) {
                let least = if is_stopped { "at least " } else { "" };
                let name = format!("{name}, {parameter} {x}: {least}{}", unit.write(y));
                drawing += &pen.marker(chart.place((x, y)), is_stopped, &name);
            }
            chart.add_engine(*pen, name, &drawing);
        }
        chart.finish(name, &format!("{title} against {parameter}"))
    };
    vec![
        plot("growth-time", "Time", Unit::Nanoseconds, Record::nanoseconds),
        plot("growth-expanded", "States expanded", Unit::Count, |it| it.stats.expanded as f64),
    ]
}

/// Costs and bounds against time, for the first instances on which an engine kept a history.
#[inline]
pub(super) fn histories(lineup: &Lineup) -> Vec<Figure> {
    let instances = grouped(lineup.results.records(), cost_key);
    let kept = instances.iter().filter(|records| records.iter().any(|it| !it.history.is_empty()));
    let numbered = kept.take(MOST_HISTORIES).zip(1..);
    numbered.map(|(records, number)| history(lineup, records, number)).collect()
}

#[inline]
fn history(lineup: &Lineup, records: &[&Record], number: usize) -> Figure {
    let track = |record: &Record, figure: fn(&Milestone) -> Option<Amount>| -> Vec<_> {
        let Record { cost, lower_bound, .. } = *record;
        let end = [Milestone { time: record.stats.elapsed, cost, lower_bound }];
        let milestones = if record.history.is_empty() { &end } else { &record.history[..] };
        let point = |it: &Milestone| Some((it.time.as_nanos() as f64, figure(it)?.to_f64()));
        milestones.iter().filter_map(point).collect()
    };
    let tracks = |record| [track(record, |it| it.cost), track(record, |it| it.lower_bound)];
    let tracks: Vec<_> = records.iter().map(|record| tracks(record)).collect();
    let all = tracks.iter().flatten().flatten();
    let x = Axis::logarithmic(Unit::Nanoseconds, all.clone().map(|point| point.0));
    let cost = records[0].objective.as_deref().unwrap_or("cost");
    let mut chart = Chart::new((x, "time"), (Axis::fitting(all.map(|point| point.1)), cost));

    for (record, [costs, bounds]) in records.iter().zip(&tracks) {
        let name = record.contender();
        let engine = lineup.engines.iter().find(|engine| engine.name == name);
        let Some(&Engine { pen, .. }) = engine.filter(|_| costs.len() + bounds.len() > 0) else {
            continue;
        };
        let mut drawing = String::new();
        for (points, is_bound) in [(bounds, true), (costs, false)] {
            drawing += &chart.line(pen, &staircase(points), if is_bound { 0.8 } else { 2.0 });
            let mut changes = points.clone();
            changes.dedup_by_key(|point| point.1.to_bits());
            for (time, value) in spread(&changes, if is_bound { 1 } else { 3 * MOST_MARKERS }) {
                let what = if is_bound { "lower bound" } else { cost };
                let (figure, after) = (Unit::Number.write(value), Unit::Nanoseconds.write(time));
                let name = format!("{name}: {what} {figure} after {after}");
                drawing += &pen.marker(chart.place((time, value)), is_bound, &name);
            }
        }
        chart.add_engine(pen, &name, &drawing);
    }
    let objective = records[0].objective.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    chart.finish(&format!("anytime-{number}"), &format!("{}{objective}", records[0].instance))
}

/// The corners of a line that keeps its height until the next of `points`.
fn staircase(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let steps = points.array_windows().flat_map(|&[(_, before), (x, y)]| [(x, before), (x, y)]);
    points.first().copied().into_iter().chain(steps).collect()
}
