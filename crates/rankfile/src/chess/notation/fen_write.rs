use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::written::{FenText, PLAIN_FEN};
use super::{Fen, fen_placement};
use crate::chess::position::attacks::table;
use crate::chess::position::kernel::{InlineText, Kernel, TextWriter};
use crate::chess::position::{Extras, Ruleset, State};
use crate::chess::variant::VariantPosition;
use crate::chess::{CastlingSide, Color, Piece, Placement, Role, Setup, Square};
use crate::cpu::{Portable, on_best_cpu};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    XFen,
    Shredder,
    /// X-FEN without the move counters.
    Epd,
}

#[inline]
pub(crate) fn x_fen(setup: &Setup) -> Fen {
    write(setup, Style::XFen)
}

pub(crate) fn shredder_fen(setup: &Setup) -> Fen {
    write(setup, Style::Shredder)
}

pub(crate) fn epd(setup: &Setup) -> Fen {
    write(setup, Style::Epd)
}

pub(crate) fn placement(placement: &Placement) -> Fen {
    Fen(FenText::Plain(InlineText::build(|text| Portable.write_placement(placement, text))))
}

#[inline]
fn write(setup: &Setup, style: Style) -> Fen {
    if setup.extras != Extras::NONE {
        return Fen(FenText::Extended(extended(setup, style)));
    }
    on_best_cpu!(|cpu| Fen(FenText::Plain(InlineText::build(
        #[inline(always)]
        |text| write_plain(cpu, &setup.state, setup.state.en_passant, style, text)
    ))))
}

/// Appends the X-FEN of each position, and where it ends. It is written where it stays, as a copy
/// would have to wait for all its small pieces.
pub(crate) fn append_each(positions: &[VariantPosition], out: &mut Vec<u8>, ends: &mut Vec<i32>) {
    on_best_cpu!(|cpu| for position in positions {
        if let VariantPosition::Chess(position) = position {
            let en_passant = position.0.en_passant.and_then(|_| position.legal_en_passant());
            TextWriter::append_to(
                out,
                #[inline(always)]
                |text| write_plain(cpu, &position.0, en_passant, Style::XFen, text),
            );
        } else {
            out.extend_from_slice(position.fen().as_bytes());
        }
        ends.push(out.len() as i32);
    });
}

#[inline(always)]
fn write_plain(
    cpu: impl Kernel,
    state: &State,
    en_passant: Option<Square>,
    style: Style,
    text: &mut TextWriter<'_, PLAIN_FEN>,
) {
    cpu.write_placement(&state.placement, text);
    write_turn_and_rights(state, en_passant, style, text);
    write_counters(state, style, text);
}

/// For each set of orthodox rights, from the bit of `K` up: their letters or `-`, and then the length.
static RIGHTS: [u64; 16] = table![0; 16, |rights| {
    let (mut text, mut right) = (*b"-\0\0\0\0\0\0\0", 0);
    while right < 4 {
        if rights >> right & 1 != 0 {
            text[text[7] as usize] = b"KQkq"[right];
            text[7] += 1;
        }
        right += 1;
    }
    text[7] += (rights == 0) as u8;
    u64::from_le_bytes(text)
}];

/// The digits of each number below 1,000, and then how many they are.
static COUNTERS: [u32; 1000] = table![0; 1000, |number| {
    let [a, b, c] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
    u32::from_le_bytes(match number {
        0..10 => [c, 0, 0, 1],
        10..100 => [b, c, 0, 2],
        _ => [a, b, c, 3],
    })
}];

// If the writer were passed to a function, its length would be kept in memory throughout.
#[inline(always)]
fn write_turn_and_rights(
    state: &State,
    en_passant: Option<Square>,
    style: Style,
    text: &mut TextWriter<'_, PLAIN_FEN>,
) {
    let turn = state.turn.pick(b'w', b'b');
    if state.castling.is_empty() && en_passant.is_none() {
        return text.push_word(u64::from_le_bytes([b' ', turn, b' ', b'-', b' ', b'-', 0, 0]), 6);
    }
    text.push_word(u32::from_le_bytes([b' ', turn, b' ', 0]).into(), 3);
    let is_orthodox = style != Style::Shredder && state.castling == state.orthodox_castling();
    if is_orthodox || state.castling.is_empty() {
        let rooks = [Square::A8, Square::H8, Square::A1, Square::H1].into_iter();
        let rights = RIGHTS
            [rooks.fold(0, |bits, rook| bits << 1 | usize::from(state.castling.contains(rook)))];
        text.push_word(rights, (rights >> 56) as usize);
    }
    for color in Color::ALL.into_iter().filter(|_| !is_orthodox) {
        for rook in state.castling_rooks(color).into_iter().rev() {
            let side = state.castling_side(color, rook);
            let outermost =
                side.outermost_rook(&state.placement, color).unwrap_or(side.corner(color));
            let letter = match side {
                _ if style == Style::Shredder || rook != outermost => rook.name()[0],
                CastlingSide::Kingside => b'k',
                CastlingSide::Queenside => b'q',
            };
            text.push(color.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    text.push(b' ');
    match en_passant {
        Some(square) => text.push_all(&square.name()),
        None => text.push(b'-'),
    }
}

#[inline(always)]
fn write_counters(state: &State, style: Style, text: &mut TextWriter<'_, PLAIN_FEN>) {
    if style == Style::Epd {
        return;
    }
    write_counter(state.halfmoves, text);
    write_counter(state.fullmoves, text);
}

#[inline(always)]
fn write_counter(number: u32, text: &mut TextWriter<'_, PLAIN_FEN>) {
    if let Some(&digits) = COUNTERS.get(number as usize) {
        return text
            .push_word(u64::from(digits) << 8 | u64::from(b' '), 1 + (digits >> 24) as usize);
    }
    text.push(b' ');
    for power in (0..=number.ilog10()).rev() {
        text.push(b'0' + (number / 10_u32.pow(power) % 10) as u8);
    }
}

/// The FEN of a variant: `~` and `[pockets]` with the placement, and `3+3` before the counters.
fn extended(setup: &Setup, style: Style) -> String {
    let mut text = fen_placement::write(8, 8, |cell| {
        let square = cell.square()?;
        let mark = if setup.promoted().contains(square) { "~" } else { "" };
        Some(format!("{}{mark}", setup.placement().piece_at(square)?))
    });
    if setup.extras.pockets.is_some() {
        text.push('[');
        for color in Color::ALL {
            for piece in Role::ALL.into_iter().rev().map(|role| Piece::new(color, role)) {
                text.extend(core::iter::repeat_n(piece.letter(), setup.pocket(piece).into()));
            }
        }
        text.push(']');
    }
    let fields = InlineText::build(|fields| {
        write_turn_and_rights(&setup.state, setup.state.en_passant, style, fields);
        if let Some([white, black]) = setup.extras.remaining_checks {
            fields.push_all(&[b' ', b'0' + white, b'+', b'0' + black]);
        }
        write_counters(&setup.state, style, fields);
    });
    text + fields.as_str()
}
