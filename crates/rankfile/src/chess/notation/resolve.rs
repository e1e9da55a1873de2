//! Turns the text of a move into the legal move that it names, or into the reason why it
//! names none. The same code serves the 8x8 board and boards of any size.

use super::Language;
use super::pattern::{self, Pattern, Travel};
use crate::chess::{
    Cell, ChessBoard, Color, IllegalReason, MoveError, MoveErrorKind, Outcome, Piece, Role,
};

/// What the reader needs to ask a position.
pub(crate) trait Referee {
    type Move: Copy;

    fn turn(&self) -> Color;
    fn board(&self) -> ChessBoard;
    fn columns(&self) -> usize;
    /// What a pawn may become.
    fn promotions(&self) -> &[Role];
    /// The outcome, if there is no legal move.
    fn final_outcome(&self) -> Option<Outcome>;
    /// The SAN of a legal move.
    fn name(&self, legal: Self::Move) -> String;
    /// Reports each legal move that fits.
    fn matching_moves(&self, pattern: &Pattern, found: &mut impl FnMut(Self::Move));
    /// Why the pattern fits no move, if it is castling or a drop.
    fn special_objection(&self, pattern: &Pattern) -> Option<IllegalReason>;
    /// Why the piece on `from` cannot go to `to`, whatever becomes of the kings.
    fn obstacle(&self, board: &ChessBoard, from: Cell, to: Cell) -> Option<IllegalReason>;
    /// Why a move is illegal that has no obstacle.
    fn objection(&self, from: Cell, to: Cell, promotion: Option<Role>) -> IllegalReason;
}

pub(crate) fn read<R: Referee>(
    referee: &R,
    text: &str,
    language: Language,
) -> Result<R::Move, MoveError> {
    pattern::readings(text, language, referee.columns())
        .and_then(|readings| choose(referee, &readings))
        .map_err(|kind| MoveError::new(kind, text))
}

pub(crate) fn read_uci<R: Referee>(referee: &R, text: &str) -> Result<R::Move, MoveError> {
    (pattern::uci(text).ok_or(MoveErrorKind::Unreadable))
        .and_then(|reading| choose(referee, &[reading]))
        .map_err(|kind| MoveError::new(kind, text))
}

/// The one legal move of the first reading that has any.
fn choose<R: Referee>(referee: &R, readings: &[Pattern]) -> Result<R::Move, MoveErrorKind> {
    for reading in readings {
        let (mut first, mut others) = (None, Vec::new());
        referee.matching_moves(reading, &mut |legal| match first {
            None => first = Some(legal),
            Some(_) => others.push(legal),
        });
        match first {
            None => {}
            Some(only) if others.is_empty() => return Ok(only),
            Some(first) => {
                let mut names: Vec<_> =
                    others.into_iter().chain([first]).map(|legal| referee.name(legal)).collect();
                names.sort();
                return Err(MoveErrorKind::Ambiguous(names));
            }
        }
    }
    let first = readings.first().ok_or(MoveErrorKind::Unreadable)?;
    Err(MoveErrorKind::Illegal(reason(referee, first)))
}

/// Why no legal move fits the pattern.
#[cold]
pub(crate) fn reason(referee: &impl Referee, pattern: &Pattern) -> IllegalReason {
    if let Some(outcome) = referee.final_outcome() {
        return IllegalReason::GameOver(outcome);
    }
    match (referee.special_objection(pattern), pattern) {
        (Some(reason), _) => reason,
        (None, Pattern::Travel(travel)) => travel_reason(referee, travel),
        (None, Pattern::Null) => IllegalReason::NullMove,
        (None, Pattern::Castling(_)) => IllegalReason::NoCastling,
        (None, Pattern::Drop(..)) => IllegalReason::NoDrops,
    }
}

fn travel_reason(referee: &impl Referee, travel: &Travel) -> IllegalReason {
    let (board, turn) = (referee.board(), referee.turn());
    if [Some(travel.to), travel.origin()]
        .into_iter()
        .flatten()
        .any(|cell| board.position_of(cell).is_none())
    {
        return IllegalReason::OffBoard;
    }
    if let Some(from) = travel.origin() {
        match board.piece_on(from) {
            None => return IllegalReason::EmptySquare(from),
            Some(piece) if piece.color() != turn => return IllegalReason::WrongTurn(turn),
            Some(_) => {}
        }
    }
    let candidates = |color| {
        let pieces = board.pieces(color).map(|piece| (piece.cell(), piece.piece().role()));
        pieces.filter(|&(from, role)| travel.starts_on(from) && travel.allows(role))
    };
    let reasons: Vec<_> = candidates(turn)
        .map(|(from, role)| {
            let promotes = role == Role::Pawn && board.is_last_rank(turn, travel.to);
            referee.obstacle(&board, from, travel.to).unwrap_or_else(|| match travel.promotion {
                None if promotes => IllegalReason::PromotionMissing,
                Some(_) if !promotes => IllegalReason::NotAPromotion,
                Some(role) if !referee.promotions().contains(&role) => {
                    IllegalReason::PromotionForbidden(role)
                }
                _ => referee.objection(from, travel.to, travel.promotion),
            })
        })
        .collect();
    let nearest = reasons.iter().copied().rev().max_by_key(|reason| reason.nearness());
    let fits_other_side =
        || candidates(!turn).any(|(from, _)| board.obstacle(from, travel.to, true).is_none());
    let piece = Piece::new(turn, travel.role.unwrap_or(Role::Pawn));
    match nearest {
        Some(reason) if reason.nearness() > 0 => reason,
        _ if fits_other_side() => IllegalReason::WrongTurn(turn),
        Some(reason) if reasons.len() == 1 => reason,
        Some(_) => IllegalReason::NoneCanReach { piece, to: travel.to },
        None => IllegalReason::NoSuchPiece(piece),
    }
}
