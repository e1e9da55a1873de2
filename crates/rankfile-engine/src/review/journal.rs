use std::collections::HashMap;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::Review;
use crate::GameLine;
use crate::analyst::Evaluation;
use crate::outlook::Outlook;
use crate::search::read_line;

const HEADER: &str = "rankfile reviews 1\n";

/// A file of finished reviews, from which interrupted work goes on.
///
/// After a line with its version, it has a line for each game: the settings and the game, a tab,
/// the evaluations, and a full stop. A line that was cut short is passed over.
#[derive(Debug)]
#[doc(hidden)]
pub struct Journal {
    file: File,
    settings: String,
    /// Where the line of a key's hash starts.
    places: HashMap<u64, u64>,
}

impl Journal {
    /// Opens or makes the file. Only reviews that were added under the same `settings` are
    /// found, so these must name all that a review depends on.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written, or holds something else.
    pub fn open(path: &Path, settings: &str) -> io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        let mut journal =
            Self { file, settings: settings.escape_debug().to_string(), places: HashMap::new() };
        let (mut reader, mut line) = (BufReader::new(&journal.file), Vec::new());
        let mut place =
            reader.by_ref().take(HEADER.len() as u64).read_until(b'\n', &mut line)? as u64;
        if line.is_empty() {
            (&journal.file).write_all(HEADER.as_bytes())?;
            return Ok(journal);
        } else if line != HEADER.as_bytes() {
            return Err(io::Error::other(
                "it is not a journal of reviews that this version can read",
            ));
        }
        while !reader.fill_buf()?.is_empty() {
            line.clear();
            let length = reader.read_until(b'\n', &mut line)?;
            if let Some((key, _)) = parts(&line) {
                journal.places.insert(journal.places.hasher().hash_one(key), place);
            }
            place += length as u64;
        }
        if !line.ends_with(b"\n") {
            (&journal.file).write_all(b"!\n")?;
        }
        Ok(journal)
    }

    /// Whether the file holds no review.
    pub fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.len() <= HEADER.len() as u64)
    }

    fn key(&self, game: &GameLine) -> String {
        let (start, moves) = (game.start, game.uci(&game.moves));
        format!("{}|{}|{}|{start}|{moves}", self.settings, start.variant().name(), game.is_chess960)
    }

    /// The review of a game, if the file held it when it was opened.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn find(&mut self, game: &GameLine) -> io::Result<Option<Review>> {
        let key = self.key(game);
        let Some(&place) = self.places.get(&self.places.hasher().hash_one(key.as_str())) else {
            return Ok(None);
        };
        let mut line = Vec::new();
        self.file.seek(SeekFrom::Start(place))?;
        BufReader::new(&self.file).read_until(b'\n', &mut line)?;
        let read = || {
            let (_, evaluations) = parts(&line).filter(|&(found, _)| found == key)?;
            let evaluations =
                evaluations.split(',').zip(game.positions()).map(|(text, position)| {
                    let (outlook, line) = text.split_once(' ')?;
                    Some(Evaluation {
                        outlook: read_outlook(outlook)?,
                        line: read_line(position, line),
                    })
                });
            evaluations.collect::<Option<Vec<_>>>().filter(|all| all.len() == game.moves.len() + 1)
        };
        Ok(read().map(|evaluations| Review::new(game.clone(), evaluations)))
    }

    /// Adds a review, which is then safe even if the process is killed.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn add(&mut self, review: &Review) -> io::Result<()> {
        let write =
            |it: &Evaluation| format!("{} {}", written(it.outlook), review.game.uci(&it.line));
        let evaluations: Vec<_> = review.evaluations.iter().map(write).collect();
        let line = format!("{}\t{}.\n", self.key(&review.game), evaluations.join(","));
        self.file.write_all(line.as_bytes())
    }
}

fn parts(line: &[u8]) -> Option<(&str, &str)> {
    str::from_utf8(line).ok()?.strip_suffix(".\n")?.split_once('\t')
}

fn written(outlook: Option<Outlook>) -> String {
    match outlook {
        Some(Outlook::Centipawns(lead)) => format!("c{lead}"),
        Some(Outlook::Wins(moves)) => format!("w{moves}"),
        Some(Outlook::Loses(moves)) => format!("l{moves}"),
        None => "?".into(),
    }
}

fn read_outlook(text: &str) -> Option<Option<Outlook>> {
    Some(match text.split_at_checked(1)? {
        ("c", lead) => Some(Outlook::Centipawns(lead.parse().ok()?)),
        ("w", moves) => Some(Outlook::Wins(moves.parse().ok()?)),
        ("l", moves) => Some(Outlook::Loses(moves.parse().ok()?)),
        ("?", "") => None,
        _ => return None,
    })
}
