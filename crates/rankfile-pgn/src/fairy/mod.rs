//! Games by the rules of a definition, such as xiangqi or Capablanca chess.
//!
//! The main replay is tied to the 8x8 board, and refuses these games as an unknown variant. What
//! can read them comes here on that error, so other games pay nothing.

mod replay;

use rankfile::any::AnyGame;
use rankfile::fairy::{FairyHistory, FairyMove, FairyPosition};

pub(crate) use self::replay::{Part, final_result, replay, result_of, start_of};
use crate::replay::Diagnostics;
pub(crate) use crate::replay::definition::rules;
use crate::syntax::tag_pair::is_standard_name;
use crate::{Diagnostic, Game};

/// The main line of a game whose `Variant` tag names a [`FairyGame`](rankfile::fairy::FairyGame).
///
/// ```
/// let pgn = "[Variant \"xiangqi\"]\n\n1. Che3 Hg8 *";
/// let mut reader = rankfile_pgn::Reader::new(pgn.as_bytes());
/// let line = reader.next_game()?.unwrap().fairy_line().unwrap()?;
/// assert_eq!(line.moves()[1].to_string(), "h10g8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FairyLine {
    start: FairyPosition,
    moves: Vec<FairyMove>,
    end: FairyPosition,
    warnings: Vec<Diagnostic>,
}

impl FairyLine {
    /// The position before the first move.
    pub fn start(&self) -> &FairyPosition {
        &self.start
    }

    /// The moves, first to last.
    pub fn moves(&self) -> &[FairyMove] {
        &self.moves
    }

    /// Each move with the position before it.
    pub fn steps(&self) -> impl Iterator<Item = (FairyPosition, FairyMove)> {
        self.moves.iter().scan(self.start.clone(), |position, &played| {
            let before = position.clone();
            position.play_unchecked(played);
            Some((before, played))
        })
    }

    /// The game, to play on or to judge repetitions.
    pub fn history(&self) -> FairyHistory {
        let mut history = FairyHistory::new(self.start.clone());
        // The moves are legal.
        self.moves.iter().for_each(|&played| drop(history.play(played)));
        history
    }

    /// The game after so many plies, or after all if there are fewer.
    pub fn game(&self, plies: usize) -> AnyGame {
        let mut game = AnyGame::from_fairy(self.start.clone());
        // The moves are legal.
        self.moves.iter().take(plies).for_each(|played| drop(game.play(&played.to_string())));
        game
    }

    /// The position after the last move.
    pub fn end(&self) -> &FairyPosition {
        &self.end
    }

    /// What is not standard in the tags and the main line.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A game to be written as PGN: its tags, its moves, and comments on them.
///
/// ```
/// use rankfile::fairy::{FairyGame, FairyHistory};
/// use rankfile_pgn::FairyRecord;
///
/// let mut game = FairyHistory::new(FairyGame::built_in("gothic").unwrap().start());
/// game.play(game.position().parse_uci("e1d3")?)?;
/// let mut record = FairyRecord::new(game);
/// record.add_comment(1, "early");
/// assert!(record.to_string().ends_with("[Variant \"gothic\"]\n\n1. Cd3 { early } *\n\n"));
/// # Ok::<(), rankfile::fairy::FairyMoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FairyRecord {
    pub(crate) history: FairyHistory,
    pub(crate) tags: Vec<(String, String)>,
    /// Each with the number of plies before it.
    pub(crate) comments: Vec<(usize, String)>,
}

impl FairyRecord {
    /// A game with no tags but those that its rules, its start and its outcome give.
    pub fn new(history: FairyHistory) -> Self {
        Self { history, tags: Vec::new(), comments: Vec::new() }
    }

    /// The moves.
    pub fn history(&self) -> &FairyHistory {
        &self.history
    }

    /// The value that a tag was set to.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| &**value)
    }

    /// Sets a tag. A name that is not letters, digits and `_` is left out, and `Variant`, `FEN`
    /// and `SetUp` always describe the game.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        self.tags.extend(is_standard_name(name).then(|| (name.into(), value.into())));
    }

    /// Adds a comment after so many plies.
    pub fn add_comment(&mut self, ply: usize, text: &str) {
        let ply = ply.min(self.history.moves().len());
        self.comments
            .insert(self.comments.partition_point(|&(at, _)| at <= ply), (ply, text.into()));
    }
}

impl Game<'_> {
    /// The main line, if the game is one by a definition: a built-in one, or one of
    /// [`ReadOptions::definitions`](crate::ReadOptions::definitions).
    ///
    /// # Errors
    ///
    /// The first error in the tags or the main line.
    pub fn fairy_line(&self) -> Option<Result<FairyLine, Diagnostic>> {
        Some(rules(self)?.and_then(|rules| {
            let (mut diagnostics, mut moves) = (Diagnostics::default(), Vec::new());
            let (start, end) = replay(self, &rules, false, &mut diagnostics, &mut |part| {
                if let Part::Move { played, .. } = part {
                    moves.push(played);
                }
            })?;
            Ok(FairyLine { start, moves, end, warnings: diagnostics.finish() })
        }))
    }
}
