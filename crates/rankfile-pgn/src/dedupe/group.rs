//! Compares the games that start with the same moves, the best first.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use super::record::{self, Facts, Record, hash};
use super::{CopyRule, Duplicates};

/// The bytes that the kept games of one group may take in memory at a time.
pub(super) const USUAL_ROOM: usize = 12 << 20;
/// With how many games that share its moves and a word of a name a game is compared.
const MOST_CANDIDATES: usize = 100;

/// All that stays in memory of a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) group: u32,
    pub(super) plies: u32,
    pub(super) merit: u32,
    /// The size and the place of its record.
    pub(super) size: u32,
    pub(super) offset: u64,
}

/// Sorts entries into groups, each with its best game first.
fn groups(entries: &mut [Entry]) -> impl Iterator<Item = &mut [Entry]> {
    entries.sort_unstable_by_key(|it| (it.group, Reverse((it.plies, it.merit)), it.offset));
    entries.chunk_by_mut(|left, right| left.group == right.group)
}

pub(super) struct Judge {
    rule: CopyRule,
    records: File,
    room: usize,
    duplicates: Duplicates,
}

impl Judge {
    pub(super) fn new(rule: CopyRule, records: File, room: usize) -> Self {
        Self { rule, records, room, duplicates: Duplicates::default() }
    }

    pub(super) fn run(
        mut self,
        entries: &mut [Entry],
        mut progress: impl FnMut(u64),
    ) -> io::Result<Duplicates> {
        let mut done = 0;
        for group in groups(entries) {
            done += group.len() as u64;
            if group.len() > 1 {
                // Comparing a huge group part by part would take quadratic time. So what does
                // not fit is split by its players' names.
                let left = self.sift(group)?;
                for mut alike in groups(left) {
                    while alike.len() > 1 {
                        alike = self.sift(alike)?;
                    }
                }
                progress(done);
            }
        }
        Ok(self.duplicates)
    }

    /// Keeps as many games as there is room for, and finds all copies of those. Returns the
    /// games that are neither, in their order, with the hash of their names as their group.
    fn sift<'a>(&mut self, group: &'a mut [Entry]) -> io::Result<&'a mut [Entry]> {
        let (mut kept, mut left, mut bytes) = (Kept::default(), 0, Vec::new());
        for index in 0..group.len() {
            let entry = group[index];
            bytes.resize(entry.size as usize, 0);
            self.records.seek(SeekFrom::Start(entry.offset))?;
            self.records.read_exact(&mut bytes)?;
            let game = record::decode(&bytes).ok_or(io::ErrorKind::InvalidData)?;
            let keys = Keys::of(&game.facts);
            match kept.original_of(&game, &keys, entry.plies >= self.rule.cut_off) {
                Some(original) => {
                    self.duplicates.insert(game.number);
                    kept.learn(original, game.facts);
                }
                None if kept.size <= self.room => kept.add(game, &keys),
                None => {
                    group[left] = Entry { group: keys.names as u32, ..entry };
                    left += 1;
                }
            }
        }
        Ok(&mut group[..left])
    }
}

/// Hashes of a game's facts, under which those that could agree with them are found.
struct Keys {
    names: u64,
    /// The names and the date.
    everything: u64,
    /// For each player, one for each word and one for all letters. None if the player is unknown.
    words: [Vec<u64>; 2],
}

const UNKNOWN_PLAYER: [u64; 2] = [0, 1];
const ANY_GAME: u64 = 2;

impl Keys {
    fn of(facts: &Facts) -> Self {
        let words =
            [0, 1].map(|side| facts.players[side].keys().map(|key| key ^ side as u64).collect());
        let names = hash(facts.players.each_ref().map(|player| player.spelling()));
        Self { names, everything: hash((names, facts.date)), words }
    }

    fn to_file_under(&self) -> impl Iterator<Item = u64> {
        let unknown = (0..2).filter(|&side| self.words[side].is_empty());
        let words = self.words.iter().flatten().copied();
        words.chain(unknown.map(|side| UNKNOWN_PLAYER[side])).chain([self.everything, ANY_GAME])
    }

    /// The likeliest first.
    fn to_look_under(&self) -> impl Iterator<Item = u64> {
        let known = (0..2).filter(|&side| !self.words[side].is_empty());
        let is_nameless = self.words.iter().all(Vec::is_empty);
        (std::iter::once(self.everything).chain(self.words.iter().flatten().copied()))
            .chain(known.map(|side| UNKNOWN_PLAYER[side]))
            .chain(is_nameless.then_some(ANY_GAME))
    }
}

/// The games of a group that are no copies.
#[derive(Default)]
struct Kept {
    games: Vec<(Rc<[u8]>, Facts)>,
    /// A key, a line and its game. In this order, the lines that go on from one follow it.
    index: BTreeSet<(u64, Rc<[u8]>, usize)>,
    /// About the bytes that all this takes.
    size: usize,
}

impl Kept {
    fn original_of(&self, game: &Record<'_>, keys: &Keys, may_be_cut_off: bool) -> Option<usize> {
        let line: Rc<[u8]> = game.line.into();
        let covers =
            |other: &[u8]| if may_be_cut_off { other.starts_with(&line) } else { *other == *line };
        keys.to_look_under().find_map(|key| {
            let mut candidates = (self.index.range((key, line.clone(), 0)..))
                .take_while(|(other_key, other, _)| *other_key == key && covers(other))
                .take(MOST_CANDIDATES);
            let original = candidates.find(|(_, other, index)| {
                self.games[*index].1.agree_with(&game.facts, other.len() > line.len())
            });
            original.map(|&(.., index)| index)
        })
    }

    fn add(&mut self, game: Record<'_>, keys: &Keys) {
        let names: usize = game.facts.players.iter().map(|player| player.as_str().len()).sum();
        self.size += 280 + game.line.len() + names;
        self.games.push((game.line.into(), game.facts));
        self.file(self.games.len() - 1, keys);
    }

    fn learn(&mut self, original: usize, copy: Facts) {
        if self.games[original].1.learn(copy) {
            self.file(original, &Keys::of(&self.games[original].1));
        }
    }

    fn file(&mut self, game: usize, keys: &Keys) {
        for key in keys.to_file_under() {
            self.size +=
                56 * usize::from(self.index.insert((key, self.games[game].0.clone(), game)));
        }
    }
}
