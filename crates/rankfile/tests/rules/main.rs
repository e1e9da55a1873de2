//! The rules crate, tested through its public API.

mod board;
mod cases;
mod corpus;
mod engine;
mod epd;
mod fen;
mod games;
mod grid;
mod history;
mod illegal;
mod lenient;
mod material;
mod minichess;
mod names;
mod perft;
mod random_games;
mod san;
mod stones;
mod stored;
mod support;
mod variants;
