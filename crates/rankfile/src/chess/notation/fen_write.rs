use alloc::format;
use alloc::string::String;

use super::written::{FenText, PLAIN_FEN};
use super::{Fen, fen_placement};
use crate::chess::position::kernel::{InlineText, Kernel, TextWriter};
use crate::chess::position::{Extras, State};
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
        |text| {
            cpu.write_placement(setup.placement(), text);
            write_turn_and_rights(&setup.state, style, text);
            write_counters(&setup.state, style, text);
        }
    ))))
}

#[inline]
fn write_turn_and_rights(state: &State, style: Style, text: &mut TextWriter<'_, PLAIN_FEN>) {
    text.push_all(&[b' ', state.turn.pick(b'w', b'b'), b' ']);
    let is_orthodox = style != Style::Shredder && state.castling == state.orthodox_castling();
    for (letter, rook) in
        [(b'K', Square::H1), (b'Q', Square::A1), (b'k', Square::H8), (b'q', Square::A8)]
    {
        text.push_if(is_orthodox & state.castling.contains(rook), letter);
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
    text.push_if(state.castling.is_empty(), b'-');
    text.push(b' ');
    match state.en_passant {
        Some(square) => text.push_all(&square.name()),
        None => text.push(b'-'),
    }
}

#[inline]
fn write_counters(state: &State, style: Style, text: &mut TextWriter<'_, PLAIN_FEN>) {
    if style == Style::Epd {
        return;
    }
    for number in [state.halfmoves, state.fullmoves] {
        text.push(b' ');
        if number < 100 {
            text.push_if(number >= 10, b'0' + (number / 10) as u8);
            text.push(b'0' + (number % 10) as u8);
        } else {
            for power in (0..=number.ilog10()).rev() {
                text.push(b'0' + (number / 10_u32.pow(power) % 10) as u8);
            }
        }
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
        write_turn_and_rights(&setup.state, style, fields);
        if let Some([white, black]) = setup.extras.remaining_checks {
            fields.push_all(&[b' ', b'0' + white, b'+', b'0' + black]);
        }
        write_counters(&setup.state, style, fields);
    });
    text + fields.as_str()
}
