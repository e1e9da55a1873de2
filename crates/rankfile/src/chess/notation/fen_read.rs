//! The careful FEN reader. It takes every spelling, and places every fault.

use alloc::vec::Vec;
use core::ops::Range;

use super::fen_placement::{self, Layout};
use super::{FenError, FenErrorKind as Kind, fen_fast};
use crate::chess::position::State;
use crate::chess::{
    CastlingSide, Color, File, Piece, PositionError, PositionErrorKind as Fault, Setup, Square,
};
use crate::text::{is_blank, is_dash, only_char, span_of};

/// Reads a whole text as a FEN, and makes a position of it.
#[inline]
pub(crate) fn position<P>(
    text: &str,
    validate: impl Fn(&Setup) -> Result<P, PositionError>,
) -> Result<P, FenError> {
    if let Some(setup) = fen_fast::read(text.as_bytes())
        && let Ok(position) = validate(&setup)
    {
        return Ok(position);
    }
    let mut fields = Fields::new(text);
    let parsed = Parsed::read(&mut fields)?;
    fields.finish()?;
    validate(&parsed.setup).map_err(|error| parsed.places.locate(&error))
}

/// The fields of a FEN, parted by white space or, as in web addresses, by `_`.
pub(crate) struct Fields<'a> {
    text: &'a str,
    rest: &'a str,
    counters_read: usize,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, rest: text, counters_read: 0 }
    }

    /// What has not been read.
    pub(crate) fn rest(&self) -> &'a str {
        self.rest.trim_start_matches(is_separator)
    }

    /// The next field, if it is `wanted`. A `;` ends the fields, as EPD goes on from there.
    fn next_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let rest = self.rest();
        let (field, after) =
            rest.split_at(rest.find(|c| c == ';' || is_separator(c)).unwrap_or(rest.len()));
        (!field.is_empty() && wanted(field)).then(|| {
            self.rest = after;
            field
        })
    }

    pub(crate) fn next(&mut self) -> Option<&'a str> {
        self.next_if(|_| true)
    }

    pub(crate) fn error(&self, kind: Kind, part: &str) -> FenError {
        FenError::new(kind, span_of(part, self.text))
    }

    pub(crate) fn placement(&mut self) -> Result<&'a str, FenError> {
        self.next().ok_or_else(|| self.error(Kind::Empty, self.rest()))
    }

    pub(crate) fn turn(&mut self) -> Result<Color, FenError> {
        let field = self.next().ok_or_else(|| self.error(Kind::MissingTurn, &self.rest[..0]))?;
        field.parse().map_err(|_| self.error(Kind::BadTurn, field))
    }

    /// The castling or the en passant field, unless it is a dash or left out.
    pub(crate) fn right(&mut self) -> Option<&'a str> {
        // Counters may follow a field early: some programs write a single dash for both.
        let field = self.next_if(|field| !field.bytes().all(|byte| byte.is_ascii_digit()))?;
        (!only_char(field).is_some_and(is_dash)).then_some(field)
    }

    /// The halfmove clock and the move number, which default to 0 and 1.
    pub(crate) fn counters(&mut self) -> Result<(u32, u32), FenError> {
        Ok((self.counter()?.unwrap_or(0), self.counter()?.unwrap_or(1)))
    }

    /// The next counter. A word is left to be read as an EPD operation.
    fn counter(&mut self) -> Result<Option<u32>, FenError> {
        let is_counter =
            |field: &str| !field.starts_with(char::is_alphabetic) && field.matches('+').count() < 2;
        let Some(field) = self.next_if(is_counter) else { return Ok(None) };
        let number = field.parse().ok().filter(|_| !field.starts_with('+'));
        let number = number.ok_or_else(|| self.error(self.unexpected(), field))?;
        self.counters_read += 1;
        Ok(Some(number))
    }

    /// What is wrong if the next field is not the one that a FEN has here.
    pub(crate) fn unexpected(&self) -> Kind {
        [Kind::BadHalfmoveClock, Kind::BadFullmoveNumber, Kind::TrailingText][self.counters_read]
    }

    pub(crate) fn finish(&mut self) -> Result<(), FenError> {
        match (self.next(), self.rest().trim_end_matches(is_blank)) {
            (Some(field), _) => Err(self.error(self.unexpected(), field)),
            (None, "" | ";") => Ok(()),
            (None, rest) => Err(self.error(Kind::TrailingText, rest)),
        }
    }
}

fn is_separator(character: char) -> bool {
    is_blank(character) || character == '_'
}

/// Where the parts of a FEN stand in its text, to place the faults of an invalid position.
#[derive(Default)]
pub(crate) struct Places {
    placement: Range<usize>,
    pieces: Vec<fen_placement::Entry>,
    pockets: Range<usize>,
    castling: Range<usize>,
    en_passant: Range<usize>,
    checks: Range<usize>,
}

impl Places {
    pub(crate) fn of_board(placement: Range<usize>, layout: Layout) -> Self {
        Self { placement, pieces: layout.entries, ..Self::default() }
    }

