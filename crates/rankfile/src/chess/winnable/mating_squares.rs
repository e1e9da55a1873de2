//! The squares on which a king could be mated, as far as the mobility of the pieces tells.

use alloc::vec::Vec;

use super::mobility::{Mobility, Unit};
use crate::chess::{Bitboard, Color, Piece, Role, Square};

fn neighbours(square: Square) -> Bitboard {
    Piece::new(Color::White, Role::King).attacks(square, Bitboard::EMPTY)
}

/// The squares `among` some where the loser's king might be in check with every flight covered or blocked.
pub(super) fn mating_squares(
    mobility: &Mobility,
    winner: Color,
    among: Bitboard,
) -> impl Iterator<Item = Square> {
    let units = |color, is_king| {
        let is_wanted = move |it: &&Unit| {
            it.piece.color() == color && (it.piece.role() == Role::King) == is_king
        };
        mobility.units.iter().filter(is_wanted)
    };
    let king_squares =
        |color| units(color, true).fold(Bitboard::EMPTY, |all, it| all | it.squares());
    let net = Net {
        attackers: units(winner, false).map(|unit| (unit, unit.attacks())).collect(),
        blockers: units(!winner, false).map(Unit::squares).collect(),
        winning_king: king_squares(winner),
        frozen: mobility.frozen[0] | mobility.frozen[1],
    };
    let checked = net.attackers.iter().fold(Bitboard::EMPTY, |all, &(_, attacks)| all | attacks);
    (king_squares(!winner) & checked & among).into_iter().filter(move |&king| net.closes_on(king))
}

struct Net<'a> {
    /// The winner's pieces but the king, with the squares that each might attack.
    attackers: Vec<(&'a Unit, Bitboard)>,
    /// Where each of the loser's other pieces might stand.
    blockers: Vec<Bitboard>,
    winning_king: Bitboard,
    frozen: Bitboard,
}

impl Net<'_> {
    /// The piece that checks and the winner's king are tried on single squares. Every other piece
    /// is granted all its attacks at once.
    fn closes_on(&self, king: Square) -> bool {
        let checkers = self.attackers.iter().enumerate().filter(|(_, it)| it.1.contains(king));
        checkers.into_iter().any(|(index, (checker, _))| {
            let others = self.attackers.iter().enumerate().filter(|&(other, _)| other != index);
            let flights = others.fold(neighbours(king), |flights, (_, it)| flights & !it.1);
            let walls = self.frozen & !Bitboard::from(king);
            checker.forms().into_iter().any(|(piece, squares)| {
                let origins = Piece::new(!piece.color(), piece.role()).attacks(king, walls);
                (squares & origins)
                    .into_iter()
                    .any(|from| self.can_cover(king, flights & !piece.attacks(from, walls), from))
            })
        })
    }

    /// Whether the winner's king and the loser's own pieces can take away these flights.
    fn can_cover(&self, king: Square, flights: Bitboard, checker: Square) -> bool {
        let apart = self.winning_king
            & !neighbours(king)
            & !Bitboard::from(king)
            & !Bitboard::from(checker);
        let near =
            flights.into_iter().fold(Bitboard::EMPTY, |near, flight| near | neighbours(flight));
        let can_block = |flights: Bitboard| !flights.contains(checker) && self.can_block(flights);
        !apart.is_empty()
            && (can_block(flights)
                || (apart & near).into_iter().any(|from| can_block(flights & !neighbours(from))))
    }

    /// Whether each of these squares can have a piece of its own.
    fn can_block(&self, flights: Bitboard) -> bool {
        // By Hall's theorem, if every set of squares has as many pieces that reach one of them.
        let mut subset = flights.bits();
        while subset != 0 {
            let reaching = self.blockers.iter().filter(|it| it.bits() & subset != 0).count();
            if reaching < subset.count_ones() as usize {
                return false;
            }
            subset = (subset - 1) & flights.bits();
        }
        true
    }
}
