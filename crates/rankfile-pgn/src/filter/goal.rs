//! Something that a position of a game must show, and when none can any longer.

use std::sync::Arc;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, Color, Piece, Placement, Role, Square};

use super::FilterError;
use super::material::{Counts, Material};
use super::pattern::Pattern;
use super::positions::{self, PositionSet};

#[derive(Clone, Debug)]
pub(super) struct Goal {
    shape: Shape,
    /// The fewest pieces that a position which shows it has.
    least: Counts,
    /// For each colour, the wanted pawns that cannot have moved.
    unmoved_pawns: [Bitboard; 2],
    /// For each other pawn that is wanted, the squares from which one could get to its place.
    pawn_sources: Vec<(Color, Bitboard)>,
}

#[derive(Clone, Debug)]
enum Shape {
    Position(Placement, Option<Color>),
    AnyOf { set: Arc<PositionSet>, is_swapped: bool },
    Material(Material),
    Pattern(Pattern),
}

impl Goal {
    pub(super) fn position(fen: &str) -> Result<Self, FilterError> {
        let (placement, turn) = positions::read_fen(fen)?;
        Ok(Self::new(Shape::Position(placement, turn)))
    }

    pub(super) fn any_of(list: &str) -> Result<Self, FilterError> {
        Ok(Self::new(Shape::AnyOf { set: PositionSet::read(list)?.into(), is_swapped: false }))
    }

    pub(super) fn material(material: Material) -> Self {
        Self::new(Shape::Material(material))
    }

    pub(super) fn pattern(pattern: Pattern) -> Self {
        Self::new(Shape::Pattern(pattern))
    }

    fn new(shape: Shape) -> Self {
        let mut least = [[0; 6]; 2];
        let mut pawn_sources = Vec::new();
        let mut want = |piece: Piece, squares: Bitboard, is_another: bool| {
            let count: &mut u8 = &mut least[piece.color().index()][piece.role().index()];
            *count = if is_another { *count + 1 } else { 1 };
            if piece.role() == Role::Pawn {
                pawn_sources.push((piece.color(), sources(piece.color(), squares)));
            }
        };
        match &shape {
            Shape::Position(placement, _) => {
                placement.iter().for_each(|(square, piece)| want(piece, square.into(), true));
            }
            // One piece may satisfy several terms.
            Shape::Pattern(pattern) => {
                pattern.wanted().for_each(|(piece, squares)| want(piece, squares, false));
            }
            Shape::Material(material) => least = material.least,
            Shape::AnyOf { .. } => {}
        }
        let mut unmoved_pawns = [Bitboard::EMPTY; 2];
        pawn_sources.retain(|&(color, sources)| {
            let ahead = sources & !Bitboard::rank(color.back_rank());
            let is_unmoved = matches!(shape, Shape::Position(..)) && ahead.len() == 1;
            unmoved_pawns[color.index()] |= if is_unmoved { ahead } else { Bitboard::EMPTY };
            !is_unmoved
        });
        Self { shape, least, unmoved_pawns, pawn_sources }
    }

    /// The same goal with the colours swapped, as the other side sees the board.
    pub(super) fn swapped(&self) -> Self {
        Self::new(match &self.shape {
            Shape::Material(material) => Shape::Material(material.swapped()),
            Shape::Pattern(pattern) => Shape::Pattern(pattern.swapped()),
            Shape::AnyOf { set, is_swapped } => {
                Shape::AnyOf { set: set.clone(), is_swapped: !is_swapped }
            }
            Shape::Position(placement, turn) => {
                Shape::Position(positions::swapped(placement), turn.map(|turn| !turn))
            }
        })
    }

