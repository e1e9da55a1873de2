//! Compares the three things that tell a game's result: its tag, its marker and its board.

use std::ops::Range;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Ending, Outcome};

use super::Diagnostics;
use crate::diagnostic::quoted;
use crate::{Code, Game, GameResult};

/// `marker` is where the closing result stands, and `last` is the last position, if the rules
/// can judge it.
pub(crate) fn compare(
    game: &Game<'_>,
    marker: Option<Range<usize>>,
    last: Option<&VariantPosition>,
    diagnostics: &mut Diagnostics,
) {
    let end = game.frame.bytes.end;
    let place = marker.clone().unwrap_or(end..end);
    if marker.is_none() {
        diagnostics.warn(game, Code::MissingResult, place.clone(), || {
            let has_moves = game.frame.movetext < end;
            if has_moves {
                "the moves end without a result"
            } else {
                "the game has tags, but no moves and no result"
            }
            .into()
        });
    }
    let mut result = game.frame.marker.unwrap_or_default();
    if let Some(tag) = game.find_tag("Result")
        && (tag.raw_value() != result.as_str().as_bytes() || game.frame.marker.is_none())
    {
        let tagged = GameResult::parse(tag.raw_value());
        if tagged.is_none_or(|tagged| tagged.as_str().as_bytes() != tag.raw_value()) {
            diagnostics.warn(game, Code::NonstandardTag, tag.span.value(), || {
                format!("the result {} should be 1-0, 0-1, 1/2-1/2 or *", quoted(&tag.value()))
            });
        }
        if let (Some(tagged), Some(closing)) = (tagged, game.frame.marker)
            && tagged != closing
        {
            diagnostics.warn(game, Code::ResultMismatch, place.clone(), || {
                format!("the moves end with {closing}, but the Result tag says {tagged}")
            });
        }
        result = game.result();
    }
    if result != GameResult::Unknown
        && let Some(outcome) = last.and_then(final_outcome)
        && GameResult::from(outcome) != result
    {
        diagnostics.warn(game, Code::ResultMismatch, place, || {
            format!("the result is {result}, but the board shows: {outcome}")
        });
    }
}

/// The outcome, if no other result is possible. Games do go on after an unnoticed automatic draw.
#[inline]
pub(crate) fn final_outcome(last: &VariantPosition) -> Option<Outcome> {
    last.outcome().filter(|outcome| {
        matches!(outcome.reason(), Ending::Checkmate | Ending::InsufficientMaterial)
            || last.legal_move_count() == 0
    })
}
