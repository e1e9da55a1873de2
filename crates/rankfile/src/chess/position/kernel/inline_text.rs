//! A short ASCII string that needs no allocation and no check of its encoding.

#![allow(unsafe_code)]

/// Up to `N` ASCII characters. Writing past `N` panics, so users size it for the worst case.
#[derive(Clone, Copy)]
pub(crate) struct InlineText<const N: usize> {
    /// All ASCII: whatever is stored has its top bit cleared.
    bytes: [u8; N],
    len: u16,
}

impl<const N: usize> InlineText<N> {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; N], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        usize::from(self.len)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    /// Appends `byte` if `wanted`, without a branch. There must be room either way.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, byte: u8) {
        self.push_prefix([byte], usize::from(wanted));
    }

    #[inline(always)]
    pub(crate) fn push_all<const M: usize>(&mut self, bytes: [u8; M]) {
        self.push_prefix(bytes, M);
    }

    /// Appends the first `count` of `bytes`. There must be room for all of them.
    #[inline(always)]
    pub(crate) fn push_prefix<const M: usize>(&mut self, bytes: [u8; M], count: usize) {
        let start = self.len();
        self.bytes[start..start + M].copy_from_slice(&bytes.map(|byte| byte & 0x7f));
        self.len += count.min(M) as u16;
    }

    /// As [`push_prefix`](Self::push_prefix), for the bytes of a word from its lowest.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn push_word(&mut self, word: u64, count: usize) {
        let start = self.len();
        self.bytes[start..start + 8].copy_from_slice(&(word & 0x7f7f_7f7f_7f7f_7f7f).to_le_bytes());
        self.len += count.min(8) as u16;
    }

    #[inline(always)]
    pub(crate) fn as_str(&self) -> &str {
        // SAFETY: every byte is ASCII.
        unsafe { str::from_utf8_unchecked(&self.bytes[..self.len()]) }
    }
}
