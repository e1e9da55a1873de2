//! Finds out what kind of input POSITION is, reads it, and reports its faults.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rankfile::any::{GameOrDiagram, ListEntry, PositionList};
use rankfile::chess::Operation;
use rankfile_pgn::input::unpack;
use rankfile_pgn::{Transcript, is_pgn};
use serde_json::json;

use super::pgn::{self, Choice};
use super::table::Table;
use super::{PositionArgs, message_of};
use crate::Soundness;
use crate::input::lines::{Faults, Lines};
use crate::input::{Input, name_of};
use crate::output::report;

/// No archive is shorter. A program's first line may be, and waiting for more would hang it.
const SHORTEST_ARCHIVE: usize = 14;
/// The last line on which a table may start.
const LATEST_HEADER: u64 = 100;

/// A sound position, after the moves of `--play`.
pub struct Entry {
    pub position: GameOrDiagram,
    pub operations: Vec<Operation>,
    pub line: u64,
    /// The PGN game that leads to it, if the arguments ask for its comments.
    pub transcript: Option<Box<Transcript>>,
}

pub struct Reader<'a> {
    args: &'a PositionArgs,
    /// It gets each position, and under `--json-errors` a line of JSON for each fault.
    visit: &'a mut dyn FnMut(Result<Entry, String>) -> Result<()>,
    name: String,
    line_faults: Faults,
    other_faults: u64,
    found: u64,
    /// The games of PGN that were passed on the way to `--number`, once there is any PGN.
    games: Option<u64>,
    has_warned_of_notes: bool,
    transcript: Option<Box<Transcript>>,
}

impl<'a> Reader<'a> {
    pub fn new(
        args: &'a PositionArgs,
        visit: &'a mut dyn FnMut(Result<Entry, String>) -> Result<()>,
    ) -> Self {
        let name = args.file().map_or("POSITION".into(), name_of);
        let line_faults = Faults::new(name.clone());
        Self {
            args,
            visit,
            name,
            line_faults,
            other_faults: 0,
            found: 0,
            games: None,
            has_warned_of_notes: false,
            transcript: None,
        }
    }

    pub fn run(mut self) -> Result<Soundness> {
        match (self.args.file(), self.args.position.as_deref()) {
            (Some(path), _) => self.read_file(path)?,
            (None, None | Some("startpos")) => {
                self.refuse_place_in_game()?;
                self.take(GameOrDiagram::Game(self.args.game.start()), Vec::new(), 1)?;
            }
            (None, Some(text)) => self.read_text(&mut text.as_bytes())?,
        }
        let faults = self.line_faults.finish() + self.other_faults;
        if self.found + faults > 0 {
            return Ok(Soundness::with_faults(faults));
        }
        if let (Some(games @ 1..), Some(number)) = (self.games, self.args.number) {
            bail!("there is no game {number}: {} has {}", self.name, report::count(games, "game"));
        }
        report::error(format_args!("{} holds no position", self.name));
        Ok(Soundness::Faulty)
    }

    fn read_file(&mut self, path: &Path) -> Result<()> {
        let mut input = BufReader::new(Input::open(path)?);
        let start = input.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
        if start.len() < SHORTEST_ARCHIVE {
            return self.read_text(&mut input);
        }
        let read = unpack(input, |_, text| self.read_text(text));
        match read.as_ref().err().and_then(anyhow::Error::downcast_ref::<io::Error>) {
            Some(damage) if damage.kind() == io::ErrorKind::InvalidData => {
                report::error(format_args!("{}: {damage}", self.name));
                self.other_faults += 1;
                Ok(())
            }
            _ => read,
        }
    }

    fn read_text(&mut self, text: &mut dyn Read) -> Result<()> {
        // One read gives a file's first lines, and no more than a program has sent.
        let mut start = vec![0; 8 << 10];
        let mut length = 0;
        while length < start.len() {
            let more = text
                .read(&mut start[length..])
                .with_context(|| format!("cannot read {}", self.name))?;
            length += more;
            if more == 0 || (self.args.is_dialogue() && start[..length].contains(&b'\n')) {
                break;
            }
        }
        start.truncate(length);
        let has_pgn = self.args.game.variant().is_some() || self.args.game.fairy().is_some();
        let is_pgn = has_pgn && is_pgn(&self.name, &start);
        let text = Cursor::new(start).chain(text);
        if is_pgn {
            self.read_pgn(text)
        } else {
            self.read_list(Lines::new(text, self.name.clone()))
        }
    }

