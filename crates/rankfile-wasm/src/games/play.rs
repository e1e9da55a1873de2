//! Playing a game of any rules.

use rankfile::any::{AnyGame, GameName, GameOrDiagram};
use rankfile::game::Perft;
use serde_json::{Value, json};

use super::slots::{BOARDS, with_game};
use super::{answer_json, json, start_game};
use crate::exchange::export;

fn status_of(game: &AnyGame) -> Value {
    let status = game.status();
    let ending = status.ending.as_ref().map(
        |ending| json!({"winner": ending.winner.map(|it| game.side(it)), "reason": ending.reason}),
    );
    json!({
        "text": status.to_string(),
        "check": status.checked_king.and_then(|king| game.board().name_of(king)),
        "ending": ending,
        "claimable": status.claimable.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

export!(
    /// The names of the games.
    fn game_names() -> i32 {
        answer_json(|_| Ok(GameName::all().map(|name| name.to_string()).collect()))
    }

    /// Fills a slot with a game. The arguments are a name, a position, definitions, and a line for
    /// each move.
    fn open_game(slot: usize) -> i32 {
        answer_json(|arguments| {
            let mut game = start_game(arguments.text(0), arguments.text(1), arguments.text(2))?;
            arguments.text(3).lines().try_for_each(|played| game.play(played))?;
            BOARDS.with(|boards| boards.set(slot, Some(GameOrDiagram::Game(game))));
            Ok(Value::Null)
        })
    }

    /// The name of the rules, as we spell it.
    fn game_name(slot: usize) -> i32 {
        answer_json(|_| with_game(slot, |game| Ok(game.name().to_string().into())))
    }

    /// Plays a move, and replies with it, after the forced pass that was left out before it.
    fn play_move(slot: usize) -> i32 {
        answer_json(|arguments| {
            with_game(slot, |game| {
                let mover = game.turn();
                game.play(arguments.text(0))?;
                let played = if game.turn() == mover {
                    let mut all = game.played_moves();
                    all.split_off(all.len().saturating_sub(2))
                } else {
                    game.last_move().into_iter().collect()
                };
                Ok(json::moves(&game.board(), played))
            })
        })
    }

    /// Plays several moves, all or none, and replies with them.
    fn play_moves(slot: usize) -> i32 {
        answer_json(|arguments| {
            with_game(slot, |game| {
                let mut trial = game.without_history();
                trial.play_all(arguments.text(0))?;
                game.play_all(arguments.text(0))?;
                Ok(json::moves(&game.board(), trial.played_moves()))
            })
        })
    }

    /// Takes back a move.
    fn undo(slot: usize) -> i32 {
        answer_json(|_| with_game(slot, |game| Ok(game.undo().into())))
    }

    /// The position on one line.
    fn position(slot: usize) -> i32 {
        answer_json(|_| with_game(slot, |game| Ok(game.to_string().into())))
    }

    /// The side to move.
    fn turn(slot: usize) -> i32 {
        answer_json(|_| with_game(slot, |game| Ok(game.side(game.turn()).into())))
    }

    /// How the game stands.
    fn game_status(slot: usize) -> i32 {
        answer_json(|_| with_game(slot, |game| Ok(status_of(game))))
    }

    /// The number of sequences of so many moves, which is at least one.
    fn count_sequences(slot: usize, depth: u32) -> i32 {
        answer_json(|_| {
            with_game(slot, |game| {
                Ok(game
                    .divide(Perft::new(depth))?
                    .iter()
                    .map(|&(_, nodes)| nodes)
                    .sum::<u64>()
                    .into())
            })
        })
    }

    /// The move of the built-in player, if there is one. The argument is the seed.
    fn choose_move(slot: usize, level: u32) -> i32 {
        answer_json(|arguments| {
            with_game(slot, |game| {
                let chosen = game.choose_move(level as u8, arguments.text(0).parse()?);
                Ok(json::moves(&game.board(), chosen))
            })
        })
    }
);
