//! Pages to hand out: one file of HTML that needs nothing else.

mod heading;
mod moves;
mod sheet;
mod viewer;

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rankfile::any::AnyPiece;
use rankfile::chess::{Color, Piece, Role};
use rankfile_pgn::Transcript;

use crate::{Picture, shape_id, shape_svg};

/// Nothing is loaded from anywhere, whatever a game's text says.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// How a [`Page`] lays its games out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each game with a board to step through it. In print, it has diagrams where the annotator
    /// asked for them.
    Games,
    /// The first position of each game, six to a sheet, with the moves as solutions at the end.
    Sheet,
}

/// A game that is ready for a [`Page`]. It can be made on any thread.
#[derive(Clone, Debug)]
pub struct Entry {
    body: Markup,
    solution: Option<Markup>,
}

impl Layout {
    /// Lays out one game.
    pub fn entry(self, game: &Transcript) -> Entry {
        match self {
            Self::Games => Entry { body: viewer::article(game), solution: None },
            Self::Sheet => Entry { body: sheet::task(game), solution: sheet::solution(game) },
        }
    }
}

/// Writes a page game by game.
///
/// ```
/// use rankfile_draw::{Layout, Page};
///
/// let mut reader = rankfile_pgn::Reader::new("1. e4 { <best> by test } *".as_bytes());
/// let mut page = Page::new(Layout::Games, "Openings", Vec::new())?;
/// while let Some(game) = reader.next_game()? {
///     page.add(&Layout::Games.entry(&game.transcript()?))?;
/// }
/// assert!(String::from_utf8(page.finish()?)?.contains("&lt;best&gt; by test"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Page<W> {
    layout: Layout,
    out: W,
    entries: usize,
    solutions: Vec<(usize, Markup)>,
}

impl<W: Write> Page<W> {
    /// Starts a page.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn new(layout: Layout, title: &str, mut out: W) -> io::Result<Self> {
        let usual = Color::ALL.map(|color| Role::ALL.map(|role| Piece::new(color, role).into()));
        let head = html! {
            (DOCTYPE)
            (PreEscaped("<html lang=\"en\">"))
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
                @if layout == Layout::Games { (shape_style(usual.as_flattened())) }
            }
            (PreEscaped("<body><main>"))
            h1 { (title) }
        };
        writeln!(out, "{}", head.0)?;
        Ok(Self { layout, out, entries: 0, solutions: Vec::new() })
    }

    /// Adds a game that this page's layout has made.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        if self.layout == Layout::Sheet && self.entries.is_multiple_of(sheet::TASKS) {
            let end = if self.entries == 0 { "" } else { "</ol>" };
            write!(self.out, r#"{end}<ol class="sheet" start="{}">"#, self.entries + 1)?;
        }
        self.entries += 1;
        self.solutions.extend(entry.solution.clone().map(|solution| (self.entries, solution)));
        writeln!(self.out, "{}", entry.body.0)
    }

    /// Ends the page, and gives its output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        let end = html! {
            @if self.layout == Layout::Sheet && self.entries > 0 { (PreEscaped("</ol>")) }
            @if !self.solutions.is_empty() {
                section.solutions {
                    h2 { "Solutions" }
                    ol { @for (number, solution) in &self.solutions { li value=(number) { (solution) } } }
                }
            }
            (PreEscaped("</main>"))
            @if self.layout == Layout::Games {
                script type="module" { (PreEscaped(include_str!("viewer.js"))) }
            }
        };
        writeln!(self.out, "{}</body></html>", end.0)?;
        Ok(self.out)
    }
}

fn data_url(svg: &str) -> String {
    format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg))
}

/// A class for the shape of each piece, which is named by its id.
fn shape_style(pieces: &[AnyPiece]) -> Markup {
    let rule =
        |id: String| Some(format!(".{id}{{background-image:url({})}}", data_url(&shape_svg(&id)?)));
    let rules: String = pieces.iter().map(shape_id).filter_map(rule).collect();
    html! { @if !rules.is_empty() { style { (PreEscaped(rules)) } } }
}

fn diagram(picture: &Picture, description: &str) -> Markup {
    html! { img.diagram src=(data_url(&picture.to_svg())) alt=(description); }
}
