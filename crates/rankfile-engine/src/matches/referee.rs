//! Plays one game of a match.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, DrawClaim, Ending, History, Move};
use rankfile_pgn::commands::Eval;
use rankfile_pgn::{GameResult, Tree};
use rankfile_syzygy::Tablebases;

use super::clock::{Clocks, TimeControl};
use crate::analyst::{covered, result_of};
use crate::outlook::Outlook;
use crate::pool::Seat;
use crate::{Analysis, Error, ErrorKind, GameLine, Info, Limit, Result, Search};

/// Why a game of a match ended. It prints as a name such as `checkmate` or `time`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// The rules ended it.
    Rules(Ending),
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
    Length,
    /// The loser died, did not answer or played an illegal move.
    Failure(Error),
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules(ending) => return ending.fmt(f),
            Self::Claim(claim) => return claim.fmt(f),
            Self::Time => "time",
            Self::Resignation => "resignation",
            Self::Adjudication => "adjudication",
            Self::Tablebases => "tablebases",
            Self::Length => "length",
            Self::Failure(error) if error.kind() == ErrorKind::IllegalMove => "illegal-move",
            Self::Failure(_) => "engine-failure",
        })
    }
}

impl Termination {
    /// As the PGN standard has it.
    fn tag(&self) -> &'static str {
        match self {
            Self::Rules(_) | Self::Claim(_) | Self::Resignation => "normal",
            Self::Time => "time forfeit",
            Self::Adjudication | Self::Tablebases | Self::Length => "adjudication",
            Self::Failure(error) if error.kind() == ErrorKind::IllegalMove => "rules infraction",
            Self::Failure(_) => "abandoned",
        }
    }
}

/// A score that both engines must keep to for so many moves each, from a move number on.
#[derive(Clone, Copy)]
pub(super) struct Agreement {
    pub(super) centipawns: u32,
    pub(super) moves: u32,
    pub(super) from_move: u32,
}

#[derive(Clone)]
pub(super) struct Referee {
    pub(super) limit: Limit,
    pub(super) control: Option<TimeControl>,
    pub(super) margin: Duration,
    pub(super) win: Option<Agreement>,
    pub(super) draw: Option<Agreement>,
    pub(super) most_moves: Option<u32>,
    pub(super) tablebases: Option<Arc<Tablebases>>,
}

type End = (Option<Color>, Termination);

/// A game under way.
struct Table {
    history: History<VariantPosition>,
    tree: Tree,
    is_chess960: bool,
    clocks: Option<Clocks>,
    /// White's outlook as the mover gave it, for each move of an engine.
    outlooks: Vec<Option<Outlook>>,
}

impl Table {
    fn play(&mut self, played: Move) -> &mut rankfile_pgn::Node {
        let last = self.tree.end();
        let node = self.tree.play(last, played).unwrap_or(last);
        if self.history.play(played).is_err() {
            // It is a null move of the opening, before which nothing can be repeated.
            self.history = History::new(*self.tree[node].position());
        }
        &mut self.tree[node]
    }
}

impl Referee {
    /// Plays a game between White's seat and Black's, and returns it with its winner.
    pub(super) fn play(
        &self,
        mut seats: [&mut Seat; 2],
        opening: &GameLine,
    ) -> Result<(Tree, End)> {
        let mut table = Table {
            history: History::new(opening.start),
            tree: Tree::new(opening.start),
            is_chess960: opening.is_chess960,
            clocks: self.control.map(Clocks::new),
            outlooks: Vec::new(),
        };
        for &played in &opening.moves {
            table.play(played).comments_mut().push("book".into());
        }
        seats.iter_mut().for_each(|seat| seat.new_game());
        let (winner, termination) = loop {
            let turn = table.history.position().turn();
            if let Some(end) = self.end(&table)? {
                break end;
            } else if let Some(end) = self.take_turn(&mut table, seats[turn.index()])? {
                break end;
            }
        };

        let Table { mut tree, is_chess960, .. } = table;
        let is_960 = is_chess960 && opening.start.variant() == Variant::Chess;
        let tags = [
            ("Variant", is_960.then(|| "Chess960".into())),
            ("TimeControl", self.control.map(|control| control.to_string())),
            ("Termination", Some(termination.tag().into())),
        ];
        for (name, value) in tags {
            // The names are sound.
            let _ = value.map(|value| tree.set_tag(name, &value));
        }
        tree.set_result(match winner {
            Some(Color::White) => GameResult::WhiteWins,
            Some(Color::Black) => GameResult::BlackWins,
            None => GameResult::Draw,
        });
        let (last, remark) = (
            tree.end(),
            match &termination {
                Termination::Failure(error) => error.message().into(),
                other => other.to_string().replace('-', " "),
            },
        );
        tree[last].comments_mut().push(remark);
        Ok((tree, (winner, termination)))
    }

