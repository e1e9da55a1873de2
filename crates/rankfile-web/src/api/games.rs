//! The list of games, one game, a player's figures, and files that are dropped on the page.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::ops::ControlFlow;

use rankfile::chess::Color;
use rankfile_db::stats::{Statistics, Summarizer};
use rankfile_db::{Input, SortKey, StoredGame};
use rankfile_pgn::pipeline::{Event, FileError, Pipeline};
use rankfile_pgn::{Filter, Record};
use serde_json::{Value, json};

use super::{Parameters, text};
use crate::Library;
use crate::refusal::{Refusal, Result};
use crate::state::State;

const PAGE: usize = 50;
/// A sorted list takes memory for all games before the page.
const FURTHEST_PLACE: usize = 1_000_000;

pub(super) fn library(state: &State, mut query: Parameters) -> Result<Value> {
    Ok(state.library(query.take("library").as_deref())?.to_json())
}

pub(super) fn open_file(state: &State, mut query: Parameters, bytes: &[u8]) -> Result<Value> {
    let (mut options, encoding) = (state.library.options, query.take("encoding"));
    if let Some(label) = &encoding {
        options =
            options.encoding(label).ok_or_else(|| Refusal::bad("no such encoding is known"))?;
    }
    // The same file gets the same id, so an address works again once its file is dropped again.
    let mut hasher = DefaultHasher::new();
    (bytes, encoding).hash(&mut hasher);
    let id = format!("{:016x}", hasher.finish());
    // The name is only what faults are reported under.
    let input = Input::Pgn(query.take("name").unwrap_or_default(), Ok(Cursor::new(bytes)));
    let read =
        || Library::read([input], options, state.library.threads, |_| {}).map_err(Refusal::bad);
    state.dropped.get_or_make(&id, read)?;
    Ok(json!({"id": id}))
}

pub(super) fn list(state: &State, mut query: Parameters) -> Result<Value> {
    let library = state.library(query.take("library").as_deref())?;
    let sort = query.take("sort").unwrap_or("number".into());
    let key = match sort.trim_start_matches('-') {
        "number" => SortKey::Number,
        "date" => SortKey::Date,
        "rating" => SortKey::Rating,
        tag => SortKey::Tag(tag),
    };
    let first = query.take_number("offset")?.unwrap_or(0);
    if first > FURTHEST_PLACE {
        return Err(Refusal::bad("a list shows its first million games; sort or search it"));
    }
    let (database, filter) = (&library.database, query.into_filter(library.options)?);
    let listing = database.list(&filter, key, sort.starts_with('-'), first..first + PAGE)?;
    let rows = listing.numbers.iter().map(|&number| database.with_game(number, row));
    Ok(json!({"total": listing.total, "page": PAGE, "games": rows.collect::<Result<Vec<_>, _>>()?}))
}

fn row(game: &StoredGame<'_>) -> Value {
    let [white, black] = [("White", Color::White), ("Black", Color::Black)]
        .map(|(tag, color)| json!({"name": game.tag(tag), "rating": game.elo(color)}));
    json!({
        "id": game.number().to_string(), "white": white, "black": black,
        "result": game.result().as_str(), "date": game.date().to_string(),
        "event": game.tag("Event"), "eco": game.tag("ECO"),
    })
}

/// The `id` of a game that is kept apart is `apart-` and its place among those. With a
/// `position`, the answer has the `ply` at which the game reaches that.
pub(super) fn game(state: &State, mut query: Parameters) -> Result<Value> {
    let library = state.library(query.take("library").as_deref())?;
    let id = query.take("id").unwrap_or_default();
    let missing = || Refusal::missing(format!("there is no game {id}"));
    if let Some(place) = id.strip_prefix("apart-") {
        let game = place.parse().ok().and_then(|place: usize| library.apart.get(place));
        let game = game.ok_or_else(missing)?;
        // Read alone, the game would have its faults on other lines than its file has them.
        let fault = &game.description["fault"];
        let cause = fault["message"]
            .as_str()
            .map(|it| format!("line {}, column {}: {it}", fault["line"], fault["column"]));
        let read = text::read_pgn(&game.pgn, library.options);
        let mut answer = read.map_err(|own| cause.as_ref().map_or(own, Refusal::bad))?;
        answer["faults"] = Vec::from_iter(cause).into();
        return Ok(answer);
    }
    let mut pgn = Vec::new();
    let number = id.parse().map_err(|_| missing())?;
    library.database.with_game(number, |game| game.write_pgn(&mut pgn))?.ok_or_else(missing)?;
    let mut answer = text::read_pgn(&pgn, Default::default())?;
    if let Some(position) = query.take("position") {
        let filter = Filter::new().position(&position).map_err(Refusal::bad)?;
        let found = library.database.with_game(number, |game| filter.locate(game))?;
        answer["ply"] = found.and_then(Result::ok).map(|it| it.ply()).into();
    }
    Ok(answer)
}

pub(super) fn player(state: &State, mut query: Parameters) -> Result<Value> {
    let library = state.library(query.take("library").as_deref())?;
    let name = query.take("player").ok_or_else(|| Refusal::bad("name a player"))?;
    query.add("player", name);
    let pipeline = Pipeline::new(query.into_filter(library.options)?);
    let (summarizer, mut statistics) =
        (Summarizer::new(pipeline.filter()), Statistics::new().top(12));
    let summed = pipeline.map(
        library.database.games(pipeline.filter()).main_lines_only(),
        |game, _| summarizer.summarize(game),
        |event| {
            if let Event::Made(chunk) = event {
                chunk.into_output().into_iter().for_each(|game| statistics.add(game));
            }
            Ok::<_, FileError>(ControlFlow::Continue(()))
        },
    );
    summed.map_err(Refusal::failed)?;
    Ok(statistics.to_json()["player"].take())
}
