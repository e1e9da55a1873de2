//! Plays one game of a match.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rankfile::chess::{Color, DrawClaim, Ending};
use rankfile::fairy::FairyEnding;
use rankfile_pgn::commands::Eval;
use rankfile_syzygy::Tablebases;

use super::clock::{Clocks, TimeControl};
use super::table::Table;
use super::{Written, game_result};
use crate::analyst::{covered, result_of};
use crate::outlook::Outlook;
use crate::pool::Seat;
use crate::{Error, ErrorKind, Limit, Result};

/// Why a game of a match ended. It prints as a name such as `checkmate` or `time`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// The rules ended it.
    Rules(Ending),
    /// The rules of a definition ended it.
    FairyRules(FairyEnding),
    /// A draw could be claimed.
    Claim(DrawClaim),
    /// A clock ran out.
    Time,
    /// An engine resigned.
    Resignation,
    /// The engines agreed on the result for long enough.
    Adjudication,
    /// The tablebases know the result.
    Tablebases,
    /// It reached the most moves.
    MaxMoves,
    /// The loser died, did not answer or played an illegal move.
    Failure(Error),
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules(ending) => return ending.fmt(f),
            Self::FairyRules(ending) => return ending.fmt(f),
            Self::Claim(claim) => return claim.fmt(f),
            Self::Time => "time",
            Self::Resignation => "resignation",
            Self::Adjudication => "adjudication",
            Self::Tablebases => "tablebases",
            Self::MaxMoves => "max-moves",
            Self::Failure(error) if error.kind() == ErrorKind::IllegalMove => "illegal-move",
            Self::Failure(_) => "engine-failure",
        })
    }
}

impl Termination {
    /// As the PGN standard has it.
    fn tag(&self) -> &'static str {
        match self {
            Self::Rules(_) | Self::FairyRules(_) | Self::Claim(_) | Self::Resignation => "normal",
            Self::Time => "time forfeit",
            Self::Adjudication | Self::Tablebases | Self::MaxMoves => "adjudication",
            Self::Failure(error) if error.kind() == ErrorKind::IllegalMove => "rules infraction",
            Self::Failure(_) => "abandoned",
        }
    }
}

/// A score that both engines must keep to for so many moves each, from a move number on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agreement {
    pub(super) centipawns: u32,
    pub(super) moves: u32,
    pub(super) from_move: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Referee {
    pub(super) limit: Limit,
    pub(super) control: Option<TimeControl>,
    pub(super) margin: Duration,
    pub(super) win: Option<Agreement>,
    pub(super) draw: Option<Agreement>,
    pub(super) max_moves: Option<u32>,
    pub(super) tablebases: Option<Arc<Tablebases>>,
}

pub(super) type End = (Option<Color>, Termination);

/// What the referee notes during a game.
struct Sheet {
    clocks: Option<Clocks>,
    /// White's outlook as the mover gave it, for each move of an engine.
    outlooks: Vec<Option<Outlook>>,
}

impl Referee {
    /// Plays a game between White's seat and Black's, and returns it with its winner.
    pub(super) fn play(
        &self,
        mut seats: [&mut Seat; 2],
        mut table: impl Table,
    ) -> Result<(Written, End)> {
        let mut sheet = Sheet { clocks: self.control.map(Clocks::new), outlooks: Vec::new() };
        seats.iter_mut().for_each(|seat| seat.new_game());
        let (winner, termination) = loop {
            let turn = table.turn();
            if let Some(end) = self.end(&table, &sheet)? {
                break end;
            } else if let Some(end) = self.take_turn(&mut table, &mut sheet, seats[turn.index()])? {
                break end;
            }
        };

        let mut written = table.finish(match &termination {
            Termination::Failure(error) => error.message().into(),
            other => other.to_string().replace('-', " "),
        });
        if let Some(control) = self.control {
            written.set_tag("TimeControl", &control.to_string());
        }
        written.set_tag("Termination", termination.tag());
        written.set_tag("Result", game_result(winner).as_str());
        Ok((written, (winner, termination)))
    }

