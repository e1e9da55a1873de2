use core::fmt;
use core::ops::{Deref, DerefMut};

use super::Move;
use super::kernel::{Filled, MoveBuffer, Unfilled};

/// The moves of a position, held without allocation. It is used as a slice of [`Move`]s,
/// and has room for any position that can be set up.
///
/// ```
/// use rankfile::chess::{Position, Role};
///
/// let mut moves = Position::default().legal_moves();
/// moves.retain(|m| m.role() == Role::Knight);
/// moves.sort_by_key(|m| m.to());
/// assert_eq!(format!("{moves:?}"), "[b1a3, b1c3, g1f3, g1h3]");
/// ```
#[derive(Clone)]
pub struct MoveList(pub(super) MoveBuffer);

impl MoveList {
    #[inline]
    pub(crate) fn build(fill: impl for<'a> FnOnce(Unfilled<'a>) -> Filled<'a>) -> Self {
        Self(MoveBuffer::build(fill))
    }

    /// Keeps only the moves that `keep` accepts, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            if keep(self[index]) {
                self.swap(kept, index);
                kept += 1;
            }
        }
        self.0.truncate(kept);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        self.0.as_slice()
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        self.0.as_mut_slice()
    }
}

impl AsRef<[Move]> for MoveList {
    #[inline]
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let next = *self.list.get(self.next)?;
        self.next += 1;
        Some(next)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
impl core::iter::FusedIterator for Moves {}
