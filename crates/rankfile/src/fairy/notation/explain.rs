//! Why a move is illegal, in the words of its own game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::read::{Change, Normal, Pattern};
use crate::chess::{CastlingSide, Color};
use crate::fairy::definition::catalog::Kind;
use crate::fairy::piece::paths::{self, EMPTY, Step, holding};
use crate::fairy::position::{Action, CastlingBar, Check, DropBar, State};
use crate::fairy::region::Square;
use crate::fairy::tables::Tables;
use crate::fairy::{
    FairyMove, FairyMoveError, FairyMoveErrorKind as Fault, FairyPiece, FairyPosition,
};
use crate::text::Quoted;

/// The rule that a move breaks, and a sentence about it.
pub(in crate::fairy) type Reason = (Fault, String);

pub(in crate::fairy) fn illegal(text: &str, (kind, why): Reason) -> FairyMoveError {
    FairyMoveError::new(kind, 0..text.len(), format_args!("illegal move {}: {why}", Quoted(text)))
}

pub(in crate::fairy) fn off_board() -> Reason {
    (Fault::OffBoard, "the board has no such square".into())
}

/// A piece on a square, with its lines from there.
pub(in crate::fairy) struct Mover<'a> {
    pub(in crate::fairy) piece: &'a FairyPiece,
    pub(in crate::fairy) color: Color,
    pub(in crate::fairy) from: Square,
    pub(in crate::fairy) steps: &'a [Step],
}

impl Mover<'_> {
    /// Why it cannot go to `to`, or `None` if it can. `occupant` gives a colour and a name.
    pub(in crate::fairy) fn obstacle<'n>(
        &self,
        to: Square,
        occupant: &dyn Fn(Square) -> Option<(Color, &'n str)>,
    ) -> Option<Reason> {
        let mover = format!("the {} on {}", self.piece.name, self.from);
        let on = |square| {
            format!("the {} on {square}", occupant(square).map_or("piece", |(_, name)| name))
        };
        let is_taken = |square| occupant(square).is_some();
        let (theirs, target) = (holding(!self.color), occupant(to).map(|(color, _)| color));
        let paths = |lands| paths::paths_to(self.steps, to, lands);
        if paths(EMPTY | theirs).next().is_none() {
            return Some(match self.piece.regions[self.color.index()].contains(to) {
                true => (Fault::CannotReach, format!("{mover} cannot reach {to}")),
                false => {
                    (Fault::OutsideRegion, format!("{mover} may not leave its region for {to}"))
                }
            });
        }
        if target == Some(self.color) {
            return Some((Fault::Blocked, format!("{} belongs to the same side", on(to))));
        }
        let lands = if target.is_some() { theirs } else { EMPTY };
        if paths(lands).any(|path| paths::is_open(path, is_taken)) {
            return None;
        }
        let Some(path) = paths(lands).next() else {
            let why =
                if target.is_some() { "cannot capture on" } else { "has nothing to capture on" };
            return Some((Fault::WrongManner, format!("{mover} {why} {to}")));
        };
        let mut between =
            path[..path.len() - 1].iter().map(|step| step.square).filter(|&at| is_taken(at));
        Some(match (path[0].beyond > 0, between.next(), between.next()) {
            (false, Some(at), _) | (true, _, Some(at)) => {
                (Fault::Blocked, format!("{mover} is blocked by {}", on(at)))
            }
            (_, Some(at), _) => {
                (Fault::WrongManner, format!("{mover} cannot land so far beyond {}", on(at)))
            }
            _ => {
                (Fault::WrongManner, format!("{mover} has no piece to hop over on its way to {to}"))
            }
        })
    }
}

/// Why no legal move fits a pattern.
pub(super) fn reason(position: &FairyPosition, legal: &[FairyMove], pattern: Pattern) -> Reason {
    let referee = Referee { tables: position.tables(), state: &position.state, legal };
    if legal.is_empty() {
        return (
            Fault::GameOver,
            format!("the game is over: {}", position.state.final_outcome(referee.tables)),
        );
    }
    match pattern {
        Pattern::Castle(side) => referee.castling(side),
        Pattern::Drop { to, .. } | Pattern::Normal(Normal { to, .. })
            if !referee.tables.rules.size.contains(to) =>
        {
            off_board()
        }
        Pattern::Drop { kind, is_promoted, to } => referee.drop(kind, is_promoted, to),
        Pattern::Normal(normal) => referee.normal(normal),
    }
}

