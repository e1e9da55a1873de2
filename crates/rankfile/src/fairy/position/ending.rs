//! How a game ends.

use core::fmt;

use super::State;
use crate::chess::Color;
use crate::fairy::definition::catalog::{Kind, Kinds};
use crate::fairy::definition::rules::Value;
use crate::fairy::piece::paths::holding;
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;
use crate::game::Verdict;
use crate::grid::BoardDirection;

/// How a game ended: who won, and why. It prints as a phrase such as `White won by checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FairyOutcome {
    winner: Option<Color>,
    reason: FairyEnding,
}

/// A rule that ends a game. The definition says who wins by it. It prints as a name such as
/// `perpetual-check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FairyEnding {
    /// The side to move is in check and has no legal move.
    Checkmate,
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// Only the kings are left, and neither can win.
    InsufficientMaterial,
    /// A side has too few pieces of some kind, or too few in all.
    Extinction,
    /// A piece has reached its goal.
    RegionReached,
    /// A side has given all the checks that it had to.
    Checks,
    /// A side has enough pieces in a line.
    Line,
    /// The position has occurred as often as the definition allows.
    Repetition,
    /// The loser gave check on every move of that repetition.
    PerpetualCheck,
    /// As many moves as the definition allows have passed without progress.
    MoveRule,
    /// The loser mated by dropping a pawn, which shogi forbids.
    PawnDropMate,
}

impl FairyEnding {
    /// The name, and the cause as it follows `by`.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Checkmate => ("checkmate", "checkmate"),
            Self::Stalemate => ("stalemate", "stalemate"),
            Self::InsufficientMaterial => ("insufficient-material", "insufficient material"),
            Self::Extinction => ("extinction", "extinction"),
            Self::RegionReached => ("region-reached", "reaching the goal"),
            Self::Checks => ("checks", "giving enough checks"),
            Self::Line => ("line", "a line of pieces"),
            Self::Repetition => ("repetition", "repetition"),
            Self::PerpetualCheck => ("perpetual-check", "the rule against perpetual check"),
            Self::MoveRule => ("move-rule", "too many moves without progress"),
            Self::PawnDropMate => ("pawn-drop-mate", "the rule against mating with a dropped pawn"),
        }
    }

    /// Whether moves stay legal after it, since players may go on without claiming it.
    #[doc(hidden)]
    pub fn leaves_moves(self) -> bool {
        matches!(
            self,
            Self::InsufficientMaterial | Self::Repetition | Self::PerpetualCheck | Self::MoveRule
        )
    }
}

impl fmt::Display for FairyEnding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().0)
    }
}

impl FairyOutcome {
    /// The outcome in which `value` is the result for `color`.
    pub(in crate::fairy) fn new(value: Value, color: Color, reason: FairyEnding) -> Self {
        let winner = match value {
            Value::Win => Some(color),
            Value::Loss => Some(!color),
            Value::Draw => None,
        };
        Self { winner, reason }
    }

    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The rule that ended the game.
    pub fn reason(self) -> FairyEnding {
        self.reason
    }
}

impl From<FairyOutcome> for Verdict {
    fn from(outcome: FairyOutcome) -> Self {
        outcome.winner.map_or(Self::Draw, |winner| Self::Win(winner.into()))
    }
}

impl fmt::Display for FairyOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{} won by {}", winner.side(), self.reason.words().1),
            None => write!(f, "drawn by {}", self.reason.words().1),
        }
    }
}

impl State {
    /// The end of a game in which the side to move has no legal move.
    pub(in crate::fairy) fn final_outcome(&self, tables: &Tables) -> FairyOutcome {
        let (rules, us) = (&tables.rules, self.turn());
        self.early_end(tables).unwrap_or_else(|| match self.check(tables, us) {
            Some(_) if self.facts.is_pawn_drop_mate => {
                FairyOutcome::new(Value::Win, us, FairyEnding::PawnDropMate)
            }
            Some(_) => FairyOutcome::new(rules.checkmate_value, us, FairyEnding::Checkmate),
            None => FairyOutcome::new(rules.stalemate_value, us, FairyEnding::Stalemate),
        })
    }

    /// An end that takes away all moves.
    pub(in crate::fairy) fn early_end(&self, tables: &Tables) -> Option<FairyOutcome> {
        let (rules, last) = (&tables.rules, !self.turn());
        let checks = rules.check_counting && self.facts.checks_left[last.index()] == 0;
        (self.extinction(tables).or_else(|| self.flag(tables)))
            .or_else(|| checks.then(|| FairyOutcome::new(Value::Win, last, FairyEnding::Checks)))
            .or_else(|| {
                (self.has_line(tables, last))
                    .then(|| FairyOutcome::new(rules.connect_value, last, FairyEnding::Line))
            })
    }

