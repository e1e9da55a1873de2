use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::fen_read::{Fields, Parsed};
use super::{FenError, FenErrorKind as Kind, Language};
use crate::chess::variant::{Variant, VariantPosition};
use crate::chess::{Move, MoveError, Position, PositionError, Rules, Setup, Square};
use crate::text::is_blank;

/// A line of an EPD file: a position and its operations.
///
/// The move counters may follow the position as in a FEN, or be the operations `hmvc`
/// and `fmvn`. They become part of the position, and are written as those operations.
///
/// ```
/// use rankfile::chess::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(epd.operands("id").unwrap(), ["back rank"]);
/// assert_eq!(epd.moves("bm")?[0].uci(), "a1a8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd<P = Position> {
    position: P,
    operations: Vec<Operation>,
}

/// One operation of an [`Epd`], such as `bm Nf3 e4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    opcode: String,
    operands: Vec<String>,
}

/// The operations whose operands are moves: alternatives, or for `pv` and `sv` a line.
const MOVE_OPCODES: [&str; 6] = ["am", "bm", "pm", "sm", "pv", "sv"];
const NUMBER_OPCODES: [&str; 9] = ["acd", "acn", "acs", "ce", "dm", "fmvn", "hmvc", "rc", "tcgs"];

impl Operation {
    /// An operation, or `None` unless `opcode` is a letter followed by letters, digits and `_`.
    pub fn new(
        opcode: &str,
        operands: impl IntoIterator<Item = impl Into<String>>,
    ) -> Option<Self> {
        let is_name = opcode.starts_with(|first: char| first.is_ascii_alphabetic())
            && opcode.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        is_name.then(|| Self {
            opcode: opcode.into(),
            operands: operands.into_iter().map(Into::into).collect(),
        })
    }

    /// The name.
    pub fn opcode(&self) -> &str {
        &self.opcode
    }

    /// The operands, without their quotes.
    pub fn operands(&self) -> &[String] {
        &self.operands
    }
}

/// Whether the standard gives this opcode a string: `id`, `eco`, `nic`, `c0` to `c9`, `v0` to `v9`.
fn takes_text(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
}

fn is_well_known(opcode: &str) -> bool {
    let is_perft_depth = opcode.strip_prefix('D').is_some_and(|depth| depth.parse::<u32>().is_ok());
    takes_text(opcode)
        || is_perft_depth
        || MOVE_OPCODES.contains(&opcode)
        || NUMBER_OPCODES.contains(&opcode)
}

/// Whether `word`, among the operands of `opcode`, shows that a `;` was left out before it.
fn starts_operation(word: &str, opcode: &str) -> bool {
    // `c4` is a comment's opcode, but among moves it is a move.
    is_well_known(opcode)
        && !takes_text(opcode)
        && is_well_known(word)
        && word.parse::<Square>().is_err()
}

impl<P: Rules> Epd<P> {
    /// A line with no operations.
    pub fn new(position: P) -> Self {
        Self { position, operations: Vec::new() }
    }

    /// The position.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The operations, in order.
    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }

    /// Adds an operation at the end.
    pub fn push(&mut self, operation: Operation) {
        self.operations.push(operation);
    }

    /// The operands of the first operation of this name.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations.iter().find(|operation| operation.opcode == opcode).map(Operation::operands)
    }

    /// The operands as moves: alternatives, or for `pv` and `sv` one after the other.
    /// Without such an operation there are none.
    ///
    /// # Errors
    /// If an operand names no legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let mut position = self.position;
        let read = |text: &String| {
            let legal = position.read_move(text, Language::English)?;
            if matches!(opcode, "pv" | "sv") {
                position.apply(legal);
            }
            Ok(legal)
        };
        self.operands(opcode).unwrap_or_default().iter().map(read).collect()
    }

    fn read(
        text: &str,
        validate: impl Fn(&Setup) -> Result<P, PositionError>,
    ) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let Parsed { mut setup, places } = Parsed::read(&mut fields)?;
        let mut operations = Vec::new();
        for (opcode, operands) in read_operations(&fields)? {
            let counter = |kind| match &operands[..] {
                [number] => number.parse().map_err(|_| fields.error(kind, opcode)),
                _ => Err(fields.error(kind, opcode)),
            };
            match opcode {
                "hmvc" => setup.set_halfmove_clock(counter(Kind::BadHalfmoveClock)?),
                "fmvn" => setup.set_fullmove_number(counter(Kind::BadFullmoveNumber)?),
                _ => operations.push(
                    Operation::new(opcode, operands)
                        .ok_or_else(|| fields.error(Kind::BadOpcode, opcode))?,
                ),
            }
        }
        Ok(Self { position: validate(&setup).map_err(|error| places.locate(&error))?, operations })
    }
}

