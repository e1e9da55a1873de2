//! Reads a FEN.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::chess::{CastlingSide, Cell, Color};
use crate::fairy::definition::catalog::Kind;
use crate::fairy::piece::paths::{self, EMPTY};
use crate::fairy::position::State;
use crate::fairy::position::state::{EnPassant, Man, Past};
use crate::fairy::region::{Region, Square};
use crate::fairy::tables::Tables;
use crate::fairy::{FairyFenError, FairyFenErrorKind as Fault};
use crate::text::{Quoted, is_blank, span_of};

/// The most pieces in both hands: enough to fill the largest board.
const MOST_IN_HAND: usize = 26 * 26;

#[derive(Clone, Copy)]
pub(in crate::fairy) enum Strictness<'a> {
    /// A game's start. Shared definitions leave out the turn, and inherit rights that they cannot use.
    Definition,
    /// A position of the game with this start.
    Position(&'a State),
}

struct Reader<'a> {
    tables: &'a Tables,
    text: &'a str,
    strictness: Strictness<'a>,
    state: State,
}

type Read<T = ()> = Result<T, FairyFenError>;

pub(in crate::fairy) fn read(
    tables: &Tables,
    text: &str,
    strictness: Strictness<'_>,
) -> Read<State> {
    let mut reader = Reader { tables, text, strictness, state: State::empty(tables.rules.size) };
    let end = &text[text.len()..];
    let mut fields = text.split(is_blank).filter(|field| !field.is_empty()).peekable();
    let placement = fields.next().unwrap_or(end);
    reader.placement(placement)?;
    reader.state.facts.turn = match (fields.next(), strictness) {
        (Some("w" | "W"), _) | (None, Strictness::Definition) => Color::White,
        (Some("b" | "B"), _) => Color::Black,
        (Some(other), _) => {
            return Err(reader.fault(
                Fault::BadTurn,
                other,
                "bad side to move: expected `w` or `b`",
            ));
        }
        (None, _) => {
            return Err(reader.fault(
                Fault::MissingTurn,
                end,
                "the side to move is missing: add ` w` or ` b`",
            ));
        }
    };
    let is_word = |field: &&str| !field.starts_with(|c: char| c.is_ascii_digit() || c == '+');
    if let Some(rights) = fields.next_if(is_word) {
        reader.castling(rights)?;
        match (fields.next_if(is_word), strictness) {
            (Some(passed), _) => reader.en_passant(passed)?,
            // Fairy-Stockfish starts a game of `w - 0 1` with its clock at 1.
            (None, Strictness::Definition) => drop(fields.next_if(|&field| field == "0")),
            (None, _) => {}
        }
    }

    let has_checks = |field: &&str| tables.rules.check_counting && field.contains('+');
    let checks = fields.next_if(has_checks);
    let counter = |field: Option<&str>| {
        let bad = |field| {
            reader.fault(Fault::BadCounter, field, "expected a number from 0 to 4294967295")
        };
        field.map_or(Ok(0), |field| field.parse::<u32>().map_err(|_| bad(field)))
    };
    let (halfmoves, fullmoves) = (counter(fields.next())?, counter(fields.next())?.max(1));
    (reader.state.facts.halfmoves, reader.state.facts.fullmoves) = (halfmoves, fullmoves);
    reader.checks(checks.or_else(|| fields.next_if(has_checks)))?;
    if let Some(extra) = fields.next() {
        return Err(reader.fault(Fault::TrailingText, extra, "unexpected text after the position"));
    }
    reader.validate(placement)?;
    Ok(reader.state)
}

