//! The tags that tell one game on a server from every other, even if its moves are the same.

use crate::Game;
use crate::replay::start::is_placeholder;

/// The tags of each kind, of which the first that a game has counts. An address stands in `Link`
/// on some servers and in `Site` on others.
const KINDS: [&[&str]; 7] = [
    &["Link", "GameURL", "Site"],
    &["Site"],
    &["ChapterURL"],
    &["GameId"],
    &["FICSGamesDBGameNo"],
    &["UTCTime"],
    &["EndTime"],
];

/// A value for each kind, with a tab after it. An unknown one is empty, and so is the whole text
/// if all are.
#[derive(Clone, Default, Hash)]
pub(super) struct Identifiers(pub(super) Box<str>);

impl Identifiers {
    pub(super) fn of(game: &Game<'_>) -> Self {
        let read = |name: &&str| {
            let value =
                game.tag(name).filter(|it| !is_placeholder(it.as_bytes()) && !it.contains("??"))?;
            let address = address(value.trim());
            // Any other site is a town, and is spelled in many ways.
            address
                .or((*name != "Site").then(|| value.trim()))
                .map(|it| it.replace(['\t', '\n'], " "))
        };
        Self::from_values(KINDS.iter().map(|names| names.iter().find_map(read).unwrap_or_default()))
    }

    fn from_values(values: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let text = values.fold(String::new(), |text, value| text + value.as_ref() + "\t");
        Self(text.trim_end_matches('\t').into())
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.split('\t').chain(std::iter::repeat("")).take(KINDS.len())
    }

    pub(super) fn agree_with(&self, other: &Self) -> bool {
        self.values()
            .zip(other.values())
            .all(|(own, other)| own.is_empty() || other.is_empty() || own == other)
    }

    /// Takes those that only `copy` has. Returns whether there were any.
    pub(super) fn learn(&mut self, copy: &Self) -> bool {
        let joined =
            Self::from_values(self.values().zip(copy.values()).map(|(own, other)| own.max(other)));
        std::mem::replace(self, joined).0 != self.0
    }
}

/// An address that names more than its server, without the parts that are written in several ways.
fn address(text: &str) -> Option<&str> {
    let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
    let rest = rest.strip_prefix("www.").unwrap_or(rest).trim_end_matches('/');
    let (server, _) = rest.split_once('/')?;
    (server.contains('.') && !rest.contains(' ')).then_some(rest)
}