    fn take_turn(&self, table: &mut Table, seat: &mut Seat) -> Result<Option<End>> {
        let position = *table.history.position();
        let turn = position.turn();
        let limit = table.clocks.as_ref().map_or(self.limit, |it| it.add_to(self.limit, turn));
        let mut search =
            Search::of_game(&table.history, limit).chess960(table.is_chess960).playing();
        search.grace = table.clocks.as_ref().map(|_| self.margin);
        let allowed = table.clocks.as_ref().map(|it| it.left(turn).saturating_add(self.margin));
        let flag_falls = (
            Some(!turn).filter(|&other| !position.has_insufficient_material(other)),
            Termination::Time,
        );

        let start = std::time::Instant::now();
        let analysis: Analysis = match seat.engine().and_then(|engine| engine.search(&search)) {
            Ok(analysis) if allowed.is_some_and(|it| analysis.elapsed > it) => {
                return Ok(Some(flag_falls));
            }
            Ok(analysis) => analysis,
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
        let Some(best) = analysis.best else {
            return Ok(Some((Some(!turn), Termination::Resignation)));
        };

        let line = analysis.lines.first();
        table.outlooks.push(line.and_then(Info::outlook).map(|outlook| outlook.flipped_for(turn)));
        let left = table.clocks.as_mut().map(|clocks| {
            clocks.press(turn, analysis.elapsed);
            clocks.left(turn).as_secs_f64()
        });
        let node = table.play(best);
        node.set_eval(analysis.score().map(|score| Eval::new(score, line.and_then(Info::depth))));
        node.set_clock(left);
        Ok(None)
    }

    /// How the game ends here, if it does.
    fn end(&self, table: &Table) -> Result<Option<End>> {
        let position = table.history.position();
        if let Some(outcome) = table.history.outcome() {
            return Ok(Some((outcome.winner(), Termination::Rules(outcome.reason()))));
        }
        if let Some(&claim) = table.history.claimable_draws().first() {
            return Ok(Some((None, Termination::Claim(claim))));
        }
        if let (Some(tablebases), VariantPosition::Chess(chess)) = (&self.tablebases, position)
            && let Some(probe) = covered(tablebases.probe(chess))?
        {
            let result = result_of(probe.wdl());
            let winner = if result > 0 { chess.turn() } else { !chess.turn() };
            return Ok(Some(((result != 0).then_some(winner), Termination::Tablebases)));
        }

        let agreed = |agreement: Option<Agreement>, holds: &dyn Fn(Outlook, i64) -> bool| {
            agreement.is_some_and(|Agreement { centipawns, moves, from_move }| {
                let recent = table.outlooks.iter().rev().take(2 * moves as usize);
                let agreeing =
                    recent.filter(|it| it.is_some_and(|it| holds(it, centipawns.into())));
                position.fullmove_number() >= from_move && agreeing.count() == 2 * moves as usize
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
        let is_long = self.most_moves.is_some_and(|most| table.outlooks.len() >= 2 * most as usize);
        Ok(is_long.then_some((None, Termination::Length)))
    }
}
