//! FEN, SAN and UCI as Fairy-Stockfish writes them, and why a move is illegal.

pub(super) mod explain;
pub(super) mod fen;
pub(super) mod fen_write;
pub(super) mod read;
pub(super) mod san;
