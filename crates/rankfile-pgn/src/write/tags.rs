//! The tag section: the seven of the roster, then the others in ASCII order.

use std::borrow::Cow;

use rankfile::chess::variant::{Variant, VariantPosition};

use crate::replay::start::is_placeholder;
use crate::replay::variant_names;
use crate::syntax::tag_pair::ROSTER;
use crate::{Date, Game, GameResult};

/// The tags that the moves cannot be read without.
const ESSENTIAL: [&str; 3] = ["FEN", "SetUp", "Variant"];

/// A name, and a value in UTF-8 with no escapes.
pub(super) type Pair<'a> = (Cow<'a, [u8]>, Cow<'a, [u8]>);

pub(super) struct TagSection<'a>(pub(super) Vec<Pair<'a>>);

impl<'a> TagSection<'a> {
    pub(super) fn of_game(game: &Game<'a>) -> Self {
        let pairs = game.tags().map(|tag| match tag.raw_value() {
            plain if plain.is_ascii() && !tag.span.is_escaped => {
                (tag.raw_name().into(), plain.into())
            }
            _ => (tag.raw_name().into(), tag.value().into_owned().into_bytes().into()),
        });
        Self(pairs.collect())
    }

    pub(super) fn get(&self, name: &str) -> Option<&[u8]> {
        self.0
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()))
            .map(|(_, value)| &**value)
    }

    fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !other.eq_ignore_ascii_case(name.as_bytes()));
    }

    pub(super) fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, [u8]>>) {
        self.remove(name);
        self.0.push((name.as_bytes().into(), value.into()));
    }

    /// Keeps a value that its own tag must lose, in one whose name has `prefix` before it.
    fn keep(&mut self, prefix: &str, name: &[u8], value: &[u8]) {
        let name = [prefix.as_bytes(), name].concat();
        match self.0.iter_mut().find(|(other, _)| **other == name) {
            Some((_, earlier)) => *earlier = [earlier, &b"; "[..], value].concat().into(),
            None => self.0.push((name.into(), value.to_vec().into())),
        }
    }

    /// The `Result` tag must be the result that closes the moves, in its standard spelling.
    pub(super) fn set_result(&mut self, recorded: GameResult, result: GameResult) {
        let standard = result.as_str().as_bytes();
        let own = self.get("Result").filter(|value| !is_placeholder(value) && *value != b"*");
        if own == Some(standard) {
            return;
        }
        let own = own.unwrap_or(recorded.as_str().as_bytes()).to_vec();
        // A forfeit says more than the win that it becomes.
        if GameResult::parse(&own) != Some(result) || own.contains(&b'+') {
            self.keep("Original", b"Result", &own);
        }
        self.set("Result", standard);
    }

    pub(super) fn normalize_dates(&mut self) {
        for index in 0..self.0.len() {
            let (name, value) = &self.0[index];
            let lower = name.to_ascii_lowercase();
            let is_date =
                (name.ends_with(b"Date") || lower == b"date") && !lower.starts_with(b"original");
            if !is_date {
                continue;
            }
            let (name, text) = (name.clone(), String::from_utf8_lossy(value).into_owned());
            // The standard lets any digit be unknown, as in `19??.05.??`.
            let has_form = text.len() == 10
                && text.contains('?')
                && text.bytes().enumerate().all(|(at, sign)| match at {
                    4 | 7 => sign == b'.',
                    _ => sign == b'?' || sign.is_ascii_digit(),
                });
            if has_form {
                continue;
            }
            self.0[index].1 = Date::sure_parts(&text).to_string().into_bytes().into();
            if !is_placeholder(text.as_bytes())
                && (Date::parse(&text).is_none() || text.contains(':'))
            {
                self.keep("Original", &name, text.as_bytes());
            }
        }
    }

    pub(super) fn set_opening(&mut self, eco: &'a str, name: &'a str) {
        // These would go on with the name that is replaced.
        ["Variation", "SubVariation"].into_iter().for_each(|stale| self.remove(stale));
        if !eco.is_empty() {
            self.set("ECO", eco.as_bytes());
        }
        self.set("Opening", name.as_bytes());
    }

    /// Makes the `Variant` tag name these rules, unless it or its absence does so already.
    pub(super) fn set_variant(&mut self, rules: Variant) {
        let named = self
            .get("Variant")
            .filter(|name| !is_placeholder(name))
            .map(|name| variant_names::read(&String::from_utf8_lossy(name)));
        if named.map_or(Some(Variant::Chess), |named| named.map(|it| it.variant)) != Some(rules) {
            self.set("Variant", rules.to_string().into_bytes());
        }
    }

    /// Names Chess960, unless the `Variant` tag names it or other rules than those of chess.
    pub(super) fn set_chess960(&mut self) {
        let named = self
            .get("Variant")
            .and_then(|name| variant_names::read(&String::from_utf8_lossy(name)));
        if named.is_none_or(|it| it.variant == Variant::Chess && !it.is_chess960) {
            self.set("Variant", b"Chess960");
        }
    }

    /// Makes `FEN` and `SetUp` describe `start`. The writer's own FEN stays if it is right.
    pub(super) fn set_start(&mut self, start: &VariantPosition, keep_fen: bool) {
        let fen = self
            .get("FEN")
            .filter(|_| keep_fen)
            .map_or_else(|| start.fen().as_bytes().to_vec(), <[u8]>::to_vec);
        self.set("FEN", fen);
        self.set("SetUp", b"1");
    }

    /// Makes `Variant`, `FEN` and `SetUp`, which may have been edited, describe `start`.
    pub(super) fn describe(&mut self, start: &VariantPosition) {
        let text = |name| self.get(name).map(|value| String::from_utf8_lossy(value).into_owned());
        let is_named_960 = text("Variant")
            .and_then(|name| variant_names::read(&name))
            .is_some_and(|it| it.is_chess960);
        let (fen, is_960) = (text("FEN"), !start.setup().chess960_castling_rights().is_empty());
        if is_960 && !is_named_960 && start.variant() == Variant::Chess {
            self.set("Variant", b"Chess960");
        }
        self.set_variant(start.variant());
        if fen.is_some() || *start != VariantPosition::start(start.variant()) {
            let is_right = |fen: String| {
                fen.split(' ').count() >= 6
                    && !fen.ends_with(" 0")
                    && VariantPosition::from_fen(start.variant(), &fen) == Ok(*start)
            };
            self.set_start(start, fen.is_some_and(is_right));
        }
    }

    /// Writes the tags that `kept` names, or all of them, and the blank line after them.
    pub(super) fn write(&mut self, kept: Option<&[String]>, out: &mut Vec<u8>) {
        let is_kept = |name: &[u8]| {
            let is_it = |other: &str| other.as_bytes().eq_ignore_ascii_case(name);
            kept.is_none_or(|kept| {
                kept.iter().any(|other| is_it(other)) || ESSENTIAL.into_iter().any(is_it)
            })
        };
        let start = out.len();
        for name in ROSTER {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            let found = self.0.iter().position(|(other, _)| **other == *name.as_bytes());
            let found = found.or_else(|| {
                self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()))
            });
            let value =
                found.map_or(Cow::Borrowed(unknown.as_bytes()), |index| self.0.remove(index).1);
            if is_kept(name.as_bytes()) {
                write_pair(name.as_bytes(), &value, out);
            }
        }
        self.sort();
        for (name, value) in self.0.iter().filter(|(name, _)| is_kept(name)) {
            write_pair(name, value, out);
        }
        if out.len() > start {
            out.push(b'\n');
        }
    }

    /// Leaves each name once. The first value counts, and others go into a tag such as `RepeatedECO`.
    fn sort(&mut self) {
        loop {
            self.0.sort_by(|(left, _), (right, _)| left.iter().cmp(right.iter()));
            let mut repeats = Vec::new();
            self.0.dedup_by(|later, first| {
                let is_repeat = later.0 == first.0;
                repeats.extend((is_repeat && later.1 != first.1).then(|| later.clone()));
                is_repeat
            });
            if repeats.is_empty() {
                return;
            }
            repeats.iter().for_each(|(name, value)| self.keep("Repeated", name, value));
        }
    }
}

#[inline]
pub(super) fn write_pair(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name);
    out.extend_from_slice(b" \"");
    if value.iter().fold(true, |is_plain, byte| is_plain & !matches!(byte, b'"' | b'\\' | ..b' ')) {
        out.extend_from_slice(value);
    } else {
        for &byte in value {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                ..b' ' => out.push(b' '),
                _ => out.push(byte),
            }
        }
    }
    out.extend_from_slice(b"\"]\n");
}