struct Referee<'a> {
    tables: &'a Tables,
    state: &'a State,
    legal: &'a [FairyMove],
}

impl Referee<'_> {
    fn name(&self, kind: Kind) -> &str {
        &self.tables.piece(kind).name
    }

    fn on(&self, square: Square) -> String {
        format!("the {} on {square}", self.name(self.state.at(square).kind()))
    }

    fn normal(&self, normal: Normal) -> Reason {
        let (state, us) = (self.state, self.state.turn());
        if let (Some(file), Some(rank)) = (normal.file, normal.rank) {
            let from = Square::new(file, rank);
            match state.man(from) {
                _ if !self.tables.rules.size.contains(from) => return off_board(),
                None => return (Fault::NoSuchPiece, format!("there is no piece on {from}")),
                Some(man) if man.color() != us => {
                    let why = format!(
                        "it is {}'s turn, and this is a move for {}",
                        us.side(),
                        (!us).side()
                    );
                    return (Fault::NoSuchPiece, why);
                }
                Some(_) => {}
            }
        }
        let origins = state.side(us).iter().filter(|&from| normal.starts_on(state, from));
        let reasons: Vec<_> = origins.map(|from| self.from(from, normal)).collect();
        // Of several pieces, the one that came nearest to a legal move explains the refusal.
        let nearness = |(kind, _): &&Reason| match kind {
            Fault::CannotReach => 0,
            Fault::OutsideRegion => 1,
            Fault::WrongManner => 2,
            Fault::Blocked => 3,
            _ => 4,
        };
        let name = normal.kind.map_or("piece", |kind| self.name(kind));
        match reasons.iter().rev().max_by_key(nearness) {
            None => (Fault::NoSuchPiece, format!("{} has no such {name}", us.side())),
            Some((Fault::CannotReach, _)) if reasons.len() > 1 => {
                (Fault::CannotReach, format!("no {us} {name} can reach {}", normal.to))
            }
            Some(reason) => reason.clone(),
        }
    }

    /// Why the piece on `from` has no move that fits.
    fn from(&self, from: Square, normal: Normal) -> Reason {
        let (tables, state, us) = (self.tables, self.state, self.state.turn());
        let kind = state.at(from).kind();
        let mut moves = Vec::new();
        state.add_moves_from(tables, from, &mut moves);
        state.add_en_passant(tables, &mut moves);
        moves.retain(|candidate| (candidate.from, candidate.to) == (from, normal.to));
        if let Some(&fitting) =
            moves.iter().find(|&&candidate| normal.changes_as(tables, state, candidate))
        {
            return self.danger(fitting);
        }
        let steps = tables.moves(kind, us).all_steps(from);
        let mover = Mover { piece: tables.piece(kind), color: us, from, steps };
        let occupant = |square| state.man(square).map(|man| (man.color(), self.name(man.kind())));
        match mover.obstacle(normal.to, &occupant).filter(|_| moves.is_empty()) {
            Some(reason) => {
                let side = CastlingSide::ALL[usize::from(normal.to < from)];
                let is_castling = tables.rules.castling
                    && (kind, normal.kind) == (tables.rules.castling_king, None)
                    && reason.0 == Fault::CannotReach
                    && normal.to
                        == Square::new(tables.rules.castling_files[side as usize], from.rank());
                if is_castling { self.castling(side) } else { reason }
            }
            None => (Fault::Promotion, self.promotion(from, normal, &moves)),
        }
    }

    /// What is wrong with the change of a piece that can reach its target by `moves`.
    fn promotion(&self, from: Square, normal: Normal, moves: &[FairyMove]) -> String {
        let (mover, to) = (self.on(from), normal.to);
        let changes = |candidate: &FairyMove| {
            matches!(candidate.action, Action::Choose { .. } | Action::Promote | Action::Demote)
        };
        match (normal.change, moves) {
            (Change::Into(kind), _) if !self.state.has_room_for(self.tables, kind) => {
                format!("{} may not have another {}", self.state.turn().side(), self.name(kind))
            }
            (_, []) => {
                format!("{mover} may not stay what it is on {to}, and has nothing to become")
            }
            (Change::Nothing, [first, ..]) => format!("the promotion is missing, as in {first}"),
            (Change::Into(kind), _) if moves.iter().any(changes) => {
                format!("{mover} may not be promoted to a {}", self.name(kind))
            }
            _ => format!("{mover} is not promoted like that by going to {to}"),
        }
    }

    fn castling(&self, side: CastlingSide) -> Reason {
        let why = match self.state.castling(self.tables, side) {
            _ if !self.tables.rules.castling => "this game has no castling".into(),
            Ok(castling) => return self.danger(castling),
            Err(CastlingBar::NoRight) => format!("the right to castle {side} is lost"),
            Err(CastlingBar::Blocked(at)) => format!("castling is blocked by {}", self.on(at)),
            Err(CastlingBar::Attacked { square, by })
                if self
                    .state
                    .check(self.tables, self.state.turn())
                    .is_some_and(|check| check.royal == square) =>
            {
                format!("the king may not castle while in check from {}", self.on(by))
            }
            Err(CastlingBar::Attacked { square, by }) => {
                format!(
                    "the king would castle through {square}, which is attacked by {}",
                    self.on(by)
                )
            }
        };
        (Fault::Castling, why)
    }

    fn drop(&self, kind: Kind, is_promoted: bool, to: Square) -> Reason {
        let (tables, state, name) = (self.tables, self.state, self.name(kind));
        let promoted = tables.rules.of(kind).promotes_to.filter(|_| tables.rules.drop_promoted);
        let lands_as = promoted.filter(|_| is_promoted).unwrap_or(kind);
        let why = match state.drop_bar(tables, lands_as, to, state.full_files(tables, kind)) {
            _ if !tables.rules.piece_drops => "this game has no drops".into(),
            _ if state.hand(state.turn()).count(kind) == 0 => format!("there is no {name} in hand"),
            _ if state.is_taken(to) => format!("a piece cannot be dropped onto {}", self.on(to)),
            _ if is_promoted && promoted.is_none() => {
                format!("the {name} may not be dropped promoted")
            }
            Some(DropBar::OutsideRegion) => {
                format!("{to} is outside the region where the {name} may be dropped")
            }
            Some(DropBar::PawnInZone) => format!("the {name} may not be dropped where it promotes"),
            Some(DropBar::PawnOnFirstRank) => {
                format!("the {name} may not be dropped on the first rank")
            }
            Some(DropBar::Doubled) => {
                format!("the {}-file may not get another {name}", to.cell().file_letter())
            }
            Some(DropBar::Stuck) => format!("the {name} could never move from {to}"),
            None => {
                let letter = tables.piece(kind).letter as u8;
                return self.danger(FairyMove {
                    from: to,
                    to,
                    action: Action::Drop { kind, letter, is_promoted },
                });
            }
        };
        (Fault::Drop, why)
    }

    /// Why a move that its piece can make is still illegal.
    fn danger(&self, candidate: FairyMove) -> Reason {
        let (tables, state) = (self.tables, self.state);
        let mut after = state.clone();
        after.move_pieces(tables, candidate);
        if let Some(check) = state.exposure(tables, candidate, &after) {
            return (Fault::Check, self.exposure(candidate, check, &after));
        }
        if after.has_forbidden_check(tables, candidate) {
            let what = if tables.rules.checking { "a drop" } else { "a move" };
            return (Fault::GivesCheck, format!("in this game {what} may not give check"));
        }
        let example = self.legal[0];
        let what = if state.is_capture(example) { "capturing" } else { "dropping" };
        (Fault::Compulsory, format!("{what} is compulsory, as by {example}"))
    }

    fn exposure(&self, candidate: FairyMove, check: Check, after: &State) -> String {
        let (state, by) = (self.state, self.on(check.by));
        let royal = self.name(after.at(check.royal).kind());
        let are_kings = [check.royal, check.by].iter().all(|&at| after.at(at).kind() == Kind::KING);
        if are_kings && self.tables.rules.flying_general {
            format!("the {royal} would face {by}")
        } else if state.check(self.tables, state.turn()).is_some() {
            format!("it leaves the {royal} in check from {by}")
        } else if check.royal == candidate.to {
            format!("it puts the {royal} in check from {by}")
        } else {
            let steps =
                self.tables.moves(after.at(check.by).kind(), after.turn()).all_steps(check.by);
            let is_hurdle =
                paths::paths_to(steps, check.royal, holding(state.turn())).any(|path| {
                    path.iter().any(|step| step.square == candidate.to)
                        && paths::is_open(path, |at| after.is_taken(at))
                });
            match is_hurdle {
                true => format!("it gives {by} a piece to hop over onto the {royal}"),
                false => format!("{} is pinned by {by}", self.on(candidate.from)),
            }
        }
    }
}