    pub(crate) fn locate(&self, error: &PositionError) -> FenError {
        let span = match error.kind() {
            Fault::StaleCastlingRight(..) | Fault::TooManyCastlingRights(_) => &self.castling,
            Fault::EnPassantOnWrongRank(_) | Fault::StaleEnPassant(_) => &self.en_passant,
            Fault::UnexpectedPockets => &self.pockets,
            Fault::UnexpectedCheckCounters => &self.checks,
            _ => {
                let piece = self.pieces.iter().find(|entry| Some(entry.cell) == error.cell());
                piece.map_or(&self.placement, |entry| &entry.span)
            }
        };
        FenError::new(Kind::Invalid(error.kind()), span.clone())
    }
}

pub(crate) struct Parsed {
    pub(crate) setup: Setup,
    pub(crate) places: Places,
}

impl Parsed {
    /// Reads the fields of a FEN, and leaves whatever follows them.
    pub(crate) fn read(fields: &mut Fields<'_>) -> Result<Self, FenError> {
        let mut parsed = Self::read_board(fields)?;
        parsed.setup.state.turn = fields.turn()?;
        if let Some(field) = fields.right() {
            parsed.places.castling = span_of(field, fields.text);
            for letter in field.bytes() {
                add_castling_right(&mut parsed.setup.state, letter)
                    .ok_or_else(|| fields.error(Kind::BadCastling, field))?;
            }
        }
        if let Some(field) = fields.right() {
            parsed.places.en_passant = span_of(field, fields.text);
            parsed.setup.state.en_passant =
                Some(field.parse().map_err(|_| fields.error(Kind::BadEnPassant, field))?);
        }
        parsed.read_checks(fields)?;
        (parsed.setup.state.halfmoves, parsed.setup.state.fullmoves) = fields.counters()?;
        if parsed.setup.extras.remaining_checks.is_none() {
            parsed.read_checks(fields)?;
        }
        Ok(parsed)
    }

    fn read_board(fields: &mut Fields<'_>) -> Result<Self, FenError> {
        let field = fields.placement()?;
        // Pockets stand in brackets, or are a ninth rank of nothing but letters.
        let ninth_rank = field.match_indices('/').nth(7).map(|(start, _)| start);
        let ninth_rank =
            ninth_rank.filter(|&start| field[start + 1..].chars().all(|c| c.is_ascii_alphabetic()));
        let (board, pockets) =
            field.split_at(field.find('[').or(ninth_rank).unwrap_or(field.len()));

        let layout = fen_placement::read(board, fields.text, Some(8))?;
        let mut setup = Setup::default();
        for entry in &layout.entries {
            let square =
                Square::from_bits((entry.cell.file_index() + 8 * entry.cell.rank_index()) as u32);
            setup.placement_mut().place(square, entry.piece);
            if entry.is_promoted {
                setup.extras.promoted |= square;
            }
        }
        if !pockets.is_empty() {
            read_pockets(&mut setup, pockets)
                .ok_or_else(|| fields.error(Kind::BadPockets, pockets))?;
        }
        let places = Places::of_board(span_of(field, fields.text), layout);
        Ok(Self { setup, places: Places { pockets: span_of(pockets, fields.text), ..places } })
    }

    /// Reads `3+3`, the checks that remain, or `+0+0`, those given.
    fn read_checks(&mut self, fields: &mut Fields<'_>) -> Result<(), FenError> {
        let Some(field) = fields.next_if(|field| field.bytes().skip(1).any(|byte| byte == b'+'))
        else {
            return Ok(());
        };
        self.places.checks = span_of(field, fields.text);
        self.setup.extras.remaining_checks = Some(match *field.as_bytes() {
            [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white - b'0', black - b'0'],
            [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [b'3' - white, b'3' - black],
            _ => return Err(fields.error(Kind::BadCheckCounters, field)),
        });
        Ok(())
    }
}

fn read_pockets(setup: &mut Setup, pockets: &str) -> Option<()> {
    let letters =
        pockets.strip_prefix('/').or_else(|| pockets.strip_prefix('[')?.strip_suffix(']'))?;
    if letters.len() > 64 {
        return None;
    }
    setup.extras.pockets = Some(Default::default());
    for letter in letters.chars().filter(|_| letters != "-") {
        let piece = Piece::from_letter(letter)?;
        setup.set_pocket(piece, setup.pocket(piece) + 1);
    }
    Some(())
}

/// Adds the right that `letter` names, unless it names none or one that is there already.
/// A `K` or `Q` with no rook stands for the corner, so that the stale right can be reported.
#[inline]
pub(super) fn add_castling_right(state: &mut State, letter: u8) -> Option<()> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let outermost = |side: CastlingSide| {
        side.outermost_rook(&state.placement, color).unwrap_or(side.corner(color))
    };
    let rook = match letter.to_ascii_lowercase() {
        b'k' => outermost(CastlingSide::Kingside),
        b'q' => outermost(CastlingSide::Queenside),
        file => Square::new(File::from_char(file.into())?, color.back_rank()),
    };
    if state.castling.contains(rook) {
        return None;
    }
    state.castling |= rook;
    Some(())
}
