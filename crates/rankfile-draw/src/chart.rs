//! Numbers through the years.

use std::fmt::{self, Display, Formatter};

use crate::plot::{GRAPH_HEIGHT, GRAPH_WIDTH, LEFT, PANEL, TOP, WIDTH, caption, text};
use crate::svg::INK;

const COLOUR: &str = "#3d7ab8";
/// The numbers on the left are longer than a percent is.
const INDENT: f64 = 34.0;

/// Graphs of lines or bars, one above the other, over the same whole numbers such as years.
///
/// ```
/// let svg = rankfile_draw::Chart::new().line("Rating", [(2020.0, 1500.0), (2021.5, 1620.0)]).to_svg();
/// assert!(svg.contains("<title>Rating</title>"));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Chart {
    graphs: Vec<Graph>,
}

#[derive(Clone, Debug)]
struct Graph {
    caption: String,
    points: Vec<(f64, f64)>,
    has_bars: bool,
}

impl Chart {
    /// A chart of no graphs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a line through some points. Those with a number that is not within 10^15 are left out.
    pub fn line(
        self,
        caption: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.with(caption.into(), points, false)
    }

    /// Adds a bar from 0 to each point.
    pub fn bars(
        self,
        caption: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.with(caption.into(), points, true)
    }

    fn with(
        mut self,
        caption: String,
        points: impl IntoIterator<Item = (f64, f64)>,
        has_bars: bool,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.abs() < 1e15 && y.abs() < 1e15).collect();
        self.graphs.push(Graph { caption, points, has_bars });
        self
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        Document(self).to_string()
    }

    /// The chart as a PNG file, 1,920 pixels wide unless it would be over 8,192 high.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        crate::png::render(&self.to_svg(), (2.0 * self.height().max(WIDTH)).min(8192.0) as u32)
    }

    fn height(&self) -> f64 {
        PANEL * self.graphs.len().max(1) as f64
    }
}

/// The numbers that an axis spans, and the round step between its marks.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, most_marks: f64) -> Self {
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        let mut steps =
            (0..17).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        Self {
            low,
            high,
            step: steps.find(|step| high - low <= most_marks * step).unwrap_or(high - low),
        }
    }

    fn rounded_out(self) -> Self {
        let low = (self.low / self.step).floor() * self.step;
        Self {
            low,
            high: ((self.high / self.step).ceil() * self.step).max(low + self.step),
            ..self
        }
    }

    fn share(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn marks(self) -> impl Iterator<Item = i64> {
        let [first, last] = [(self.low / self.step).ceil(), (self.high / self.step).floor()];
        (first as i64..=last as i64).map(move |index| index * self.step as i64)
    }
}

struct Document<'a>(&'a Chart);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (height, graphs) = (self.0.height(), &self.0.graphs);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" "#)?;
        writeln!(f, r#"height="{height}" viewBox="0 0 {WIDTH} {height}">"#)?;
        writeln!(f, r##"<rect width="{WIDTH}" height="{height}" fill="#fdfcf8"/>"##)?;
        let across = Axis::over(graphs.iter().flat_map(|it| &it.points).map(|&(x, _)| x), 12.0);
        let across = Axis { low: across.low - 0.6, high: across.high + 0.6, ..across };
        for (index, graph) in graphs.iter().enumerate() {
            let top = PANEL * index as f64 + TOP;
            writeln!(f, r#"<g transform="translate({} {top})">"#, LEFT + INDENT)?;
            graph.draw(f, across)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

impl Graph {
    fn draw(&self, f: &mut Formatter<'_>, across: Axis) -> fmt::Result {
        let width = GRAPH_WIDTH - INDENT;
        caption(f, &self.caption)?;
        if self.points.is_empty() {
            return text(f, "nothing to show", width / 2.0, GRAPH_HEIGHT / 2.0, 0.5);
        }
        let heights = self.points.iter().map(|&(_, y)| y).chain(self.has_bars.then_some(0.0));
        let up = Axis::over(heights, 5.0).rounded_out();
        let (x, y) =
            (|value| width * across.share(value), |value| GRAPH_HEIGHT * (1.0 - up.share(value)));
        for mark in up.marks() {
            writeln!(f, r##"<path stroke="#d9d4ca" d="M0 {:.1}H{width}"/>"##, y(mark as f64))?;
            text(f, &mark.to_string(), -10.0, y(mark as f64), 1.0)?;
        }
        for mark in across.marks() {
            writeln!(f, r#"<path stroke="{INK}" d="M{:.1} {GRAPH_HEIGHT}v5"/>"#, x(mark as f64))?;
            text(f, &mark.to_string(), x(mark as f64), GRAPH_HEIGHT + 16.0, 0.5)?;
        }

        let thickness =
            if self.has_bars { (0.8 * (x(1.0) - x(0.0))).clamp(1.0, 80.0) } else { 2.0 };
        let cap = if self.has_bars { "butt" } else { "round" };
        write!(f, r#"<path fill="none" stroke="{COLOUR}" stroke-width="{thickness:.1}" "#)?;
        write!(f, r#"stroke-linecap="{cap}" stroke-linejoin="round" d=""#)?;
        for (index, &(left, top)) in self.points.iter().enumerate() {
            match self.has_bars {
                true => write!(f, "M{:.1} {:.1}V{:.1}", x(left), y(0.0), y(top)),
                false => {
                    write!(f, "{}{:.1} {:.1}", if index == 0 { 'M' } else { 'L' }, x(left), y(top))
                }
            }?;
        }
        writeln!(f, r#""/>"#)?;
        let mut dots = self.points.iter().filter(|_| !self.has_bars && self.points.len() <= 60);
        dots.try_for_each(|&(left, top)| {
            writeln!(f, r#"<circle fill="{COLOUR}" r="3" cx="{:.1}" cy="{:.1}"/>"#, x(left), y(top))
        })
    }
}
