//! The report's three kinds of plot, as SVG. Times and sizes span decades, so their axes are
//! logarithmic: the charts below work in exponents.

use std::error::Error;
use std::ops::Range;
use std::time::Duration;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde_json::{Value, json};

use crate::compare::units;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn Error>>;

const INK: RGBColor = RGBColor(0x1c, 0x24, 0x30);
const FAINT: RGBColor = RGBColor(0x5f, 0x6b, 0x7c);
const RULE: RGBColor = RGBColor(0xe4, 0xe8, 0xee);
const ENGINE_COLOURS: [RGBColor; 18] = [
    RGBColor(0x25, 0x63, 0xc9),
    RGBColor(0xe8, 0x89, 0x0c),
    RGBColor(0x17, 0x9a, 0x5f),
    RGBColor(0xdc, 0x2f, 0x48),
    RGBColor(0x8a, 0x5c, 0xd6),
    RGBColor(0x0e, 0xa5, 0xb7),
    RGBColor(0x8c, 0x5a, 0x3c),
    RGBColor(0xe0, 0x5f, 0xb0),
    RGBColor(0x91, 0xa3, 0x1a),
    RGBColor(0x55, 0x60, 0x70),
    RGBColor(0x83, 0xb4, 0xf0),
    RGBColor(0xf2, 0xc1, 0x4e),
    RGBColor(0x7c, 0xd0, 0xa0),
    RGBColor(0xf5, 0x9a, 0x8f),
    RGBColor(0x40, 0x2a, 0x8c),
    RGBColor(0x0b, 0x5d, 0x55),
    RGBColor(0x8f, 0x1d, 0x3f),
    RGBColor(0xa9, 0xb1, 0xbd),
];
const SIZE: (u32, u32) = (620, 400);
const LONGEST_NAME: usize = 30;

/// What an axis measures.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Count,
    Bytes,
    Nanoseconds,
}

impl Unit {
    fn base(self) -> f64 {
        if matches!(self, Self::Bytes) { 32.0 } else { 10.0 }
    }

    fn exponent(self, value: f64) -> f64 {
        value.max(1.0).log(self.base())
    }

    /// The whole exponents just outside those of `values`.
    fn span(self, values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
        let exponents = values.map(|value| self.exponent(value));
        let least = exponents.clone().reduce(f64::min).unwrap_or(0.0);
        (least - 0.1).floor().max(0.0)..(exponents.fold(least, f64::max) + 0.1).ceil()
    }

    fn write(self, value: f64) -> String {
        match self {
            Self::Count => units::count(value.round() as u64),
            Self::Bytes => units::bytes(value.round() as usize),
            Self::Nanoseconds => units::time(Duration::from_nanos(value.round() as u64)),
        }
    }

    fn tick(self, exponent: f64) -> String {
        let text = self.write(self.base().powf(exponent)).replace(".00 ", " ").replace(".0 ", " ");
        text.replace(",000,000,000", "G").replace(",000,000", "M").replace(",000", "k")
    }
}

/// The colour of the engine with this place in the summary.
pub(super) fn colour(engine: usize) -> RGBColor {
    ENGINE_COLOURS[engine % ENGINE_COLOURS.len()]
}

fn font(colour: &RGBColor) -> TextStyle<'_> {
    ("sans-serif", 15).into_font().color(colour)
}

fn shortened(name: &str) -> String {
    let mut name = units::printable(name);
    if let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) {
        name.replace_range(end.., "…");
    }
    name
}

fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&area).and_then(|()| Ok(area.present()?)).expect("a string takes any drawing");
    drop(area);
    text
}

/// An axis with a tick at each whole number, or at fewer if there are more than `most_ticks`.
struct Axis<'a> {
    range: Range<f64>,
    title: &'a str,
    tick: &'a dyn Fn(&f64) -> String,
    most_ticks: usize,
}

impl Axis<'_> {
    fn ticks(&self) -> usize {
        self.most_ticks.min((self.range.end - self.range.start) as usize + 1)
    }
}

fn chart<'a, 'b>(
    area: &'a Area<'b>,
    [x, y]: [&Axis; 2],
    left_margin: u32,
) -> Result<Chart<'a, 'b>, Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .margin_top(10)
        .margin_right(26)
        .x_label_area_size(if x.title.is_empty() { 24 } else { 44 })
        .y_label_area_size(left_margin)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    (chart.configure_mesh().max_light_lines(0).light_line_style(RULE).bold_line_style(RULE))
        .axis_style(RULE)
        .label_style(font(&FAINT))
        .axis_desc_style(font(&INK))
        .x_desc(x.title)
        .x_labels(x.ticks())
        .x_label_formatter(x.tick)
        .y_desc(y.title)
        .y_labels(y.ticks())
        .y_label_formatter(y.tick)
        .draw()?;
    Ok(chart)
}

