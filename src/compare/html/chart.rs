//! Drawing in SVG. Attributes carry the light colours, so that a file stands alone; the page's
//! style sheet overrides them by class for dark mode and for small screens.

use super::axis::Axis;
use super::pen::{Label, Pen, shortened};

const INK: &str = "#1c2430";
const FAINT: &str = "#5f6b7c";
const RULE: &str = "#dde2e9";
const SIZE: (f64, f64) = (500.0, 360.0);
/// The edges of the plotting area. The margins fit the large type of a small screen.
const LEFT: f64 = 68.0;
const RIGHT: f64 = 476.0;
const TOP: f64 = 32.0;
const BOTTOM: f64 = 308.0;
/// The most letters of an axis's title.
pub(super) const LONGEST_TITLE: usize = 52;

/// A finished plot.
pub(super) struct Figure {
    /// Its file's name, without `.svg`.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) size: (f64, f64),
    pub(super) drawing: String,
    /// The engines that it draws with their pens.
    pub(super) legend: Vec<(Pen, String)>,
}

impl Figure {
    /// For the page, which adds the title and the legend.
    pub(super) fn inline(&self) -> String {
        let ((width, height), title) = (self.size, Label(&self.title));
        let drawing = &self.drawing;
        format!(
            "<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\">{drawing}</svg>"
        )
    }

    /// A whole file, with the title above the plot and the legend under it.
    pub(super) fn standalone(&self) -> String {
        const HEAD: f64 = 22.0;
        const ROW: f64 = 17.0;
        let (width, top) = self.size;
        let longest = self.legend.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0);
        let columns = ((width / (56.0 + 6.2 * longest as f64)) as usize).max(1);
        let rows = self.legend.len().div_ceil(columns);
        let entry = |(index, (pen, name)): (usize, &(Pen, String))| {
            let x = 8.0 + (index / rows) as f64 * (width / columns as f64).floor();
            let y = top + 4.0 + (index % rows) as f64 * ROW;
            let label = text((42.0, 11.0), "start", "title", &shortened(name, 70));
            format!("<g transform=\"translate({x} {y})\">{}{label}</g>\n", pen.sample(name))
        };
        let legend: String = self.legend.iter().enumerate().map(entry).collect();
        let (height, title) = (HEAD + top + 8.0 + ROW * rows as f64, Label(&self.title));
        let heading = text((width / 2.0, 15.0), "middle", "title", &shortened(&self.title, 70));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"11.5\">\n\
             <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
             <g font-weight=\"bold\">{heading}</g>\n\
             <g transform=\"translate(0 {HEAD})\">\n{}{legend}</g>\n</svg>\n",
            self.drawing
        )
    }
}

/// Text of the class `tick` is faint.
pub(super) fn text((x, y): (f64, f64), anchor: &str, class: &str, words: &str) -> String {
    let (fill, words) = (if class == "tick" { FAINT } else { INK }, Label(words));
    format!(
        "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" \
         fill=\"{fill}\">{words}</text>"
    )
}

fn rule((x1, y1): (f64, f64), (x2, y2): (f64, f64), class: &str, colour: &str) -> String {
    format!("<path class=\"{class}\" d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{colour}\"/>")
}

/// Two axes, and what has been drawn between them.
pub(super) struct Chart {
    x: Axis,
    y: Axis,
    drawing: String,
    legend: Vec<(Pen, String)>,
}

impl Chart {
    #[inline]
    pub(super) fn new((x, across): (Axis, &str), (y, up): (Axis, &str)) -> Self {
        let mut chart = Self { x, y, drawing: String::new(), legend: Vec::new() };
        for tick in chart.x.ticks() {
            let (x, _) = chart.place((tick, 0.0));
            chart.drawing += &rule((x, TOP), (x, BOTTOM), "grid", RULE);
            chart.drawing += &text((x, BOTTOM + 19.0), "middle", "tick", &chart.x.unit.tick(tick));
        }
        for tick in chart.y.ticks() {
            let (_, y) = chart.place((0.0, tick));
            chart.drawing += &rule((LEFT, y), (RIGHT, y), "grid", RULE);
            chart.drawing += &text((LEFT - 7.0, y + 4.0), "end", "tick", &chart.y.unit.tick(tick));
        }
        let [across, up] = [across, up].map(|title| shortened(title, LONGEST_TITLE));
        chart.drawing +=
            &text((RIGHT, SIZE.1 - 8.0), "end", "title across", &format!("{across} →"));
        chart.drawing += &text((8.0, 18.0), "start", "title up", &format!("↑ {up}"));
        chart
    }

    /// Where a pair of values lies in the SVG.
    pub(super) fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (LEFT + (RIGHT - LEFT) * self.x.share(x), BOTTOM - (BOTTOM - TOP) * self.y.share(y))
    }

    #[inline]
    pub(super) fn line(&self, pen: Pen, points: &[(f64, f64)], width: f64) -> String {
        pen.line(points.iter().map(|&point| self.place(point)), width)
    }

    pub(super) fn add(&mut self, drawing: &str) {
        self.drawing += drawing;
    }

    pub(super) fn add_diagonal(&mut self) {
        self.add(&rule((LEFT, BOTTOM), (RIGHT, TOP), "diagonal", FAINT));
    }

    /// Adds what one engine's pen drew, as a group that the page can single out.
    pub(super) fn add_engine(&mut self, pen: Pen, name: &str, drawing: &str) {
        self.add(&format!("<g data-engine=\"{}\">{drawing}</g>\n", pen.0));
        self.legend.push((pen, name.to_owned()));
    }

    pub(super) fn finish(self, name: &str, title: &str) -> Figure {
        let Self { drawing, legend, .. } = self;
        Figure { name: name.into(), title: title.into(), size: SIZE, drawing, legend }
    }
}
