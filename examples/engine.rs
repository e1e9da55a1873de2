//! An alpha-beta engine. It needs no special build settings to be fast: each call into the
//! library chooses the code for the processor that it runs on.
//!
//!     cargo run --release --bin engine -- 7 "FEN"

use std::collections::HashMap;
use std::error::Error;
use std::time::Instant;

use rankfile::chess::{Move, Position, RepetitionKey, Role};

const MATE: i32 = 100_000;
const WORTH: [i32; 6] = [100, 300, 320, 500, 900, 0];

/// The material, for the side to move.
fn evaluate(position: &Position) -> i32 {
    let count = |color, role| position.placement().pieces(color, role).len() as i32;
    let lead = |role| count(position.turn(), role) - count(!position.turn(), role);
    Role::ALL.into_iter().map(|role| WORTH[role.index()] * lead(role)).sum()
}

#[derive(Default)]
struct Engine {
    /// The move that was best when a position was last searched, by its Polyglot key.
    best_moves: HashMap<u64, Move>,
    /// The positions on the way to the one that is being searched.
    path: Vec<RepetitionKey>,
    nodes: u64,
}

impl Engine {
    /// At depth 0 and below, only captures and answers to check are tried.
    fn search(&mut self, position: &Position, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        let key = position.repetition_key();
        if self.path.contains(&key) {
            return 0;
        }
        let may_stand = depth <= 0 && !position.is_check();
        if may_stand {
            alpha = alpha.max(evaluate(position));
            if alpha >= beta {
                return alpha;
            }
        }
        let mut moves = if may_stand { position.capturing_moves() } else { position.legal_moves() };
        if moves.is_empty() && !may_stand {
            return if position.is_check() { self.path.len() as i32 - MATE } else { 0 };
        }
        let hash = (depth > 0).then(|| position.polyglot_key());
        let hint = hash.and_then(|hash| self.best_moves.get(&hash).copied());
        moves.sort_unstable_by_key(|&candidate| {
            let gain = position.captured(candidate).map_or(0, |role| WORTH[role.index()]);
            (Some(candidate) != hint, -gain, candidate.role().index())
        });

        self.path.push(key);
        for candidate in moves {
            let mut next = *position;
            next.play_unchecked(candidate);
            let score = -self.search(&next, depth - 1, -beta, -alpha);
            if score > alpha {
                alpha = score;
                self.best_moves.extend(hash.map(|hash| (hash, candidate)));
            }
            if alpha >= beta {
                break;
            }
        }
        self.path.pop();
        alpha
    }

    fn think(&mut self, position: &Position, depth: i32) -> Option<(Move, i32)> {
        let score = self.search(position, depth, -2 * MATE, 2 * MATE);
        Some((*self.best_moves.get(&position.polyglot_key())?, score))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let deepest = arguments.next().map_or(Ok(7), |depth| depth.parse())?;
    let position = arguments.next().map_or(Ok(Position::default()), |fen| fen.parse())?;
    let (mut engine, started) = (Engine::default(), Instant::now());
    for depth in 1..=deepest {
        let (best, score) = engine.think(&position, depth).ok_or("there is no legal move")?;
        let (best, nodes) = (position.san(best), engine.nodes);
        println!("depth {depth}: {best} {score:+}, {nodes} positions, {:.2?}", started.elapsed());
    }
    Ok(())
}

#[test]
fn it_finds_a_mate_in_two() {
    let position: Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".parse().unwrap();
    let (best, score) = Engine::default().think(&position, 3).unwrap();
    assert_eq!((position.san(best).as_str(), score), ("Ra6", MATE - 3));
}
