//! What the board classes call their rules, in `_rules`.

use rankfile::chess::variant::Variant;

/// Suicide and Giveaway differ from Antichess only in their start and in who wins.
const NAMES: [(&str, Variant); 8] = [
    ("chess", Variant::Chess),
    ("antichess", Variant::Antichess),
    ("atomic", Variant::Atomic),
    ("kingofthehill", Variant::KingOfTheHill),
    ("racingkings", Variant::RacingKings),
    ("horde", Variant::Horde),
    ("3check", Variant::ThreeCheck),
    ("crazyhouse", Variant::Crazyhouse),
];

pub(super) fn variant_named(name: &str) -> Option<Variant> {
    NAMES.iter().find(|named| named.0 == name).map(|named| named.1)
}

pub(super) fn name_of(variant: Variant) -> Option<&'static str> {
    NAMES.iter().find(|named| named.1 == variant).map(|named| named.0)
}
