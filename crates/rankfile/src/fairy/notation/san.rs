//! Writes SAN.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::chess::CastlingSide;
use crate::fairy::definition::catalog::Kind;
use crate::fairy::position::Action;
use crate::fairy::position::state::Past;
use crate::fairy::{FairyMove, FairyPosition};

pub(in crate::fairy) fn write(position: &FairyPosition, legal: FairyMove) -> String {
    let tables = position.tables();
    let mut text = match legal.action {
        Action::Castle { side: CastlingSide::Kingside, .. } => "O-O".into(),
        Action::Castle { .. } => "O-O-O".into(),
        Action::Drop { kind, is_promoted, .. } => {
            // A piece that is dropped promoted has the letter of that form, if no other could have it.
            let form_of = |kind: Kind| tables.rules.of(kind).promotes_to;
            let hand = position.state.hand(position.turn()).kinds();
            let is_clear = |&form: &Kind| {
                !hand
                    .iter()
                    .any(|other| other != kind && (other == form || form_of(other) == Some(form)))
            };
            match form_of(kind).filter(|_| is_promoted).filter(is_clear) {
                Some(form) => format!("{}@{}", tables.san_letter(form), legal.to),
                None => format!(
                    "{}{}@{}",
                    if is_promoted { "+" } else { "" },
                    tables.san_letter(kind),
                    legal.to
                ),
            }
        }
        _ => on_board(position, legal),
    };
    let mut after = position.state.clone();
    after.play(tables, legal);
    if after.king_check(tables, after.turn()).is_some() {
        text.push(if after.legal_moves(tables).is_empty() { '#' } else { '+' });
    }
    text
}

fn on_board(position: &FairyPosition, legal: FairyMove) -> String {
    let (tables, man) = (position.tables(), position.state.at(legal.from));
    let is_capture = position.is_capture(legal);
    let mut text = String::new();
    if man.kind() == Kind::PAWN {
        text.extend(is_capture.then(|| legal.from.cell().file_letter()));
    } else {
        text.push(tables.san_letter(man.kind()));
        text += &disambiguation(position, legal);
    }
    text.extend(is_capture.then_some('x'));
    text += &legal.to.to_string();
    text.extend(
        becomes(position, legal).into_iter().flat_map(|kind| ['=', tables.piece(kind).letter]),
    );
    text
}

/// What a move promotes or demotes its piece to.
fn becomes(position: &FairyPosition, legal: FairyMove) -> Option<Kind> {
    let man = position.state.at(legal.from);
    match (legal.action, man.past()) {
        (Action::Choose { kind, .. }, _) | (Action::Demote, Past::Piece(kind)) => Some(kind),
        (Action::Promote, _) => position.tables().rules.of(man.kind()).promotes_to,
        _ => None,
    }
}

fn disambiguation(position: &FairyPosition, legal: FairyMove) -> String {
    let (state, from) = (&position.state, legal.from);
    let is_rival = |other: &FairyMove| {
        other.to == legal.to
            && other.from != from
            && !matches!(other.action, Action::Drop { .. } | Action::Castle { .. })
            && state.at(other.from).kind() == state.at(from).kind()
            && becomes(position, *other) == becomes(position, legal)
            && position.is_capture(*other) == position.is_capture(legal)
    };
    let rivals: Vec<_> = position.legal_moves().into_iter().filter(is_rival).collect();
    let file = from.cell().file_letter();
    if rivals.is_empty() {
        String::new()
    // The x-file alone would be read as a capture.
    } else if file != 'x' && rivals.iter().all(|rival| rival.from.file() != from.file()) {
        file.into()
    } else if rivals.iter().all(|rival| rival.from.rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}
