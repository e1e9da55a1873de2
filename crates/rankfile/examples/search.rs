//! A search loop of one's own, which needs no special build settings to be fast: each call
//! chooses the code for the processor that it runs on.
//!
//!     cargo run --release --example search

use std::time::Instant;

use rankfile::chess::{Position, Role};

const MATE: i32 = 100_000;

fn material(position: &Position) -> i32 {
    let count = |color, role| position.placement().pieces(color, role).len() as i32;
    let lead = |role| count(position.turn(), role) - count(!position.turn(), role);
    Role::ALL
        .into_iter()
        .zip([100, 300, 300, 500, 900, 0])
        .map(|(role, worth)| worth * lead(role))
        .sum()
}

fn search(position: &Position, depth: i32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    if depth == 0 {
        return material(position);
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return if position.is_check() { -MATE - depth } else { 0 };
    }
    for &legal in &moves {
        let mut next = *position;
        next.play_unchecked(legal);
        alpha = alpha.max(-search(&next, depth - 1, -beta, -alpha, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn main() -> Result<(), rankfile::chess::FenError> {
    let position =
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1".parse()?;
    let (started, mut nodes) = (Instant::now(), 0);
    let score = search(&position, 8, -2 * MATE, 2 * MATE, &mut nodes);
    println!("score {score} after {nodes} positions in {:.2?}", started.elapsed());
    Ok(())
}
