//! A short ASCII string that needs no allocation and no check of its encoding.

#![allow(unsafe_code)]

use alloc::vec::Vec;

/// Up to `N` ASCII characters, where `N` is under 256.
#[derive(Clone, Copy)]
pub(crate) struct InlineText<const N: usize> {
    /// All ASCII: whatever is stored has its top bit cleared.
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> InlineText<N> {
    /// The text that `write` writes. Writing past `N` panics, so users size it for the worst case.
    #[inline(always)]
    pub(crate) fn build(write: impl FnOnce(&mut TextWriter<'_, N>)) -> Self {
        let mut text = Self { bytes: [0; N], len: 0 };
        let mut writer = TextWriter { bytes: &mut text.bytes, len: 0 };
        write(&mut writer);
        text.len = writer.len as u8;
        text
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        // SAFETY: every byte is ASCII.
        unsafe { str::from_utf8_unchecked(&self.bytes[..usize::from(self.len)]) }
    }
}

/// Appends to an [`InlineText`], with the length in a register rather than in memory.
pub(crate) struct TextWriter<'a, const N: usize> {
    bytes: &'a mut [u8; N],
    len: usize,
}

impl<const N: usize> TextWriter<'_, N> {
    /// Lets `write` append up to `N` characters to `out`.
    #[inline(always)]
    pub(crate) fn append_to(out: &mut Vec<u8>, write: impl FnOnce(&mut TextWriter<'_, N>)) {
        let start = out.len();
        out.extend_from_slice(&[0; N]);
        let Some(bytes) = out.last_chunk_mut() else { return };
        let mut writer = TextWriter { bytes, len: 0 };
        write(&mut writer);
        let end = start + writer.len;
        out.truncate(end);
    }

    #[inline]
    pub(crate) fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    /// Appends `byte` if `wanted`, without a branch. There must be room either way.
    #[inline]
    pub(crate) fn push_if(&mut self, wanted: bool, byte: u8) {
        self.bytes[self.len] = byte & 0x7f;
        self.len += usize::from(wanted);
    }

    #[inline]
    pub(crate) fn push_all(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    /// Appends the lowest `count` bytes of `word`. There must be room for all eight.
    #[inline]
    pub(crate) fn push_word(&mut self, word: u64, count: usize) {
        self.bytes[self.len..][..8].copy_from_slice(&(word & 0x7f7f_7f7f_7f7f_7f7f).to_le_bytes());
        self.len += count;
    }

    /// Appends a board from its last rank to its first, without the last character. `rank` gives
    /// some bytes, and how many of them count: up to nine.
    #[cfg(x86_simd)]
    #[inline(always)]
    pub(crate) fn push_ranks(&mut self, rank: impl Fn(usize) -> ([u8; 16], usize)) {
        let (room, mut length) = (&mut self.bytes[self.len..][..64 + 16], 0);
        // As a loop, which the compiler does not always unroll, a FEN takes twice as long.
        macro_rules! push {
            ($($index:literal)*) => {$(
                let (bytes, count) = rank($index);
                // Seven ranks take 63 bytes at most, so this only spares a check of the bounds.
                length %= 64;
                for (place, byte) in room[length..][..16].iter_mut().zip(bytes) {
                    *place = byte & 0x7f;
                }
                length += count;
            )*};
        }
        push!(7 6 5 4 3 2 1 0);
        self.len += length - 1;
    }
}
