//! Written notation. These types are used as `&str`, and spare the allocation of a `String`.

use alloc::string::String;
use core::fmt;
use core::ops::Deref;

use crate::chess::position::kernel::InlineText;
use crate::chess::{Move, Square};

/// A move in standard algebraic notation, such as `Nbd7+`. It is used as a `&str`.
#[derive(Clone, Copy)]
pub struct San(pub(super) InlineText<14>);

/// A move in UCI notation, such as `e7e8q`. It is used as a `&str`.
#[derive(Clone, Copy)]
pub struct Uci(InlineText<6>);

/// A position in Forsyth-Edwards notation. It is used as a `&str`.
#[derive(Clone)]
pub struct Fen(pub(super) FenText);

#[derive(Clone)]
pub(super) enum FenText {
    Plain(InlineText<PLAIN_FEN>),
    /// With a variant's pockets or counters, which can make it much longer.
    Extended(String),
}

/// Holds 71 characters of placement, 16 castling rights and two counters of ten digits.
pub(super) const PLAIN_FEN: usize = 119;

impl San {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl Uci {
    #[inline]
    pub(crate) fn new(written: Move, to: Square) -> Self {
        Self(InlineText::build(|text| {
            if written == Move::NULL {
                return text.push_all(b"0000");
            }
            text.push_all(&if written.is_drop() {
                [written.role().letter() as u8, b'@']
            } else {
                written.from().name()
            });
            text.push_all(&to.name());
            if let Some(role) = written.promotion() {
                text.push(role.letter().to_ascii_lowercase() as u8);
            }
        }))
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl Fen {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            FenText::Plain(text) => text.as_str(),
            FenText::Extended(text) => text,
        }
    }
}

macro_rules! used_as_str {
    ($($name:ident),*) => {$(
        impl Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                self
            }
        }

        impl From<$name> for String {
            #[inline]
            fn from(text: $name) -> Self {
                text.as_str().into()
            }
        }

        impl<T: AsRef<str> + ?Sized> PartialEq<T> for $name {
            fn eq(&self, other: &T) -> bool {
                self.as_str() == other.as_ref()
            }
        }

        impl Eq for $name {}

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.as_str().fmt(f)
            }
        }
    )*};
}

used_as_str!(San, Uci, Fen);
