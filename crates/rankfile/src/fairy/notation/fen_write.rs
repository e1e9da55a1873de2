use alloc::format;
use alloc::string::{String, ToString};
use core::iter;

use crate::chess::{CastlingSide, Color};
use crate::fairy::position::State;
use crate::fairy::position::state::Past;
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;

pub(in crate::fairy) fn write(tables: &Tables, state: &State) -> String {
    let (rules, facts) = (&tables.rules, &state.facts);
    let mut text = String::new();
    for rank in (0..rules.size.rows).rev() {
        let mut empty = 0;
        for file in 0..=rules.size.columns {
            let man = state.man(Square::new(file, rank));
            if (man.is_some() || file == rules.size.columns) && empty > 0 {
                text += &empty.to_string();
            }
            empty = if man.is_some() { 0 } else { empty + 1 };
            let Some(man) = man else { continue };
            let letter = |kind| tables.piece(kind).letter_of(man.color());
            match man.past() {
                Past::Itself => text.push(letter(man.kind())),
                Past::Pawn => text.extend([letter(man.kind()), '~']),
                Past::Piece(before) => text.extend(['+', letter(before)]),
            }
        }
        text.extend((rank > 0).then_some('/'));
    }
    if rules.piece_drops || rules.captures_to_hand {
        let [white, black] = Color::ALL.map(|color| hand(tables, state, color));
        text += &format!("[{white}{black}]");
    }

    let passed = facts.en_passant.iter().flat_map(|passed| passed.squares.iter());
    let passed: String = passed.map(|square| square.to_string()).collect();
    let or_dash = |field: String| if field.is_empty() { "-".into() } else { field };
    text += &format!(
        " {} {} {}",
        facts.turn.pick('w', 'b'),
        or_dash(rights(tables, state)),
        or_dash(passed)
    );
    if rules.check_counting {
        text += &format!(" {}+{}", facts.checks_left[0], facts.checks_left[1]);
    }
    text + &format!(" {} {}", facts.halfmoves, facts.fullmoves)
}

pub(in crate::fairy) fn hand(tables: &Tables, state: &State, color: Color) -> String {
    let hand = state.hand(color);
    let letters = |kind| iter::repeat_n(tables.piece(kind).letter_of(color), hand.count(kind));
    hand.kinds().iter().rev().flat_map(letters).collect()
}

/// `KQkq`, with a rook's file where the letter would stand for another rook.
fn rights(tables: &Tables, state: &State) -> String {
    let mut text = String::new();
    for color in Color::ALL {
        for (side, letter) in CastlingSide::ALL.into_iter().zip(['k', 'q']) {
            let Some(right) = state.facts.castling[color.index()][side as usize] else { continue };
            let is_usual =
                state.find_right(tables, color, side, None).is_none_or(|usual| usual == right);
            let file = right.rook.cell().file_letter();
            let letter = if is_usual || "kq".contains(file) { letter } else { file };
            text.push(color.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    text
}
