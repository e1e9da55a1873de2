//! `/api/explorer`, which takes the parameters of Lichess's explorer and answers in its shape.

use rankfile::any::GameName;
use rankfile::chess::variant::Variant;
use serde_json::Value;

use super::Parameters;
use super::position::opening_of;
use crate::refusal::{Refusal, Result};
use crate::state::State;

/// Lichess's groups of ratings, by their lowest.
const RATING_GROUPS: [u32; 9] = [0, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500];
/// Lichess's parameters that ask for what a database of PGN does not know.
const IGNORED: [&str; 4] = ["speeds", "modes", "history", "source"];

pub(super) fn explore(state: &State, mut query: Parameters) -> Result<Value> {
    let id = query.take("library");
    let library = state.library(id.as_deref())?;
    let name = match query.take("variant").as_deref() {
        None | Some("fromPosition") => GameName::Chess(Variant::Chess),
        Some(name) => state.game_name(name)?,
    };
    // An address may have underscores for the spaces of a FEN.
    let fen = query.take("fen").map(|fen| fen.replace('_', " "));
    let mut game = fen.map_or_else(|| Ok(name.start()), |fen| name.read_line(&fen))?;
    game.play_all(&query.take("play").unwrap_or_default())?;
    let history = game.chess_history();
    let history =
        history.ok_or_else(|| Refusal::bad(format!("a database has no games of {name}")))?;

    let lists = ["moves", "topGames", "recentGames"];
    let lengths = lists.map(|list| query.take_number::<usize>(list));
    let ignored: Vec<_> = IGNORED.into_iter().filter(|name| query.take(name).is_some()).collect();
    translate_ratings(&mut query)?;
    // Lichess's clients send these for "any date", which a game with no date has too.
    for (bound, open_end) in [("since", "0000"), ("until", "3000")] {
        if let Some(date) = query.take(bound).filter(|date| !date.starts_with(open_end)) {
            query.add(bound, date);
        }
    }
    let explorer = state.explorers.get_or_make(&format!("{id:?} {query:?}"), || {
        Ok(library.database.explorer(&query.into_filter(library.options)?))
    })?;

    let opening = opening_of(&game).map(|opening| (opening.eco(), opening.name()));
    let mut answer = explorer.explore(history.position())?.to_json(opening, game.is_chess960());
    for (list, length) in lists.into_iter().zip(lengths) {
        if let (Some(entries), Some(length)) = (answer[list].as_array_mut(), length?) {
            entries.truncate(length);
        }
    }
    if !ignored.is_empty() {
        answer["ignored"] = ignored.into();
    }
    Ok(answer)
}

/// Turns `ratings=1600,1800` into the range from 1600 to 1999.
fn translate_ratings(query: &mut Parameters) -> Result<()> {
    let Some(groups) = query.take("ratings") else { return Ok(()) };
    let groups: Result<Vec<u32>, _> = groups.split(',').map(|it| it.trim().parse()).collect();
    let groups = groups.map_err(|_| Refusal::bad("ratings is a list such as 1600,1800"))?;
    if let Some(lowest @ 1..) = groups.iter().min() {
        query.add("min-elo", lowest);
    }
    if let Some(next) = RATING_GROUPS.iter().find(|&group| Some(group) > groups.iter().max()) {
        query.add("max-elo", next - 1);
    }
    Ok(())
}
