//! Reads the FEN that programs write: six fields, single spaces, no extras. It gives up on
//! anything else without saying why, and the careful reader takes over.

use super::fen_read::add_castling_right;
use crate::chess::position::attacks::table;
use crate::chess::position::{Extras, State};
use crate::chess::{Color, Piece, Placement, Setup, Square};

/// After the twelve pieces, the other things that a byte of the first field can be.
const DIGIT: u8 = 12;
const SLASH: u8 = 13;
const FOREIGN: u8 = 14;

/// For each byte: what it is, and how many squares it covers.
static BYTES: [(u8, u8); 256] = table![(0, 0); 256, |byte| match (byte as u8, Piece::from_letter(byte as u8 as char)) {
    (_, Some(piece)) => ((6 * piece.color().index() + piece.role().index()) as u8, 1),
    (digit @ b'1'..=b'8', _) => (DIGIT, digit - b'0'),
    (b'/', _) => (SLASH, 0),
    _ => (FOREIGN, 0),
}];

#[inline]
pub(super) fn read(text: &[u8]) -> Option<Setup> {
    let (placement, rest) = placement(text)?;
    let mut state = State { placement, ..State::EMPTY };
    let mut rest = match rest {
        [turn @ (b'w' | b'b'), b' ', rest @ ..] => {
            state.turn = if *turn == b'w' { Color::White } else { Color::Black };
            rest
        }
        _ => return None,
    };
    if let [b'-', after @ ..] = rest {
        rest = after;
    } else {
        while state.castling.is_empty() || rest.first() != Some(&b' ') {
            add_castling_right(&mut state, *rest.split_off_first()?)?;
        }
    }
    let rest = match rest {
        [b' ', b'-', b' ', rest @ ..] => rest,
        [b' ', file, rank, b' ', rest @ ..] => {
            state.en_passant = Some(Square::from_name(*file, *rank)?);
            rest
        }
        _ => return None,
    };
    let (halfmoves, [b' ', rest @ ..]) = number(rest)? else { return None };
    let (fullmoves, []) = number(rest)? else { return None };
    Some(Setup { state: State { halfmoves, fullmoves, ..state }, extras: Extras::NONE })
}

/// Marks the square of every byte in a set for its kind, and checks the sets afterwards,
/// so that the loop branches only on the end of the field.
#[inline]
fn placement(text: &[u8]) -> Option<(Placement, &[u8])> {
    // Squares are counted as written, from a8, and the ranks turned over at the end.
    let mut sets = [0_u64; 16];
    let (mut squares, mut length) = (0_u32, 0);
    while squares < 64 {
        let (kind, width) = BYTES[usize::from(*text.get(length)?)];
        sets[usize::from(kind & 15)] |= 1 << squares;
        squares += u32::from(width);
        length += 1;
    }
    let pieces = sets[..12].iter().fold(0, |all, set| all | set);
    let (digits, slashes) = (sets[usize::from(DIGIT)], sets[usize::from(SLASH)]);
    // With these slashes and this length, there is one slash between ranks and nothing foreign.
    let is_well_formed = squares == 64
        && slashes == 0x0101_0101_0101_0100
        && length == (pieces | digits).count_ones() as usize + 7
        && digits & !(pieces << 1 | slashes | 1) == 0;
    let roles = core::array::from_fn(|role| (sets[role] | sets[role + 6]).swap_bytes());
    let white = sets[..6].iter().fold(0, |all, set| all | set).swap_bytes();
    Some((Placement::from_sets(roles, white), text[length..].strip_prefix(b" ")?))
        .filter(|_| is_well_formed)
}

#[inline(always)]
fn number(mut text: &[u8]) -> Option<(u32, &[u8])> {
    let mut value = char::from(*text.split_off_first()?).to_digit(10)?;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        value = value.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
        text = rest;
    }
    Some((value, text))
}
