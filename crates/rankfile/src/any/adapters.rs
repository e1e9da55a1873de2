//! What [`AnyGame`](super::AnyGame) needs of each kind of game.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::movetext::with_named_squares;
use super::status::capitalised;
use super::{AnyBoard, AnyMove, AnyPiece, GameEnd, GameError, SolveResult, Status};
use crate::chess::variant::{Variant, VariantPosition};
use crate::chess::{ChessBoard, ChessMove, Color, History, Minichess, Move, Piece, Role};
use crate::fairy::{FairyHistory, FairyMove, FairyPosition};
use crate::game::{Evaluate, Game, Player, Search, Solution, Stopped, Verdict};
use crate::grid::BoardPosition;
use crate::mnk::Mnk;
use crate::reversi::{self, Reversi};
use crate::stones::cell_name;

type Solved<M> = Result<(SolveResult, Vec<M>), Stopped>;

/// A position of some game, with its notation. The defaults are those of the kinds of chess.
pub(super) trait Adapter: Evaluate {
    /// What the first and the second player are called.
    const SIDES: [&str; 2] = ["white", "black"];

    /// The legal move that a person's text names.
    fn read_move(&self, text: &str) -> Result<Self::Move, GameError>;
    fn describe(&self, legal: Self::Move, is_chess960: bool) -> AnyMove;
    fn any_board(&self) -> AnyBoard;
    /// How a game stands that started at `start` and came here by `moves`.
    fn status(&self, start: &Self, moves: &[Self::Move]) -> Status;

    /// The exact result. In chess that is a mate in up to `mate` moves, if there is one.
    fn answer(&self, mate: u32, search: &mut Search<'_>) -> Solved<Self::Move> {
        Ok(match search.forced_win(self, mate)? {
            Some(line) => (SolveResult::Mate(line.len().div_ceil(2)), line),
            None => (SolveResult::NoMate(mate), Vec::new()),
        })
    }

    /// As [`Scene::pockets`](super::Scene::pockets).
    fn pockets(&self) -> Option<Vec<(AnyPiece, usize)>> {
        None
    }

    /// The move that is the only one, and is usually not written.
    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }

    fn side(player: Player) -> &'static str {
        Self::SIDES[usize::from(player == Player::Second)]
    }

    fn plain_status(&self, ending: Option<GameEnd>) -> Status {
        let mover = Self::side(self.turn());
        Status { mover, ending, checked_king: None, claimable: Vec::new(), remark: None }
    }
}

impl Adapter for VariantPosition {
    fn read_move(&self, text: &str) -> Result<Move, GameError> {
        Ok(self.parse_san(&with_named_squares(text, |at| {
            ChessBoard::from(self.placement()).cell_at(at)
        }))?)
    }

    fn describe(&self, legal: Move, is_chess960: bool) -> AnyMove {
        AnyMove {
            uci: if is_chess960 { legal.uci_chess960() } else { legal.uci() }.into(),
            san: self.san(legal).into(),
            is_capture: self.is_capture(legal),
            from: (!legal.is_drop()).then(|| legal.from().position()),
            to: Some(legal.to().position()),
        }
    }

    fn any_board(&self) -> AnyBoard {
        AnyBoard::Chess(self.placement().into())
    }

    fn pockets(&self) -> Option<Vec<(AnyPiece, usize)>> {
        let setup = (self.variant() == Variant::Crazyhouse).then(|| self.setup())?;
        let held = Piece::all().filter(|&piece| setup.pocket(piece) > 0);
        Some(held.map(|piece| (piece.into(), setup.pocket(piece).into())).collect())
    }

    fn status(&self, start: &Self, moves: &[Move]) -> Status {
        let history = History::of_legal_moves(*start, moves);
        let king = self.placement().king(self.turn()).filter(|_| self.is_check());
        Status {
            checked_king: king.map(|king| king.position()),
            claimable: history.claimable_draws(),
            ..self.plain_status(history.outcome().map(GameEnd::from))
        }
    }
}

impl Adapter for Minichess {
    fn read_move(&self, text: &str) -> Result<ChessMove, GameError> {
        Ok(self.parse_san(&with_named_squares(text, |at| self.board().cell_at(at)))?)
    }

    fn describe(&self, legal: ChessMove, _: bool) -> AnyMove {
        AnyMove { san: self.san(legal), ..AnyMove::on_board(legal, self.is_capture(legal)) }
    }

    fn any_board(&self) -> AnyBoard {
        AnyBoard::Chess(self.board().clone())
    }

    fn status(&self, _: &Self, _: &[ChessMove]) -> Status {
        let king =
            self.board().pieces(self.turn()).find(|standing| standing.piece().role() == Role::King);
        let checked_king = king.filter(|_| self.is_check()).map(|king| king.position());
        Status { checked_king, ..self.plain_status(self.outcome().map(GameEnd::from)) }
    }
}

impl Adapter for FairyPosition {
    fn read_move(&self, text: &str) -> Result<FairyMove, GameError> {
        Ok(self.parse_san(&with_named_squares(text, |at| self.board().cell_at(at)))?)
    }

