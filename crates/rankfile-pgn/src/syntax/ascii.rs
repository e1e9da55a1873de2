//! Text that needs no decoding.

#![allow(unsafe_code)]

/// The bytes as text, if they are ASCII. On tags and comments, which are short, this is several
/// times as fast as a check for UTF-8.
#[inline]
pub(crate) fn as_str(bytes: &[u8]) -> Option<&str> {
    // Words that overlap spare a loop over the last bytes.
    let is_ascii = match (bytes.as_chunks::<8>().0, bytes.last_chunk::<8>()) {
        (words, Some(last)) => {
            let join = |bits, word: &[u8; 8]| bits | u64::from_ne_bytes(*word);
            words.iter().fold(join(0, last), join) & 0x8080_8080_8080_8080 == 0
        }
        _ => bytes.is_ascii(),
    };
    // SAFETY: ASCII is UTF-8.
    is_ascii.then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

#[test]
fn a_high_bit_is_found_in_any_place() {
    for length in 0..40 {
        assert_eq!(as_str(&vec![0x7f; length]).map(str::len), Some(length));
        for at in 0..length {
            let mut bytes = vec![b'a'; length];
            bytes[at] = 0x80;
            assert_eq!(as_str(&bytes), None);
        }
    }
}
