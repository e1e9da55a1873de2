//! Positions and moves of chess and Chess960 as arrays for neural networks, and back.
//!
//! A position is [`PLANES`] planes of 8x8 bytes, by rank and then file, with a1 first whichever
//! side is to move:
//!
//! | Plane | Holds |
//! |---|---|
//! | 0 to 5 | 1 on White's pawns, knights, bishops, rooks, queens and king |
//! | 6 to 11 | the same for Black |
//! | 12 | 1 everywhere if White is to move |
//! | 13 | 1 on each rook that has the right to castle |
//! | 14 | 1 on the square where a pawn can legally capture en passant |
//! | 15 | the halfmove clock everywhere, up to 255 |
//!
//! A move is its place in the sorted list of the [`MOVE_COUNT`] UCI texts that a move can have.
//! Castling is `e1g1` if the king and the rook start as in chess, and otherwise the king takes
//! its rook.
//!
//! ```
//! use rankfile::chess::Position;
//! use rankfile_table::training::{self, PLANES};
//!
//! let position = Position::default();
//! let index = training::encode_move(position.parse_san("e4")?).unwrap();
//! assert_eq!(training::decode_move(index), Some("e2e4"));
//!
//! let mut planes = [[0; 64]; PLANES];
//! training::encode_position(&position, &mut planes);
//! assert_eq!(training::decode_position(&planes), Some(position.setup()));
//! # Ok::<(), rankfile::chess::MoveError>(())
//! ```

mod moves;
mod planes;

pub use moves::{MOVE_COUNT, decode_move, encode_legal_moves, encode_move};
pub use planes::{PLANES, decode_position, encode_position};
