//! Takes the lines of one game from a Python file, and as few more as can be.
//!
//! Programs call `tell` between games, so reading ahead costs a seek back. The lines are watched
//! only for places where a game may have ended. Whether it has is for `rankfile-pgn` to say.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use rankfile_pgn::{Code, Game, Record};

use super::watch::Watch;
use super::{GameRecord, reader};

/// Asking means framing all the text again, so after this many times it waits for the text to double.
const FREE_ATTEMPTS: usize = 16;
/// A game's start that is followed by this much text stays one, whatever comes next.
const SURE_DISTANCE: usize = 16 << 10;
/// The same, if it has tags and no comment is open.
const SURE_DISTANCE_OF_TAGS: usize = 256;
/// No game is kept in memory beyond this. The reader refuses it at half the size.
const MOST_BYTES: usize = 32 << 20;

/// The reader's quick framer needs to see the next game begin, so a closed game is given one.
const SEQUEL: &[u8] =
    b"\n[Event \"\"]\n\n*                                                                ";

/// The text of one game, and any that was read beyond it.
#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct GameText {
    text: Vec<u8>,
    end: usize,
    /// Whether the lines were `bytes`.
    #[pyo3(get)]
    is_binary: bool,
    /// The tags by name, if they were asked for. Of two with one name, the first counts.
    #[pyo3(get)]
    tags: Py<PyDict>,
    /// Whether there is a game, sound or faulty.
    #[pyo3(get)]
    has_game: bool,
    /// Whether all there is is text that has neither tags nor moves.
    #[pyo3(get)]
    is_prose: bool,
    /// Whether a tag cannot be read, if the tags were asked for.
    #[pyo3(get)]
    has_bad_tag: bool,
    record: Option<Py<GameRecord>>,
}

/// How much of a game is wanted. Making it at once saves framing the text again.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Wanted {
    Nothing,
    Tags,
    Moves,
}

struct Framing<'py> {
    has_game: bool,
    is_prose: bool,
    has_bad_tag: bool,
    tags: Bound<'py, PyDict>,
    record: Option<GameRecord>,
    /// Where a second game starts, and whether it has tags.
    second: Option<(usize, bool)>,
}

/// Finds the first two games that start before `end`.
fn frame<'py>(py: Python<'py>, text: &[u8], end: usize, wanted: Wanted) -> PyResult<Framing<'py>> {
    let mut found = Framing {
        has_game: false,
        is_prose: false,
        has_bad_tag: false,
        tags: PyDict::new(py),
        record: None,
        second: None,
    };
    let (mut reader, is_own) = (reader(text), |game: &Game<'_>| game.offset() < end as u64);
    let Some(game) = reader.next_game()?.filter(is_own) else { return Ok(found) };
    found.has_game = true;
    found.is_prose =
        game.tags().len() == 0 && game.start().is_err_and(|fault| fault.code() == Code::NotPgn);
    found.has_bad_tag = wanted >= Wanted::Tags
        && game.check_tags().is_err_and(|fault| fault.code() == Code::BadTag);
    for tag in game.tags().filter(|_| wanted >= Wanted::Tags) {
        // The moves are read by these two in any case of letters, so the board must be too.
        let name =
            ["FEN", "Variant"].into_iter().find(|name| name.eq_ignore_ascii_case(tag.name()));
        found.tags.set_default(name.unwrap_or(tag.name()), tag.value())?;
    }
    found.record = (wanted == Wanted::Moves).then(|| GameRecord::of(&game));
    found.second = reader
        .next_game()?
        .filter(is_own)
        .map(|game| (game.offset() as usize, game.tags().len() > 0));
    found.is_prose &= found.second.is_none();
    Ok(found)
}

/// Appends what `readline` returned, and says whether that was `bytes`.
fn append(text: &mut Vec<u8>, line: &Bound<'_, PyAny>) -> PyResult<bool> {
    if let Ok(bytes) = line.cast::<PyBytes>() {
        text.extend(bytes.as_bytes());
        return Ok(true);
    }
    let line =
        line.cast::<PyString>().map_err(|_| PyTypeError::new_err("readline() must return text"))?;
    match line.to_str() {
        Ok(line) => text.extend(line.as_bytes()),
        Err(_) => _ = append(text, &line.call_method1("encode", ("utf-8", "surrogateescape"))?)?,
    }
    Ok(false)
}