impl Reader<'_> {
    fn fault(&self, kind: Fault, part: &str, message: impl fmt::Display) -> FairyFenError {
        FairyFenError::new(kind, span_of(part, self.text), message)
    }

    /// The colour and kind of the letter that `text` starts with.
    fn piece(&self, text: &str) -> Read<(Color, Kind)> {
        let letter = text.chars().next().unwrap_or(' ');
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        self.tables.rules.kind_of(letter).map(|kind| (color, kind)).ok_or_else(|| {
            let written = &text[..letter.len_utf8().min(text.len())];
            let letters: String =
                self.tables.kinds.iter().map(|kind| self.tables.piece(kind).letter).collect();
            let message = match letter {
                '*' => "walls, written `*`, are not implemented".into(),
                _ => format!("unknown piece letter `{}`: this game has {letters}", Quoted(written)),
            };
            self.fault(Fault::UnknownPiece, written, message)
        })
    }

    fn placement(&mut self, field: &str) -> Read {
        let (rules, rows) = (&self.tables.rules, self.tables.rules.size.rows);
        let has_hands = rules.piece_drops || rules.captures_to_hand;
        let (ranks, hands) = match (field.split_once('['), field.rsplit_once('/')) {
            (Some((ranks, rest)), _) => {
                let unclosed =
                    || self.fault(Fault::BadPockets, rest, "the pieces in hand lack their `]`");
                (ranks, rest.strip_suffix(']').ok_or_else(unclosed)?)
            }
            (None, Some(halves)) if has_hands && field.split('/').count() == rows + 1 => halves,
            _ => (field, ""),
        };
        let found = ranks.split('/').count();
        if found != rows {
            let message = format_args!(
                "this game has {rows} ranks, parted by `/`, and the board has {found}"
            );
            return Err(self.fault(Fault::WrongSize, ranks, message));
        }
        for (rank, text) in ranks.rsplit('/').enumerate() {
            self.rank(rank, text)?;
        }
        for (at, _) in hands.char_indices().filter(|_| hands != "-") {
            let (color, kind) = self.piece(&hands[at..])?;
            if !has_hands || at == MOST_IN_HAND {
                let why = if has_hands {
                    "the hands hold at most 676 pieces"
                } else {
                    "this game has no pieces in hand"
                };
                return Err(self.fault(Fault::BadPockets, hands, why));
            }
            self.state.facts.hands[color.index()].add(kind, 1);
        }
        Ok(())
    }

    fn rank(&mut self, rank: usize, text: &str) -> Read {
        let (rules, columns) = (&self.tables.rules, self.tables.rules.size.columns);
        let (mut rest, mut file) = (text, 0_usize);
        while !rest.is_empty() && file < columns {
            let (digits, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            if !digits.is_empty() && !digits.starts_with('0') {
                (file, rest) = (file.saturating_add(digits.parse().unwrap_or(usize::MAX)), after);
                continue;
            }
            let unsigned = rest.strip_prefix('+');
            let (color, kind) = self.piece(unsigned.unwrap_or(rest))?;
            let written;
            (written, rest) = rest.split_at(1 + usize::from(unsigned.is_some()));
            let (kind, mut past) = match (unsigned, rules.of(kind).promotes_to) {
                (None, _) => (kind, Past::Itself),
                (_, Some(promoted)) => (promoted, Past::Piece(kind)),
                (_, None) => {
                    let message =
                        format_args!("the {} has no promoted form", self.tables.piece(kind).name);
                    return Err(self.fault(Fault::UnknownPiece, written, message));
                }
            };
            if let Some(after) = rest.strip_prefix('~').filter(|_| past == Past::Itself) {
                rest = after;
                past = if rules.captures_to_hand && !rules.drop_loop { Past::Pawn } else { past };
            }
            if kind == Kind::KING && self.state.king(color).is_some() {
                return Err(self.fault(
                    Fault::Invalid,
                    written,
                    format_args!("{} has too many kings", color.side()),
                ));
            }
            self.state.put(Square::new(file, rank), Man::new(color, kind, past));
            file += 1;
        }
        if file == columns && rest.is_empty() {
            return Ok(());
        }
        let (number, amount) = (rank + 1, if file < columns { "few" } else { "many" });
        let message =
            format_args!("rank {number} has too {amount} squares: this game has {columns} files");
        Err(self.fault(Fault::WrongSize, text, message))
    }

    fn castling(&mut self, field: &str) -> Read {
        for (at, letter) in field.char_indices().filter(|_| field != "-") {
            let written = &field[at..at + letter.len_utf8()];
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let (sides, file) = match letter.to_ascii_lowercase() {
                'k' => (&CastlingSide::ALL[..1], None),
                'q' => (&CastlingSide::ALL[1..], None),
                file @ 'a'..='z' => (&CastlingSide::ALL[..], Some(usize::from(file as u8 - b'a'))),
                _ => {
                    let message =
                        "bad castling rights: expected `-`, or some of KQkq or the rooks' files";
                    return Err(self.fault(Fault::BadCastling, written, message));
                }
            };
            let found = sides.iter().find_map(|&side| {
                Some((side, self.state.find_right(self.tables, color, side, file)?))
            });
            match (found, self.strictness) {
                (Some((side, right)), _) => {
                    self.state.facts.castling[color.index()][side as usize] = Some(right)
                }
                (None, Strictness::Definition) => {}
                (None, _) if !self.tables.rules.castling => {
                    return Err(self.fault(
                        Fault::BadCastling,
                        written,
                        "this game has no castling: expected `-`",
                    ));
                }
                (None, _) => {
                    let message = format_args!(
                        "the castling right {letter} has no king and rook in place for it"
                    );
                    return Err(self.fault(Fault::BadCastling, written, message));
                }
            }
        }
        Ok(())
    }

    /// The squares that a piece passed, and its own unless it is a plain pawn.
    fn en_passant(&mut self, field: &str) -> Read {
        if field == "-" {
            return Ok(());
        }
        let (size, us) = (self.tables.rules.size, self.state.turn());
        let (mut squares, mut rest) = (Region::EMPTY, field);
        while !rest.is_empty() {
            let length = 1 + rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            let cell = rest.get(..length).and_then(|name| name.parse::<Cell>().ok());
            let square = cell.map(Square::from).filter(|&square| size.contains(square));
            let message = "bad en passant field: expected `-` or squares such as e3 or d3c4";
            squares.insert(square.ok_or_else(|| self.fault(Fault::BadEnPassant, field, message))?);
            rest = &rest[length..];
        }
        let has_passed = |&victim: &Square| {
            let table = self.tables.moves(self.state.at(victim).kind(), !us);
            size.squares().filter(|&from| !self.state.is_taken(from)).any(|from| {
                paths::paths_to(table.steps(from).first_moves, victim, EMPTY).next().is_some()
                    && squares
                        .iter()
                        .all(|at| at == victim || from.between(victim).any(|passed| passed == at))
            })
        };
        let Some(victim) = self.state.side(!us).iter().find(has_passed) else {
            let message =
                format_args!("no piece can just have stepped over the en passant square {field}");
            return Err(self.fault(Fault::BadEnPassant, field, message));
        };
        let region = &self.tables.rules.en_passant_region[us.index()];
        let passage = EnPassant {
            victim,
            squares: squares.iter().filter(|&at| region.contains(at)).collect(),
        };
        self.state.facts.en_passant =
            self.state.is_worth_noting(self.tables, &passage, us).then_some(passage);
        Ok(())
    }

    /// The checks that are left, as `3+3`, or those that were given, as `+0+0`.
    fn checks(&mut self, field: Option<&str>) -> Read {
        let at_start = match self.strictness {
            Strictness::Position(start) => start.facts.checks_left,
            Strictness::Definition => [u16::from(self.tables.rules.check_counting); 2],
        };
        let read =
            |field: &str| {
                let given = field.strip_prefix('+');
                let (white, black) = given.unwrap_or(field).split_once('+')?;
                let counts: [u16; 2] = [white.parse().ok()?, black.parse().ok()?];
                Some(given.map_or(counts, |_| {
                    [0, 1].map(|side| at_start[side].saturating_sub(counts[side]))
                }))
            };
        let message = "bad check counters: expected those left, as 3+3, or those given, as +0+0";
        self.state.facts.checks_left = field.map_or(Ok(at_start), |field| {
            read(field).ok_or_else(|| self.fault(Fault::BadCounter, field, message))
        })?;
        Ok(())
    }

    fn validate(&self, placement: &str) -> Read {
        let invalid = |message: String| Err(self.fault(Fault::Invalid, placement, message));
        let kings = |state: &State, color| {
            usize::from(state.king(color).is_some()) + state.hand(color).count(Kind::KING)
        };
        for color in Color::ALL {
            let is_needed = matches!(self.strictness, Strictness::Position(start) if kings(start, color) > 0)
                && self.tables.rules.of(Kind::KING).promotes_to.is_none();
            match kings(&self.state, color) {
                0 if is_needed => return invalid(format!("{} has no king", color.side())),
                2.. => return invalid(format!("{} has too many kings", color.side())),
                _ => {}
            }
        }
        match self.state.king_check(self.tables, !self.state.turn()) {
            Some(check) => invalid(format!(
                "the side not to move is in check: its king on {} could be taken",
                check.royal
            )),
            None => Ok(()),
        }
    }
}
