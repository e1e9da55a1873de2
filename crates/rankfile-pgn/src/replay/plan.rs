//! Trial replays, for the options that need to know a whole game before it is replayed: which of
//! several languages it is in, and which parts of it must be cut to salvage the rest.

use std::ops::{ControlFlow, Range};

use rankfile::chess::{Language, Move, Setup};

use super::walker::Walker;
use super::{Step, Visitor};
use crate::game::Plan;
use crate::{Code, Diagnostic, Game, Severity};

#[inline]
pub(super) fn language_and_cuts<'a>(
    game: &'a Game<'_>,
) -> Result<(Language, &'a [Range<usize>]), Diagnostic> {
    if let Some(language) = game.options().settled_language() {
        return Ok((language, &[]));
    }
    match &**game.plan.get_or_init(|| make(game).into()) {
        Ok(plan) => Ok((plan.language, &plan.cuts)),
        Err(error) => Err(error.clone()),
    }
}

/// The errors that the replays so far have cut out.
#[inline]
pub(super) fn salvaged<'a>(game: &'a Game<'_>) -> &'a [Diagnostic] {
    game.plan.get().and_then(|plan| (**plan).as_ref().ok()).map_or(&[], |plan| &plan.errors)
}

/// The moves of all lines, as one language reads them.
#[derive(Default)]
struct Moves(Vec<Move>);

impl Visitor for Moves {
    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.0.push(step.played());
        ControlFlow::Continue(())
    }
}

#[cold]
fn make(game: &Game<'_>) -> Result<Plan, Diagnostic> {
    let read = |language| {
        let mut moves = Moves::default();
        let mut diagnostics = Walker::run_past_errors(game, language, &mut moves);
        let cuts = std::mem::take(&mut diagnostics.cuts);
        let mut errors = diagnostics.finish();
        errors.retain(|found| found.severity() == Severity::Error);
        (Plan { language, cuts, errors }, moves.0)
    };
    let mut readings: Vec<_> = game.options().each_language().map(read).collect();
    let fit = |(plan, moves): &(Plan, Vec<Move>)| (plan.errors.is_empty(), moves.len());
    let best = readings.iter().map(fit).max();
    readings.retain(|reading| Some(fit(reading)) == best);
    let (mut plan, moves) = readings.remove(0);
    if let Some((other, _)) = readings.iter().find(|(_, others)| *others != moves) {
        let (first, second, at) = (plan.language, other.language, game.frame.movetext);
        let at =
            game.frame.bytes.end - game.text()[at..game.frame.bytes.end].trim_ascii_start().len();
        let message = format!("these moves can be read in {first} and in {second}, and differ");
        return Err(game.diagnostic(Code::AmbiguousMove, at..at + 1, message));
    }
    // An error with no cut is one of the tags, and no part of such a game is sound.
    if !game.options().salvages || plan.cuts.is_empty() {
        (plan.cuts, plan.errors) = Default::default();
    }
    Ok(plan)
}
