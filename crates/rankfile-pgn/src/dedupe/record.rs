//! A game as the temporary file holds it. The file ends with the process, so its form is free.

use super::identifiers::Identifiers;
use crate::facts::player::Player;
use crate::{Date, GameResult};

const RESULTS: [GameResult; 4] =
    [GameResult::Unknown, GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];

/// What the tags of copies must not disagree on.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) players: [Player; 2],
    pub(super) date: Date,
    pub(super) result: GameResult,
    pub(super) identifiers: Identifiers,
}

pub(super) struct Record<'a> {
    pub(super) number: u64,
    pub(super) facts: Facts,
    /// The start and the moves. That of a cut-off copy is the beginning of the whole game's.
    pub(super) line: &'a [u8],
    pub(super) annotations: &'a str,
}

impl Facts {
    pub(super) fn agree_with(&self, other: &Self, is_cut_off: bool) -> bool {
        let results = [self.result, other.result];
        (self.date.refines(other.date) || other.date.refines(self.date))
            && (!is_cut_off || results[0] == results[1] || results.contains(&GameResult::Unknown))
            && self.identifiers.agree_with(&other.identifiers)
            && self.players.iter().zip(&other.players).all(|(own, other)| own.could_be(other))
    }

    /// Takes what a copy knows better, so that a game of unknown players cannot stand in for
    /// the games of two different pairs. Returns whether there was anything.
    pub(super) fn learn(&mut self, copy: Self) -> bool {
        let mut has_learned = copy.date.known_parts() > self.date.known_parts();
        if has_learned {
            self.date = copy.date;
        }
        has_learned |= self.identifiers.learn(&copy.identifiers);
        for (own, other) in self.players.iter_mut().zip(copy.players) {
            if other.says_more_than(own) {
                (*own, has_learned) = (other, true);
            }
        }
        has_learned
    }
}

pub(super) fn encode(number: u64, facts: &Facts, annotations: &str, line: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64 + line.len());
    bytes.extend(number.to_le_bytes());
    bytes.extend(facts.date.0.into_iter().flat_map(u16::to_le_bytes));
    bytes.push(RESULTS.iter().take_while(|&&result| result != facts.result).count() as u8);
    bytes.extend((annotations.len() as u64).to_le_bytes());
    bytes.extend(annotations.as_bytes());
    for text in facts.players.iter().map(Player::as_str).chain([&*facts.identifiers.0]) {
        bytes.extend(text.as_bytes());
        bytes.push(b'\n');
    }
    bytes.extend(line);
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Record<'_>> {
    let (number, rest) = bytes.split_first_chunk()?;
    let (&[y0, y1, m0, m1, d0, d1, result], rest) = rest.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (annotations, rest) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
    let mut parts = rest.splitn(4, |&byte| byte == b'\n');
    let mut text = || str::from_utf8(parts.next()?).ok();
    let facts = Facts {
        players: [text()?, text()?].map(Player::from_stored),
        identifiers: Identifiers(text()?.into()),
        date: Date([[y0, y1], [m0, m1], [d0, d1]].map(u16::from_le_bytes)),
        result: *RESULTS.get(usize::from(result))?,
    };
    let annotations = str::from_utf8(annotations).ok()?;
    Some(Record { number: u64::from_le_bytes(*number), facts, annotations, line: parts.next()? })
}
