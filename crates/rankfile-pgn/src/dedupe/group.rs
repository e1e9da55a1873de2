//! Compares the games that start with the same moves, the best first.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use super::annotations::holds_all;
use super::record::{self, Facts, Record};
use super::{CopyRule, Duplicates};
use crate::facts::hash;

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

pub(super) struct Matcher {
    rule: CopyRule,
    records: File,
    room: usize,
    duplicates: Duplicates,
}

impl Matcher {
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
            let keys = Keys::of(&game.facts, game.annotations);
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
    /// All facts and annotations, and the names and the date alone.
    whole: [u64; 2],
    /// For each player, one for each word and one for all letters. None if the player is unknown.
    words: [Vec<u64>; 2],
}

const UNKNOWN_PLAYER: [u64; 2] = [0, 1];
const ANY_GAME: u64 = 2;

impl Keys {
    fn of(facts: &Facts, annotations: &str) -> Self {
        let words =
            [0, 1].map(|side| facts.players[side].keys().map(|key| key ^ side as u64).collect());
        let names = hash(facts.players.each_ref().map(|player| player.spelling()));
        let dated = hash((names, facts.date));
        Self { names, whole: [hash((dated, &facts.identifiers, annotations)), dated], words }
    }

    fn to_file_under(&self) -> impl Iterator<Item = u64> {
        let unknown = (0..2).filter(|&side| self.words[side].is_empty());
        let words = self.words.iter().flatten().copied();
        words.chain(unknown.map(|side| UNKNOWN_PLAYER[side])).chain(self.whole).chain([ANY_GAME])
    }

    /// The likeliest first.
    fn to_look_under(&self) -> impl Iterator<Item = u64> {
        let known = (0..2).filter(|&side| !self.words[side].is_empty());
        let is_nameless = self.words.iter().all(Vec::is_empty);
        (self.whole.into_iter().chain(self.words.iter().flatten().copied()))
            .chain(known.map(|side| UNKNOWN_PLAYER[side]))
            .chain(is_nameless.then_some(ANY_GAME))
    }
}

/// The games of a group that are no copies.
#[derive(Default)]
struct Kept {
    /// The line, the facts and the annotations of each.
    games: Vec<(Rc<[u8]>, Facts, Box<str>)>,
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
                let (_, facts, annotations) = &self.games[*index];
                facts.agree_with(&game.facts, other.len() > line.len())
                    && holds_all(annotations, game.annotations)
            });
            original.map(|&(.., index)| index)
        })
    }

    fn add(&mut self, game: Record<'_>, keys: &Keys) {
        let names: usize = game.facts.players.iter().map(|player| player.as_str().len()).sum();
        self.size +=
            310 + game.line.len() + names + game.facts.identifiers.0.len() + game.annotations.len();
        self.games.push((game.line.into(), game.facts, game.annotations.into()));
        self.file(self.games.len() - 1, keys);
    }

    fn learn(&mut self, original: usize, copy: Facts) {
        if self.games[original].1.learn(copy) {
            let (_, facts, annotations) = &self.games[original];
            self.file(original, &Keys::of(facts, annotations));
        }
    }

    fn file(&mut self, game: usize, keys: &Keys) {
        for key in keys.to_file_under() {
            self.size +=
                56 * usize::from(self.index.insert((key, self.games[game].0.clone(), game)));
        }
    }
}
