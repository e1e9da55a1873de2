//! The types of value that keys take. An error says what was expected.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::catalog::{Kind, Kinds};
use super::rules::{Rules, Value};
use crate::chess::{Cell, ChessBoard};
use crate::fairy::region::{Region, Square};
use crate::text::{Quoted, only_char};

pub(super) type Read<T> = Result<T, String>;

fn expected<T>(found: Option<T>, what: &str, text: &str) -> Read<T> {
    found.ok_or_else(|| format!("expected {what}, not `{}`", Quoted(text)))
}

pub(super) fn flag(text: &str) -> Read<bool> {
    expected(text.parse().ok(), "true or false", text)
}

pub(super) fn number(text: &str) -> Read<usize> {
    expected(text.parse::<u16>().ok().map(usize::from), "a number from 0 to 65535", text)
}

fn index(text: &str) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < ChessBoard::MAX_SIDE)
}

/// A rank, counted from 0.
pub(super) fn rank(text: &str) -> Read<usize> {
    expected(index(text), "a rank from 1 to 26", text)
}

/// A file, counted from 0.
pub(super) fn file(text: &str) -> Read<usize> {
    let letter = only_char(text).filter(char::is_ascii_lowercase);
    let file = letter.map(|letter| usize::from(letter as u8 - b'a')).or_else(|| index(text));
    expected(file, "a file from a to z or from 1 to 26", text)
}

pub(super) fn value(text: &str) -> Read<Value> {
    let values = [("win", Value::Win), ("loss", Value::Loss), ("draw", Value::Draw)];
    let found = values.into_iter().find(|&(name, _)| name == text).map(|(_, value)| value);
    expected(found, "win, loss or draw", text)
}

pub(super) fn region(text: &str) -> Read<Region> {
    let mut region = Region::EMPTY;
    for word in text.split_whitespace().filter(|_| text != "-") {
        let every = 0..ChessBoard::MAX_SIDE;
        match (word.strip_prefix('*'), word.strip_suffix('*')) {
            (Some("" | "*"), _) => region = Region::ALL,
            (Some(number), _) => region.extend(Region::rank(rank(number)?).iter()),
            (_, Some(letter)) => {
                let file = file(letter)?;
                region.extend(every.map(|rank| Square::new(file, rank)));
            }
            _ => region.insert(
                expected(word.parse::<Cell>().ok(), "squares such as d4, *1 or a*", word)?.into(),
            ),
        }
    }
    Ok(region)
}

pub(super) fn kind(text: &str, rules: &Rules) -> Read<Kind> {
    let kind = only_char(text).and_then(|letter| rules.kind_of(letter));
    expected(kind, "the letter of one of the game's pieces", text)
}

/// Letters, `*` for all pieces, or `-` for none.
pub(super) fn kinds(text: &str, rules: &Rules) -> Read<Kinds> {
    match text {
        "*" => Ok(Kinds::ALL),
        "-" => Ok(Kinds::NONE),
        _ => (text.chars().filter(|letter| !letter.is_whitespace()))
            .map(|letter| kind(letter.encode_utf8(&mut [0; 4]), rules))
            .collect(),
    }
}

/// A list such as `p:g s:g`.
pub(super) fn pairs<'a, T>(
    text: &'a str,
    rules: &Rules,
    read: impl Fn(&'a str) -> Read<T>,
) -> Read<Vec<(Kind, T)>> {
    (text.split_whitespace().filter(|_| text != "-"))
        .map(|word| {
            let (letter, value) =
                expected(word.split_once(':'), "a letter, `:` and a value", word)?;
            Ok((kind(letter, rules)?, read(value)?))
        })
        .collect()
}

pub(super) fn letter(text: &str) -> Read<char> {
    let letter = only_char(text).filter(char::is_ascii_alphabetic);
    expected(letter.map(|letter| letter.to_ascii_uppercase()), "a letter from a to z", text)
}

/// A name, with `_` for a space.
pub(super) fn name(text: &str) -> Read<String> {
    let is_name = (1..=40).contains(&text.chars().count()) && !text.contains(char::is_control);
    expected(is_name.then(|| text.replace('_', " ")), "a name of up to 40 characters", text)
}

/// White's symbol and Black's.
pub(super) fn symbols(text: &str) -> Read<[char; 2]> {
    let is_symbol = |symbol: &char| !symbol.is_ascii() && !symbol.is_control();
    let symbols = <[char; 2]>::try_from(text.chars().take(3).collect::<Vec<_>>()).ok();
    let symbols = symbols.filter(|pair| pair[0] != pair[1] && pair.iter().all(is_symbol));
    expected(symbols, "two different symbols that are not ASCII, White's and Black's", text)
}
