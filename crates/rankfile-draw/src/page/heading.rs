//! What a page says of a game before its moves.

use rankfile::any::GameOrDiagram;
use rankfile_pgn::Transcript;

/// Who played, or else the event.
pub(super) fn title(game: &Transcript) -> Option<String> {
    let player = |color: &str| {
        let (name, rating) = (game.tag(color)?, game.tag(&format!("{color}Elo")));
        Some(rating.map_or(name.into(), |rating| format!("{name} ({rating})")))
    };
    match [player("White"), player("Black")] {
        [None, None] => game.tag("Event").map(String::from),
        players => Some(players.map(|name| name.unwrap_or("?".into())).join(" – ")),
    }
}

/// Where, when, and what else the tags say that a reader wants.
pub(super) fn details(game: &Transcript) -> String {
    let has_players = game.tag("White").or(game.tag("Black")).is_some();
    let tag = |name| game.tag(name).map(String::from);
    let details = [
        tag("Event").filter(|_| has_players),
        tag("Site"),
        game.tag("Date").map(|date| date.replace(".??", "")),
        game.tag("Round").map(|round| format!("round {round}")),
        tag("Variant").filter(|rules| !rules.eq_ignore_ascii_case("standard")),
        tag("ECO"),
        tag("Opening"),
        game.tag("Annotator").map(|name| format!("notes by {name}")),
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Such as `White to move`.
pub(super) fn mover(game: &Transcript) -> Option<String> {
    let GameOrDiagram::Game(start) = game.start() else { return None };
    Some(format!("{} to move", start.side_title(start.turn())))
}