    /// Each placement and turn that shows it, unless those are too many to be worth listing.
    pub(super) fn positions(&self) -> Option<Vec<(Placement, Color)>> {
        const MOST_LISTED: usize = 1 << 16;
        let (wanted, is_swapped) = match &self.shape {
            Shape::Position(placement, turn) => (vec![(*placement, *turn)], false),
            Shape::AnyOf { set, is_swapped } if set.iter().len() <= MOST_LISTED => {
                (set.iter().collect(), *is_swapped)
            }
            _ => return None,
        };
        let with_turns = |(placement, turn): (Placement, Option<Color>)| {
            let turns =
                Color::ALL.into_iter().filter(move |&it| turn.is_none_or(|turn| turn == it));
            turns.map(move |turn| match is_swapped {
                true => (positions::swapped(&placement), !turn),
                false => (placement, turn),
            })
        };
        Some(wanted.into_iter().flat_map(with_turns).collect())
    }

    /// The most pieces that a position which shows it has, if it asks for material.
    pub(super) fn most_material(&self) -> Option<Counts> {
        if let Shape::Material(material) = &self.shape { Some(material.most) } else { None }
    }

    pub(super) fn is_material(&self) -> bool {
        matches!(self.shape, Shape::Material(_))
    }

    /// `has_new_material` is false if the position before had the same pieces, and did not show it.
    #[inline(always)]
    pub(super) fn is_shown(
        &self,
        placement: &Placement,
        to_move: Color,
        has_new_material: bool,
    ) -> bool {
        match &self.shape {
            Shape::Position(wanted, turn) => {
                placement.occupied() == wanted.occupied()
                    && placement == wanted
                    && turn.is_none_or(|turn| turn == to_move)
            }
            Shape::AnyOf { set, is_swapped: false } => set.contains(placement, to_move),
            Shape::AnyOf { set, is_swapped: true } => {
                set.contains(&positions::swapped(placement), !to_move)
            }
            Shape::Material(material) => has_new_material && material.fits(placement),
            Shape::Pattern(pattern) => pattern.fits(placement),
        }
    }

    /// False if no later position can show it: pawns never go back, and only they become
    /// other pieces. Drops undo both. Pieces are counted only if it `has_new_material`.
    pub(super) fn is_in_reach(&self, position: &VariantPosition, has_new_material: bool) -> bool {
        let placement = position.placement();
        if let Shape::AnyOf { set, is_swapped } = &self.shape {
            // The Horde's pawns can step onto their home rank.
            return matches!(position.variant(), Variant::Crazyhouse | Variant::Horde)
                || set.is_in_reach(&if *is_swapped {
                    positions::swapped(placement)
                } else {
                    *placement
                });
        }
        let has_pieces = |color: Color| {
            let lack = |role: Role| {
                let least = usize::from(self.least[color.index()][role.index()]);
                let spare =
                    if role == Role::Pawn { 0 } else { placement.pieces(color, role).len() };
                least.saturating_sub(spare)
            };
            Role::ALL.into_iter().map(lack).sum::<usize>()
                <= placement.pieces(color, Role::Pawn).len()
        };
        let has_pawn = |&(color, sources): &(Color, Bitboard)| {
            placement.pieces(color, Role::Pawn).intersects(sources)
        };
        let has_unmoved = |color: Color| {
            (self.unmoved_pawns[color.index()] & !placement.pieces(color, Role::Pawn)).is_empty()
        };
        let may_follow = (Color::ALL.into_iter().all(has_unmoved)
            || position.variant() == Variant::Horde)
            && self.pawn_sources.iter().all(has_pawn)
            && (!has_new_material || Color::ALL.into_iter().all(has_pieces));
        may_follow || position.variant() == Variant::Crazyhouse
    }
}

/// The squares from which a pawn of `color` could get to one of `targets`, these included.
fn sources(color: Color, targets: Bitboard) -> Bitboard {
    let can_reach = |from: Square, to: Square| {
        let ranks = to.rank().index() as isize - from.rank().index() as isize;
        let ahead = if color == Color::White { ranks } else { -ranks };
        from.file().index().abs_diff(to.file().index()) as isize <= ahead
    };
    Square::all().filter(|&from| targets.into_iter().any(|to| can_reach(from, to))).collect()
}