/// For each engine, how many instances it finished within each time. `times` are in nanoseconds,
/// and sorted.
pub(super) fn cactus(times: &[Vec<f64>], instances: usize) -> String {
    let unit = Unit::Nanoseconds;
    let range = unit.span(times.iter().flatten().copied());
    let (title, tick) = ("time for one instance", &|&exponent: &f64| unit.tick(exponent));
    let x = Axis { range, title, tick, most_ticks: 11 };
    let (title, tick) = ("instances finished", &|&count: &f64| Unit::Count.write(count));
    let y = Axis { range: 0.0..instances as f64 * 1.04, title, tick, most_ticks: 9 };
    svg(SIZE, |area| {
        let mut chart = chart(area, [&x, &y], 64)?;
        for (engine, times) in times.iter().enumerate().filter(|(_, times)| !times.is_empty()) {
            // A plot has no room for more steps than it has pixels.
            let kept = times.iter().enumerate().rev().step_by(times.len() / 400 + 1).rev();
            let (mut corners, mut finished) = (Vec::new(), 0.0);
            for (index, &time) in kept {
                corners.push((unit.exponent(time), finished));
                finished = (index + 1) as f64;
                corners.push((unit.exponent(time), finished));
            }
            chart.draw_series(
                corners.last().map(|&end| Circle::new(end, 4, colour(engine).filled())),
            )?;
            chart.draw_series(LineSeries::new(corners, colour(engine).stroke_width(2)))?;
        }
        Ok(())
    })
}

/// An engine's time on one instance, and whether it finished.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) nanoseconds: f64,
    pub(super) is_finished: bool,
}

/// Each instance by the times of the two engines `shown`. The axes fit every engine, and the second
/// result tells for each engine and instance `[x, y, finished]`, so that a script can show others.
pub(super) fn scatter(timings: &[Vec<Option<Timing>>], shown: [usize; 2]) -> (String, Value) {
    let unit = Unit::Nanoseconds;
    let range = unit.span(timings.iter().flatten().flatten().map(|timing| timing.nanoseconds));
    let tick = &|&exponent: &f64| unit.tick(exponent);
    let axis = |title| Axis { range: range.clone(), title, tick, most_ticks: 11 };
    let exponent = |timing: &Timing| unit.exponent(timing.nanoseconds);
    let mut pixels = Value::Null;
    let svg = svg(SIZE, |area| {
        let sides = [&axis("time of the first engine"), &axis("time of the second engine")];
        let mut chart = chart(area, sides, 78)?;
        chart.draw_series(LineSeries::new([range.start, range.end].map(|at| (at, at)), FAINT))?;
        let pairs = timings[shown[0]].iter().zip(&timings[shown[1]]);
        chart.draw_series(pairs.filter_map(|(x, y)| x.zip(*y)).map(|(x, y)| {
            let ink = colour(0).mix(0.65);
            let style =
                if x.is_finished && y.is_finished { ink.filled() } else { ink.stroke_width(1) };
            Circle::new((exponent(&x), exponent(&y)), 4, style)
        }))?;
        let place = |timing: Timing| {
            let (x, y) = chart.backend_coord(&(exponent(&timing), exponent(&timing)));
            json!([x, y, timing.is_finished])
        };
        let places =
            |row: &Vec<Option<Timing>>| row.iter().map(|it| it.map(place)).collect::<Value>();
        pixels = timings.iter().map(places).collect();
        Ok(())
    });
    (svg, pixels)
}

/// One engine's figure. It is a lower bound if a search was stopped.
pub(super) struct Bar<'b> {
    pub(super) name: &'b str,
    pub(super) value: Option<f64>,
    pub(super) is_lower_bound: bool,
}

pub(super) fn bars(bars: &[Bar], unit: Unit) -> String {
    let range = unit.span(bars.iter().filter_map(|bar| bar.value));
    let x = Axis { range, title: "", tick: &|&exponent| unit.tick(exponent), most_ticks: 4 };
    let y =
        Axis { range: 0.0..bars.len() as f64, title: "", tick: &|_| String::new(), most_ticks: 0 };
    let names: Vec<_> = bars.iter().map(|bar| shortened(bar.name)).collect();
    let margin =
        12 + 13 * names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as u32 / 2;
    svg((440, 36 + 24 * bars.len() as u32), |area| {
        let area = area.margin(0, 0, 0, 50);
        let chart = chart(&area, [&x, &y], margin)?;
        let text = |text: &str, (x, y), side, ink| {
            let style = font(ink).pos(Pos::new(side, VPos::Center));
            area.draw(&Text::new(text.to_owned(), (x, y), style))
        };
        for (engine, (bar, name)) in bars.iter().zip(&names).enumerate() {
            let row = y.range.end - engine as f64 - 0.5;
            let (left, middle) = chart.backend_coord(&(x.range.start, row));
            let end = bar.value.map_or(x.range.start, |value| unit.exponent(value));
            let (right, _) = chart.backend_coord(&(end, row));
            let fill = colour(engine).mix(if bar.is_lower_bound { 0.35 } else { 1.0 }).filled();
            area.draw(&Rectangle::new([(left, middle - 8), (right, middle + 8)], fill))?;
            let figure = bar.value.map_or("failed".into(), |value| unit.write(value));
            let figure = if bar.is_lower_bound { format!("≥ {figure}") } else { figure };
            text(name, (left - 8, middle), HPos::Right, &INK)?;
            text(&figure, (right + 6, middle), HPos::Left, &FAINT)?;
        }
        Ok(())
    })
}
