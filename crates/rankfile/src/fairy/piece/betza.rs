//! Betza notation. A text is a list of terms, and a term is modifiers, an atom and a range.

use alloc::format;
use alloc::vec::Vec;

use super::{FairyPiece, Gait, Manner, Origin};
use crate::fairy::{PieceError, PieceErrorKind as Kind};
use crate::grid::BoardDirection;
use crate::text::{Quoted, is_blank, span_of};

/// The long and the short side of a leap.
type Leap = (i32, i32);

const WAZIR: Leap = (1, 0);
const FERS: Leap = (1, 1);

/// The leaps of an atom, and whether it rides.
fn atom(letter: char) -> Option<(&'static [Leap], bool)> {
    Some(match letter {
        'W' => (&[WAZIR], false),
        'F' => (&[FERS], false),
        'D' => (&[(2, 0)], false),
        'N' => (&[(2, 1)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(3, 0)], false),
        'C' | 'L' => (&[(3, 1)], false),
        'Z' | 'J' => (&[(3, 2)], false),
        'G' => (&[(3, 3)], false),
        'K' => (&[WAZIR, FERS], false),
        'R' => (&[WAZIR], true),
        'B' => (&[FERS], true),
        'Q' => (&[WAZIR, FERS], true),
        _ => return None,
    })
}

pub(super) fn read(text: &str) -> Result<Vec<Gait>, PieceError> {
    let mut gaits = Vec::new();
    let mut rest = text.trim_matches(is_blank);
    while !rest.is_empty() {
        rest = read_term(rest, &mut gaits).map_err(|(kind, part, why)| {
            let message = format!("bad Betza notation {}: `{}` {why}", Quoted(text), Quoted(part));
            PieceError::new(kind, span_of(part, text), message)
        })?;
        if gaits.len() > FairyPiece::MAX_DIRECTIONS {
            break;
        }
    }
    Ok(gaits)
}

/// The kind of a fault, its text, and what is wrong with that.
type Fault<'a> = (Kind, &'a str, &'static str);

/// Adds the gaits of the first term, and returns the text after it.
fn read_term<'a>(text: &'a str, gaits: &mut Vec<Gait>) -> Result<&'a str, Fault<'a>> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let modifiers = &text[..text.len() - rest.len()];
    let letter = rest.chars().next().ok_or((Kind::BadBetza, modifiers, "has no atom after it"))?;
    let (written, rest) = rest.split_at(letter.len_utf8());
    let (leaps, rides) = atom(letter).ok_or((
        Kind::BadBetza,
        written,
        "is not one of the atoms W F D N A H C L Z J G K R B Q",
    ))?;
    let (is_doubled, rest) = rest.strip_prefix(letter).map_or((false, rest), |rest| (true, rest));
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let range = match digits.parse() {
        _ if digits.is_empty() && !rides && !is_doubled => 1,
        Err(_) if !digits.is_empty() => return Err((Kind::BadBetza, digits, "is over 255 steps")),
        Ok(0) | Err(_) => Gait::UNLIMITED,
        Ok(range) => range,
    };

    let term = &text[..text.len() - rest.len()];
    let gait = modified(Gait { range, ..Gait::leap(BoardDirection::default()) }, modifiers)?;
    if matches!(gait.manner, Manner::Hop | Manner::Grasshop) && range == 1 {
        return Err((Kind::Unsupported, term, "hops, which only a rider such as R or NN can"));
    }
    let ways: Vec<u8> = modifiers.bytes().filter(|way| b"fblrvsh".contains(way)).collect();
    let ways = groups(&ways).ok_or((Kind::BadBetza, modifiers, "has an `h` with no direction"))?;
    let chosen = (leaps.iter().flat_map(|&leap| steps(leap)))
        .filter(|&step| ways.is_empty() || ways.iter().any(|&way| selects(way, step)));
    let before = gaits.len();
    gaits.extend(
        chosen.map(|(right, forward)| Gait {
            direction: BoardDirection::new(-forward, right),
            ..gait
        }),
    );
    if gaits.len() == before {
        return Err((Kind::BadBetza, term, "selects no direction"));
    }
    Ok(rest)
}

/// Applies the modifiers that are not directions.
fn modified(mut gait: Gait, modifiers: &str) -> Result<Gait, Fault<'_>> {
    for (at, letter) in modifiers.char_indices() {
        let written = &modifiers[at..=at];
        match letter {
            'n' | 'p' | 'g' if gait.manner != Manner::Free => {
                return Err((Kind::Unsupported, modifiers, "has more than one of n, p and g"));
            }
            'n' => gait.manner = Manner::Lame,
            'p' => gait.manner = Manner::Hop,
            'g' => gait.manner = Manner::Grasshop,
            'i' => gait.origin = Origin::FirstMove,
            // A game says which pieces capture en passant, so `e` only repeats that.
            'e' if !modifiers.contains('c') => {
                return Err((Kind::Unsupported, written, "is implemented only together with `c`"));
            }
            'e' | 'm' | 'c' | 'f' | 'b' | 'l' | 'r' | 'v' | 's' | 'h' => {}
            _ => return Err((Kind::Unsupported, written, "is not an implemented modifier")),
        }
    }
    let (moves, captures) = (modifiers.contains('m'), modifiers.contains('c'));
    Ok(Gait { moves: moves || !captures, captures: captures || !moves, ..gait })
}

/// A leap in each of its directions, as squares to the right and forward.
fn steps((long, short): Leap) -> Vec<(i32, i32)> {
    let mut steps = Vec::new();
    for (right, forward) in [(short, long), (long, short)] {
        for step in [(right, forward), (right, -forward), (-right, -forward), (-right, forward)] {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
    }
    steps
}

/// Pairs the letters of direction that belong together. One that stands alone is doubled.
fn groups(mut letters: &[u8]) -> Option<Vec<[u8; 2]>> {
    let is_vertical = |letter: u8| b"fbv".contains(&letter);
    let mut groups = Vec::new();
    while let Some((&first, rest)) = letters.split_first() {
        let second = rest.first().copied().filter(|&second| match (first, second) {
            (b'h', _) => b"lr".contains(&second),
            (_, b'h') => true,
            _ => first == second || is_vertical(first) != is_vertical(second),
        });
        if first == b'h' && second.is_none() {
            return None;
        }
        groups.push([first, second.unwrap_or(first)]);
        letters = &rest[usize::from(second.is_some())..];
    }
    Some(groups)
}

/// Whether a pair of direction letters includes a step.
fn selects([first, second]: [u8; 2], (right, forward): (i32, i32)) -> bool {
    let goes = |letter: u8| match letter {
        b'f' => forward > 0,
        b'b' => forward < 0,
        b'l' => right < 0,
        b'r' => right > 0,
        b'v' => forward != 0,
        b's' => right != 0,
        _ => false,
    };
    let is_narrow = forward.abs() > right.abs();
    let is_oblique = right != 0 && forward != 0 && right.abs() != forward.abs();
    match (first, second) {
        // The two mirror-image windmills of an oblique leap.
        (b'h', _) => is_oblique && ((right * forward > 0) == is_narrow) == (second == b'r'),
        (_, b'h') => goes(first),
        _ if right == 0 || forward == 0 => goes(first) || goes(second),
        // The second letter is the way of the leap's longer side.
        _ => goes(first) && goes(second) && (!is_oblique || is_narrow == b"fbv".contains(&second)),
    }
}
