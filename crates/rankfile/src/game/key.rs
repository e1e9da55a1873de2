//! Keys of 128 bits, for tables whose answers must be exact.

use core::hash::{Hash, Hasher};

/// The key of `value`. It differs between platforms, and is never stored.
#[inline]
pub(crate) fn wide_key(value: &impl Hash) -> u128 {
    let mut hasher = WideHasher(MULTIPLIER);
    value.hash(&mut hasher);
    mix(hasher.0)
}

/// The first 128 bits of the golden ratio's fraction, made odd.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;

/// Both steps can be undone, so two states that differ still do afterwards.
#[inline]
pub(super) fn mix(state: u128) -> u128 {
    let product = state.wrapping_mul(MULTIPLIER);
    product ^ product >> 64
}

/// Takes in 64 bits at a time, so that no word can cancel what an earlier one did to the other 64.
struct WideHasher(u128);

impl Hasher for WideHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u128::from(u64::from_le_bytes(word)));
        }
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
