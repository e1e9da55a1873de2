use std::fmt;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, Color, Move, Placement, Role, Square};

use super::worth;

/// What a solution turns on. It prints as Lichess names it, such as `discoveredAttack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The solution ends in mate.
    Mate,
    /// It mates in so many moves.
    MateIn(u32),
    /// The piece that moves threatens two at once.
    Fork,
    /// A piece is won, or cannot capture, because it shields a greater one.
    Pin,
    /// A piece must step aside, and the one behind it is lost.
    Skewer,
    /// The move uncovers a check or a threat by another piece.
    DiscoveredAttack,
    /// Two pieces give check.
    DoubleCheck,
    /// A pawn is promoted.
    Promotion,
    /// A pawn is promoted, and not to a queen.
    UnderPromotion,
    /// A pawn captures en passant.
    EnPassant,
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MateIn(moves) => return write!(f, "mateIn{moves}"),
            Self::Mate => "mate",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::DoubleCheck => "doubleCheck",
            Self::Promotion => "promotion",
            Self::UnderPromotion => "underPromotion",
            Self::EnPassant => "enPassant",
        })
    }
}

pub(super) fn of(mut position: VariantPosition, solution: &[Move]) -> Vec<Theme> {
    // In these, threats and the worth of pieces are not what they are in chess.
    let has_tactics = !matches!(position.variant(), Variant::Antichess | Variant::Atomic);
    let mut themes = Vec::new();
    for (index, &played) in solution.iter().enumerate() {
        let (before, side) = (*position.placement(), position.turn());
        position.play_unchecked(played);
        if index % 2 == 1 {
            continue;
        }
        let (after, next) = (*position.placement(), solution.get(index + 2).copied());
        let is_taken = solution.get(index + 1).is_some_and(|reply| reply.to() == played.to());
        let (step, is_mate) =
            (Step { before, after, side, played, is_taken, next }, position.is_checkmate());
        let found = [
            (Theme::Mate, is_mate),
            (Theme::MateIn(index as u32 / 2 + 1), is_mate),
            (Theme::Fork, has_tactics && !is_mate && step.forks()),
            (Theme::Pin, has_tactics && (step.uses_pin() || (!is_mate && step.wins_by_pin()))),
            (Theme::Skewer, has_tactics && !is_mate && step.skewers()),
            (Theme::DiscoveredAttack, has_tactics && step.discovers(is_mate)),
            (Theme::DoubleCheck, position.checkers().len() > 1),
            (Theme::Promotion, played.promotion().is_some()),
            (Theme::UnderPromotion, played.promotion().is_some_and(|role| role != Role::Queen)),
            (Theme::EnPassant, played.is_en_passant()),
        ];
        themes.extend(found.into_iter().filter(|&(_, holds)| holds).map(|(theme, _)| theme));
    }
    themes.sort();
    themes.dedup();
    themes
}

/// A move of the solver's, and their next one.
struct Step {
    before: Placement,
    after: Placement,
    side: Color,
    played: Move,
    /// Whether the opponent answers by taking the piece.
    is_taken: bool,
    next: Option<Move>,
}

impl Step {
    fn worth_at(&self, square: Square) -> usize {
        self.after.role_at(square).map_or(0, worth)
    }

    fn enemies_attacked_from(&self, square: Square) -> Bitboard {
        self.after.attacks_from(square) & self.after.by_color(!self.side)
    }

    /// Whether the piece on `attacker` would gain more than a pawn by taking on `target`.
    fn threatens(&self, attacker: Square, target: Square) -> bool {
        self.after.role_at(target) != Some(Role::Pawn)
            && (self.worth_at(target) > self.worth_at(attacker)
                || self.after.attackers(target, !self.side).is_empty())
    }

    /// Whether taking the piece that has moved would cost the opponent at least as much.
    fn is_safe(&self) -> bool {
        let here = self.played.to();
        let takers = self.after.attackers(here, !self.side);
        let is_defended = !self.after.attackers(here, self.side).is_empty();
        takers.into_iter().all(|taker| is_defended && self.worth_at(taker) >= self.worth_at(here))
    }

    /// Whether the solver's next move takes on `target` with the piece that has just moved.
    fn goes_on_to(&self, target: Square) -> bool {
        self.next.is_some_and(|next| (next.from(), next.to()) == (self.played.to(), target))
    }

    /// The enemy that the piece on `attacker` would attack if `front` were gone.
    fn behind(&self, attacker: Square, front: Square) -> Option<Square> {
        let mut opened = self.after;
        opened.remove(front);
        let gained = opened.attacks_from(attacker) & !self.after.attacks_from(attacker);
        (gained & opened.by_color(!self.side)).first()
    }

    fn forks(&self) -> bool {
        let here = self.played.to();
        let targets = self.enemies_attacked_from(here).into_iter();
        let targets: Vec<_> = targets.filter(|&target| self.threatens(here, target)).collect();
        let gains = self.is_safe() || targets.iter().any(|&target| self.goes_on_to(target));
        targets.len() >= 2 && gains && !self.is_taken
    }

    fn skewers(&self) -> bool {
        let here = self.played.to();
        self.enemies_attacked_from(here).into_iter().any(|front| {
            self.behind(here, front).is_some_and(|back| {
                let is_lost = self.next.is_none() && self.is_safe() && self.threatens(here, back);
                self.worth_at(front) > self.worth_at(back) && (is_lost || self.goes_on_to(back))
            })
        })
    }

