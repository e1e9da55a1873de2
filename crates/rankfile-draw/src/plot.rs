//! How the chances went in some games.

use std::fmt::{self, Display, Formatter};

use crate::lettering;
use crate::svg::{Escaped, INK};

pub(crate) const WIDTH: f64 = 960.0;
/// Each panel has its caption above its graph, and the numbers of the moves below.
pub(crate) const PANEL: f64 = 270.0;
pub(crate) const LEFT: f64 = 56.0;
pub(crate) const TOP: f64 = 40.0;
pub(crate) const GRAPH_WIDTH: f64 = WIDTH - LEFT - 24.0;
pub(crate) const GRAPH_HEIGHT: f64 = 196.0;
const KEY: f64 = 30.0;
const LETTER_SCALE: f64 = 0.7;
const LONGEST_CAPTION: usize = 90;

/// A move that is marked on a [`EvalGraph`]. Each has its own shape as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// A blue circle.
    Inaccuracy,
    /// An orange diamond.
    Mistake,
    /// A red triangle.
    Blunder,
}

/// White's chances through each of some games, one above the other.
///
/// ```
/// use rankfile_draw::{EvalGraph, Judgement};
///
/// let points = [(51.0, None), (53.0, None), (88.0, Some(Judgement::Blunder))];
/// let svg = EvalGraph::new().game("Ann - Bo", 0, points).to_svg();
/// assert!(svg.contains("<title>Ann - Bo</title>"));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EvalGraph {
    panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
struct Panel {
    caption: String,
    first_ply: u64,
    points: Vec<(f64, Option<Judgement>)>,
}

impl EvalGraph {
    /// A plot of no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. Each point is a position: White's win percent, and the fault of the move that
    /// led there. `first_ply` is the number of plies before the first, which is 0 at the start.
    ///
    /// A letter beyond ASCII is drawn as a box. The SVG has the whole caption as a title.
    pub fn game(
        mut self,
        caption: impl Into<String>,
        first_ply: u64,
        points: impl IntoIterator<Item = (f64, Option<Judgement>)>,
    ) -> Self {
        let held = |percent: f64| if percent.is_nan() { 50.0 } else { percent.clamp(0.0, 100.0) };
        let points =
            points.into_iter().map(|(percent, judgement)| (held(percent), judgement)).collect();
        self.panels.push(Panel { caption: caption.into(), first_ply, points });
        self
    }

    /// The plot as an SVG document.
    pub fn to_svg(&self) -> String {
        Document(self).to_string()
    }

    /// The plot as a PNG file, 1,920 pixels wide unless it would be over 8,192 high.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        let longer_side = (2.0 * self.height().max(WIDTH)).min(8192.0);
        crate::png::render(&self.to_svg(), longer_side as u32)
    }

    fn height(&self) -> f64 {
        PANEL * self.panels.len() as f64 + KEY
    }
}

