//! Serde support. A value is stored as the text that people write for it, so
//! stored data never depends on a private layout.

use alloc::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::chess::variant::{
    Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck, Variant,
};
use crate::chess::{
    Cell, ChessBoard, ChessSquare, Color, Epd, File, Piece, Position, Rank, Role, Setup, Square,
};
use crate::grid::BoardPosition;
use crate::reversi::Reversi;

macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

stored_as_text!(BoardPosition, Cell, ChessSquare, Color, File, Piece, Rank, Role, Square);
stored_as_text!(ChessBoard, Epd, Position, Reversi, Setup, Variant);
stored_as_text!(Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck);
