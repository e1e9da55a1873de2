//! The small pieces of PGN: characters, tag pairs, tokens, glyphs and results.
//! Everything here works on bytes, since a game's encoding is decided only when needed.

pub(crate) mod ascii;
pub(crate) mod characters;
pub(crate) mod closing_words;
mod glyph;
pub(crate) mod lexer;
pub(crate) mod lines;
pub(crate) mod markup;
pub(crate) mod move_number;
pub(crate) mod result;
pub(crate) mod tag_pair;

pub use glyph::Glyph;
pub use result::GameResult;