struct Document<'a>(&'a EvalGraph);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let height = self.0.height();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" "#)?;
        writeln!(f, r#"height="{height}" viewBox="0 0 {WIDTH} {height}">"#)?;
        writeln!(f, r##"<rect width="{WIDTH}" height="{height}" fill="#fdfcf8"/>"##)?;
        for (index, panel) in self.0.panels.iter().enumerate() {
            writeln!(f, r#"<g transform="translate({LEFT} {})">"#, PANEL * index as f64 + TOP)?;
            panel.draw(f)?;
            writeln!(f, "</g>")?;
        }
        let y = height - KEY / 2.0;
        text(f, "White's win percent by move", LEFT, y, 0.0)?;
        let names = [
            (Judgement::Inaccuracy, "inaccuracy"),
            (Judgement::Mistake, "mistake"),
            (Judgement::Blunder, "blunder"),
        ];
        for ((judgement, name), x) in names.into_iter().zip([590.0, 735.0, 855.0]) {
            marker(f, judgement, x, y)?;
            text(f, name, x + 14.0, y, 0.0)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Panel {
    fn draw(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let plies = self.points.len().saturating_sub(1).max(1);
        let x = |index: usize| GRAPH_WIDTH * index as f64 / plies as f64;
        let y = |percent: f64| GRAPH_HEIGHT * (1.0 - percent / 100.0);

        caption(f, &self.caption)?;
        writeln!(f, r##"<rect width="{GRAPH_WIDTH}" height="{GRAPH_HEIGHT}" fill="#57524d"/>"##)?;
        write!(
            f,
            r##"<path fill="#f1ede4" stroke="{INK}" stroke-linejoin="round" d="M0 {GRAPH_HEIGHT}"##
        )?;
        for (index, &(percent, _)) in self.points.iter().enumerate() {
            write!(f, "L{:.1} {:.1}", x(index), y(percent))?;
        }
        writeln!(f, r#"V{GRAPH_HEIGHT}Z"/>"#)?;
        for percent in [0, 25, 50, 75, 100] {
            let (level, opacity) = (y(percent.into()), if percent == 50 { 0.9 } else { 0.3 });
            writeln!(
                f,
                r##"<path stroke="#9a938a" opacity="{opacity}" d="M0 {level}H{GRAPH_WIDTH}"/>"##
            )?;
            text(f, &percent.to_string(), -10.0, level, 1.0)?;
        }

        // A number stands where White has just made that move.
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.into_iter().find(|&step| plies as u64 <= 24 * step).unwrap_or(1);
        for index in 0..self.points.len() {
            let ply = self.first_ply.saturating_add(index as u64);
            if ply % 2 == 1 && ply.div_ceil(2).is_multiple_of(step) {
                writeln!(f, r#"<path stroke="{INK}" d="M{:.1} {GRAPH_HEIGHT}v5"/>"#, x(index))?;
                text(f, &ply.div_ceil(2).to_string(), x(index), GRAPH_HEIGHT + 16.0, 0.5)?;
            }
        }
        let mut points = self.points.iter().enumerate();
        points.try_for_each(|(index, &(percent, judgement))| {
            judgement.map_or(Ok(()), |it| marker(f, it, x(index), y(percent)))
        })
    }
}

/// Writes a panel's caption, as its title and in letters above it.
pub(crate) fn caption(f: &mut Formatter<'_>, words: &str) -> fmt::Result {
    writeln!(f, "<title>{}</title>", Escaped(words))?;
    text(f, &words.chars().take(LONGEST_CAPTION).collect::<String>(), 0.0, -20.0, 0.0)
}

fn marker(f: &mut Formatter<'_>, judgement: Judgement, x: f64, y: f64) -> fmt::Result {
    let (colour, shape) = match judgement {
        Judgement::Inaccuracy => ("#3d9bd9", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0"),
        Judgement::Mistake => ("#e69f00", "m0 -7l7 7l-7 7l-7 -7z"),
        Judgement::Blunder => ("#d93636", "m0 -8l8 14h-16z"),
    };
    writeln!(f, r##"<path fill="{colour}" stroke="#ffffff" d="M{x:.1} {y:.1}{shape}"/>"##)
}

/// Writes a text with `anchor` of its width to the left of `x`.
pub(crate) fn text(f: &mut Formatter<'_>, text: &str, x: f64, y: f64, anchor: f64) -> fmt::Result {
    let width = lettering::ADVANCE * text.chars().count() as f64 - 3.0;
    write!(
        f,
        r#"<g fill="none" stroke="{INK}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round" "#
    )?;
    write!(
        f,
        r#"transform="translate({x:.1} {y:.1}) scale({LETTER_SCALE}) translate({} -8)">"#,
        -anchor * width
    )?;
    for (index, letter) in text.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace()) {
        let strokes = Some(lettering::strokes(letter)).filter(|strokes| !strokes.is_empty());
        let (left, strokes) =
            (lettering::ADVANCE * index as f64, strokes.unwrap_or("M1 4H9V16H1Z"));
        write!(f, r#"<path transform="translate({left})" d="{strokes}"/>"#)?;
    }
    writeln!(f, "</g>")
}
