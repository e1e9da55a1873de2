//! Makes Arrow's array of texts. Its own checks look at each offset by itself, twice.

#![allow(unsafe_code)]

use arrow_array::StringArray;
use arrow_buffer::{NullBuffer, OffsetBuffer};

/// Checks the same for ASCII, many offsets at once.
pub(super) fn string_array(
    offsets: Vec<i32>,
    bytes: Vec<u8>,
    nulls: Option<NullBuffer>,
) -> StringArray {
    let is_plain = offsets.first() == Some(&0)
        && offsets.iter().zip(&offsets[1..]).fold(true, |rises, (one, next)| rises & (one <= next))
        && offsets[offsets.len() - 1] as usize == bytes.len()
        && nulls.as_ref().is_none_or(|nulls| nulls.len() + 1 == offsets.len())
        && bytes.is_ascii();
    if !is_plain {
        return StringArray::new(OffsetBuffer::new(offsets.into()), bytes.into(), nulls);
    }
    // SAFETY: the tests above leave the checked constructors nothing to refuse.
    unsafe {
        StringArray::new_unchecked(OffsetBuffer::new_unchecked(offsets.into()), bytes.into(), nulls)
    }
}

#[test]
fn only_whole_characters_make_an_array() {
    let is_made = |offsets: &'static [i32], text: &'static str| {
        std::panic::catch_unwind(|| string_array(offsets.into(), text.into(), None)).is_ok()
    };
    assert!(is_made(&[0, 1, 1, 3], "abc") && is_made(&[0, 2, 3], "éa"));
    assert!(
        !is_made(&[0, 1, 3], "éa") && !is_made(&[0, 2, 1, 3], "abc") && !is_made(&[0, 4], "abc")
    );
}