    /// The solver's pieces behind whose target on `front` stands something greater.
    fn pinners(&self, front: Square) -> impl Iterator<Item = Square> {
        self.after.attackers(front, self.side).into_iter().filter(move |&pinner| {
            self.behind(pinner, front).is_some_and(|back| {
                self.worth_at(back) > self.worth_at(front).max(self.worth_at(pinner))
            })
        })
    }

    /// Whether the move pins a piece, or attacks one that is pinned, and wins it.
    fn wins_by_pin(&self) -> bool {
        let here = self.played.to();
        self.enemies_attacked_from(here).into_iter().any(|front| {
            let is_lost = match self.next {
                Some(next) => next.to() == front,
                None => self.is_safe() && self.threatens(here, front),
            };
            is_lost && self.pinners(front).next().is_some()
        })
    }

    /// Whether the piece stands where only a pin to the king keeps it from being taken.
    fn uses_pin(&self) -> bool {
        let here = self.played.to();
        let takers = self.after.attackers(here, !self.side) & self.after.pinned(!self.side);
        takers.into_iter().any(|taker| self.after.pinner(taker) != Some(here))
    }

    fn discovers(&self, is_mate: bool) -> bool {
        let unmoved = self.before.by_color(self.side) & self.after.by_color(self.side);
        let uncovers = |piece: Square| {
            let targets = self.enemies_attacked_from(piece) & !self.before.attacks_from(piece);
            let matters = |target| !is_mate || self.after.role_at(target) == Some(Role::King);
            targets.into_iter().any(|target| self.threatens(piece, target) && matters(target))
        };
        self.played.castling_side().is_none() && unmoved.into_iter().any(uncovers)
    }
}

#[cfg(test)]
mod tests {
    use rankfile::chess::Position;

    use super::*;
    use crate::search::read_line;

    #[test]
    fn each_theme_is_found_alone() {
        for (fen, line, expected) in [
            ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "mate mateIn1"),
            ("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w", "Re8+ Rxe8 Rxe8#", "mate mateIn2"),
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", "fork"),
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+", "fork"),
            ("r3k3/8/1b6/3N4/8/8/8/4K3 w", "Nc7+", ""),
            ("4k3/8/8/4q3/8/8/8/R4K2 w", "Re1 Kd7 Rxe5", "pin"),
            ("4k3/8/3p4/4n3/8/8/5P2/4RK2 w", "f4", "pin"),
            ("6rk/6pp/5N2/8/8/3Q4/8/6K1 w", "Qxh7#", "mate mateIn1"),
            ("6k1/5ppp/8/8/8/1B4R1/8/2Q3K1 w", "Qh6", "pin"),
            ("4q3/8/8/4k3/8/8/8/R4K2 w", "Re1+ Kd5 Rxe8", "skewer"),
            ("4k3/7q/8/8/4B3/8/8/4RK2 w", "Bxh7+", "discoveredAttack"),
            ("4k3/8/8/8/4B3/8/8/4RK2 w", "Bc6+", "discoveredAttack doubleCheck"),
            ("8/P7/8/7k/8/8/8/4K3 w", "a8=Q", "promotion"),
            ("8/2q1P1k1/8/8/8/8/8/4K3 w", "e8=N+ Kf7 Nxc7", "fork promotion underPromotion"),
            ("4k3/8/8/3pP3/8/8/8/K7 w - d6", "exd6", "enPassant"),
            ("4k3/8/8/3q4/8/8/8/3RK3 w", "Rxd5", ""),
        ] {
            let position = fen.parse::<Position>().unwrap().into();
            let solution = read_line(position, line);
            assert_eq!(solution.len(), line.split(' ').count(), "{line}");
            let themes: Vec<_> = of(position, &solution).iter().map(Theme::to_string).collect();
            assert_eq!(themes.join(" "), expected, "{fen}: {line}");
        }
    }

    #[test]
    #[ignore = "needs RANKFILE_CORPUS"]
    fn the_themes_are_mostly_those_of_lichess() {
        let path =
            format!("{}/puzzles/lichess-puzzles.csv", std::env::var("RANKFILE_CORPUS").unwrap());
        let table = std::fs::read_to_string(path).unwrap();
        let both = |row: &str| {
            let cells: Vec<_> = row.split(',').collect();
            let mut position = cells[1].parse::<Position>().unwrap().into();
            let moves = read_line(position, cells[2]);
            position.play_unchecked(moves[0]);
            let ours = of(position, &moves[1..]).iter().map(Theme::to_string).collect::<Vec<_>>();
            [ours, cells[7].split(' ').map(String::from).collect()]
        };
        let puzzles: Vec<_> = table.lines().skip(1).map(both).collect();
        // Lichess's come from another program and from votes, so a few differ either way.
        for (theme, percent) in [
            ("mateIn1", 90),
            ("mateIn2", 90),
            ("fork", 80),
            ("pin", 50),
            ("skewer", 50),
            ("discoveredAttack", 50),
        ] {
            let count = |sides: &[usize]| {
                let has = |themes: &Vec<String>| themes.iter().any(|it| it == theme);
                puzzles.iter().filter(|both| sides.iter().all(|&side| has(&both[side]))).count()
            };
            let (ours, theirs, shared) = (count(&[0]), count(&[1]), count(&[0, 1]));
            println!("{theme}: {shared} of our {ours} and of their {theirs}");
            assert!(shared > 0 && 100 * shared >= percent * ours.max(theirs));
        }
    }
}
