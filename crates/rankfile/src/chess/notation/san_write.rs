use super::San;
use crate::chess::position::kernel::{InlineText, TextWriter};
use crate::chess::position::{Ruleset, attacks};
use crate::chess::{Bitboard, CastlingSide, Language, Move, Piece, Role, Square};

/// Plays a legal move or the null move, and returns its SAN.
#[inline]
pub(crate) fn play_with_san(position: &mut impl Ruleset, played: Move) -> San {
    San(InlineText::build(|text| write(position, played, text)))
}

#[inline]
fn write<const N: usize>(position: &mut impl Ruleset, played: Move, text: &mut TextWriter<'_, N>) {
    let (role, from, to) = (played.role(), played.from(), played.to());
    if played == Move::NULL {
        position.apply(played);
        return text.push_all(b"--");
    }
    if let Some(side) = played.castling_side() {
        text.push_all(if side == CastlingSide::Kingside { b"O-O" } else { b"O-O-O" });
    } else {
        let is_capture = position.state().is_capture(played);
        let (needs_file, needs_rank) = match role {
            _ if played.is_drop() => (false, false),
            Role::Pawn => (is_capture, false),
            _ => disambiguation(from, rivals(position, played)),
        };
        text.push_if(role != Role::Pawn, role.letter() as u8);
        text.push_if(needs_file, from.name()[0]);
        text.push_if(needs_rank, from.name()[1]);
        text.push_if(is_capture, b'x');
        text.push_if(played.is_drop(), b'@');
        text.push_all(&to.name());
        if let Some(promoted) = played.promotion() {
            text.push_all(&[b'=', promoted.letter() as u8]);
        }
    }
    position.apply(played);
    if position.variant_outcome().is_some_and(|outcome| outcome.winner().is_some()) {
        text.push(b'#');
    } else if !position.checking_pieces().is_empty() {
        text.push(if position.has_moves() { b'+' } else { b'#' });
    }
}

/// Plays the move that `text` names, if its SAN is that text.
#[inline(never)]
pub(crate) fn play_if_san_matches(position: &mut impl Ruleset, text: &[u8]) -> Option<Move> {
    let played = position.read_move(str::from_utf8(text).ok()?, Language::English).ok()?;
    play_if_written(position, played, text)
}

/// Plays a legal move if its SAN is `text`.
pub(super) fn play_if_written(
    position: &mut impl Ruleset,
    legal: Move,
    text: &[u8],
) -> Option<Move> {
    let mut next = *position;
    (next.play_with_san(legal).as_bytes() == text).then(|| {
        *position = next;
        legal
    })
}

/// The other pieces of the same kind that can legally go to the same square.
#[inline]
fn rivals(position: &impl Ruleset, played: Move) -> Bitboard {
    let state = position.state();
    let reach =
        attacks::of(Piece::new(state.turn, played.role()), played.to(), state.placement.occupied());
    let others = reach & state.ours(played.role()) & !Bitboard::from(played.from());
    others
        .into_iter()
        .filter(|&from| position.allows(Move::new(played.kind(), from, played.to())))
        .collect()
}

/// Whether the file and the rank of `from` are needed to tell it from its `rivals`.
#[inline]
pub(super) fn disambiguation(from: Square, rivals: Bitboard) -> (bool, bool) {
    let shares_file = rivals.intersects(Bitboard::file(from.file()));
    let shares_rank = rivals.intersects(Bitboard::rank(from.rank()));
    (!rivals.is_empty() && (!shares_file || shares_rank), shares_file)
}