#[pymethods]
impl GameText {
    /// Calls `readline` until a game has ended. Unless `stop_at_result`, that takes the blank
    /// line after it too. `wanted` is 0 for nothing, 1 for the tags and 2 for the moves as well.
    #[new]
    fn new(readline: &Bound<'_, PyAny>, stop_at_result: bool, wanted: u8) -> PyResult<Self> {
        let (py, wanted) = (
            readline.py(),
            [Wanted::Nothing, Wanted::Tags, Wanted::Moves][usize::from(wanted.min(2))],
        );
        let (mut text, mut watch) = (Vec::with_capacity(4096), Watch::default());
        let (mut attempts, mut patience, mut is_binary) = (0, 4 * SURE_DISTANCE, false);
        loop {
            let start = text.len();
            is_binary |= append(&mut text, &readline.call0()?)?;
            if start == 0
                && matches!(
                    text[..],
                    [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..]
                )
            {
                return Err(PyValueError::new_err(
                    "the file is not text, or is UTF-16: in that case open it with encoding=\"utf-16\"",
                ));
            }
            let line = &text[start..];
            let is_last = line.is_empty() || text.len() > MOST_BYTES;
            let is_whole_line = line.ends_with(b"\n");
            let may_have_begun = watch.see(line) || !is_whole_line;
            let is_closed = watch.is_after_result
                && !watch.is_in_comment
                && is_whole_line
                && (stop_at_result || line.trim_ascii().is_empty());
            let is_due = text.len() >= patience;
            if !(is_last || is_due || ((may_have_begun || is_closed) && attempts < FREE_ATTEMPTS)) {
                continue;
            }
            attempts += 1;
            patience = patience.max(2 * text.len());
            let length = text.len();
            if is_closed && text.starts_with(b"[") {
                text.extend(SEQUEL);
            }
            let Framing { has_game, is_prose, has_bad_tag, tags, record, second } =
                frame(py, &text, length, wanted)?;
            text.truncate(length);
            let is_sure = |&(at, has_tags): &(usize, bool)| {
                is_last
                    || is_closed
                    || (has_tags && is_whole_line)
                    || (has_tags
                        && !watch.is_in_comment
                        && at + SURE_DISTANCE_OF_TAGS <= text.len())
                    || at + SURE_DISTANCE <= text.len()
            };
            watch.is_after_result &= has_game && !is_prose;
            let end = match second.filter(is_sure) {
                Some((at, _)) => at,
                None if is_last || (is_closed && watch.is_after_result) => text.len(),
                None => continue,
            };
            let record = record.map(|record| Py::new(py, record)).transpose()?;
            return Ok(Self {
                text,
                end,
                is_binary,
                tags: tags.unbind(),
                has_game,
                is_prose,
                has_bad_tag,
                record,
            });
        }
    }

    /// The game's own text.
    #[getter]
    fn own(&self) -> &[u8] {
        &self.text[..self.end]
    }

    /// What was read beyond the game.
    #[getter]
    fn rest(&self) -> &[u8] {
        &self.text[self.end..]
    }

    /// The number of line breaks in the game's own text.
    #[getter]
    fn lines(&self) -> usize {
        let count = |wanted: u8| memchr::memchr_iter(wanted, self.own()).count();
        Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'))
    }

    /// The text after the lines of tags.
    fn movetext(&self) -> PyResult<String> {
        let bytes = reader(&self.text).next_game()?.map(|game| game.bytes().to_vec());
        let text = String::from_utf8(bytes.unwrap_or_default())
            .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
        let is_heading = |line: &&str| line.trim().is_empty() || line.trim().starts_with('[');
        Ok(text.split_inclusive('\n').skip_while(is_heading).collect())
    }

    /// The game as it is replayed.
    fn record(&self, py: Python<'_>) -> PyResult<Py<GameRecord>> {
        match &self.record {
            Some(record) => Ok(record.clone_ref(py)),
            None => Py::new(
                py,
                frame(py, &self.text, self.end, Wanted::Moves)?.record.unwrap_or_default(),
            ),
        }
    }
}
