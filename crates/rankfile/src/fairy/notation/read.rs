//! Finds the legal move that a text names.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::explain;
use crate::chess::{CastlingSide, Cell, Color};
use crate::fairy::definition::catalog::Kind;
use crate::fairy::position::state::Past;
use crate::fairy::position::{Action, State};
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;
use crate::fairy::{FairyMove, FairyMoveError, FairyMoveErrorKind as Fault, FairyPosition};
use crate::text::{Quoted, is_blank, is_dash, only_char};

/// What the text of a move says.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Castle(CastlingSide),
    Drop { kind: Kind, is_promoted: bool, to: Square },
    Normal(Normal),
}

#[derive(Clone, Copy)]
pub(super) struct Normal {
    /// `None` only if the origin is given in full.
    pub(super) kind: Option<Kind>,
    /// Whether a `+` before the letter says that the piece was promoted from that kind.
    pub(super) is_promoted: bool,
    pub(super) file: Option<usize>,
    pub(super) rank: Option<usize>,
    pub(super) is_capture: bool,
    pub(super) to: Square,
    pub(super) change: Change,
}

/// What the text says becomes of the piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Nothing,
    Into(Kind),
    /// A `+` after a move in UCI. If no promotion fits, it is the sign for check.
    Promoted,
    Demoted,
}

impl Normal {
    /// Whether the piece on a square is one that the text may mean.
    pub(super) fn starts_on(&self, state: &State, from: Square) -> bool {
        let man = state.at(from);
        let is_named = |kind| {
            if self.is_promoted { man.past() == Past::Piece(kind) } else { man.kind() == kind }
        };
        self.kind.is_none_or(is_named)
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
    }

    /// Whether a move does to its piece what the text says.
    pub(super) fn changes_as(&self, tables: &Tables, state: &State, candidate: FairyMove) -> bool {
        let man = state.at(candidate.from);
        match (candidate.action, self.change) {
            (Action::Choose { kind, .. }, change) => change == Change::Into(kind),
            (Action::Promote, Change::Into(kind)) => {
                tables.rules.of(man.kind()).promotes_to == Some(kind)
            }
            (Action::Demote, Change::Into(kind)) => man.past() == Past::Piece(kind),
            (Action::Promote, change) => change == Change::Promoted,
            (Action::Demote, change) => change == Change::Demoted,
            (_, change) => change == Change::Nothing,
        }
    }
}

impl Pattern {
    fn fits(&self, tables: &Tables, state: &State, legal: FairyMove) -> bool {
        match (*self, legal.action) {
            (Self::Castle(wanted), Action::Castle { side, .. }) => wanted == side,
            (
                Self::Drop { kind, is_promoted, to },
                Action::Drop { kind: dropped, is_promoted: turned, .. },
            ) => (kind, is_promoted, to) == (dropped, turned, legal.to),
            (Self::Normal(normal), Action::Castle { side, .. }) => {
                let right = state.facts.castling[state.turn().index()][side as usize];
                (normal.kind, normal.change) == (None, Change::Nothing)
                    && normal.starts_on(state, legal.from)
                    && (normal.to == legal.written_target()
                        || right.is_some_and(|right| right.rook == normal.to))
            }
            (Self::Normal(_), Action::Drop { .. }) => false,
            (Self::Normal(normal), _) => {
                normal.to == legal.to
                    && normal.starts_on(state, legal.from)
                    && normal.changes_as(tables, state, legal)
            }
            _ => false,
        }
    }
}

pub(in crate::fairy) fn read(
    position: &FairyPosition,
    text: &str,
    is_uci: bool,
) -> Result<FairyMove, FairyMoveError> {
    let (tables, state) = (position.tables(), &position.state);
    let error = |kind, message: String| FairyMoveError::new(kind, 0..text.len(), message);
    let readings = readings(tables, text.trim_matches(is_blank), is_uci).map_err(|letter| {
        let quoted = Quoted(text);
        error(
            Fault::Unreadable,
            match letter {
                Some(letter) => format!("unknown piece letter {letter} in {quoted}"),
                None => format!("`{quoted}` is not a move"),
            },
        )
    })?;
    let moves = position.legal_moves();
    for pattern in &readings {
        let mut found: Vec<_> =
            moves.iter().copied().filter(|&legal| pattern.fits(tables, state, legal)).collect();
        // One piece may take en passant on the square that another just moves to.
        if let (Pattern::Normal(normal), [_, _, ..]) = (pattern, &found[..]) {
            let agrees = |&legal: &FairyMove| state.is_capture(legal) == normal.is_capture;
            if found.iter().any(agrees) {
                found.retain(agrees);
            }
        }
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let names: Vec<_> = found.iter().map(|&legal| position.san(legal)).collect();
                let message =
                    format!("ambiguous move {}: it could be {}", Quoted(text), names.join(" or "));
                return Err(error(Fault::Ambiguous, message));
            }
        }
    }
    // Of `+` as a promotion and as a check, the second says more of why the move fails.
    let likeliest = readings.iter().find(|pattern| {
        !matches!(pattern, Pattern::Normal(normal) if normal.change == Change::Promoted && !is_uci)
    });
    Err(explain::illegal(
        text,
        explain::reason(position, &moves, *likeliest.unwrap_or(&readings[0])),
    ))
}

