//! The POSITION argument: one line of text, or a file of such lines and diagrams.

use std::path::Path;

use anyhow::{Result, ensure};
use rankfile::chess::{ChessBoard, Color};

use super::is_stdin;
use super::lines::{Line, Lines};
use crate::Soundness;
use crate::games::{GameName, Subject, TextFault};
use crate::output::report;

/// More lines than the largest diagram has, with a frame between all of its rows.
const MOST_DIAGRAM_LINES: usize = 3 * ChessBoard::MAX_SIDE;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// A FEN, EPD or OBF line, or a file (- for standard input) of such lines or of diagrams
    /// [default: the game's start]
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    position: Option<String>,

    #[arg(long, value_name = "NAME", default_value = "chess", help = GameName::help())]
    pub game: GameName,

    /// Play these moves first, such as "e4 e5 g1f3"
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    play: Option<String>,

    /// The side to move in a diagram, which makes it a position under the full rules
    #[arg(long, value_name = "white|black")]
    turn: Option<Color>,
}

impl PositionArgs {
    /// The file that the positions come from, if they come from one.
    pub fn file(&self) -> Option<&Path> {
        self.position.as_deref().filter(|text| names_file(text)).map(Path::new)
    }

    /// Calls `visit` for each position that is sound, and reports the others.
    pub fn for_each(&self, mut visit: impl FnMut(Subject) -> Result<()>) -> Result<Soundness> {
        ensure!(
            self.turn.is_none() || !matches!(self.game, GameName::Mnk { .. }),
            "--turn is not for {}: the stones tell whose move it is, or an X or O after a board on one line",
            self.game
        );
        let (mut found, mut bad_moves) = (0, 0);
        let mut take = |mut subject: Subject| {
            found += 1;
            if let (Subject::Game(game), Some(turn)) = (&subject, self.turn) {
                let side = game.status().side(game.turn());
                ensure!(
                    side == turn.to_string(),
                    "--turn {turn} is for diagrams; this position has {side} to move"
                );
            }
            let moves = self.play.as_deref().unwrap_or_default();
            match subject.play_all(moves) {
                Ok(()) => return visit(subject),
                Err(fault) => report::fault(&fault.message, "--play", 1, moves, fault.span),
            }
            bad_moves += 1;
            Ok(())
        };
        let mut lines = match (self.file(), self.position.as_deref()) {
            (Some(path), _) => Lines::open(path)?,
            (None, None | Some("startpos")) => {
                take(Subject::Game(self.game.start()))?;
                return Ok(Soundness::with_faults(bad_moves));
            }
            (None, Some(text)) => Lines::new(text.as_bytes(), "POSITION".into()),
        };
        self.read(&mut lines, &mut take)?;
        let (name, faults) = (lines.name().to_owned(), lines.finish());
        if found + faults == 0 {
            report::error(format_args!("{name} holds no position"));
            return Ok(Soundness::Faulty);
        }
        Ok(Soundness::with_faults(faults + bad_moves))
    }

    fn read(
        &self,
        lines: &mut Lines<'_>,
        take: &mut impl FnMut(Subject) -> Result<()>,
    ) -> Result<()> {
        let mut rows: Vec<Line> = Vec::new();
        loop {
            let line = lines.next()?;
            let content = line.as_ref().map_or("", |line| &line.text[line.content()]);
            let is_one_line = self.game.is_one_line(content);
            if content.starts_with('#') || content.starts_with("//") {
                continue;
            }
            if !content.is_empty() && !is_one_line {
                rows.extend(line.filter(|_| rows.len() < MOST_DIAGRAM_LINES));
                continue;
            }
            if let Some(subject) = self.read_diagram(&std::mem::take(&mut rows), lines) {
                take(subject)?;
            }
            let Some(line) = &line else { return Ok(()) };
            if is_one_line {
                let (skipped, content) = without_wrapping(content);
                match self.game.read_line(content, self.turn) {
                    Ok(game) => take(Subject::Game(game))?,
                    Err(fault) => lines.fault(
                        line,
                        fault.span_from(line.content().start + skipped),
                        &fault.message,
                    ),
                }
            }
        }
    }

    fn read_diagram(&self, rows: &[Line], lines: &mut Lines<'_>) -> Option<Subject> {
        let contents: Vec<_> = rows.iter().map(|row| &row.text[row.content()]).collect();
        rows.first()?;
        let TextFault { mut span, message } =
            match self.game.read_diagram(&contents.join("\n"), self.turn) {
                Ok(subject) => return Some(subject),
                Err(fault) => fault,
            };
        for row in rows {
            let content = row.content();
            if span.start <= content.len() {
                lines.fault(
                    row,
                    content.start + span.start..content.end.min(content.start + span.end),
                    &message,
                );
                break;
            }
            span = span.start - content.len() - 1..span.end - content.len() - 1;
        }
        None
    }
}

/// A FEN without what PGN, engines and people put around it, and the bytes that came before it.
fn without_wrapping(line: &str) -> (usize, &str) {
    for (before, after) in [("[FEN \"", "\"]"), ("position fen ", ""), ("FEN: ", ""), ("Fen: ", "")]
    {
        if let Some(fen) = line.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) {
            return (before.len(), fen);
        }
    }
    (0, line)
}

/// Whether an argument is meant as a file, even one that is missing. A FEN has slashes too.
fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_row = text.chars().all(|letter| "KQRBNPkqrbnpXOxo.".contains(letter));
    let has_ending = path.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| {
        (2..=5).contains(&ending.len()) && ending.bytes().all(|letter| letter.is_ascii_lowercase())
    });
    let is_rooted =
        ["/", "./", "../", "~"].iter().any(|root| text.starts_with(root)) && !text.contains(' ');
    // No board has a word with these vowels.
    let is_words =
        text.contains('/') && !text.contains(' ') && text.matches(['a', 'e', 'i', 'u']).count() > 1;
    is_words
        || is_stdin(path)
        || path.exists()
        || (!text.contains('\n')
            && !is_row
            && (is_rooted || (has_ending && !text.contains(" w ") && !text.contains(" b "))))
}

/// An OBF board may start with dashes, but a mistyped flag is no position.
fn not_a_flag(text: &str) -> Result<String, &'static str> {
    let is_flag = text.starts_with('-')
        && text
            .contains(|letter: char| letter.is_ascii_lowercase() && !matches!(letter, 'x' | 'o'));
    if is_flag && !text.contains(' ') { Err("there is no such option") } else { Ok(text.into()) }
}
