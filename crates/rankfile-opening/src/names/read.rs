//! Reads lists of openings: tables as Lichess keeps them, and games as in an `eco.pgn`.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{Diagnostic, Reader};

use super::{Names, NamesError, NamesErrorKind};

const MOST_BYTES: u64 = 256 << 20;

pub(super) struct Row {
    pub(super) eco: String,
    pub(super) name: String,
    pub(super) position: Position,
}

impl Row {
    fn new(eco: &str, name: &str, position: Position, line: u64) -> Result<Self, NamesError> {
        if name.is_empty() && eco.is_empty() {
            return Err(NamesError::at(line, "the opening has neither a code nor a name"));
        }
        if eco.contains(char::is_control) || name.contains(char::is_control) {
            return Err(NamesError::at(line, "the name or the code holds a control character"));
        }
        Ok(Self { eco: eco.into(), name: name.into(), position })
    }
}

impl Names {
    /// Reads a list, whose form is known by its content:
    ///
    /// - A table with tabs between the columns `eco`, `name` and `pgn`, as Lichess's. A header may
    ///   put them in another order, and may have `uci`, `moves`, `epd` or `fen` in place of `pgn`.
    /// - Games with the tags `ECO` and `Opening`, and perhaps `Variation` and `SubVariation`, as in
    ///   an `eco.pgn`. Each names its last position.
    ///
    /// Of two names for one position the first counts.
    ///
    /// # Errors
    ///
    /// If the input fails, is over 256 MiB, holds no opening, or has a faulty entry.
    pub fn read(input: impl Read) -> Result<Self, NamesError> {
        let mut bytes = Vec::new();
        if input.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(NamesError::new(NamesErrorKind::TooLarge, "the list is over 256 MiB"));
        }
        let text = match UTF_8.decode(&bytes) {
            (text, _, false) => text,
            _ => WINDOWS_1252.decode(&bytes).0,
        };
        let is_tag = |line: &str| line.trim_start().starts_with('[') && line.contains('"');
        let rows = if lines(&text).any(is_tag) { games(&text)? } else { table(&text)? };
        if rows.is_empty() {
            return Err(NamesError::new(NamesErrorKind::Faulty, "the list holds no opening"));
        }
        Ok(Self::from_rows(rows))
    }

    /// Reads the list in a file, as [`read`](Self::read) does.
    ///
    /// # Errors
    ///
    /// As `read`. The message does not name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, NamesError> {
        Self::read(File::open(path)?)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

fn games(text: &str) -> Result<Vec<Row>, NamesError> {
    let faulty = |fault: Diagnostic| NamesError::at(fault.line(), fault.message());
    let (mut reader, mut rows) = (Reader::new(text.as_bytes()), Vec::new());
    while let Some(game) = reader.next_game()? {
        let line = game.main_line().map_err(faulty)?;
        let tag = |name| game.tag(name).map(|value| value.trim().to_owned()).unwrap_or_default();
        let (eco, mut name) = (tag("ECO"), tag("Opening"));
        if line.moves().is_empty() && eco.is_empty() && name.is_empty() {
            continue;
        }
        for (separator, part) in [(": ", tag("Variation")), (", ", tag("SubVariation"))] {
            if !part.is_empty() {
                name = if name.is_empty() { part } else { format!("{name}{separator}{part}") };
            }
        }
        let &VariantPosition::Chess(position) = line.end() else {
            return Err(NamesError::at(game.line(), "only openings of chess can be named"));
        };
        rows.push(Row::new(&eco, &name, position, game.line())?);
    }
    Ok(rows)
}

/// Which column holds what.
struct Columns {
    eco: Option<usize>,
    name: usize,
    place: usize,
    is_fen: bool,
}

impl Columns {
    const USUAL: Self = Self { eco: Some(0), name: 1, place: 2, is_fen: false };

    fn from_header(cells: &[Cow<'_, str>]) -> Option<Self> {
        let find = |names: &[&str]| {
            let place = |name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            names.iter().copied().find_map(place)
        };
        let name = find(&["name", "opening"])?;
        let moves = find(&["pgn", "moves", "uci"]);
        let place = moves.or_else(|| find(&["epd", "fen"]))?;
        Some(Self { eco: find(&["eco", "code"]), name, place, is_fen: moves.is_none() })
    }
}

pub(super) fn table(text: &str) -> Result<Vec<Row>, NamesError> {
    let (mut columns, mut rows, mut cells) = (Columns::USUAL, Vec::new(), Vec::new());
    for (number, line) in (1..).zip(lines(text)) {
        cells.clear();
        cells.extend(line.split('\t').map(unquote));
        if line.starts_with('#') || cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        // Lichess's list is five files, so a header may come again where they were joined.
        if let Some(header) = Columns::from_header(&cells) {
            columns = header;
            continue;
        }
        let cell = |index: usize| cells.get(index).map_or("", |cell| cell);
        let position = match cell(columns.place) {
            "" => Err("expected a code, a name and moves, with tabs between them".into()),
            fen if columns.is_fen => Position::from_fen(fen).map_err(|error| error.to_string()),
            moves => play(moves),
        };
        let position = position.map_err(|cause| NamesError::at(number, cause))?;
        rows.push(Row::new(columns.eco.map_or("", cell), cell(columns.name), position, number)?);
    }
    Ok(rows)
}

/// A cell without the quotes that a spreadsheet puts around one with a comma.
fn unquote(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => inside.trim().replace("\"\"", "\"").into(),
        None => cell.into(),
    }
}

/// The position that a line of moves leads to.
fn play(moves: &str) -> Result<Position, String> {
    // Setting a PGN reader up for each row would make the built-in list slow to start.
    let mut position = Position::default();
    let is_number = |word: &str| {
        word.strip_suffix('.').is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let mut words = moves.split_ascii_whitespace();
    if words.all(|word| is_number(word) || position.play_exact_san(word).is_some()) {
        return Ok(position);
    }
    let mut reader = Reader::new(moves.as_bytes());
    let game = reader.next_game().ok().flatten().ok_or("the row has no moves")?;
    match game.main_line().map_err(|fault| fault.message().to_owned())?.end() {
        VariantPosition::Chess(position) => Ok(*position),
        _ => Err("only openings of chess can be named".into()),
    }
}
