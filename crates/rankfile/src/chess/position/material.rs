use super::Placement;
use crate::chess::{Bitboard, Color, Role};

/// Whether no arrangement of the pieces on the board has `color` giving mate.
pub(super) fn cannot_mate(placement: &Placement, color: Color) -> bool {
    let kings = placement.by_role(Role::King);
    let ours = placement.by_color(color) & !kings;
    let (knights, bishops) = (placement.by_role(Role::Knight), placement.by_role(Role::Bishop));
    if ours.is_empty() {
        true
    } else if ours.intersects(!(knights | bishops)) {
        false
    } else if ours.intersects(knights) {
        // A lone knight needs the king hemmed in by a piece that cannot take it: any but a queen.
        let helpers = placement.by_color(!color) & !kings & !placement.by_role(Role::Queen);
        !ours.has_several() && helpers.is_empty()
    } else {
        // Bishops of one colour need a blocker on the other that cannot stop the check.
        let both_colors = bishops.intersects(Bitboard::LIGHT_SQUARES)
            && bishops.intersects(Bitboard::DARK_SQUARES);
        !both_colors && (knights | placement.by_role(Role::Pawn)).is_empty()
    }
}