    fn take_turn(
        &self,
        table: &mut impl Table,
        sheet: &mut Sheet,
        seat: &mut Seat,
    ) -> Result<Option<End>> {
        let turn = table.turn();
        let limit = sheet.clocks.as_ref().map_or(self.limit, |it| it.add_to(self.limit, turn));
        let grace = sheet.clocks.as_ref().map(|_| self.margin);
        let allowed = sheet.clocks.as_ref().map(|it| it.left(turn).saturating_add(self.margin));
        let flag_falls = (Some(!turn).filter(|&other| table.can_win(other)), Termination::Time);

        let start = std::time::Instant::now();
        let reply = match seat.engine().and_then(|engine| table.ask(engine, limit, grace)) {
            Ok(reply) if allowed.is_some_and(|it| reply.elapsed > it) => {
                return Ok(Some(flag_falls));
            }
            Ok(reply) => reply,
            Err(error) => {
                return match error.kind() {
                    ErrorKind::Cancelled | ErrorKind::Unsupported | ErrorKind::BadOption => {
                        Err(error)
                    }
                    ErrorKind::TimedOut if allowed.is_some_and(|it| start.elapsed() >= it) => {
                        Ok(Some(flag_falls))
                    }
                    _ => Ok(Some((Some(!turn), Termination::Failure(error)))),
                };
            }
        };
        let Some(best) = reply.best else {
            return Ok(Some((Some(!turn), Termination::Resignation)));
        };

        sheet.outlooks.push(reply.outlook.map(|outlook| outlook.flipped_for(turn)));
        let left = sheet.clocks.as_mut().map(|clocks| {
            clocks.press(turn, reply.elapsed);
            clocks.left(turn).as_secs_f64()
        });
        table.play(best, reply.outlook.map(|it| Eval::new(it.score(turn), reply.depth)), left);
        Ok(None)
    }

    /// How the game ends here, if it does.
    fn end(&self, table: &impl Table, sheet: &Sheet) -> Result<Option<End>> {
        if let end @ Some(_) = table.end() {
            return Ok(end);
        }
        if let (Some(tablebases), Some(chess)) = (&self.tablebases, table.chess())
            && let Some(probe) = covered(tablebases.probe(chess))?
        {
            let result = result_of(probe.wdl());
            let winner = if result > 0 { chess.turn() } else { !chess.turn() };
            return Ok(Some(((result != 0).then_some(winner), Termination::Tablebases)));
        }

        let agreed = |agreement: Option<Agreement>, holds: &dyn Fn(Outlook, i64) -> bool| {
            agreement.is_some_and(|Agreement { centipawns, moves, from_move }| {
                let recent = sheet.outlooks.iter().rev().take(2 * moves as usize);
                let agreeing =
                    recent.filter(|it| it.is_some_and(|it| holds(it, centipawns.into())));
                table.fullmove_number() >= from_move && agreeing.count() == 2 * moves as usize
            })
        };
        let leads = |outlook: Outlook, least: i64| match outlook {
            Outlook::Centipawns(lead) => i64::from(lead) >= least,
            mate => matches!(mate, Outlook::Wins(_)),
        };
        let wins =
            |&side: &Color| agreed(self.win, &|it, least| leads(it.flipped_for(side), least));
        let winner = Color::ALL.into_iter().find(wins);
        if winner.is_some()
            || agreed(self.draw, &|it, most| !leads(it, most + 1) && !leads(-it, most + 1))
        {
            return Ok(Some((winner, Termination::Adjudication)));
        }
        let is_long = self.max_moves.is_some_and(|most| sheet.outlooks.len() >= 2 * most as usize);
        Ok(is_long.then_some((None, Termination::MaxMoves)))
    }
}
