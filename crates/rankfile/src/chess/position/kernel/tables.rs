//! What the vector kernels look up to pack moves.

use crate::chess::position::attacks::{self, table};
use crate::chess::{Role, Square};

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
static REACH: [[[u8; 32]; 64]; 5] = table![[[0; 32]; 64]; 5, |role| table![[0; 32]; 64, |origin| {
    bit_numbers(attacks::on_empty_board(Role::ALL[role + 1], origin), origin as u8)
}]];

/// Those squares for any piece but a pawn, and how many eights of them it can have.
#[inline(always)]
pub(super) fn reach(role: Role, origin: Square) -> Option<(&'static [u8; 32], usize)> {
    let eights = match role {
        Role::Pawn => return None,
        Role::Knight | Role::King => 1,
        Role::Bishop | Role::Rook => 2,
        Role::Queen => 4,
    };
    Some((&REACH[role.index() - 1][origin.index()], eights))
}

/// Byte n has bit n.
pub(super) const BIT_IN_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