    fn read_pgn(&mut self, text: impl Read) -> Result<()> {
        // An archive may hold more files after the game.
        if self.found + self.other_faults > 0 {
            return Ok(());
        }
        match pgn::choose(self.args, &self.name, text, self.games.get_or_insert(0))? {
            Choice::Missing => Ok(()),
            Choice::Game(game, transcript, line) => {
                self.transcript = transcript.filter(|_| self.args.play.is_none());
                self.take(GameOrDiagram::Game(game), Vec::new(), line)
            }
            Choice::Fen(fen, line) => self.take_entry(self.list().read_one(line, &fen)),
            Choice::Faulty(message, line) => {
                self.other_faults += 1;
                self.answer_fault(&message, line)
            }
        }
    }

    fn list(&self) -> PositionList {
        let PositionArgs { game, turn, takes_any_placement, json_errors, .. } = *self.args;
        PositionList::new(game).turn(turn).any_placement(takes_any_placement).eager(json_errors)
    }

    fn read_list(&mut self, mut lines: Lines<'_>) -> Result<()> {
        self.refuse_place_in_game()?;
        let mut list = self.list();
        while let Some(line) = lines.next()? {
            if self.found == 0
                && line.number <= LATEST_HEADER
                && let Some(table) = Table::starting_at(&line.text)
            {
                // What came before is the table's title.
                list = self.list();
                table.for_each_cell(line, &mut lines, |number, cell, moves| {
                    let entry = list.read_one(number, cell);
                    let moves = moves.filter(|_| self.args.solves_puzzles);
                    self.take_entry(moves.into_iter().fold(entry, ListEntry::with_solution))
                })?;
                break;
            }
            list.push_line(line.number, &line.text).try_for_each(|entry| self.take_entry(entry))?;
        }
        list.finish().map_or(Ok(()), |last| self.take_entry(last))?;
        lines.breakage.map_or(Ok(()), |(line, message)| self.answer_fault(message, line))?;
        self.other_faults += lines.finish();
        Ok(())
    }

    fn refuse_place_in_game(&self) -> Result<()> {
        ensure!(
            self.args.number.is_none() && self.args.ply.is_none(),
            "--number and --ply choose a position in a PGN file of chess, and POSITION is not one"
        );
        Ok(())
    }

    fn take_entry(&mut self, entry: ListEntry) -> Result<()> {
        let ListEntry { line, text, position, operations, note, invalidity, .. } = entry;
        let warn = |message: &str| {
            report::note(format_args!("{}:{line}: warning: {message}", self.name));
        };
        if let Some(note) = note.filter(|_| !std::mem::replace(&mut self.has_warned_of_notes, true))
        {
            let note: String = text[note].trim().chars().take(40).collect();
            warn(&format!(
                "`{note}` is no EPD operation; it and any later such notes are passed over"
            ));
        }
        if let Some(cause) = invalidity {
            warn(&format!("{cause}; only its pieces are shown"));
        }
        match position {
            Ok(position) => self.take(position, operations, line),
            Err(error) => {
                let message = message_of(&error);
                self.line_faults.report(line, &text, error.span(), &message);
                self.answer_fault(&message, line)
            }
        }
    }

    fn take(
        &mut self,
        mut position: GameOrDiagram,
        operations: Vec<Operation>,
        line: u64,
    ) -> Result<()> {
        self.found += 1;
        if let (GameOrDiagram::Game(game), Some(turn)) = (&position, self.args.turn) {
            let side = game.side(game.turn());
            ensure!(
                side == turn.to_string(),
                "--turn {turn} is for diagrams; this position has {side} to move"
            );
        }
        if let Some(moves) = &self.args.play
            && let Err((message, span)) = pgn::play_movetext(
                &mut position,
                moves,
                self.args.pgn_options()?,
                self.args.language.is_empty(),
            )
        {
            report::fault(&message, "--play", 1, moves, span);
            self.other_faults += 1;
            return self.answer_fault(&message, line);
        }
        (self.visit)(Ok(Entry { position, operations, line, transcript: self.transcript.take() }))
    }

    fn answer_fault(&mut self, message: &str, line: u64) -> Result<()> {
        if !self.args.json_errors {
            return Ok(());
        }
        (self.visit)(Err(json!({"error": message, "line": line}).to_string()))
    }
}
