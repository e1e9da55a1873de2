//! Two quick tests that spare most positions of a game the look-up of their name.

use rankfile::chess::{Color, Position, Role};

/// What all positions of a list have in common.
#[derive(Clone)]
pub(super) struct Sieve {
    /// A bit for each hash of a named position's occupied squares.
    shapes: Box<[u64; 1 << 12]>,
    /// For each set of pawns at home, the fewest pieces in a named position that needs no others.
    fewest_pieces: Box<[u8; 1 << 16]>,
}

impl Sieve {
    pub(super) fn new<'a>(named: impl Iterator<Item = &'a Position>) -> Self {
        let mut sieve = Self { shapes: filled(0), fewest_pieces: filled(u8::MAX) };
        for position in named {
            let shape = shape(position);
            sieve.shapes[shape / 64] |= 1 << (shape % 64);
            let fewest = &mut sieve.fewest_pieces[pawns_at_home(position)];
            *fewest = pieces(position).min(*fewest);
        }
        // What is in reach without a pawn at home is in reach with it.
        for pawn in 0..16 {
            for sets in sieve.fewest_pieces.chunks_exact_mut(2 << pawn) {
                let (without, with) = sets.split_at_mut(1 << pawn);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = (*with).min(*without);
                }
            }
        }
        sieve
    }

    /// False if the position surely has no name.
    #[inline]
    pub(super) fn may_hold(&self, position: &Position) -> bool {
        let shape = shape(position);
        self.shapes[shape / 64] >> (shape % 64) & 1 != 0
    }

    /// False if neither the position nor any after it has a name: pawns never go home again,
    /// and captured pieces never come back.
    #[inline]
    pub(super) fn may_reach(&self, position: &Position) -> bool {
        pieces(position) >= self.fewest_pieces[pawns_at_home(position)]
    }
}

fn filled<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// 18 bits of a multiplicative hash.
#[inline]
fn shape(position: &Position) -> usize {
    (position.placement().occupied().bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 46) as usize
}

#[inline]
fn pawns_at_home(position: &Position) -> usize {
    let pawns = |color| position.placement().pieces(color, Role::Pawn).bits();
    (pawns(Color::White) >> 8 & 0xff | pawns(Color::Black) >> 40 & 0xff00) as usize
}

#[inline]
fn pieces(position: &Position) -> u8 {
    position.placement().occupied().len() as u8
}
