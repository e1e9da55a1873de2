//! The conditions that need the moves. The game is left as soon as they are decided.

use std::ops::ControlFlow;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, Fen, Move, Placement, Role, Setup};

use super::finish::Finish;
use super::goal::Goal;
use super::opening::OpeningName;
use super::{FilterError, FilterErrorKind, Needs};
use crate::{Diagnostic, MainLine, Record, Step, Visitor};

/// The goals that are still wanted are kept as the bits of a word.
const MOST_GOALS: usize = u64::BITS as usize;

/// The place in a game where it passed a [`Filter`](super::Filter).
#[derive(Clone, Debug)]
pub struct Match {
    ply: usize,
    fen: Fen,
    is_in_variation: bool,
}

impl Match {
    /// The plies from the game's start.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position there.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// Whether it is off the main line.
    pub fn is_in_variation(&self) -> bool {
        self.is_in_variation
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct MoveTests {
    /// Rules, and whether they are Chess960.
    pub(super) variants: Vec<(Variant, bool)>,
    pub(super) openings: Vec<MainLine>,
    pub(super) opening_names: Vec<OpeningName>,
    pub(super) min_plies: u32,
    pub(super) max_plies: Option<u32>,
    pub(super) finishes: Vec<Finish>,
    pub(super) enters_variations: bool,
    /// The goals as they were given, and with the colours swapped.
    goals: [Vec<Goal>; 2],
}

impl MoveTests {
    pub(super) fn add_goal(&mut self, goal: Goal, text: &str) -> Result<(), FilterError> {
        if self.goals[0].len() == MOST_GOALS {
            let fault = format!("is over the limit of {MOST_GOALS} positions and patterns");
            let error = FilterError::new(text, fault, "one pattern with several terms");
            return Err(error.of_kind(FilterErrorKind::TooMany));
        }
        self.goals[1].push(goal.swapped());
        self.goals[0].push(goal);
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.variants.is_empty()
            && self.openings.is_empty()
            && self.opening_names.is_empty()
            && (self.min_plies, self.max_plies) == (0, None)
            && self.finishes.is_empty()
            && self.goals[0].is_empty()
    }

    /// Adds what a main line must show to pass in one of the first so many views.
    pub(super) fn describe(&self, views: usize, needs: &mut Needs) {
        for goals in self.goals[..views].iter().filter(|_| !self.enters_variations) {
            needs.positions.extend(goals.iter().find_map(Goal::positions).into_iter().flatten());
            needs.material.extend(goals.iter().find_map(Goal::most_material));
        }
        if needs.positions.is_empty() {
            let ends = self.openings.iter().map(MainLine::end);
            needs.positions.extend(ends.take(1).map(|end| (*end.placement(), end.turn())));
        }
    }

    /// `views` tells whether the game can still pass as it is, and with the colours swapped.
    pub(super) fn pass(&self, game: &impl Record, views: [bool; 2]) -> Result<bool, Diagnostic> {
        let is_satisfied = self.run(game, views, false)?.is_satisfied();
        if !is_satisfied || (self.finishes.is_empty() && self.opening_names.is_empty()) {
            return Ok(is_satisfied);
        }
        let line = game.main_line_or_diagram()?;
        Ok(self.finishes.iter().all(|finish| finish.ends(&line, game.result()))
            && self.opening_names.iter().all(|name| name.fits(&line)))
    }

    /// Where the last goal is first shown; without goals, the end of the opening or of the game.
    pub(super) fn locate(&self, game: &impl Record, views: [bool; 2]) -> Result<Match, Diagnostic> {
        let matcher = self.run(game, views, true)?;
        let is_satisfied = matcher.is_satisfied();
        if let Some(found) = matcher.found.filter(|_| is_satisfied) {
            return Ok(*found);
        }
        let line = game.main_line_or_diagram()?;
        let ply = self.opening_plies().filter(|_| is_satisfied).unwrap_or(line.moves().len());
        let fen = line.steps().nth(ply).map_or_else(|| line.last_fen(), |(there, _)| there.fen());
        Ok(Match { ply, fen, is_in_variation: false })
    }

    fn opening_plies(&self) -> Option<usize> {
        self.openings.iter().map(|line| line.moves().len()).max()
    }

    fn run(
        &self,
        game: &impl Record,
        views: [bool; 2],
        locates: bool,
    ) -> Result<LineMatcher<'_>, Diagnostic> {
        let goals = self.goals[0].len() as u32;
        let mut matcher = LineMatcher {
            tests: self,
            plies: 0,
            outer_plies: Vec::new(),
            needed_plies: self.opening_plies().unwrap_or(0).max(self.min_plies as usize),
            wanted: views.map(|is_open| is_open.then(|| !u64::MAX.unbounded_shl(goals))),
            locates: locates && goals > 0,
            seeks_only_material: self.goals[0].iter().all(Goal::is_material),
            only_goal: match &self.goals[0][..] {
                [goal] if self.openings.is_empty() && self.max_plies.is_none() => Some(goal),
                _ => None,
            },
            found: None,
        };
        if !self.variants.is_empty() || matcher.decide().is_continue() {
            game.replay(&mut matcher)?;
        }
        Ok(matcher)
    }
}

struct LineMatcher<'a> {
    tests: &'a MoveTests,
    plies: usize,
    /// The plies of each line that waits for a variation to end.
    outer_plies: Vec<usize>,
    needed_plies: usize,
    /// For each view, the goals that no position has shown yet, or `None` once it has failed.
    wanted: [Option<u64>; 2],
    locates: bool,
    /// Then most moves can change nothing.
    seeks_only_material: bool,
    /// While only this is wanted, a move that does not show it takes a short way.
    only_goal: Option<&'a Goal>,
    found: Option<Box<Match>>,
}

