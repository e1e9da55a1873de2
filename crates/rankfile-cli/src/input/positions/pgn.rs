//! PGN where a position is wanted: a place in a file's game, and the movetext of `--play`.

use std::io::Read;
use std::ops::{ControlFlow, Range};

use anyhow::{Context, Result, ensure};
use rankfile::any::{AnyGame, GameOrDiagram};
use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{ReadOptions, Reader, Step, Transcript, Visitor};

use super::PositionArgs;
use crate::output::report;

/// What `--number` and `--ply` find. Each but the first has its line.
pub enum Choice {
    Missing,
    /// With its comments, if the arguments ask for them.
    Game(AnyGame, Option<Box<Transcript>>, u64),
    /// The `FEN` tag of a game without moves, which is no valid position.
    Fen(String, u64),
    /// It has been reported.
    Faulty(String, u64),
}

/// Finds the position in a text that `passed` games came before, and adds its own to those.
pub fn choose(
    args: &PositionArgs,
    name: &str,
    text: impl Read,
    passed: &mut u64,
) -> Result<Choice> {
    let mut reader = Reader::with_options(text, args.pgn_options()?);
    while let Some(pgn) = reader.next_game().with_context(|| format!("cannot read {name}"))? {
        *passed += 1;
        if *passed < args.number.map_or(1, u64::from) {
            continue;
        }
        let mut line = MainLine::new(None, args.ply);
        let replayed = match pgn.fairy_line() {
            Some(fairy) => fairy.map(|fairy| {
                line.plies = fairy.moves().len().min(args.ply.unwrap_or(usize::MAX));
                line.game = Some(fairy.game(line.plies));
            }),
            None => pgn.replay(&mut line),
        };
        let fen = pgn.tag("FEN").filter(|_| replayed.is_ok() || args.ply == Some(0));
        return Ok(match (line.game, fen, replayed) {
            (None, Some(fen), _) => Choice::Fen(fen.into(), pgn.line()),
            (_, _, Err(fault)) => {
                report::note(report::one_line(name, &pgn, &fault));
                Choice::Faulty(fault.message().into(), fault.line())
            }
            (game, ..) => {
                let (ply, plies) = (args.ply.unwrap_or(line.plies), line.plies);
                ensure!(
                    ply == plies,
                    "there is no ply {ply}: game {passed} of {name} ends at ply {plies}"
                );
                let notes = args.keeps_comments.then(|| pgn.main_line_transcript(ply));
                let notes = notes.transpose()?.map(Box::new);
                game.map_or(Choice::Missing, |game| Choice::Game(game, notes, pgn.line()))
            }
        });
    }
    Ok(Choice::Missing)
}

/// A message, and the bytes that it is about.
type Fault = (String, Range<usize>);

/// Plays moves as they are typed in any game, or in chess as PGN has them.
pub fn play_movetext(
    position: &mut GameOrDiagram,
    moves: &str,
    options: ReadOptions,
    is_english: bool,
) -> Result<(), Fault> {
    let play_typed = |position: &mut GameOrDiagram| {
        position.play_all(moves).map_err(|error| (error.to_string(), error.span()))
    };
    let game = match position {
        GameOrDiagram::Game(game) if game.name().variant().is_some() => game.clone(),
        _ => return play_typed(position),
    };
    let played = match is_english.then(|| play_typed(position)) {
        Some(Ok(())) => return Ok(()),
        // The reading that came further is the one that was meant.
        Some(Err(typed)) => play_pgn(game, moves, options)
            .map_err(|fault| if fault.1.start > typed.1.start { fault } else { typed }),
        None => play_pgn(game, moves, options),
    };
    *position = GameOrDiagram::Game(played?);
    Ok(())
}

fn play_pgn(game: AnyGame, moves: &str, options: ReadOptions) -> Result<AnyGame, Fault> {
    const TAG_LINES: usize = 3;
    let unreadable = || ("the moves are not those of one game".to_owned(), 0..moves.len());
    let options =
        options.variant(game.name().variant().unwrap_or_default()).chess960(game.is_chess960());
    let text = format!("[SetUp \"1\"]\n[FEN \"{game}\"]\n\n{}\n", moves.replace('\r', "\n"));
    let mut reader = Reader::with_options(text.as_bytes(), options);
    let pgn = reader.next_game().ok().flatten().ok_or_else(unreadable)?;
    let mut line = MainLine::new(Some(game), None);
    if let Err(fault) = pgn.replay(&mut line) {
        let rows_before = (fault.line() as usize).saturating_sub(TAG_LINES + 1);
        let row: usize = moves.split_inclusive(['\n', '\r']).take(rows_before).map(str::len).sum();
        let at = moves[row..].char_indices().nth(fault.column() as usize - 1);
        let at = at.map_or(moves.len(), |(at, _)| row + at);
        let end = moves[at..].find(char::is_whitespace).map_or(moves.len(), |length| at + length);
        return Err((fault.message().into(), at..end));
    }
    // Moves after a result would be another game.
    line.game.filter(|_| matches!(reader.next_game(), Ok(None))).ok_or_else(unreadable)
}

/// Plays a game's main line into an [`AnyGame`], as far as `last_ply`.
struct MainLine {
    game: Option<AnyGame>,
    plies: usize,
    last_ply: Option<usize>,
}

impl MainLine {
    fn new(game: Option<AnyGame>, last_ply: Option<usize>) -> Self {
        Self { game, plies: 0, last_ply }
    }

    fn goes_on(&self) -> ControlFlow<()> {
        if self.last_ply == Some(self.plies) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Visitor for MainLine {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.game.get_or_insert_with(|| AnyGame::from_chess(*position, is_chess960));
        self.goes_on()
    }

    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        // A game cannot hold a null move, so it starts afresh after one.
        if let Some(game) = &mut self.game
            && (step.played() == Move::NULL || game.play(&step.san()).is_err())
        {
            *game = AnyGame::from_chess(*step.after(), game.is_chess960());
        }
        self.plies += 1;
        self.goes_on()
    }
}
