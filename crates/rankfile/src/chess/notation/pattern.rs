//! What the text of a move says, before any position is looked at.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::Language;
use crate::chess::{CastlingSide, Cell, MoveErrorKind, Piece, Role};
use crate::text::{is_blank, is_dash, only_char};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Null,
    Castling(CastlingSide),
    Drop(Role, Cell),
    Normal(NormalMove),
}

/// A piece going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NormalMove {
    /// `None` only if the origin is given in full.
    pub(crate) role: Option<Role>,
    pub(crate) from_file: Option<usize>,
    pub(crate) from_rank: Option<usize>,
    pub(crate) to: Cell,
    pub(crate) promotion: Option<Role>,
}

impl NormalMove {
    pub(crate) fn between(from: Cell, to: Cell, promotion: Option<Role>) -> Self {
        Self {
            role: None,
            from_file: Some(from.file_index()),
            from_rank: Some(from.rank_index()),
            to,
            promotion,
        }
    }

    pub(crate) fn origin(&self) -> Option<Cell> {
        Cell::new(self.from_file?, self.from_rank?)
    }

    pub(crate) fn starts_on(&self, cell: Cell) -> bool {
        self.from_file.is_none_or(|file| file == cell.file_index())
            && self.from_rank.is_none_or(|rank| rank == cell.rank_index())
    }

    pub(crate) fn allows(&self, role: Role) -> bool {
        self.role.is_none_or(|named| named == role)
    }
}

/// The ways to read a move as people write it, the likeliest first. There is more than one
/// where a letter can be a file or something else.
pub(crate) fn readings(
    text: &str,
    language: Language,
    columns: usize,
) -> Result<Vec<Pattern>, MoveErrorKind> {
    let text = &*language.respell(without_suffixes(text.trim_matches(is_blank)));
    if matches!(text, "Z0" | "0000" | "@@@@")
        || (text.chars().count() == 2 && text.chars().all(is_dash))
    {
        return Ok(vec![Pattern::Null]);
    }
    if let Some(side) = castling(text) {
        return Ok(vec![Pattern::Castling(side)]);
    }
    let (text, promotion) = split_promotion(text);
    let (head, to) = split_cell(text).ok_or(MoveErrorKind::Unreadable)?;
    if let Some(letter) = head.strip_suffix('@').filter(|_| promotion.is_none()) {
        let letter = if letter.is_empty() {
            '♙'
        } else {
            only_char(letter).ok_or(MoveErrorKind::Unreadable)?
        };
        return Ok(vec![Pattern::Drop(role_of(letter, language)?, to)]);
    }
    // UCI has small English letters whatever the language.
    let english = |letter: char| Role::from_letter(letter).filter(|_| letter.is_lowercase());
    let promotion = promotion.map(|letter| match english(letter) {
        Some(role) if head.parse::<Cell>().is_ok() && "qrbn".contains(letter) => Ok(role),
        role => role_of(letter, language).or_else(|error| role.ok_or(error)),
    });
    let normal = NormalMove {
        role: None,
        from_file: None,
        from_rank: None,
        to,
        promotion: promotion.transpose()?,
    };

    let mut moves = Vec::new();
    let unsigned = head.strip_suffix(|sign| matches!(sign, 'x' | 'X' | ':' | '×') || is_dash(sign));
    let outcome = read_head(
        unsigned.unwrap_or(head),
        unsigned.is_some(),
        normal,
        language,
        columns,
        &mut moves,
    );
    if unsigned.is_some() && file_of('x', columns).is_some() {
        // On a board this wide, the sign may be the x-file.
        let _ = read_head(head, false, normal, language, columns, &mut moves);
    }
    match outcome {
        Err(error) if moves.is_empty() => Err(error),
        _ => Ok(moves.into_iter().map(Pattern::Normal).collect()),
    }
}

/// A move in UCI and nothing else.
pub(crate) fn uci(text: &str) -> Option<Pattern> {
    let text = text.trim_matches(is_blank);
    if text == "0000" {
        return Some(Pattern::Null);
    }
    let squares = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let promotion = match &text[squares.len()..] {
        "" => None,
        letter => Some(letter.parse().ok()?),
    };
    let (head, to) = split_cell(squares)?;
    match head.strip_suffix('@') {
        Some(letter) if promotion.is_none() => Some(Pattern::Drop(letter.parse().ok()?, to)),
        _ => Some(Pattern::Normal(NormalMove::between(head.parse().ok()?, to, promotion))),
    }
}

