//! The encoding of a game, which is decided only when some text of it is not ASCII.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

use super::Game;
use crate::syntax::ascii;
use crate::syntax::characters::is_likely_utf8;
use crate::{Code, Diagnostic};

/// The detector is slow, and gains nothing from more bytes than these.
const LONGEST_SAMPLE: usize = 512;

impl<'a> Game<'a> {
    /// A part of the game as text, in the encoding of the whole game.
    #[inline]
    pub(crate) fn decode(&self, part: Range<usize>) -> Cow<'a, str> {
        let bytes = &self.text()[part];
        ascii::as_str(bytes).map_or_else(|| self.decode_wide(bytes), Cow::Borrowed)
    }

    #[inline(never)]
    fn decode_wide(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let is_utf8 = self.is_utf8();
        match str::from_utf8(bytes) {
            Ok(text) if is_utf8 || self.is_mixed_in(text) => text.into(),
            _ => self.encoding().decode_without_bom_handling(bytes).0,
        }
    }

    /// Some games mix UTF-8 and Windows-1252, as when a field was cut inside a character.
    fn is_mixed_in(&self, text: &str) -> bool {
        self.encoding() == WINDOWS_1252 && text.chars().all(is_likely_utf8)
    }

    fn encoding(&self) -> &'static Encoding {
        self.options().encoding.unwrap_or(WINDOWS_1252)
    }

    #[inline]
    pub(crate) fn is_utf8(&self) -> bool {
        *self.is_utf8.get_or_init(|| {
            if ascii::as_str(self.bytes()).is_some() {
                return true;
            }
            let rest = &self.bytes()[Encoding::utf8_valid_up_to(self.bytes())..];
            // A game that is cut off inside a character is UTF-8 all the same.
            let is_cut = || str::from_utf8(rest).is_err_and(|error| error.error_len().is_none());
            rest.is_empty() || (self.frame.marker.is_none() && is_cut())
        })
    }

    /// The warning that its text is probably garbled, if what was read so far has shown that it
    /// is not UTF-8.
    #[inline]
    pub(crate) fn encoding_doubt(&self) -> Option<Diagnostic> {
        (self.is_utf8.get() == Some(&false)).then(|| self.describe_doubt()).flatten()
    }

    #[cold]
    fn describe_doubt(&self) -> Option<Diagnostic> {
        let other = (*self.other_encoding.get_or_init(|| self.detect()))?;
        let (read_as, name) = (self.encoding().name(), other.name().to_ascii_lowercase());
        let at = self.frame.bytes.start + Encoding::utf8_valid_up_to(self.bytes());
        let message =
            format!("this game is read as {read_as}, but its encoding seems to be {name}");
        Some(self.diagnostic(Code::DoubtfulEncoding, at..at + 1, message))
    }

    fn detect(&self) -> Option<&'static Encoding> {
        let words =
            self.bytes().split_inclusive(|byte| matches!(byte, b' ' | b'"' | b'\r' | b'\n'));
        let wide_words = words.filter(|word| !word.is_ascii());
        let sample: Vec<u8> = wide_words.flatten().copied().take(LONGEST_SAMPLE).collect();
        let (text, is_malformed) = self.encoding().decode_without_bom_handling(&sample);
        // The user's word counts for more than a guess.
        if self.options().encoding.is_some() && !is_malformed {
            return None;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        let guess = detector.guess(None, Utf8Detection::Deny);
        (guess.decode_without_bom_handling(&sample).0 != text).then_some(guess)
    }
}
