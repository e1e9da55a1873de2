//! What the vector kernels look up to pack moves.

use crate::chess::position::attacks::table;

/// The numbers of the bits that are set in `bits`, lowest first, and then `padding`.
pub(super) const fn bit_numbers<const N: usize>(mut bits: u64, padding: u8) -> [u8; N] {
    table![0; N, |_index| {
        let number = if bits == 0 { padding } else { bits.trailing_zeros() as u8 };
        bits &= bits.wrapping_sub(1);
        number
    }]
}

pub(super) static BIT_NUMBERS: [[u8; 8]; 256] =
    table![[0; 8]; 256, |byte| bit_numbers(byte as u64, 0)];

/// Byte n has bit n.
pub(super) const BIT_IN_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
