//! Whether two spellings could name one player.

use std::borrow::Cow;

use super::hash;
use super::name::{fold, words};

/// Names of more words than this agree only if they are spelled alike.
const MOST_WORDS: usize = 12;

/// A name as plain words with single spaces between them, and a period after each that is an
/// abbreviation. That of an unknown player is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    name: Box<str>,
    sketch: Sketch,
}

/// Hashes that tell most different names apart at once. They never make two names agree.
#[derive(Clone, Copy, Debug, Default)]
struct Sketch {
    letters: u64,
    digits: u64,
    /// A bit for each word that is written out, and for the first letter of each word.
    words: u64,
    initials: u64,
    has_abbreviation: bool,
}

impl Sketch {
    fn of(player: &Player) -> Self {
        let bit = |number: u64| 1 << (number % 64);
        let initial = |word: &str| word.chars().next().map_or(0, |first| bit(first.into()));
        Self {
            letters: hash(String::from_iter(player.letters())),
            digits: hash(String::from_iter(player.digits())),
            words: player.whole_words().fold(0, |bits, word| bits | bit(hash(word))),
            initials: player.words().fold(0, |bits, word| bits | initial(word)),
            has_abbreviation: player.name.contains('.'),
        }
    }

    fn allows(self, other: Self) -> bool {
        let nest = |left: u64, right: u64| left & !right == 0 || right & !left == 0;
        let may_abbreviate = self.has_abbreviation || other.has_abbreviation;
        self.digits == other.digits
            && (self.letters == other.letters
                || (self.words & other.words != 0
                    && nest(self.initials, other.initials)
                    && (may_abbreviate || nest(self.words, other.words))))
    }
}

/// `Fischer,RJ` becomes `Fischer,R J`.
fn with_initials_apart(name: &str) -> Cow<'_, str> {
    match name.trim_end().as_bytes() {
        [.., b',' | b' ', b'A'..=b'Z', b'A'..=b'Z'] if name.contains(char::is_lowercase) => {
            let (start, last) = name.split_at(name.trim_end().len() - 1);
            format!("{start} {last}").into()
        }
        _ => name.into(),
    }
}

impl Player {
    pub(crate) fn from_tag(value: &str) -> Self {
        let folded = fold(&with_initials_apart(value)).replace('\'', "");
        let (surname, given_names) = folded.split_once(',').unwrap_or((&folded, ""));
        let mut name = String::with_capacity(folded.len() + 4);
        // After a comma, two letters are short for a given name too: `Carlsen,Ma`.
        for (part, longest_abbreviation) in [(surname, 1), (given_names, 2)] {
            for word in words(part) {
                if !name.is_empty() {
                    name.push(' ');
                }
                for (at, letter) in word.char_indices() {
                    // Hübner is also written Huebner, but Xue is not Xu.
                    if !(letter == 'e' && name.ends_with(['a', 'o', 'u']) && at + 1 < word.len()) {
                        name.push(letter);
                    }
                }
                // A Chinese character is a name of its own, and no initial.
                let is_short = word.chars().nth(longest_abbreviation).is_none();
                if is_short && word.chars().all(char::is_lowercase) {
                    name.push('.');
                }
            }
        }
        let player = Self::from_stored(&name);
        let is_placeholder = ["nn", "unknown"].iter().any(|it| player.letters().eq(it.chars()));
        if is_placeholder { Self::default() } else { player }
    }

    pub(crate) fn from_stored(text: &str) -> Self {
        let player = Self { name: text.into(), sketch: Sketch::default() };
        Self { sketch: Sketch::of(&player), ..player }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_known(&self) -> bool {
        !self.name.is_empty()
    }

    /// A hash of the name with nothing between its words.
    pub(crate) fn spelling(&self) -> u64 {
        self.sketch.letters
    }

    /// Hashes of which any two known spellings of one name share one.
    pub(crate) fn keys(&self) -> impl Iterator<Item = u64> {
        let words = self.whole_words().map(|word| hash((word, self.sketch.digits)));
        words.chain(self.is_known().then_some(self.sketch.letters))
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.name.chars().filter(|letter| !matches!(letter, ' ' | '.'))
    }

    /// Engines and user names are told apart by their numbers.
    fn digits(&self) -> impl Iterator<Item = char> {
        self.name.chars().filter(char::is_ascii_digit)
    }

    /// The words that are written out.
    fn whole_words(&self) -> impl Iterator<Item = &str> {
        self.words().filter(|word| !word.ends_with('.')).take(MOST_WORDS)
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.name.split_terminator(' ')
    }

    pub(crate) fn says_more_than(&self, other: &Self) -> bool {
        self.letters().count() > other.letters().count()
    }

    pub(crate) fn could_be(&self, other: &Self) -> bool {
        !(self.is_known() && other.is_known())
            || (self.sketch.allows(other.sketch)
                && self.digits().eq(other.digits())
                && (self.letters().eq(other.letters())
                    || (self.shares_word(other)
                        && (self.is_within(other) || other.is_within(self)))))
    }

    /// Whether `other` has every word of this name, one in full and the rest perhaps as initials.
    pub(crate) fn is_part_of(&self, other: &Self) -> bool {
        self.shares_word(other) && self.is_within(other)
    }

    fn shares_word(&self, other: &Self) -> bool {
        self.whole_words().any(|word| other.whole_words().any(|it| it == word))
    }

    /// Whether each word has one of its own in `other`, in any order, in full or abbreviated.
    fn is_within(&self, other: &Self) -> bool {
        if [self, other].iter().any(|name| name.words().nth(MOST_WORDS).is_some()) {
            return false;
        }
        let mut free: Vec<_> = other.words().collect();
        let mut take = |fits: &dyn Fn(&str) -> bool| {
            free.iter().position(|word| fits(word)).map(|index| free.swap_remove(index)).is_some()
        };
        let shortens = |short: &str, long: &str| {
            short.strip_suffix('.').is_some_and(|letters| long.starts_with(letters))
        };
        let unlike: Vec<_> = self.words().filter(|&word| !take(&|it| it == word)).collect();
        unlike.into_iter().all(|word| take(&|it| shortens(word, it) || shortens(it, word)))
    }
}
