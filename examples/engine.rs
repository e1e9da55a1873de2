//! An alpha-beta engine with a transposition table, for chess.
//!
//! It needs no special build settings to be fast: each call into the library chooses the code
//! for the processor that it runs on.
//!
//!     cargo run --release --bin engine -- 9 "FEN"

use std::error::Error;
use std::time::Instant;

use rankfile::chess::{ChessPosition, HashedPosition, Move, Position, Role};

const MATE: i32 = 30_000;
const MAX_PLY: i32 = 128;
const VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];

/// Material and mobility for the side to move, in chess or any variant.
fn evaluate(position: &impl ChessPosition) -> i32 {
    let (placement, us) = (position.placement(), position.side_to_move());
    let side = |color| -> i32 {
        let of_role = |role: Role| -> i32 {
            let squares = placement.pieces(color, role).into_iter();
            let is_minor = matches!(role, Role::Knight | Role::Bishop);
            let mobility = |square| if is_minor { placement.attacks_from(square).len() } else { 0 };
            squares.map(|square| VALUES[role.index()] + 3 * mobility(square) as i32).sum()
        };
        Role::ALL.into_iter().map(of_role).sum()
    };
    side(us) - side(!us)
}

/// What a search found in a position, in 16 bytes.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// As `Move::encode` gives it. No move is 0.
    best: u16,
    /// The least and the most that the position is worth.
    bounds: [i16; 2],
    depth: u8,
}

/// The table counts a mate's distance from its own position, and the search from the root.
fn shift_mate(score: i32, plies: i32) -> i32 {
    let is_mate = (MATE - 2 * MAX_PLY..=MATE + MAX_PLY).contains(&score.abs());
    if is_mate { score + score.signum() * plies } else { score }
}

struct Engine {
    table: Vec<Entry>,
    /// The Zobrist hashes on the way to the position that is being searched.
    path: Vec<u64>,
    best_at_root: Option<Move>,
    nodes: u64,
}

impl Engine {
    const INFINITY: i32 = i16::MAX as i32;

    fn new() -> Self {
        Self {
            table: vec![Entry::default(); 1 << 20],
            path: Vec::new(),
            best_at_root: None,
            nodes: 0,
        }
    }

    fn search(&mut self, position: &HashedPosition, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let (key, ply) = (position.polyglot_key(), self.path.len() as i32);
        if ply > 0 && (self.path.contains(&key) || position.halfmove_clock() > 100) {
            return 0;
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, ply, alpha, beta);
        }
        self.nodes += 1;
        let slot = key as usize % self.table.len();
        let entry = Some(self.table[slot]).filter(|entry| entry.key == key);
        if let Some(entry) = entry.filter(|entry| ply > 0 && i32::from(entry.depth) >= depth) {
            match entry.bounds.map(|bound| shift_mate(bound.into(), -ply)) {
                [least, most] if least >= beta || least == most => return least,
                [_, most] if most <= alpha => return most,
                _ => {}
            }
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return if position.is_check() { ply - MATE } else { 0 };
        }
        // The table's move, then winning captures, then checks.
        let hash_move = entry.map_or(0, |entry| entry.best);
        moves.sort_by_cached_key(|&legal| {
            (legal.encode() != hash_move, -position.see(legal), !position.gives_check(legal))
        });

        let (first_alpha, mut best, mut best_move) = (alpha, -Self::INFINITY, moves[0]);
        self.path.push(key);
        for legal in moves {
            let mut next = *position;
            next.play_unchecked(legal);
            let score = -self.search(&next, depth - 1, -beta, -alpha);
            if score > best {
                (best, best_move, alpha) = (score, legal, alpha.max(score));
            }
            if alpha >= beta {
                break;
            }
        }
        self.path.pop();

        let least = if best > first_alpha { shift_mate(best, ply) } else { -Self::INFINITY };
        let most = if best < beta { shift_mate(best, ply) } else { Self::INFINITY };
        let bounds = [least as i16, most as i16];
        self.table[slot] = Entry { key, best: best_move.encode(), bounds, depth: depth as u8 };
        if ply == 0 {
            self.best_at_root = Some(best_move);
        }
        best
    }

    /// Tries only the captures that lose nothing, and the answers to check. It needs no hash.
    fn quiesce(&mut self, position: &Position, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        let is_check = position.is_check() && ply < MAX_PLY;
        let mut best = if is_check { ply - MATE } else { evaluate(position) };
        if best >= beta {
            return best;
        }
        let mut moves = if is_check { position.legal_moves() } else { position.capturing_moves() };
        moves.retain(|legal| is_check || position.see(legal) >= 0);
        moves.sort_unstable_by_key(|&legal| {
            (std::cmp::Reverse(position.captured(legal)), legal.role())
        });
        for legal in moves {
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            let mut next = *position;
            next.play_unchecked(legal);
            best = best.max(-self.quiesce(&next, ply + 1, -beta, -alpha));
        }
        best
    }

    fn think(&mut self, position: Position, depth: i32) -> Option<(Move, i32)> {
        self.best_at_root = None;
        let score = self.search(&position.into(), depth, -Self::INFINITY, Self::INFINITY);
        Some((self.best_at_root?, score))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let deepest = arguments.next().map_or(Ok(8), |depth| depth.parse())?;
    let position = arguments.next().map_or(Ok(Position::default()), |fen| fen.parse())?;
    let (mut engine, started) = (Engine::new(), Instant::now());
    for depth in 1..=deepest {
        let (best, score) = engine.think(position, depth).ok_or("there is no legal move")?;
        let (best, nodes) = (position.san(best), engine.nodes);
        println!("depth {depth}: {best} {score:+}, {nodes} positions, {:.2?}", started.elapsed());
    }
    Ok(())
}

#[test]
fn it_finds_a_mate_in_two_for_either_side() {
    let position: Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".parse().unwrap();
    for (position, key_move) in [(position, "Ra6"), (position.mirror(), "Ra3")] {
        let mut engine = Engine::new();
        for depth in 3..7 {
            let (best, score) = engine.think(position, depth).unwrap();
            assert_eq!((position.san(best).as_str(), score), (key_move, MATE - 3));
        }
    }
}

/// Lasker and Reichhelm's ending takes over 20 plies, which only transpositions bring in reach.
#[test]
fn the_table_solves_a_pawn_ending() {
    let position: Position = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1".parse().unwrap();
    let mut engine = Engine::new();
    let (best, score) = (1..=28).filter_map(|depth| engine.think(position, depth)).last().unwrap();
    assert_eq!((position.san(best).as_str(), score >= 200), ("Kb1", true));
}
