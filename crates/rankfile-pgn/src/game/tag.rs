use std::borrow::Cow;
use std::fmt;

use super::Game;
use crate::syntax::ascii;
use crate::syntax::tag_pair::{self, Oddity, TagSpan};

/// A tag pair of a [`Game`].
#[derive(Clone, Copy)]
pub struct Tag<'a, 'g> {
    pub(super) game: &'g Game<'a>,
    pub(crate) span: &'a TagSpan,
}

impl<'a> Tag<'a, '_> {
    /// The name.
    #[inline]
    pub fn name(&self) -> &'a str {
        ascii::as_str(self.raw_name()).unwrap_or_default()
    }

    /// The value, decoded and without its escapes.
    #[inline(always)]
    pub fn value(&self) -> Cow<'a, str> {
        let text = self.game.decode(self.span.value());
        if self.span.is_escaped { tag_pair::unescape(&text).into() } else { text }
    }

    /// Whether an earlier tag of the game has the same name. That one counts.
    #[inline]
    pub fn is_repeat(&self) -> bool {
        self.span.oddity == Some(Oddity::Repeated)
    }

    /// The name as bytes, which costs nothing.
    #[inline]
    pub fn raw_name(&self) -> &'a [u8] {
        &self.game.text()[self.span.name()]
    }

    /// The value as it stands between the quotes, which costs nothing.
    #[inline]
    pub fn raw_value(&self) -> &'a [u8] {
        &self.game.text()[self.span.value()]
    }

    /// Whether it has this name, whatever the case. It is inlined so that a constant name takes
    /// few instructions.
    #[inline(always)]
    pub(crate) fn is_named(&self, name: &str) -> bool {
        let name = name.as_bytes();
        // Setting this bit makes a letter small.
        let start = |name: &[u8]| name.first().map(|byte| byte | 0x20);
        self.span.name().len() == name.len()
            && start(self.raw_name()) == start(name)
            && (self.raw_name() == name || self.raw_name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Debug for Tag<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} {:?}]", self.name(), self.value())
    }
}
