//! What a search has met: whole positions, and single pieces on their squares.

use alloc::vec;
use alloc::vec::Vec;

use crate::chess::{Color, Placement, Position, Role};

/// A set of positions. Each is kept as a hash of 128 bits, so that mistaking one for another is
/// less likely than a fault in the hardware.
#[derive(Default)]
pub(super) struct Seen {
    /// A power of two of slots. An empty one is 0.
    slots: Vec<u128>,
    count: usize,
}

impl Seen {
    /// Returns whether it was new.
    pub(super) fn insert(&mut self, position: &Position) -> bool {
        if 3 * self.count >= 2 * self.slots.len() {
            let room = vec![0; (4 * self.slots.len()).max(256)];
            for key in core::mem::replace(&mut self.slots, room).into_iter().filter(|&key| key != 0)
            {
                *self.slot(key) = key;
            }
        }
        let key = hash(position);
        let is_new = core::mem::replace(self.slot(key), key) == 0;
        self.count += usize::from(is_new);
        is_new
    }

    fn slot(&mut self, key: u128) -> &mut u128 {
        let bits = self.slots.len().trailing_zeros();
        let mut at = (key >> (128 - bits)) as usize;
        while self.slots[at] != 0 && self.slots[at] != key {
            at = (at + 1) & (self.slots.len() - 1);
        }
        &mut self.slots[at]
    }
}

fn hash(position: &Position) -> u128 {
    let (placement, setup) = (position.placement(), position.setup());
    let [pawns, knights, bishops, rooks, queens, kings] =
        Role::ALL.map(|role| placement.by_role(role).bits());
    let en_passant = position.en_passant().map_or(0, |square| 1 << square.index());
    let state =
        setup.castling_rights().bits() | en_passant | (position.turn().index() as u64) << 32;
    let words = [
        [pawns | bishops | queens, knights | bishops | kings],
        [rooks | queens | kings, placement.by_color(Color::White).bits()],
        [state, 0],
    ];
    // Each round is a bijection that spreads every bit over all others.
    let mix = |value: u128| {
        let value = value.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        value ^ value >> 64
    };
    words
        .into_iter()
        .fold(0, |sum, [low, high]| mix(mix(sum ^ (u128::from(high) << 64 | u128::from(low)))))
        | 1
}

/// Puts first the positions that have a piece where none of the same estimate had it. That gets a
/// search across the plateaus of a guide, as in best-first width search.
#[derive(Default)]
pub(super) struct Novelty {
    /// For each estimate and piece, the squares that it has been seen on.
    squares: Vec<[u64; 12]>,
    /// The same for each square of the loser's king.
    with_king: Vec<[[u64; 12]; 64]>,
}

impl Novelty {
    pub(super) fn priority(
        &mut self,
        estimate: usize,
        placement: &Placement,
        winner: Color,
    ) -> usize {
        let estimate = estimate.min(120);
        if estimate >= self.squares.len() {
            self.squares.resize(estimate + 1, [0; 12]);
            self.with_king.resize(estimate + 1, [[0; 12]; 64]);
        }
        let add = |seen: &mut [u64; 12]| {
            let mut new = 0;
            for color in Color::ALL {
                for role in Role::ALL {
                    let (squares, seen) = (
                        placement.pieces(color, role).bits(),
                        &mut seen[6 * color.index() + role.index()],
                    );
                    new |= squares & !*seen;
                    *seen |= squares;
                }
            }
            new != 0
        };
        let king = placement.king(!winner).map_or(0, |king| king.index());
        estimate
            + match (add(&mut self.squares[estimate]), add(&mut self.with_king[estimate][king])) {
                (true, _) => 0,
                (_, true) => 2,
                _ => 5,
            }
    }
}