/// The ways to read a text, at least one, the likeliest first. The error is an unknown piece letter.
fn readings(tables: &Tables, text: &str, is_uci: bool) -> Result<Vec<Pattern>, Option<char>> {
    let text = if is_uci { text } else { text.trim_end_matches(['!', '?']) };
    let bare = if is_uci {
        text.strip_suffix('+').unwrap_or(text)
    } else {
        text.trim_end_matches(['+', '#'])
    };
    let rings = bare.split(is_dash).map(|ring| ["O", "o", "0"].contains(&ring).then_some(1));
    match rings.sum::<Option<usize>>().filter(|_| !is_uci) {
        Some(2) => return Ok([Pattern::Castle(CastlingSide::Kingside)].into()),
        Some(3) => return Ok([Pattern::Castle(CastlingSide::Queenside)].into()),
        _ => {}
    }
    let piece = |letter: char| {
        let has_symbol = |&kind: &Kind| {
            Color::ALL.iter().any(|&color| tables.piece(kind).symbol(color) == letter)
        };
        (tables.rules.kind_of(letter).or_else(|| tables.kinds.iter().find(has_symbol)))
            .ok_or(Some(letter).filter(|letter| letter.is_alphabetic()))
    };
    // A game may have no pawn of the usual kind, and still call a piece P.
    let pawn = || {
        Some(Kind::PAWN)
            .filter(|&pawn| tables.kinds.contains(pawn))
            .or(tables.rules.kind_of('P'))
            .ok_or(None)
    };

    let (body, suffix) = bare.split_at(bare.rfind(|c: char| c.is_ascii_digit()).ok_or(None)? + 1);
    let start =
        body.trim_end_matches(|c: char| c.is_ascii_digit()).len().checked_sub(1).ok_or(None)?;
    let (head, target) = body.split_at_checked(start).ok_or(None)?;
    let to = Square::from(target.parse::<Cell>().map_err(|_| None)?);
    let change = match suffix {
        "" => Change::Nothing,
        "-" => Change::Demoted,
        _ => {
            let letter = only_char(suffix.strip_prefix('=').filter(|_| !is_uci).unwrap_or(suffix));
            Change::Into(piece(letter.ok_or(None)?)?)
        }
    };
    let (is_promoted, head) = head.strip_prefix('+').map_or((false, head), |head| (true, head));
    if let Some(letter) = head.strip_suffix(['@', '*']).filter(|_| change == Change::Nothing) {
        let kind = if letter.is_empty() { pawn()? } else { piece(only_char(letter).ok_or(None)?)? };
        let turns_into_it = |&other: &Kind| {
            tables.rules.drop_promoted
                && !is_promoted
                && !is_uci
                && tables.rules.of(other).promotes_to == Some(kind)
        };
        let turned = tables.kinds.iter().filter(turns_into_it).map(|kind| Pattern::Drop {
            kind,
            is_promoted: true,
            to,
        });
        return Ok([Pattern::Drop { kind, is_promoted, to }].into_iter().chain(turned).collect());
    }

    let named =
        head.chars().next().filter(|&first| !first.is_ascii_lowercase() && !first.is_ascii_digit());
    let head = &head[named.map_or(0, char::len_utf8)..];
    let named = named.map(piece).transpose()?;
    let unsigned =
        head.strip_suffix(|sign| sign == 'x' || sign == ':' || is_dash(sign)).filter(|_| !is_uci);
    let mut readings = Vec::new();
    for (origin, is_capture) in [(unsigned, !head.ends_with(is_dash)), (Some(head), false)] {
        let Some((file, rank)) = origin.and_then(read_origin) else { continue };
        let is_full = file.is_some() && rank.is_some();
        if (is_uci && (named.is_some() || !is_full)) || (is_promoted && named.is_none()) {
            continue;
        }
        let kind = if named.is_some() || is_full { named } else { Some(pawn()?) };
        // `e4` is a push, where pawns push straight.
        let push = (kind == Some(Kind::PAWN) && !is_capture).then_some(to.file());
        let normal =
            Normal { kind, is_promoted, file: file.or(push), rank, is_capture, to, change };
        if kind.is_none() && change == Change::Nothing && text[bare.len()..].starts_with('+') {
            readings.push(Pattern::Normal(Normal { change: Change::Promoted, ..normal }));
        }
        if !is_uci || text == bare {
            readings.push(Pattern::Normal(normal));
        }
    }
    if readings.is_empty() { Err(None) } else { Ok(readings) }
}

/// A file, a rank, both or neither.
fn read_origin(text: &str) -> Option<(Option<usize>, Option<usize>)> {
    let file =
        text.bytes().next().filter(u8::is_ascii_lowercase).map(|letter| usize::from(letter - b'a'));
    match &text[usize::from(file.is_some())..] {
        "" => Some((file, None)),
        digits => Some((file, Some(format!("a{digits}").parse::<Cell>().ok()?.rank_index()))),
    }
}