/// What a move may have changed for good.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Nothing,
    Pawns,
    Material,
}

impl Change {
    #[inline]
    fn of(step: &Step<'_>) -> Self {
        let played = step.played();
        let is_push = played.role() == Role::Pawn
            && played.promotion().is_none()
            && played.from().file() == played.to().file();
        match step.after().halfmove_clock() {
            _ if played.is_drop() => Self::Material,
            0 if is_push => Self::Pawns,
            0 => Self::Material,
            _ => Self::Nothing,
        }
    }
}

impl LineMatcher<'_> {
    #[inline]
    fn is_satisfied(&self) -> bool {
        self.wanted.contains(&Some(0))
            && *self.outer_plies.first().unwrap_or(&self.plies) >= self.needed_plies
    }

    #[inline]
    fn decide(&self) -> ControlFlow<()> {
        if self.wanted == [None; 2] || (self.is_satisfied() && self.tests.max_plies.is_none()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn look_at(&mut self, position: &VariantPosition, change: Change, prunes: bool) {
        // A variation may go back to before a goal was out of reach.
        let prunes = prunes && !self.tests.enters_variations;
        let has_new_material = change == Change::Material;
        let is_lost = |goal: &Goal| prunes && !goal.is_in_reach(position, has_new_material);
        self.compare(position.placement(), position.turn(), has_new_material, is_lost);
        if self.locates {
            self.note_match(|| position.fen());
        }
    }

    #[inline]
    fn compare(
        &mut self,
        placement: &Placement,
        turn: Color,
        has_new_material: bool,
        is_lost: impl Fn(&Goal) -> bool,
    ) {
        for (wanted, goals) in self.wanted.iter_mut().zip(&self.tests.goals) {
            for (index, goal) in goals.iter().enumerate() {
                let Some(bits) = wanted.filter(|bits| bits >> index & 1 == 1) else { continue };
                if goal.is_shown(placement, turn, has_new_material) {
                    *wanted = Some(bits ^ 1 << index);
                } else if is_lost(goal) {
                    *wanted = None;
                }
            }
        }
    }

    /// Takes any step, the long way.
    #[inline(never)]
    fn take_step(
        &mut self,
        played: Move,
        after: &VariantPosition,
        change: Change,
    ) -> ControlFlow<()> {
        let leaves = |opening: &MainLine| {
            opening.moves().get(self.plies).is_some_and(|&wanted| wanted != played)
        };
        if (self.tests.openings.iter().any(leaves)
            || self.tests.max_plies.is_some_and(|most| self.plies >= most as usize))
            && self.outer_plies.is_empty()
        {
            self.wanted = [None; 2];
        }
        self.plies += 1;
        if change == Change::Material || !self.seeks_only_material {
            self.look_at(after, change, change != Change::Nothing);
        }
        self.only_goal = self.only_goal.filter(|_| self.wanted == [Some(1), None]);
        self.decide()
    }

    #[cold]
    fn note_match(&mut self, fen: impl FnOnce() -> Fen) {
        if self.found.is_none() && self.wanted.contains(&Some(0)) {
            let is_in_variation = !self.outer_plies.is_empty();
            self.found = Some(Match { ply: self.plies, fen: fen(), is_in_variation }.into());
        }
    }

    fn check_start(&mut self, rules: (Variant, bool), placement: &Placement, turn: Color) {
        let starts_alike = |opening: &MainLine| {
            (opening.start().placement(), opening.start().turn()) == (placement, turn)
        };
        if !(self.tests.variants.iter().all(|&wanted| wanted == rules)
            && self.tests.openings.iter().all(starts_alike))
        {
            self.wanted = [None; 2];
        }
    }
}

impl Visitor for LineMatcher<'_> {
    fn enters_variations(&self) -> bool {
        self.tests.enters_variations
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.check_start((position.variant(), is_chess960), position.placement(), position.turn());
        // The usual start is in reach of all but impossible goals.
        let prunes = *position.placement() != Placement::START;
        self.look_at(position, Change::Material, prunes);
        self.only_goal = self.only_goal.filter(|_| self.wanted == [Some(1), None]);
        self.decide()
    }

    fn diagram(&mut self, setup: &Setup) -> bool {
        self.check_start((Variant::Chess, false), setup.placement(), setup.turn());
        self.compare(setup.placement(), setup.turn(), true, |_| false);
        if self.locates {
            self.note_match(|| setup.fen());
        }
        true
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        let (played, after) = (step.played(), step.after());
        let is_irreversible = after.halfmove_clock() == 0 || played.is_drop();
        let is_shown =
            |goal: &&Goal| goal.is_shown(after.placement(), after.turn(), is_irreversible);
        let Some(goal) = self.only_goal.filter(|goal| !is_shown(goal)) else {
            return self.take_step(played, after, Change::of(&step));
        };
        self.plies += 1;
        if is_irreversible
            && !self.tests.enters_variations
            && !goal.is_in_reach(after, Change::of(&step) == Change::Material)
        {
            self.wanted = [None; 2];
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self) {
        self.outer_plies.push(self.plies);
        self.plies -= 1;
    }

    fn end_variation(&mut self) {
        self.plies = self.outer_plies.pop().unwrap_or(self.plies);
    }
}
