//! How an engine is drawn: a colour, a dash pattern and a marker.

use std::fmt;

use super::page::Text;
use crate::compare::units;

/// Mid-tones, which show on both a light and a dark page.
const COLOURS: [&str; 9] = [
    "#3b78e0", "#e8820c", "#1fa365", "#e0404f", "#9a6be6", "#12aec2", "#e668bb", "#a3a311",
    "#84909f",
];
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "9 3 2 3"];
/// A circle, a square, a triangle, a diamond, an inverted triangle, a cross and an hourglass.
const MARKERS: [&str; 7] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.5 8h-9z",
    "M0-5l4.5 5L0 5l-4.5-5z",
    "M0 5l4.5-8h-9z",
    "M-1.4-4.6h2.8v3.2h3.2v2.8h-3.2v3.2h-2.8v-3.2h-3.2v-2.8h3.2z",
    "M-4-4h8l-8 8h8z",
];

/// The pen of the engine with this index. The first 36 differ in their lines alone, and the first
/// 252 in their lines or markers.
#[derive(Clone, Copy)]
pub(super) struct Pen(pub(super) usize);

impl Pen {
    pub(super) fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    /// A line through `points`, which are in the units of the SVG.
    pub(super) fn line(self, points: impl Iterator<Item = (f64, f64)>, width: f64) -> String {
        let points: Vec<_> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let (colour, dashes) = (self.colour(), DASHES[self.0 / COLOURS.len() % DASHES.len()]);
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" \
             stroke-dasharray=\"{dashes}\"/>",
            points.join(" ")
        )
    }

    /// A marker that tells its `name` when it is pointed at.
    pub(super) fn marker(self, (x, y): (f64, f64), is_hollow: bool, name: &str) -> String {
        let (colour, shape) = (self.colour(), MARKERS[self.0 % MARKERS.len()]);
        let (class, fill) = if is_hollow { ("point hollow", "none") } else { ("point", colour) };
        format!(
            "<path class=\"{class}\" transform=\"translate({x:.1} {y:.1})\" d=\"{shape}\" \
             fill=\"{fill}\" stroke=\"{colour}\"><title>{}</title></path>",
            Label(name)
        )
    }

    /// Its line and marker for a legend, 36 wide and 14 high.
    pub(super) fn sample(self, name: &str) -> String {
        self.line([(0.0, 7.0), (36.0, 7.0)].into_iter(), 2.0)
            + &self.marker((31.0, 7.0), false, name)
    }
}

/// Prints as text in SVG, where XML allows neither control characters nor two noncharacters.
pub(super) struct Label<'l>(pub(super) &'l str);

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text(&units::printable(self.0).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).fmt(f)
    }
}

/// At most `most` characters. It cuts the middle, since variants differ at the end.
pub(super) fn shortened(name: &str, most: usize) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= most {
        return name.to_owned();
    }
    let (head, tail) = (&letters[..most * 3 / 5], &letters[letters.len() - (most - 1) * 2 / 5..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