    fn describe(&self, legal: FairyMove, _: bool) -> AnyMove {
        AnyMove {
            uci: legal.to_string(),
            san: self.san(legal),
            is_capture: self.is_capture(legal),
            from: legal.from().map(|from| self.position_of(from)),
            to: Some(self.position_of(legal.to())),
        }
    }

    fn any_board(&self) -> AnyBoard {
        AnyBoard::Fairy(self.board())
    }

    fn pockets(&self) -> Option<Vec<(AnyPiece, usize)>> {
        let kinds = self.to_string().contains('[').then(|| self.game().pieces())?;
        let held_by = |color| {
            let hand = self.pocket(color).to_ascii_uppercase();
            (kinds.iter().filter(|kind| !kind.is_promoted())).map(move |kind| {
                (AnyPiece::fairy(color, kind), hand.matches(kind.letter()).count())
            })
        };
        Some(Color::ALL.into_iter().flat_map(held_by).filter(|&(_, count)| count > 0).collect())
    }

    fn status(&self, start: &Self, moves: &[FairyMove]) -> Status {
        let ending = FairyHistory::of_legal_moves(start, moves).outcome().map(|outcome| GameEnd {
            winner: outcome.winner().map(Player::from),
            reason: outcome.reason().to_string(),
            phrase: outcome.to_string(),
        });
        let pockets =
            Color::ALL.map(|color| (color.side(), self.pocket(color).to_ascii_uppercase()));
        let pockets = pockets.iter().filter(|(_, hand)| !hand.is_empty());
        let pockets: Vec<_> = pockets.map(|(side, hand)| format!("{side} holds {hand}.")).collect();
        Status {
            checked_king: self.checked_piece().map(|royal| self.position_of(royal)),
            remark: (!pockets.is_empty()).then(|| pockets.join(" ")),
            ..self.plain_status(ending)
        }
    }
}

impl Adapter for Reversi {
    const SIDES: [&str; 2] = ["black", "white"];

    fn read_move(&self, text: &str) -> Result<reversi::Move, GameError> {
        Ok(self.parse_move(text)?)
    }

    /// Every disc that is placed turns others over, which counts as capturing.
    fn describe(&self, legal: reversi::Move, _: bool) -> AnyMove {
        let to = if let reversi::Move::Place(cell) = legal { Some(cell) } else { None };
        let name = legal.to_string();
        AnyMove { uci: name.clone(), san: name, is_capture: to.is_some(), from: None, to }
    }

    fn any_board(&self) -> AnyBoard {
        AnyBoard::Reversi(self.clone())
    }

    fn status(&self, _: &Self, _: &[reversi::Move]) -> Status {
        let ending = self.verdict().map(|verdict| match verdict {
            Verdict::Win(winner) => {
                let scores = (self.score(winner), self.score(!winner));
                won::<Self>(winner, "no-moves", &format!("{}-{}", scores.0, scores.1))
            }
            Verdict::Draw => drawn("no-moves", format!("drawn {0}-{0}", self.score(Player::First))),
        });
        let (black, white) = (self.discs(Player::First), self.discs(Player::Second));
        let remark = Some(format!("Black has {black} discs and White {white}."));
        Status { remark, ..self.plain_status(ending) }
    }

    fn answer(&self, _: u32, search: &mut Search<'_>) -> Solved<reversi::Move> {
        self.solve(search).map(scored)
    }

    fn forced_pass(&self) -> Option<reversi::Move> {
        (self.legal_moves().as_ref() == [reversi::Move::Pass]).then_some(reversi::Move::Pass)
    }
}

impl Adapter for Mnk {
    const SIDES: [&str; 2] = ["x", "o"];

    fn read_move(&self, text: &str) -> Result<BoardPosition, GameError> {
        Ok(self.parse_move(text)?)
    }

    fn describe(&self, cell: BoardPosition, _: bool) -> AnyMove {
        let (code, name) = (cell.to_string(), cell_name(cell));
        AnyMove { uci: code, san: name, is_capture: false, from: None, to: Some(cell) }
    }

    fn any_board(&self) -> AnyBoard {
        AnyBoard::Mnk(self.clone())
    }

    fn status(&self, _: &Self, _: &[BoardPosition]) -> Status {
        self.plain_status(self.verdict().map(|verdict| match verdict {
            Verdict::Win(winner) => {
                won::<Self>(winner, "line", &format!("with {} in a line", self.line_length()))
            }
            Verdict::Draw => drawn("full-board", "drawn: the board is full".into()),
        }))
    }

    fn answer(&self, _: u32, search: &mut Search<'_>) -> Solved<BoardPosition> {
        search.solve(self).map(scored)
    }
}

fn won<G: Adapter>(winner: Player, reason: &str, how: &str) -> GameEnd {
    let phrase = format!("{} won {how}", capitalised(G::side(winner)));
    GameEnd { winner: Some(winner), reason: reason.into(), phrase }
}

fn drawn(reason: &str, phrase: String) -> GameEnd {
    GameEnd { winner: None, reason: reason.into(), phrase }
}

fn scored<M>(solution: Solution<M>) -> (SolveResult, Vec<M>) {
    (SolveResult::Score(solution.score), solution.line)
}
