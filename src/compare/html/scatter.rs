//! Two engines' times against each other, with one point for each instance.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::{Value, json};

use super::axis::{Axis, Unit};
use super::chart::{Chart, Figure, LONGEST_TITLE};
use super::lineup::{Engine, Lineup};
use super::pen::{Pen, shortened};
use crate::Guarantee;
use crate::compare::statistics::Measurement;
use crate::compare::summary::finished;
use crate::compare::{Ratio, Record, Status};

pub(super) struct Scatter<'l> {
    lineup: &'l Lineup<'l>,
    /// Each engine's time on each instance, and whether it finished.
    times: Vec<Vec<Option<(Measurement, bool)>>>,
    /// The engines across and up.
    pub(super) shown: [usize; 2],
}

impl<'l> Scatter<'l> {
    /// Shows the reference engine if one was chosen. Otherwise, and against it, it prefers engines
    /// that promise more, then those that finished more, then the faster. It needs two engines.
    #[inline]
    pub(super) fn new(lineup: &'l Lineup<'l>) -> Option<Self> {
        let mut ranking: Vec<_> = (0..lineup.engines.len()).collect();
        ranking.sort_by_cached_key(|&index| {
            let Engine { name, records, .. } = &lineup.engines[index];
            let promise = match records[0].guarantee {
                Guarantee::LeastCost | Guarantee::FewestSteps => 2,
                Guarantee::WithinFactor(_) => 1,
                Guarantee::AnySolution => 0,
            };
            let is_reference = lineup.results.reference.as_ref() == Some(name);
            let time = finished(records).map(Record::nanoseconds).sum::<f64>() as u128;
            (Reverse((is_reference, promise, finished(records).count())), time)
        });
        let times = |engine: &Engine| {
            let ran = engine.records.iter().filter(|record| record.status != Status::Failed);
            let ran: HashMap<_, _> = ran.map(|record| (record.instance.as_str(), record)).collect();
            let time = |name| ran.get(name).map(|it| (it.time(), it.status.is_finished()));
            lineup.instances.iter().map(time).collect()
        };
        let shown = *ranking.first_chunk()?;
        Some(Self { lineup, times: lineup.engines.iter().map(times).collect(), shown })
    }

    fn title(&self, engine: usize) -> String {
        shortened(&format!("time of {}", self.lineup.engines[engine].name), LONGEST_TITLE)
    }

    /// The axes fit every engine, so that the page can show others.
    #[inline]
    fn chart(&self) -> Chart {
        let all = || self.times.iter().flatten().flatten().map(|(time, _)| time.value);
        let axis = || Axis::logarithmic(Unit::Nanoseconds, all());
        let [across, up] = self.shown.map(|engine| self.title(engine));
        Chart::new((axis(), &across), (axis(), &up))
    }

    #[inline]
    pub(super) fn figure(&self) -> Figure {
        let (mut chart, [across, up]) = (self.chart(), self.shown.map(|it| &self.times[it]));
        chart.add_diagonal();
        for (name, pair) in self.lineup.instances.iter().zip(across.iter().zip(up)) {
            if let (Some((x, has_x)), Some((y, has_y))) = pair {
                chart.add(&Pen(0).marker(chart.place((x.value, y.value)), !(has_x & has_y), name));
            }
        }
        chart.finish("scatter", "Two engines' times on each instance")
    }

    /// What `report.js` needs to show any two engines.
    #[inline]
    pub(super) fn data(&self) -> Value {
        let chart = self.chart();
        let point = |(time, is_finished): (Measurement, bool)| {
            let (x, y) = chart.place((time.value, time.value));
            json!([
                x.round() as i32,
                y.round() as i32,
                is_finished,
                Unit::Nanoseconds.write(time.value)
            ])
        };
        let engine = |(index, own): (usize, &Vec<Option<_>>)| {
            let ratios = self.times.iter().map(|other| {
                let pairs = own.iter().zip(other).filter_map(|pair| match pair {
                    (Some((own, true)), Some((other, true))) => {
                        Some(Measurement::over(*own, *other))
                    }
                    _ => None,
                });
                Ratio::mean_of(&pairs.collect::<Vec<_>>())
                    .map(|it| json!([it.to_string(), it.instances]))
            });
            json!({
                "title": self.title(index),
                "points": own.iter().map(|time| time.map(point)).collect::<Value>(),
                "ratios": ratios.collect::<Value>(),
            })
        };
        let engines: Value = self.times.iter().enumerate().map(engine).collect();
        json!({ "instances": self.lineup.instances, "engines": engines })
    }
}
