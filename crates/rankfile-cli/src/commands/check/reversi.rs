//! Replays games of Reversi: WTHOR files, and transcripts with or without their scores.

use std::io::{Cursor, Read};
use std::ops::Range;

use anyhow::Result;
use rankfile::game::{Game, Player};
use rankfile::reversi::Reversi;
use rankfile::reversi::wthor::Header;
use rankfile::stones::{PlaceErrorKind, StoneDiagram};
use rankfile_pgn::Severity;

use super::findings::{Finding, Place, Printer};
use crate::input::lines::{Line, Lines};

pub fn check(
    file: &str,
    text: &mut dyn Read,
    size: usize,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let mut start = Vec::new();
    text.take(Header::LEN as u64).read_to_end(&mut start)?;
    let mut checker = Checker { file, games: 0, printer };
    match start.first_chunk().and_then(Header::parse) {
        Some(header) => checker.wthor(header, text),
        None => checker.transcripts(Lines::new(Cursor::new(start).chain(text), file.into()), size),
    }
}

struct Checker<'a, 'b> {
    file: &'a str,
    games: u64,
    printer: &'a mut Printer<'b>,
}

/// What is wrong with a game.
struct Flaw {
    severity: Severity,
    code: &'static str,
    message: String,
    /// The board to show with it.
    position: Option<Reversi>,
}

impl Flaw {
    fn error(code: &'static str, message: impl ToString) -> Self {
        Self { severity: Severity::Error, code, message: message.to_string(), position: None }
    }

    /// What the last position has against the recorded score, or against the game's ending there.
    fn of_ending(last: &Reversi, recorded: Option<Score>) -> Option<Self> {
        let (black, white) = (last.score(Player::First), last.score(Player::Second));
        // Some records count only the discs, and give the empty cells to no one.
        let is_right = |score| {
            score == (black, white)
                || score == (last.discs(Player::First), last.discs(Player::Second))
        };
        let flaw = match recorded {
            _ if last.verdict().is_none() => {
                let message = format!(
                    "the game stops with {} cells empty and moves left",
                    last.empty_cells()
                );
                Self { severity: Severity::Warning, ..Self::error("unfinished-game", message) }
            }
            Some(score) if !is_right(score) => Self::error(
                "wrong-score",
                format!(
                    "the score is recorded as {}-{}, but the game ends {black}-{white}",
                    score.0, score.1
                ),
            ),
            _ => return None,
        };
        Some(Self { position: Some(last.clone()), ..flaw })
    }
}

/// A transcript that may go on in the next line.
struct Open {
    position: Reversi,
    score: Option<Score>,
    /// The last line with moves, or the first with a tag.
    line: Line,
    has_tags: bool,
    has_moves: bool,
    flaw: Option<(Flaw, Range<usize>)>,
}

