//! Which games are played by a definition. The main replay is tied to the 8x8 board, and refuses those.

use rankfile::fairy::FairyGame;

use super::start::is_placeholder;
use crate::diagnostic::quoted;
use crate::{Code, Diagnostic, Game};

/// The definition that a game is played by, if it is played by one.
pub(crate) fn rules(game: &Game<'_>) -> Option<Result<FairyGame, Diagnostic>> {
    let options = game.options();
    let Some(tag) =
        game.tags().find(|tag| tag.is_named("Variant") && !is_placeholder(tag.raw_value()))
    else {
        return options.fairy?.fairy().map(Ok);
    };
    let name = tag.value();
    match options.definitions.filter(|own| own.defines(&name)) {
        None => FairyGame::built_in(&name).map(Ok),
        Some(own) => Some(own.game(&name).map_err(|error| {
            let message = format!("the definition of {} is refused: {error}", quoted(&name));
            game.diagnostic(Code::UnknownVariant, tag.span.value(), message)
        })),
    }
}

/// What the main replay says of a game by a definition.
#[cold]
pub(crate) fn refusal(game: &Game<'_>) -> Option<Diagnostic> {
    Some(rules(game)?.map_or_else(|error| error, |rules| {
        let first = game.frame.bytes.start;
        let place = game.find_tag("Variant").map_or(first..first + 1, |tag| tag.span.value());
        let message = format!(
            "a game of {} can be checked and written as text, but this takes only chess and its variants on 8x8",
            quoted(rules.name())
        );
        game.diagnostic(Code::UnknownVariant, place, message)
    }))
}
