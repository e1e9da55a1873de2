//! The conditions that need the main line. It is left as soon as they are decided.

use std::ops::ControlFlow;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{DrawClaim, Ending};

use super::FilterError;
use super::goal::Goal;
use crate::{Code, Diagnostic, Game, MainLine, ReadOptions, Reader, Step, Visitor};

/// The goals that are still wanted are kept as the bits of a word.
const MOST_GOALS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct MoveTests {
    /// Rules, and whether they are Chess960.
    pub(super) variants: Vec<(Variant, bool)>,
    pub(super) openings: Vec<MainLine>,
    pub(super) min_plies: u32,
    pub(super) max_plies: Option<u32>,
    pub(super) finishes: Vec<Finish>,
    /// The goals as they were given, and with the colours swapped.
    goals: [Vec<Goal>; 2],
}

impl MoveTests {
    pub(super) fn add_goal(&mut self, goal: Goal, text: &str) -> Result<(), FilterError> {
        if self.goals[0].len() == MOST_GOALS {
            let fault = format!("is over the limit of {MOST_GOALS} positions and patterns");
            return Err(FilterError::new(text, fault, "one pattern with several terms"));
        }
        self.goals[1].push(goal.swapped());
        self.goals[0].push(goal);
        Ok(())
    }

    /// `views` tells whether the game can still pass as it is, and with the colours swapped.
    pub(super) fn pass(&self, game: &Game<'_>, views: [bool; 2]) -> Result<bool, Diagnostic> {
        let opening_plies = self.openings.iter().map(|line| line.moves().len()).max();
        let goals = self.goals[0].len() as u32;
        let mut watcher = Watcher {
            tests: self,
            plies: 0,
            needed_plies: opening_plies.unwrap_or(0).max(self.min_plies as usize),
            wanted: views.map(|is_open| is_open.then(|| !u64::MAX.unbounded_shl(goals))),
        };
        if !self.variants.is_empty() || watcher.decide().is_continue() {
            game.replay(&mut watcher)?;
        }
        if !watcher.is_satisfied() || self.finishes.is_empty() {
            return Ok(watcher.is_satisfied());
        }
        let line = game.main_line()?;
        Ok(self.finishes.iter().all(|finish| finish.ends(&line)))
    }
}

struct Watcher<'a> {
    tests: &'a MoveTests,
    plies: usize,
    needed_plies: usize,
    /// For each view, the goals that no position has shown yet, or `None` once it has failed.
    wanted: [Option<u64>; 2],
}

impl Watcher<'_> {
    fn is_satisfied(&self) -> bool {
        self.plies >= self.needed_plies && self.wanted.contains(&Some(0))
    }

    #[inline]
    fn decide(&self) -> ControlFlow<()> {
        if self.wanted == [None; 2] || (self.is_satisfied() && self.tests.max_plies.is_none()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// `is_irreversible` is false if the pawns and the material are as in the position before.
    #[inline]
    fn look_at(&mut self, position: &VariantPosition, is_irreversible: bool) {
        for (wanted, goals) in self.wanted.iter_mut().zip(&self.tests.goals) {
            for (index, goal) in goals.iter().enumerate() {
                let Some(bits) = wanted.filter(|bits| bits >> index & 1 == 1) else { continue };
                if goal.is_shown(position, is_irreversible) {
                    *wanted = Some(bits ^ 1 << index);
                } else if is_irreversible && !goal.is_in_reach(position) {
                    *wanted = None;
                }
            }
        }
    }
}

impl Visitor for Watcher<'_> {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        let starts_alike = |opening: &MainLine| {
            let start = opening.start();
            (start.placement(), start.turn()) == (position.placement(), position.turn())
        };
        let rules = (position.variant(), is_chess960);
        if !(self.tests.variants.iter().all(|&wanted| wanted == rules)
            && self.tests.openings.iter().all(starts_alike))
        {
            self.wanted = [None; 2];
        }
        self.look_at(position, true);
        self.decide()
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        let (played, after) = (step.played(), step.after());
        let leaves = |opening: &MainLine| {
            opening.moves().get(self.plies).is_some_and(|&wanted| wanted != played)
        };
        if self.tests.openings.iter().any(leaves)
            || self.tests.max_plies.is_some_and(|most| self.plies >= most as usize)
        {
            self.wanted = [None; 2];
        }
        self.plies += 1;
        self.look_at(after, after.halfmove_clock() == 0 || played.is_drop());
        self.decide()
    }
}

pub(super) fn read_opening(text: &str, options: ReadOptions) -> Result<MainLine, FilterError> {
    let refusal = |fault: &str| FilterError::new(text, fault, "\"e4 c5\" or \"1. d4 Nf6 2. c4\"");
    // With a tag before it, any text is taken for moves and none for a title.
    let pgn = format!("[Event \"?\"]\n{}", text.replace([',', '\n'], " "));
    let mut reader = Reader::with_options(pgn.as_bytes(), options);
    let line = match reader.next_game().ok().flatten().map(|game| game.main_line()) {
        Some(Err(fault)) => return Err(refusal(&format!("is no opening: {}", fault.message()))),
        Some(Ok(line)) if !line.moves().is_empty() => line,
        _ => return Err(refusal("has no moves")),
    };
    let has_more = line.warnings().iter().any(|warning| warning.code() == Code::StrayText)
        || matches!(reader.next_game(), Ok(Some(_)));
    if has_more { Err(refusal("is more than one line of moves")) } else { Ok(line) }
}

/// How the last position of a game may stand.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finish {
    Ended(Ending),
    Claimable(DrawClaim),
}

impl Finish {
    pub(super) fn parse(text: &str) -> Result<Self, FilterError> {
        let endings = Ending::ALL.iter().map(|&rule| (rule.to_string(), Self::Ended(rule)));
        let claims = [DrawClaim::ThreefoldRepetition, DrawClaim::FiftyMoves];
        let all: Vec<_> = endings
            .chain(claims.map(|claim| (claim.to_string(), Self::Claimable(claim))))
            .collect();
        let name = match text.trim().to_ascii_lowercase().replace([' ', '_'], "-") {
            name if name == "mate" => Ending::Checkmate.to_string(),
            name => name,
        };
        let found = all.iter().find(|(known, _)| *known == name);
        found.map(|&(_, finish)| finish).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|(name, _)| name.as_str()).collect();
            FilterError::new(text, format_args!("is none of {}", names.join(", ")), "checkmate")
        })
    }

    fn ends(self, line: &MainLine) -> bool {
        match self {
            Self::Ended(rule) => line.outcome().is_some_and(|outcome| outcome.reason() == rule),
            Self::Claimable(claim) => line.claimable_draws().contains(&claim),
        }
    }
}
