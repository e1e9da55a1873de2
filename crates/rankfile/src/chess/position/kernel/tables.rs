//! What the vector kernels look up to pack moves.

use crate::chess::Role;
use crate::chess::position::attacks::{self, table};

/// The numbers of the bits that are set in `bits`, lowest first, and then `padding`.
const fn bit_numbers<const N: usize>(mut bits: u64, padding: u8) -> [u8; N] {
    table![0; N, |_index| {
        let number = if bits == 0 { padding } else { bits.trailing_zeros() as u8 };
        bits &= bits.wrapping_sub(1);
        number
    }]
}

pub(super) static BIT_NUMBERS: [[u8; 8]; 256] =
    table![[0; 8]; 256, |byte| bit_numbers(byte as u64, 0)];

/// By role from the knight on, and by origin: the squares that the piece could reach on an
/// empty board, padded with its own.
pub(super) static REACH: [[[u8; 32]; 64]; 5] = table![[[0; 32]; 64]; 5, |role| table![[0; 32]; 64, |origin| {
    bit_numbers(attacks::on_empty_board(Role::ALL[role + 1], origin), origin as u8)
}]];

/// Byte n has bit n.
pub(super) const BIT_IN_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