impl Epd<VariantPosition> {
    /// Reads a line that holds a position of `variant`.
    ///
    /// # Errors
    /// If the position is not valid, or an operation cannot be read.
    pub fn from_variant(variant: Variant, text: &str) -> Result<Self, FenError> {
        Self::read(text, |setup| VariantPosition::from_setup(variant, setup))
    }
}

impl FromStr for Epd {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::read(text, Position::from_setup)
    }
}

fn read_operations<'a>(fields: &Fields<'a>) -> Result<Vec<(&'a str, Vec<String>)>, FenError> {
    let mut rest = fields.rest();
    let has_operations = rest.contains(';') || rest.split(is_blank).any(is_well_known);
    let mut operations: Vec<(&str, Vec<String>)> = Vec::new();
    let mut is_open = false;
    while !rest.is_empty() {
        let word_end = rest.find(|c| c == ';' || is_blank(c)).unwrap_or(rest.len());
        let (word, mut after) = rest.split_at(word_end.max(usize::from(rest.starts_with(';'))));
        match operations.last_mut() {
            _ if word == ";" => is_open = false,
            Some((_, operands)) if is_open && word.starts_with(['"', '“']) => {
                let (string, tail) =
                    read_string(rest).ok_or_else(|| fields.error(Kind::UnclosedString, rest))?;
                operands.push(string);
                after = tail;
            }
            Some((opcode, operands)) if is_open && !starts_operation(word, opcode) => {
                match operands.last_mut() {
                    Some(last) if matches!(word, "+" | "#") && MOVE_OPCODES.contains(opcode) => {
                        last.push_str(word)
                    }
                    _ => operands.push(word.into()),
                }
            }
            // An unknown word alone is more likely a broken counter than an operation.
            None if !has_operations => return Err(fields.error(fields.unexpected(), word)),
            _ => {
                operations.push((word, Vec::new()));
                is_open = true;
            }
        }
        rest = after.trim_start_matches(is_blank);
    }
    Ok(operations)
}

/// The string that `text` starts with, and what follows it.
fn read_string(text: &str) -> Option<(String, &str)> {
    let mut letters = text.chars();
    let closing = if letters.next()? == '“' { '”' } else { '"' };
    let mut string = String::new();
    loop {
        match letters.next()? {
            letter if letter == closing => return Some((string, letters.as_str())),
            '\\' if letters.as_str().starts_with(['"', '\\']) => string.extend(letters.next()),
            letter => string.push(letter),
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode)?;
        for operand in &self.operands {
            let is_word = operand
                .starts_with(|first: char| first.is_ascii_alphanumeric() || first == '-')
                && operand
                    .chars()
                    .all(|letter| letter.is_ascii_graphic() && !matches!(letter, ';' | '"'));
            if is_word && !takes_text(&self.opcode) && !starts_operation(operand, &self.opcode) {
                write!(f, " {operand}")?;
                continue;
            }
            f.write_str(" \"")?;
            for letter in operand.chars() {
                match letter {
                    '"' | '\\' => write!(f, "\\{letter}")?,
                    // A record is one line.
                    '\n' | '\r' => f.write_char(' ')?,
                    _ => f.write_char(letter)?,
                }
            }
            f.write_char('"')?;
        }
        f.write_char(';')
    }
}

impl<P: Rules> fmt::Display for Epd<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.position.to_setup();
        f.write_str(&setup.epd())?;
        if (setup.halfmove_clock(), setup.fullmove_number()) != (0, 1) {
            write!(f, " hmvc {}; fmvn {};", setup.halfmove_clock(), setup.fullmove_number())?;
        }
        self.operations.iter().try_for_each(|operation| write!(f, " {operation}"))
    }
}