impl Checker<'_, '_> {
    fn report(&mut self, flaw: Option<(Flaw, Place<'_>)>) -> Result<()> {
        self.games += 1;
        let finding = flaw.map(|(flaw, place)| {
            let board = flaw.position.map(|position| {
                format!(
                    "in {position}\n{}",
                    StoneDiagram::new(&position.stones()).to_string().trim_end()
                )
            });
            let notes = [format!("game {}", self.games)].into_iter().chain(board).collect();
            self.printer.style().describe(
                Finding {
                    file: self.file,
                    game: self.games,
                    severity: flaw.severity,
                    code: flaw.code,
                    message: flaw.message,
                    place,
                },
                || notes,
            )
        });
        self.printer.add_game(finding)
    }

    /// A binary file has no lines, so a fault is on line 1, and its column is its byte.
    fn wthor(&mut self, header: Header, input: &mut dyn Read) -> Result<()> {
        let mut bytes = Vec::new();
        loop {
            let offset = Header::LEN as u64 + self.games * header.record_len() as u64;
            let at =
                |byte: usize| Place { line: 1, column: offset + byte as u64 + 1, excerpt: None };
            bytes.clear();
            input.take(header.record_len() as u64).read_to_end(&mut bytes)?;
            let Some(record) = header.record(&bytes) else {
                if bytes.is_empty() && self.games >= header.games().into() {
                    return Ok(());
                }
                let message = format!(
                    "the file ends in game {}; its header has {}",
                    self.games + 1,
                    header.games()
                );
                return self.report(Some((Flaw::error("truncated", message), at(0))));
            };
            self.report(match record.replay() {
                Ok((last, _)) => Flaw::of_ending(
                    &last,
                    Some((
                        record.black_score(),
                        last.size().pow(2).saturating_sub(record.black_score()),
                    )),
                )
                .map(|flaw| (flaw, at(6))),
                Err(error) => Some((Flaw::error("illegal-move", &error), at(error.span().start))),
            })?;
        }
    }

    fn transcripts(&mut self, mut lines: Lines<'_>, size: usize) -> Result<()> {
        let mut open: Option<Open> = None;
        while let Some(line) = lines.next()? {
            let text = &line.text[line.content()];
            if text.is_empty() || text.starts_with(['#', ';', '%']) {
                continue;
            }
            let is_tag = text.starts_with('[');
            let number = text.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok());
            let goes_on = |game: &Open| {
                if is_tag {
                    !game.has_moves
                } else {
                    !game.has_moves || number.map_or(game.has_tags, |number| number > 1)
                }
            };
            if let Some(ended) = open.take_if(|game| !goes_on(game)) {
                self.close(ended)?;
            }
            let game = match &mut open {
                Some(game) => game,
                None => {
                    let (position, line) = (Reversi::new(size)?, line.clone());
                    open.insert(Open {
                        position,
                        score: None,
                        line,
                        has_tags: is_tag,
                        has_moves: false,
                        flaw: None,
                    })
                }
            };
            if !is_tag {
                game.take_moves(line);
            } else if let Some(result) = text.strip_prefix("[Result \"") {
                game.score = read_score(result.trim_end_matches([']', '"']));
            }
        }
        open.map_or(Ok(()), |last| self.close(last))?;
        self.printer.add_other_faults(lines.finish());
        Ok(())
    }

    fn close(&mut self, game: Open) -> Result<()> {
        let end = game.line.content().end;
        let flaw =
            game.flaw.or_else(|| Some((Flaw::of_ending(&game.position, game.score)?, end..end)));
        self.report(flaw.map(|(flaw, span)| {
            let column = game.line.text[..span.start].chars().count() as u64 + 1;
            (
                flaw,
                Place {
                    line: game.line.number,
                    column,
                    excerpt: Some((game.line.text.as_str().into(), span)),
                },
            )
        }))
    }
}

impl Open {
    fn take_moves(&mut self, line: Line) {
        self.has_moves = true;
        if self.flaw.is_some() {
            return;
        }
        let content = line.content();
        let text = &line.text[content.clone()];
        let (before, last_word) = text.rsplit_once([' ', '\t', ',']).unwrap_or(("", text));
        let score = read_score(last_word);
        self.score = score.or(self.score);
        if let Err(error) = self.position.play_transcript(if score.is_some() || last_word == "*" {
            before
        } else {
            text
        }) {
            let flaw = match error.kind() {
                PlaceErrorKind::Unreadable => Flaw::error("unreadable-move", &error),
                _ => Flaw {
                    position: Some(self.position.clone()),
                    ..Flaw::error("illegal-move", &error)
                },
            };
            self.flaw =
                Some((flaw, content.start + error.span().start..content.start + error.span().end));
        }
        self.line = line;
    }
}

/// Black's and White's.
type Score = (usize, usize);

/// Reads a score such as `33-31`.
fn read_score(text: &str) -> Option<Score> {
    let (black, white) = text.split_once(['-', '–', ':'])?;
    black.parse().ok().zip(white.parse().ok())
}
