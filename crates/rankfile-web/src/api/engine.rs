//! Live analysis, reviews, and the engine as an opponent.

use std::sync::MutexGuard;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rankfile::any::AnyGame;
use rankfile::chess::History;
use rankfile::chess::variant::VariantPosition;
use rankfile_engine::{Analyst, Bound, Engine, GameLine, Info, Limit, Pool, Search};
use rankfile_pgn::Reader;
use serde_json::{Value, json};

use super::position::Line;
use super::transcript::Written;
use super::{Lines, text};
use crate::refusal::{Refusal, Result};
use crate::state::{SharedEngine, State, lock};

const LINES: u32 = 3;
const LONGEST_ANALYSIS: Duration = Duration::from_secs(60);
const LONGEST_REVIEW: Duration = Duration::from_secs(30 * 60);
const TIME_TO_MOVE: Duration = Duration::from_millis(500);
const PULSE: Duration = Duration::from_millis(200);

/// Takes the engine from whoever has it, and returns the number of this claim.
fn claim(shared: &SharedEngine) -> Result<(MutexGuard<'_, Engine>, u64)> {
    let number = shared.claims.fetch_add(1, Ordering::Relaxed) + 1;
    let mut engine = lock(&shared.running);
    if !engine.is_alive() {
        *engine = shared.launch.start()?;
    }
    Ok((engine, number))
}

fn history_of(game: &AnyGame) -> Result<History<VariantPosition>> {
    let refusal = || format!("engines play chess and its variants on 8x8, not {}", game.name());
    game.chess_history().ok_or_else(|| Refusal::bad(refusal()))
}

pub(super) fn choose(state: &State, game: &AnyGame) -> Result<Option<String>> {
    let history = history_of(game)?;
    let search =
        Search::of_game(&history, Limit::new().time(TIME_TO_MOVE)).chess960(game.is_chess960());
    let best = claim(state.engine()?)?.0.search(&search)?.best();
    Ok(best.map(|best| GameLine::from(&history).chess960(game.is_chess960()).uci(&[best])))
}

/// Sends the best lines each time that they change.
pub(super) fn analyse(state: &State, line: Line, out: &Lines) -> Result<Value> {
    let (shared, game) = (state.engine()?, line.game(state)?);
    let history = history_of(&game)?;
    let search = Search::of_game(&history, Limit::new().time(LONGEST_ANALYSIS));
    let search = search.chess960(game.is_chess960()).lines(LINES);
    let here = GameLine::new(*history.position()).chess960(game.is_chess960());

    let (mut engine, claim) = claim(shared)?;
    let is_wanted = || out.is_wanted() && shared.claims.load(Ordering::Relaxed) == claim;
    let (mut thinking, mut lines) = (engine.start_search(&search)?, Vec::new());
    let is_line =
        |it: &Info| it.score().is_some() && it.bound() == Bound::Exact && !it.moves().is_empty();
    while let Some(info) = thinking.next_info_while(is_wanted)? {
        if is_line(&info) && (1..=LINES).contains(&info.rank()) {
            let place = info.rank() as usize - 1;
            lines.resize(lines.len().max(place + 1), Value::Null);
            lines[place] = info.to_json(&here);
            out.send_progress(&json!({"lines": lines}));
        }
    }
    Ok(json!({"lines": lines, "is_done": true}))
}

/// Sends how far it has come, and then the review and the game with that written into it.
pub(super) fn review(state: &State, written: Written, out: &Lines) -> Result<Value> {
    let (shared, pgn) = (state.engine()?, written.read(state)?.to_pgn().unwrap_or_default());
    let mut reader = Reader::new(pgn.as_bytes());
    let game = reader.next_game().map_err(Refusal::failed)?;
    let read = game.and_then(|game| game.main_line().ok().zip(game.tree().ok()));
    let (line, mut tree) =
        read.ok_or_else(|| Refusal::bad("engines review chess and its variants on 8x8"))?;

    let _alone =
        shared.reviewing.try_lock().map_err(|_| Refusal::bad("another review is under way"))?;
    let pool = Pool::new(&shared.launch, state.library.threads.min(8))?;
    let analyst = Analyst::new(shared.review_limit).tablebases(state.tablebases.clone());
    let (mut pending, begun) = (analyst.review(&pool, GameLine::from(&line)), Instant::now());
    let total = pending.remaining().max(1);
    while !pending.is_done_within(PULSE) {
        if !out.is_wanted() || begun.elapsed() > LONGEST_REVIEW {
            pool.cancel();
            return Err(Refusal::failed("the review was given up after half an hour"));
        }
        out.send_progress(&json!({"progress": 1.0 - pending.remaining() as f64 / total as f64}));
    }
    let review = pending.wait()?;
    review.annotate(&mut tree);
    let annotated = text::read_pgn(tree.to_string().as_bytes(), Default::default())?["game"].take();
    Ok(
        json!({"review": review.to_json(1), "chances": review.win_percents(), "annotated": annotated}),
    )
}
