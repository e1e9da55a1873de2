//! Takes the lines of one game from a Python file, and as few more as can be.
//!
//! Programs call `tell` between games, so reading ahead costs a seek back. The lines are watched
//! only for places where a game may have ended. Whether it has is for `rankfile-pgn` to say.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use rankfile_pgn::{Code, Game};

use super::{GameRecord, reader};

/// Asking means framing all the text again, so after this many times it waits for the text to double.
const FREE_ATTEMPTS: usize = 16;
/// A game's start that is followed by this much text stays one, whatever comes next.
const SURE_DISTANCE: usize = 16 << 10;
/// No game is kept in memory beyond this. The reader refuses it at half the size.
const MOST_BYTES: usize = 32 << 20;

/// What the lines so far suggest.
#[derive(Default)]
struct Watch {
    is_in_comment: bool,
    depth: usize,
    has_text: bool,
    /// Whether the last line was a tag, and if so whether other text came before its group.
    tags_follow_text: Option<bool>,
    is_after_result: bool,
}

impl Watch {
    /// Takes in a line, and says whether a second game may have begun by its end.
    fn see(&mut self, line: &[u8]) -> bool {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let is_tag = matches!(line, [b'[', b'A'..=b'Z' | b'a'..=b'z', .., b'"', b']']);
        if is_tag {
            self.tags_follow_text.get_or_insert(self.has_text);
            self.has_text = true;
            return self.is_after_result;
        }
        let may_have_begun = self.tags_follow_text.take() == Some(true) || self.is_after_result;
        if !line.is_empty() && (line[0] != b'%' || self.is_in_comment) {
            self.has_text = true;
            let moves = self.scan(line);
            let results = [&b"1-0"[..], b"0-1", b"1/2-1/2", b"*"];
            let is_result = results.iter().any(|result| moves.ends_with(result));
            self.is_after_result |= is_result && !self.is_in_comment && self.depth == 0;
        }
        may_have_begun
    }

    /// Follows the braces and parentheses, and returns the line up to any `;` comment.
    fn scan<'a>(&mut self, line: &'a [u8]) -> &'a [u8] {
        let mut is_in_quotes = false;
        for (at, &byte) in line.iter().enumerate() {
            match byte {
                b'}' => self.is_in_comment = false,
                _ if self.is_in_comment => {}
                b'"' => is_in_quotes = !is_in_quotes,
                _ if is_in_quotes => {}
                b'{' => self.is_in_comment = true,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b';' => return line[..at].trim_ascii_end(),
                _ => {}
            }
        }
        line
    }
}

/// The text of one game, and any that was read beyond it.
#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct GameText {
    text: Vec<u8>,
    end: usize,
    /// Whether the lines were `bytes`.
    #[pyo3(get)]
    is_binary: bool,
    /// Whether there is a game, sound or faulty.
    #[pyo3(get)]
    has_game: bool,
    /// Whether all there is is text that has neither tags nor moves.
    #[pyo3(get)]
    is_prose: bool,
}

struct Framing {
    has_game: bool,
    is_prose: bool,
    /// Where a second game starts, and whether it has tags.
    second: Option<(usize, bool)>,
}

fn frame(text: &[u8]) -> PyResult<Framing> {
    let is_prose = |game: &Game<'_>| {
        game.tags().len() == 0 && game.start().is_err_and(|fault| fault.code() == Code::NotPgn)
    };
    let mut reader = reader(text);
    let first = reader.next_game()?.map(|game| is_prose(&game));
    let second = reader.next_game()?.map(|game| (game.offset() as usize, game.tags().len() > 0));
    let is_prose = first == Some(true) && second.is_none();
    Ok(Framing { has_game: first.is_some(), is_prose, second })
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
    /// line after it too.
    #[new]
    fn new(readline: &Bound<'_, PyAny>, stop_at_result: bool) -> PyResult<Self> {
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
            let may_have_begun = watch.see(line);
            let is_whole_line = line.ends_with(b"\n");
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
            let Framing { has_game, is_prose, second } = frame(&text)?;
            let is_sure = |&(at, has_tags): &(usize, bool)| {
                is_last
                    || is_closed
                    || (has_tags && is_whole_line)
                    || at + SURE_DISTANCE <= text.len()
            };
            watch.is_after_result &= has_game && !is_prose;
            let end = match second.filter(is_sure) {
                Some((at, _)) => at,
                None if is_last || (is_closed && watch.is_after_result) => text.len(),
                None => continue,
            };
            return Ok(Self { text, end, is_binary, has_game, is_prose });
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
        let count = |wanted: u8| self.own().iter().filter(|&&byte| byte == wanted).count();
        Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'))
    }

    /// The tags by name. Of two with one name, the first counts.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (tags, mut reader) = (PyDict::new(py), reader(&self.text));
        let Some(game) = reader.next_game()? else { return Ok(tags) };
        for tag in game.tags() {
            // The moves were read by these two in any case of letters, so the board must be too.
            let name =
                ["FEN", "Variant"].into_iter().find(|name| name.eq_ignore_ascii_case(tag.name()));
            let name = PyString::new(py, name.unwrap_or(tag.name()));
            if !tags.contains(&name)? {
                tags.set_item(name, tag.value())?;
            }
        }
        Ok(tags)
    }

    /// The text after the lines of tags.
    fn movetext(&self) -> PyResult<String> {
        let bytes = reader(&self.text).next_game()?.map(|game| game.bytes().to_vec());
        let text = String::from_utf8(bytes.unwrap_or_default())
            .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
        let is_heading = |line: &&str| line.trim().is_empty() || line.trim().starts_with('[');
        Ok(text.split_inclusive('\n').skip_while(is_heading).collect())
    }

    /// Replays the game.
    fn record(&self) -> PyResult<GameRecord> {
        Ok(reader(&self.text).next_game()?.map(|game| GameRecord::of(&game)).unwrap_or_default())
    }
}
