//! The short searches that turn what the tables store into true values.
//!
//! To compress better, a table stores any convenient value where a capture is at least as good,
//! and knows nothing of en passant. A DTZ table also leaves out one side to move, and the
//! positions that a pawn move wins.

use rankfile::chess::{Move, Position, Role};

use crate::error::Result;
use crate::material::{MOST_PIECES, Material};
use crate::table::{Distance, Metric};
use crate::{TablebaseError, TablebaseErrorKind, Tablebases, Wdl};

/// A position's result, and whether the DTZ table is not to be asked, since a capture is best.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    pub(crate) wdl: Wdl,
    is_by_capture: bool,
}

impl Tablebases {
    /// The result for the side to move, as if the last move had been a capture or a pawn move.
    /// It needs only WDL tables.
    ///
    /// # Errors
    ///
    /// If the tables do not cover the position, or one is damaged or cannot be read.
    pub fn wdl(&self, position: &Position) -> Result<Wdl> {
        refuse_uncovered(position)?;
        Ok(self.resolve(position)?.wdl)
    }

    /// The distance to zeroing in plies: positive if the side to move wins, negative if it loses,
    /// 0 in a draw and -1 if it is mated. It is beyond 100 for a cursed win or a blessed loss.
    ///
    /// Some tables count in whole moves, so the true distance may be one ply longer.
    /// [`probe`](Self::probe) allows for that.
    ///
    /// # Errors
    ///
    /// If the tables do not cover the position, or one is damaged or cannot be read.
    pub fn dtz(&self, position: &Position) -> Result<i32> {
        refuse_uncovered(position)?;
        Ok(self.distance(position, self.resolve(position)?)?.plies)
    }

    fn stored_wdl(&self, position: &Position) -> Result<Wdl> {
        match Material::of(position.placement()) {
            Material::KINGS => Ok(Wdl::Draw),
            material => self.table(material, Metric::Wdl)?.wdl(position, material),
        }
    }

    /// The result of a position without en passant, brought within `floor..=ceiling`.
    fn bounded(&self, position: &Position, mut floor: Wdl, ceiling: Wdl) -> Result<Wdl> {
        for &capture in position.capturing_moves().iter() {
            floor = floor.max(-self.bounded(&after(position, capture), -ceiling, -floor)?);
            if floor == ceiling {
                return Ok(ceiling);
            }
        }
        Ok(self.stored_wdl(position)?.clamp(floor, ceiling))
    }

    pub(crate) fn resolve(&self, position: &Position) -> Result<Resolved> {
        let captures = position.capturing_moves();
        let (mut plain, mut en_passant) = (Wdl::Loss, None);
        for &capture in captures.iter() {
            let wdl = -self.bounded(&after(position, capture), Wdl::Loss, -plain)?;
            if wdl == Wdl::Win {
                return Ok(Resolved { wdl, is_by_capture: true });
            } else if capture.is_en_passant() {
                en_passant = en_passant.max(Some(wdl));
            } else {
                plain = wdl;
            }
        }
        let wdl = plain.max(self.stored_wdl(position)?);
        Ok(match en_passant {
            // With no other move, the table has seen a stalemate or a mate.
            Some(best)
                if best > wdl || position.legal_moves().iter().all(|it| it.is_en_passant()) =>
            {
                Resolved { wdl: best, is_by_capture: true }
            }
            _ => Resolved {
                wdl,
                is_by_capture: wdl > Wdl::Draw && (plain == wdl || en_passant == Some(wdl)),
            },
        })
    }

    pub(crate) fn distance(&self, position: &Position, resolved: Resolved) -> Result<Distance> {
        if let Some(distance) = self.direct_distance(position, resolved)? {
            return Ok(distance);
        }
        // The table is for the other side to move, so it has what each quiet move leads to.
        let (wdl, mut best) = (resolved.wdl, None);
        for &quiet in position.legal_moves().iter().filter(|&&it| !is_zeroing(position, it)) {
            let next = after(position, quiet);
            let reply = self.resolve(&next)?;
            if -reply.wdl < wdl {
                continue;
            }
            if reply.wdl == Wdl::Loss && next.is_checkmate() {
                return Ok(Distance::exactly(1));
            }
            let Some(later) = self.direct_distance(&next, reply)? else { continue };
            // The winner wants the smallest number, and the loser the most negative one.
            let plies = wdl.sign() - later.plies;
            if best.is_none_or(|best: Distance| plies < best.plies) {
                best = Some(Distance { plies, ..later });
            }
        }
        match best {
            Some(best) => Ok(best),
            None if wdl < Wdl::Draw => Ok(Distance::exactly(wdl.dtz_by_zeroing())),
            None => {
                let table = self.table(Material::of(position.placement()), Metric::Wdl)?;
                Err(table.damaged("it has a win that no move keeps"))
            }
        }
    }

    /// The distance, unless the table is for the other side to move.
    fn direct_distance(&self, position: &Position, resolved: Resolved) -> Result<Option<Distance>> {
        let Resolved { wdl, is_by_capture } = resolved;
        if wdl == Wdl::Draw || is_by_capture || wdl > Wdl::Draw && self.pawn_keeps(position, wdl)? {
            return Ok(Some(Distance::exactly(wdl.dtz_by_zeroing())));
        }
        let material = Material::of(position.placement());
        self.table(material, Metric::Dtz)?.dtz(position, material, wdl)
    }

    /// Whether a pawn move that captures nothing keeps the result.
    fn pawn_keeps(&self, position: &Position, wdl: Wdl) -> Result<bool> {
        for pawn in position.placement().pieces(position.turn(), Role::Pawn) {
            for &step in position.moves_from(pawn).iter() {
                if !position.is_capture(step) && -self.resolve(&after(position, step))?.wdl == wdl {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[inline]
pub(crate) fn refuse_uncovered(position: &Position) -> Result<()> {
    let pieces = position.placement().occupied().len();
    if pieces > MOST_PIECES {
        let message = format!("the position has {pieces} pieces, and no table has more than 7");
        Err(TablebaseError::new(TablebaseErrorKind::TooManyPieces, message))
    } else if !position.setup().castling_rights().is_empty() {
        let message = "no table has positions with the right to castle";
        Err(TablebaseError::new(TablebaseErrorKind::Castling, message))
    } else {
        Ok(())
    }
}

#[inline]
pub(crate) fn after(position: &Position, legal: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(legal);
    next
}

#[inline]
pub(crate) fn is_zeroing(position: &Position, legal: Move) -> bool {
    legal.role() == Role::Pawn || position.is_capture(legal)
}
