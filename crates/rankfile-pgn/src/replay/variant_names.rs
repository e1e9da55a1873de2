//! The names that a `Variant` tag may have.

use rankfile::chess::variant::Variant;

/// What a name says about the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedRules {
    pub(crate) variant: Variant,
    pub(crate) is_chess960: bool,
    /// Whether it is a server's game that only moves as `variant` does. Its castling from other
    /// squares, and the winner of a game of `suicide`, follow rules of its own.
    pub(crate) is_borrowed: bool,
}

pub(crate) fn read(name: &str) -> Option<NamedRules> {
    let named =
        |variant, is_chess960, is_borrowed| Some(NamedRules { variant, is_chess960, is_borrowed });
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.to_ascii_lowercase().replace("chess", "");
    let is_wild = letters.strip_prefix("wild").is_some_and(|number| {
        number.is_empty() || number.strip_suffix('a').unwrap_or(number).parse::<u8>().is_ok()
    });
    match letters.as_str() {
        "960" | "fischerandom" | "fischerrandom" | "fischer" | "frc" | "dfrc" | "wildfr"
        | "freestyle" | "fischerrandom960" | "wild22" => named(Variant::Chess, true, false),
        "suicide" | "giveaway" | "wild26" => named(Variant::Antichess, false, true),
        // The Internet Chess Club numbers its variants among the wild games.
        "wild23" => named(Variant::Crazyhouse, false, false),
        "wild25" => named(Variant::ThreeCheck, false, false),
        "wild27" => named(Variant::Atomic, false, true),
        "wild9" | "wild17" | "wild24" | "wild28" => None,
        "wildcastle" | "nocastle" | "handicap" => named(Variant::Chess, false, true),
        _ if is_wild || letters.starts_with("odds") || letters.ends_with("odds") => {
            named(Variant::Chess, false, true)
        }
        _ => named(name.parse().ok()?, false, false),
    }
}