/// Adds the readings of what stands before the target: a piece, a file and a rank, all optional.
fn read_head(
    head: &str,
    is_signed: bool,
    normal: NormalMove,
    language: Language,
    columns: usize,
    moves: &mut Vec<NormalMove>,
) -> Result<(), MoveErrorKind> {
    let mut letters = head.chars();
    let Some(first) = letters.next() else {
        let from_file = (!is_signed).then_some(normal.to.file_index());
        moves.push(NormalMove { role: Some(Role::Pawn), from_file, ..normal });
        return Ok(());
    };
    let as_piece = origin(letters.as_str(), columns).ok_or(MoveErrorKind::Unreadable).and_then(
        |(from_file, from_rank)| {
            let role = role_of(first, language)?;
            // `Pd4` is a push, as `d4` is.
            let push = (role == Role::Pawn && !is_signed).then_some(normal.to.file_index());
            Ok(NormalMove { role: Some(role), from_file: from_file.or(push), from_rank, ..normal })
        },
    );
    match origin(head, columns) {
        Some((from_file @ Some(_), from_rank @ Some(_))) => {
            moves.push(NormalMove { from_file, from_rank, ..normal })
        }
        Some((from_file @ Some(file), None)) => {
            // No one writes `bb3` for a pawn, so that is a bishop even if b3 is a pawn move too.
            if file != normal.to.file_index() || as_piece.is_err() {
                moves.push(NormalMove { role: Some(Role::Pawn), from_file, ..normal });
            }
            moves.extend(as_piece);
        }
        _ => moves.push(as_piece?),
    }
    Ok(())
}

/// A file, a rank, both or neither.
fn origin(text: &str, columns: usize) -> Option<(Option<usize>, Option<usize>)> {
    let file = text.chars().next().and_then(|letter| file_of(letter, columns));
    match &text[usize::from(file.is_some())..] {
        "" => Some((file, None)),
        digits => Some((file, Some(format!("a{digits}").parse::<Cell>().ok()?.rank_index()))),
    }
}

fn file_of(letter: char, columns: usize) -> Option<usize> {
    Some((letter as usize).wrapping_sub('a' as usize)).filter(|&file| file < columns)
}

fn role_of(letter: char, language: Language) -> Result<Role, MoveErrorKind> {
    language.role(letter).or(Piece::from_symbol(letter).map(Piece::role)).ok_or_else(|| {
        if !letter.is_alphabetic() {
            return MoveErrorKind::Unreadable;
        }
        let has_letter =
            |other: &Language| other.role(letter).is_some_and(|role| role != Role::Pawn);
        MoveErrorKind::UnknownPieceLetter {
            letter,
            languages: Language::ALL.iter().copied().filter(has_letter).collect(),
        }
    })
}

fn without_suffixes(text: &str) -> &str {
    let is_sign = |sign| matches!(sign, '+' | '#' | '!' | '?' | '†' | '‡');
    let text = text.trim_end_matches(is_sign);
    let plain = ["e.p.", "e.p", "ep"].into_iter().find_map(|suffix| text.strip_suffix(suffix));
    plain.map_or(text, |plain| plain.trim_end().trim_end_matches(is_sign))
}

fn castling(text: &str) -> Option<CastlingSide> {
    // The last two are the Cyrillic letters that look the same.
    let is_ring = |letter| matches!(letter, 'O' | 'o' | '0' | 'О' | 'о');
    if !(text.starts_with(is_ring)
        && text.ends_with(is_ring)
        && text.chars().all(|c| is_ring(c) || is_dash(c)))
    {
        return None;
    }
    match text.matches(is_ring).count() {
        2 => Some(CastlingSide::Kingside),
        3 => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// Splits off `=Q`, `Q`, `/Q` or `(Q)`.
fn split_promotion(text: &str) -> (&str, Option<char>) {
    let (inner, openers): (_, &[char]) = match text.strip_suffix(')') {
        Some(inner) => (inner, &['(']),
        None => (text, &['=', '/']),
    };
    let mut letters = inner.chars();
    match letters.next_back() {
        Some(letter) if !letter.is_ascii_digit() => {
            (letters.as_str().strip_suffix(openers).unwrap_or(letters.as_str()), Some(letter))
        }
        _ => (text, None),
    }
}

fn split_cell(text: &str) -> Option<(&str, Cell)> {
    let start = text.trim_end_matches(|digit: char| digit.is_ascii_digit()).len().checked_sub(1)?;
    let (head, name) = text.split_at_checked(start)?;
    Some((head, name.parse().ok()?))
}
