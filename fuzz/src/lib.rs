//! What the targets share. None may panic, hang or touch memory that is not its own, and each
//! also checks that what is accepted can be written and read again.

use std::fmt::Display;
use std::ops::Range;

use rankfile::chess::variant::{Variant, VariantPosition};

/// The position of a FEN in each variant that accepts it.
pub fn positions(fen: &str) -> impl Iterator<Item = VariantPosition> {
    Variant::ALL.iter().filter_map(move |&variant| VariantPosition::from_fen(variant, fen).ok())
}

/// An error must have a message, and a place that its text can be cut at.
pub fn check_error(error: &impl Display, span: Range<usize>, text: &str) {
    assert!(!error.to_string().is_empty());
    assert!(text.get(span.clone()).is_some(), "{span:?} is no part of {text:?}: {error}");
}
