//! Turns the text of a move into the legal move that it names, or into the reason why it
//! names none. The same code serves the 8x8 board and boards of any size.

use alloc::string::String;
use alloc::vec::Vec;

use super::Language;
use super::pattern::{self, NormalMove, Pattern};
use crate::chess::{
    Cell, ChessBoard, Color, IllegalReason, MoveError, MoveErrorKind, Outcome, Piece, Role,
};

/// What the reader needs to ask a position.
pub(crate) trait MoveContext {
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
    fn why_special_is_illegal(&self, pattern: &Pattern) -> Option<IllegalReason>;
    /// Why the piece on `from` cannot go to `to`, whatever becomes of the kings.
    fn obstacle(&self, board: &ChessBoard, from: Cell, to: Cell) -> Option<IllegalReason>;
    /// Why a move is illegal that has no obstacle.
    fn why_illegal(&self, from: Cell, to: Cell, promotion: Option<Role>) -> IllegalReason;
}

pub(crate) fn read<R: MoveContext>(
    context: &R,
    text: &str,
    language: Language,
) -> Result<R::Move, MoveError> {
    pattern::readings(text, language, context.columns())
        .and_then(|readings| choose(context, &readings))
        .map_err(|kind| MoveError::new(kind, text))
}

pub(crate) fn read_uci<R: MoveContext>(context: &R, text: &str) -> Result<R::Move, MoveError> {
    (pattern::uci(text).ok_or(MoveErrorKind::Unreadable))
        .and_then(|reading| choose(context, &[reading]))
        .map_err(|kind| MoveError::new(kind, text))
}

/// The one legal move of the first reading that has any.
fn choose<R: MoveContext>(context: &R, readings: &[Pattern]) -> Result<R::Move, MoveErrorKind> {
    for reading in readings {
        let (mut first, mut others) = (None, Vec::new());
        context.matching_moves(reading, &mut |legal| match first {
            None => first = Some(legal),
            Some(_) => others.push(legal),
        });
        match first {
            None => {}
            Some(only) if others.is_empty() => return Ok(only),
            Some(first) => {
                let mut names: Vec<_> =
                    others.into_iter().chain([first]).map(|legal| context.name(legal)).collect();
                names.sort();
                return Err(MoveErrorKind::Ambiguous(names));
            }
        }
    }
    let first = readings.first().ok_or(MoveErrorKind::Unreadable)?;
    Err(MoveErrorKind::Illegal(reason(context, first)))
}

/// Why no legal move fits the pattern.
#[cold]
pub(crate) fn reason(context: &impl MoveContext, pattern: &Pattern) -> IllegalReason {
    if let Some(outcome) = context.final_outcome() {
        return IllegalReason::GameOver(outcome);
    }
    match (context.why_special_is_illegal(pattern), pattern) {
        (Some(reason), _) => reason,
        (None, Pattern::Normal(normal)) => normal_move_reason(context, normal),
        (None, Pattern::Null) => IllegalReason::NullMove,
        (None, Pattern::Castling(_)) => IllegalReason::NoCastling,
        (None, Pattern::Drop(..)) => IllegalReason::NoDrops,
    }
}

fn normal_move_reason(context: &impl MoveContext, normal: &NormalMove) -> IllegalReason {
    let (board, turn) = (context.board(), context.turn());
    if [Some(normal.to), normal.origin()]
        .into_iter()
        .flatten()
        .any(|cell| board.position_of(cell).is_none())
    {
        return IllegalReason::OffBoard;
    }
    if let Some(from) = normal.origin() {
        match board.piece_on(from) {
            None => return IllegalReason::EmptySquare(from),
            Some(piece) if piece.color() != turn => return IllegalReason::WrongTurn(turn),
            Some(_) => {}
        }
    }
    let candidates = |color| {
        let pieces = board.pieces(color).map(|piece| (piece.cell(), piece.piece().role()));
        pieces.filter(|&(from, role)| normal.starts_on(from) && normal.allows(role))
    };
    let reasons: Vec<_> = candidates(turn)
        .map(|(from, role)| {
            let promotes = role == Role::Pawn && board.is_last_rank(turn, normal.to);
            context.obstacle(&board, from, normal.to).unwrap_or_else(|| match normal.promotion {
                None if promotes => IllegalReason::PromotionMissing,
                Some(_) if !promotes => IllegalReason::NotAPromotion,
                Some(role) if !context.promotions().contains(&role) => {
                    IllegalReason::PromotionForbidden(role)
                }
                _ => context.why_illegal(from, normal.to, normal.promotion),
            })
        })
        .collect();
    let nearest = reasons.iter().copied().rev().max_by_key(|reason| reason.nearness());
    let fits_other_side =
        || candidates(!turn).any(|(from, _)| board.obstacle(from, normal.to, true).is_none());
    let piece = Piece::new(turn, normal.role.unwrap_or(Role::Pawn));
    match nearest {
        Some(reason) if reason.nearness() > 0 => reason,
        _ if fits_other_side() => IllegalReason::WrongTurn(turn),
        Some(reason) if reasons.len() == 1 => reason,
        Some(_) => IllegalReason::NoneCanReach { piece, to: normal.to },
        None => IllegalReason::NoSuchPiece(piece),
    }
}
