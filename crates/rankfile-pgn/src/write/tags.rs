//! The tag section: the seven of the roster, then the others in ASCII order.

use std::borrow::Cow;

use rankfile::chess::variant::{Variant, VariantPosition};

use crate::GameResult;
use crate::replay::start::{is_placeholder, read_variant};
use crate::syntax::tag_pair::ROSTER;

/// The tags that the moves cannot be read without.
const ESSENTIAL: [&str; 3] = ["FEN", "SetUp", "Variant"];

/// A name, and a value in UTF-8 with no escapes.
pub(super) type Pair<'a> = (&'a [u8], Cow<'a, [u8]>);

pub(super) struct Section<'a>(pub(super) Vec<Pair<'a>>);

impl<'a> Section<'a> {
    fn get(&self, name: &str) -> Option<&[u8]> {
        self.0
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()))
            .map(|(_, value)| &**value)
    }

    fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !other.eq_ignore_ascii_case(name.as_bytes()));
    }

    fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, [u8]>>) {
        self.remove(name);
        self.0.push((name.as_bytes(), value.into()));
    }

    /// Spells the `Result` tag as the standard does. One that is no result is kept as it is.
    pub(super) fn set_result(&mut self, result: GameResult) {
        let standard = result.as_str().as_bytes();
        if self.get("Result").is_none_or(|value| {
            value != standard && (is_placeholder(value) || GameResult::parse(value).is_some())
        }) {
            self.set("Result", standard);
        }
    }

    /// Makes the `Variant` tag name these rules, unless it or its absence does so already.
    pub(super) fn set_variant(&mut self, rules: Variant) {
        let named = self
            .get("Variant")
            .filter(|name| !is_placeholder(name))
            .map(|name| read_variant(&String::from_utf8_lossy(name)));
        if named.map_or(Some(Variant::Chess), |named| named.map(|(rules, _)| rules)) != Some(rules)
        {
            self.set("Variant", rules.to_string().into_bytes());
        }
    }

    /// Names Chess960, unless there is a `Variant` tag.
    pub(super) fn set_chess960(&mut self) {
        if self.get("Variant").is_none_or(is_placeholder) {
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
        let is_named_960 =
            text("Variant").and_then(|name| read_variant(&name)) == Some((Variant::Chess, true));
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
    pub(super) fn write(mut self, kept: Option<&[String]>, out: &mut Vec<u8>) {
        let is_kept = |name: &[u8]| {
            let is_it = |other: &str| other.as_bytes().eq_ignore_ascii_case(name);
            kept.is_none_or(|kept| {
                kept.iter().any(|other| is_it(other)) || ESSENTIAL.into_iter().any(is_it)
            })
        };
        let start = out.len();
        for name in ROSTER {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            let found = self.0.iter().position(|(other, _)| *other == name.as_bytes());
            let found = found.or_else(|| {
                self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()))
            });
            let value =
                found.map_or(Cow::Borrowed(unknown.as_bytes()), |index| self.0.remove(index).1);
            if is_kept(name.as_bytes()) {
                write_pair(name.as_bytes(), &value, out);
            }
        }
        self.0.sort_by(|(left, _), (right, _)| left.iter().cmp(right.iter()));
        for (name, value) in self.0.iter().filter(|(name, _)| is_kept(name)) {
            write_pair(name, value, out);
        }
        if out.len() > start {
            out.push(b'\n');
        }
    }
}

#[inline]
fn write_pair(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name);
    out.extend_from_slice(b" \"");
    if value
        .iter()
        .fold(true, |is_plain, byte| is_plain & !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'))
    {
        out.extend_from_slice(value);
    } else {
        for &byte in value {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                b'\n' | b'\r' => out.push(b' '),
                _ => out.push(byte),
            }
        }
    }
    out.extend_from_slice(b"\"]\n");
}
