//! Finds the copies among games, in little memory.
//!
//! Each game's moves, names and date go to a temporary file, and only a small entry stays in
//! memory. Hashes merely bring games together: what the file holds decides.

mod annotations;
mod fingerprint;
mod group;
mod identifiers;
mod record;

use std::fs::File;
use std::io::{self, BufWriter, Write};

pub use self::fingerprint::{CopyRule, Fingerprint};
use self::group::{Entry, Matcher};

/// Takes the fingerprints of a collection, and tells which games are worse copies of others.
///
/// It holds 24 bytes a game, and writes about 200 to a temporary file.
///
/// ```
/// use rankfile_pgn::{CopyRule, Deduplicator, Reader};
///
/// let pgn = r#"
/// [White "Reti, R."] 1. Nf3 d5 *
/// [White "Richard Réti"] 1. Nf3 {his opening} d5 *
/// [White "Zukertort"] 1. Nf3 d5 *"#;
/// let rule = CopyRule::new();
/// let mut deduplicator = Deduplicator::new(rule)?;
/// let mut reader = Reader::new(pgn.as_bytes());
/// while let Some(game) = reader.next_game()? {
///     deduplicator.add(&rule.fingerprint(&game, game.number())?)?;
/// }
/// let duplicates = deduplicator.finish(|_games_done| {})?;
/// assert_eq!([1, 2, 3].map(|game| duplicates.contains(game)), [true, false, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Deduplicator {
    rule: CopyRule,
    records: BufWriter<File>,
    written: u64,
    entries: Vec<Entry>,
}

impl Deduplicator {
    /// A deduplicator for the fingerprints that `rule` makes.
    ///
    /// # Errors
    ///
    /// If no temporary file can be made.
    pub fn new(rule: CopyRule) -> io::Result<Self> {
        let records = BufWriter::with_capacity(256 << 10, tempfile::tempfile()?);
        Ok(Self { rule, records, written: 0, entries: Vec::new() })
    }

    /// Adds a game. Of copies that are equally good, the one that was added first is kept.
    ///
    /// # Errors
    ///
    /// If the temporary file cannot be written.
    pub fn add(&mut self, game: &Fingerprint) -> io::Result<()> {
        self.records.write_all(&game.record)?;
        self.entries.push(Entry {
            group: game.group,
            plies: game.plies,
            merit: game.merit,
            size: game.record.len() as u32,
            offset: self.written,
        });
        self.written += game.record.len() as u64;
        Ok(())
    }

    /// Compares the games. `progress` is told now and then how many are done.
    ///
    /// # Errors
    ///
    /// If the temporary file cannot be written or read.
    pub fn finish(self, progress: impl FnMut(u64)) -> io::Result<Duplicates> {
        self.finish_within(group::USUAL_ROOM, progress)
    }

    fn finish_within(mut self, room: usize, progress: impl FnMut(u64)) -> io::Result<Duplicates> {
        let records = self.records.into_inner().map_err(io::IntoInnerError::into_error)?;
        Matcher::new(self.rule, records, room).run(&mut self.entries, progress)
    }
}

/// The games that have a better copy, by the numbers that their fingerprints were given.
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    /// A bit for each number, in words that exist only where one is set.
    words: std::collections::BTreeMap<u64, u64>,
}

impl Duplicates {
    /// Whether a game is one of them.
    pub fn contains(&self, number: u64) -> bool {
        self.words.get(&(number / 64)).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        *self.words.entry(number / 64).or_default() |= 1 << (number % 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reader;

    /// The duplicates among thirty games and two copies of each.
    fn duplicates(room: usize, tamper: impl Fn(&mut Fingerprint)) -> Vec<u64> {
        let game = |index: usize| {
            let (player, moves) = (index % 10, ["e4", "d4", "e4 e5"][index % 3]);
            format!("[White \"Player {player}\"]\n\n1. {moves} *\n\n")
        };
        let pgn: String = (0..90).map(game).collect();
        let (rule, mut reader) = (CopyRule::new(), Reader::new(pgn.as_bytes()));
        let mut deduplicator = Deduplicator::new(rule).unwrap();
        while let Some(game) = reader.next_game().unwrap() {
            let mut fingerprint = rule.fingerprint(&game, game.number()).unwrap();
            tamper(&mut fingerprint);
            deduplicator.add(&fingerprint).unwrap();
        }
        let found = deduplicator.finish_within(room, |_| {}).unwrap();
        (1..=90).filter(|&number| found.contains(number)).collect()
    }

    #[test]
    fn colliding_hashes_drop_no_game() {
        let found = duplicates(group::USUAL_ROOM, |fingerprint| fingerprint.group = 0);
        assert_eq!(found, Vec::from_iter(31..=90));
    }

    #[test]
    fn a_group_that_does_not_fit_in_memory_is_taken_in_parts() {
        for room in [0, 2000] {
            assert_eq!(duplicates(room, |_| {}), Vec::from_iter(31..=90));
            assert_eq!(
                duplicates(room, |fingerprint| fingerprint.group = 0),
                Vec::from_iter(31..=90)
            );
        }
    }
}
