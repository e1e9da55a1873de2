//! Games as text, in the `variants.ini` format of Fairy-Stockfish.

pub(super) mod catalog;
mod ini;
mod keys;
pub(super) mod rules;
mod values;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use ini::Section;
use rules::Rules;

use super::{DefinitionError, DefinitionErrorKind as Kind, FairyGame};
use crate::text::Quoted;

/// The games that are built in, and those that a definition may name as its parent.
const BUILT_IN: &str = include_str!("games.ini");

/// The games that a text in the `variants.ini` format defines.
///
/// A game is played by its whole definition or not at all. Reading finds only the sections, so
/// one game that is refused does not stand in the way of the others.
///
/// ```
/// use rankfile::fairy::{DefinitionErrorKind, Definitions};
///
/// let definitions = Definitions::parse("[forced:chess]\nmustCapture = true\n[duck:chess]\nwallingRule = duck")?;
/// assert_eq!(definitions.game("forced")?.start().legal_moves().len(), 20);
///
/// let error = definitions.game("duck").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (DefinitionErrorKind::Unsupported, Some(4)));
/// # Ok::<(), rankfile::fairy::DefinitionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Definitions {
    text: String,
    sections: Vec<Section>,
    /// The sections by their [`plain_name`].
    by_name: BTreeMap<String, Vec<usize>>,
    /// For each section, its game once that has been asked for.
    #[cfg(feature = "std")]
    games: Vec<std::sync::OnceLock<Result<FairyGame, DefinitionError>>>,
}

impl Definitions {
    /// The longest text.
    pub const MAX_BYTES: usize = 4 << 20;
    /// The most sections.
    pub const MAX_GAMES: usize = 4096;
    /// The longest line of games that inherit from each other.
    pub const MAX_ANCESTORS: usize = 64;
    /// The most directions of all the pieces of a game, which bounds its tables. Chess has 45.
    pub const MAX_DIRECTIONS: usize = 512;

    /// Finds the sections of a text.
    ///
    /// # Errors
    /// If the text is too long, a section's heading cannot be read, or a key comes before the first.
    pub fn parse(text: &str) -> Result<Self, DefinitionError> {
        if text.len() > Self::MAX_BYTES {
            let message = "the definitions are longer than 4 MiB";
            return Err(DefinitionError::new(Kind::TooLarge, None, 0..0, message));
        }
        let sections = ini::read(text)?;
        if let Some(extra) = sections.get(Self::MAX_GAMES) {
            return Err(extra.name.error(Kind::TooLarge, "a text defines at most 4,096 games"));
        }
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (index, section) in sections.iter().enumerate() {
            by_name.entry(plain_name(section.name.of(text))).or_default().push(index);
        }
        Ok(Self {
            text: text.into(),
            #[cfg(feature = "std")]
            games: alloc::vec![std::sync::OnceLock::new(); sections.len()],
            sections,
            by_name,
        })
    }

    /// The names of the games, in the order of the text.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.name.of(&self.text))
    }

    /// Whether [`game`](Self::game) finds a section of this name, sound or not.
    pub fn defines(&self, name: &str) -> bool {
        self.by_name.contains_key(&plain_name(name))
    }

    /// A game. Its name is matched exactly, or else whatever its case, spaces and hyphens. With
    /// the feature `std` each is compiled only once.
    ///
    /// # Errors
    /// If there is no such game, or it or one of its ancestors has a key that is not
    /// implemented, a bad value or an unknown parent. The error has the line.
    pub fn game(&self, name: &str) -> Result<FairyGame, DefinitionError> {
        let index = self.find(name, self.sections.len())?.ok_or_else(|| {
            let message = format!("no game named `{}` is defined", Quoted(name));
            DefinitionError::new(Kind::UnknownGame, None, 0..0, message)
        })?;
        #[cfg(feature = "std")]
        return self.games[index].get_or_init(|| self.compile(index)).clone();
        #[cfg(not(feature = "std"))]
        self.compile(index)
    }

    /// Each name with its game. These are not kept, so a long text needs the memory of only one.
    pub fn games(&self) -> impl Iterator<Item = (&str, Result<FairyGame, DefinitionError>)> {
        let game =
            |(index, name)| (name, self.find(name, usize::MAX).and_then(|_| self.compile(index)));
        self.names().enumerate().map(game)
    }

    fn compile(&self, index: usize) -> Result<FairyGame, DefinitionError> {
        let heading = &self.sections[index].name;
        let mut rules = self.rules(index, 0)?;
        let pieces = rules.pieces.iter().filter_map(|of| of.piece.as_ref());
        if pieces.map(|piece| piece.gaits.len()).sum::<usize>() > Self::MAX_DIRECTIONS {
            let message = "a game's pieces have at most 512 directions together";
            return Err(heading.error(Kind::TooLarge, message));
        }
        if rules.may_multiply_kings() {
            let message = "a king that promotes or is promoted to is not implemented together with drops or pieceDemotion";
            return Err(heading.error(Kind::Unsupported, message));
        }
        let start = rules.start_place.take();
        FairyGame::compile(heading.of(&self.text), rules).map_err(|cause| {
            let place = start.as_ref().unwrap_or(heading);
            let whose = if start.is_some() { "bad" } else { "this game needs its own" };
            place.error(Kind::BadValue, format_args!("{whose} startFen: {cause}"))
        })
    }

    pub(super) fn built_in() -> Self {
        Self::parse(BUILT_IN).expect("the built-in definitions are sound")
    }

    /// The section of this name among the first `count`.
    fn find(&self, name: &str, count: usize) -> Result<Option<usize>, DefinitionError> {
        let alike = self.by_name.get(&plain_name(name)).map_or(&[][..], Vec::as_slice);
        let mut found: Vec<_> = alike.iter().copied().filter(|&index| index < count).collect();
        let is_exact = |&index: &usize| self.sections[index].name.of(&self.text) == name;
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let [first, second, ..] = found[..] else { return Ok(found.pop()) };
        let (name, line) = (Quoted(name), self.sections[first].name.line);
        let message = format_args!("`{name}` is defined twice: here and on line {line}");
        Err(self.sections[second].name.error(Kind::DefinedTwice, message))
    }

    /// The rules of a section that has so many descendants on the way to the wanted game.
    fn rules(&self, index: usize, descendants: usize) -> Result<Rules, DefinitionError> {
        let section = &self.sections[index];
        let mut rules = match &section.parent {
            None => Rules::default(),
            Some(parent) if descendants == Self::MAX_ANCESTORS => {
                let message = "a game has at most 64 ancestors";
                return Err(parent.error(Kind::TooLarge, message));
            }
            Some(parent) => match self.find(parent.of(&self.text), index)? {
                Some(earlier) => self.rules(earlier, descendants + 1)?,
                None => Self::built_in_rules(parent.of(&self.text)).ok_or_else(|| {
                    let name = Quoted(parent.of(&self.text));
                    let message = format_args!(
                        "the parent `{name}` is not implemented, and no earlier section defines it"
                    );
                    parent.error(Kind::UnknownParent, message)
                })?,
            },
        };
        keys::apply(section, &self.text, &mut rules)?;
        Ok(rules)
    }

    fn built_in_rules(name: &str) -> Option<Rules> {
        let built_in = Self::built_in();
        let index = built_in.find(name, usize::MAX).ok()??;
        Some(Rules { start_place: None, ..built_in.rules(index, 0).ok()? })
    }
}

/// A name without its case, spaces and hyphens.
pub(crate) fn plain_name(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}