    fn extinction(&self, tables: &Tables) -> Option<FairyOutcome> {
        let rules = &tables.rules;
        // Royal pieces are mated rather than taken.
        let value = rules.extinction_value.filter(|_| !rules.extinction_pseudo_royal)?;
        let count = |color, kind: Option<Kind>| match kind {
            Some(kind) => self.count(color, kind) + self.hand(color).count(kind),
            None => self.side(color).len() + self.hand(color).len(),
        };
        let is_extinct = |&color: &Color| {
            // Under a claim, the side to move may still draw level by capturing.
            let reprieve = usize::from(rules.extinction_claim && color == self.turn());
            let has_too_few = |kind| {
                count(color, kind) <= rules.extinction_count
                    && count(!color, kind) >= rules.extinction_opponent_count + reprieve
            };
            match rules.extinction_kinds {
                Kinds::ALL => has_too_few(None),
                kinds => Kinds(kinds.0 & tables.kinds.0).iter().map(Some).any(has_too_few),
            }
        };
        let color = [!self.turn(), self.turn()].into_iter().find(is_extinct)?;
        Some(FairyOutcome::new(value, color, FairyEnding::Extinction))
    }

    fn flag(&self, tables: &Tables) -> Option<FairyOutcome> {
        let (rules, us) = (&tables.rules, self.turn());
        let outcome = |value| Some(FairyOutcome::new(value, us, FairyEnding::RegionReached));
        let they_arrived = self.has_reached_flag(tables, !us);
        if rules.flag_move && self.has_reached_flag(tables, us) {
            return outcome(if they_arrived && us == Color::White {
                Value::Draw
            } else {
                Value::Win
            });
        }
        // In a race of kings, only Black gets one more move, and only to draw level.
        let has_reply = rules.flag_move
            && match self
                .king(us)
                .filter(|_| rules.flag_kinds[us.index()] == Kinds::only(Kind::KING))
            {
                Some(king) => {
                    they_arrived && us == Color::Black && self.can_step_to_flag(tables, king)
                }
                None => !rules.flag_safe,
            };
        if they_arrived && !has_reply { outcome(Value::Loss) } else { None }
    }

    fn can_step_to_flag(&self, tables: &Tables, king: Square) -> bool {
        let (us, mut moves) = (self.turn(), alloc::vec::Vec::new());
        self.add_moves_from(tables, king, &mut moves);
        moves.into_iter().filter(|step| tables.rules.flag_region[us.index()].contains(step.to)).any(
            |step| {
                let mut after = self.clone();
                after.move_pieces(tables, step);
                self.exposure(tables, step, &after).is_none()
                    && !after.has_forbidden_check(tables, step)
            },
        )
    }

    fn has_reached_flag(&self, tables: &Tables, color: Color) -> bool {
        let rules = &tables.rules;
        let region = &rules.flag_region[color.index()];
        if region.0.iter().zip(&self.side(color).0).all(|(goal, own)| goal & own == 0) {
            return false;
        }
        let is_safe = |at| self.attacker(tables, (at, self.at(at).kind()), !color, None).is_none();
        let is_excused = rules.flag_safe && rules.flag_move && color == self.turn();
        let arrived = (self.squares_of(color, rules.flag_kinds[color.index()]))
            .filter(|&at| region.contains(at) && (!rules.flag_safe || is_excused || is_safe(at)))
            .count();
        let is_full = || rules.size.squares().all(|at| !region.contains(at) || self.is_taken(at));
        arrived > 0 && (arrived >= rules.flag_count || (rules.flag_blocked_win && is_full()))
    }

    fn has_line(&self, tables: &Tables, color: Color) -> bool {
        use BoardDirection as Way;
        let (rules, size) = (&tables.rules, tables.rules.size);
        let Some(others) = rules.connect_n.checked_sub(1) else { return false };
        let [across, upright, aslant] = rules.connect_ways;
        let ways = [
            (Way::EAST, across),
            (Way::NORTH, upright),
            (Way::NORTH_EAST, aslant),
            (Way::NORTH_WEST, aslant),
        ];
        let counts = |at| {
            self.at(at).holds() == holding(color)
                && rules.connect_kinds.contains(self.at(at).kind())
        };
        self.squares_of(color, rules.connect_kinds).any(|start| {
            ways.iter().filter(|&&(_, counts)| counts).any(|&(way, _)| {
                let ray = size.position(start).ray(way, size.rows, size.columns);
                ray.filter_map(|at| size.square(at)).take_while(|&at| counts(at)).count() >= others
            })
        })
    }
}
