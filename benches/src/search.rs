//! An alpha-beta search with a transposition table, written once for every library.
//!
//! The table gives a score only for the very depth that it was found at. So the result does not
//! depend on the libraries' keys, and can be compared.

use crate::{lines, timed};

/// What the search needs of a library. Roles are numbered from the pawn to the king.
pub trait Board: Sized {
    type Move: Copy;

    fn key(&self) -> u64;
    fn is_check(&self) -> bool;
    /// The squares of a role for the side to move, and for the other.
    fn pieces(&self, role: usize) -> [u64; 2];
    /// Describes each legal move, or at least each capture.
    fn moves(&self, only_captures: bool, visit: impl FnMut(Self::Move, Facts));
    /// The position after a move. Its key is not asked for unless `needs_key`.
    fn after(&self, legal: Self::Move, needs_key: bool) -> Self;
}

pub struct Facts {
    pub from: usize,
    pub to: usize,
    pub role: usize,
    /// The enemy piece on the target.
    pub victim: Option<usize>,
    pub promotion: Option<usize>,
}

const DEPTH: u8 = 5;
const MATE: i32 = 30_000;
const VALUES: [i32; 5] = [100, 300, 310, 500, 900];
const CENTRE: u64 = 0x0000_3c3c_3c3c_0000;

/// Times a search of each position of a file of lines such as `FEN; D5 4865609`, and adds up the scores.
pub fn search<B: Board>(path: &str, parse: impl Fn(&str) -> B) {
    let boards: Vec<B> =
        lines(path).iter().map(|line| parse(line.split(';').next().unwrap())).collect();
    let mut engine = Engine { table: vec![Entry::default(); 1 << 16], moves: Vec::new() };
    let mut deepen =
        |board| (1..=DEPTH).map(|depth| engine.search(board, depth, -MATE, MATE)).sum();
    timed(|| boards.iter().map::<i32, _>(&mut deepen).sum::<i32>().to_string());
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The least and the most that the position is worth.
    bounds: [i16; 2],
    best: u16,
    depth: u8,
}

struct Engine<B: Board> {
    table: Vec<Entry>,
    /// The moves of every level. Above each one's code is how soon it is tried.
    moves: Vec<(u32, B::Move)>,
}

impl<B: Board> Engine<B> {
    fn search(&mut self, board: &B, depth: u8, alpha: i32, beta: i32) -> i32 {
        if depth == 0 {
            return self.quiesce(board, alpha, beta);
        }
        let (key, slot) = (board.key(), board.key() as usize & (self.table.len() - 1));
        let entry = Some(self.table[slot]).filter(|entry| entry.key == key);
        match entry.filter(|entry| entry.depth == depth).map(|entry| entry.bounds.map(i32::from)) {
            Some([least, most]) if least >= beta || least == most => return least,
            Some([_, most]) if most <= alpha => return most,
            _ => {}
        }
        let first = self.list(board, false, entry.map_or(0, |entry| entry.best));
        if first == self.moves.len() {
            return if board.is_check() { -MATE } else { 0 };
        }
        let (mut best, mut best_code) = (i32::MIN, 0);
        while best < beta
            && let Some((code, legal)) = self.next_move(first)
        {
            let next = board.after(legal, depth > 1);
            let score = -self.search(&next, depth - 1, -beta, -alpha.max(best));
            if score > best {
                (best, best_code) = (score, code);
            }
        }
        self.moves.truncate(first);
        let bounds =
            [if best > alpha { best } else { -MATE }, if best < beta { best } else { MATE }];
        self.table[slot] =
            Entry { key, bounds: bounds.map(|it| it as i16), best: best_code, depth };
        best
    }

    fn quiesce(&mut self, board: &B, alpha: i32, beta: i32) -> i32 {
        let mut best = evaluate(board);
        if best >= beta {
            return best;
        }
        let first = self.list(board, true, 0);
        while best < beta
            && let Some((_, capture)) = self.next_move(first)
        {
            best = best.max(-self.quiesce(&board.after(capture, false), -beta, -alpha.max(best)));
        }
        self.moves.truncate(first);
        best
    }

    /// Appends the moves, and returns where they start. The table's move is tried first, and then
    /// captures of the most by the least.
    fn list(&mut self, board: &B, only_captures: bool, table_move: u16) -> usize {
        let first = self.moves.len();
        board.moves(only_captures, |legal, Facts { from, to, role, victim, promotion }| {
            let code = (promotion.unwrap_or(0) << 12 | from << 6 | to) as u16;
            let gain = victim.map_or(0, |victim| 8 * (victim + 1) - role) as u32;
            if !only_captures || victim.is_some() {
                let urgency = if code == table_move { 64 } else { gain };
                self.moves.push((urgency << 16 | u32::from(code), legal));
            }
        });
        first
    }

    fn next_move(&mut self, first: usize) -> Option<(u16, B::Move)> {
        let (index, _) = self.moves[first..].iter().enumerate().max_by_key(|(_, it)| it.0)?;
        let (order, legal) = self.moves.swap_remove(first + index);
        Some((order as u16, legal))
    }
}

fn evaluate(board: &impl Board) -> i32 {
    let of_role = |role: usize| {
        let worth = |squares: u64| {
            VALUES[role] * squares.count_ones() as i32 + 10 * (squares & CENTRE).count_ones() as i32
        };
        let [ours, theirs] = board.pieces(role);
        worth(ours) - worth(theirs)
    };
    (0..VALUES.len()).map(of_role).sum()
}
