use std::hint::black_box;
use std::mem::MaybeUninit;

use rankfile_benches::{lines, perft, repeat, timed};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Position, variant};

pub fn gigachess(job: &str, path: &str) {
    use gigachess::board::Board;

    fn list_leaves(board: &mut Board, depth: u32) -> u64 {
        let moves = board.legal_moves();
        if depth == 1 {
            return black_box(&moves).len() as u64;
        }
        let mut nodes = 0;
        for &legal in &moves {
            let undo = board.make_move_perft(legal);
            nodes += list_leaves(board, depth - 1);
            board.unmake_move_perft(legal, undo);
        }
        nodes
    }

    let parse = |fen: &str| gigachess::fen::parse_fen(fen).unwrap();
    match job {
        "count" => perft(path, parse, Board::perft),
        "count-by-visitor" => perft(path, parse, Board::perft_visitor),
        "list" => perft(path, parse, |board, depth| list_leaves(&mut Board::clone(board), depth)),
        "parse-fen" => repeat(&lines(path), |fen| black_box(&parse(fen)).occupied()),
        "print-fen" => {
            let boards: Vec<_> = lines(path).iter().map(|fen| parse(fen)).collect();
            repeat(&boards, |board| black_box(board.to_fen()).as_bytes()[20].into());
        }
        _ => panic!("unknown job {job}"),
    }
}

pub fn cozy_chess(path: &str) {
    use cozy_chess::Board;

    fn list_leaves(board: &Board, depth: u32) -> u64 {
        let mut nodes = 0;
        let mut list = [MaybeUninit::uninit(); 256];
        board.generate_moves(|moves| {
            for legal in moves {
                if depth == 1 {
                    list[nodes % 256].write(legal);
                    nodes += 1;
                } else {
                    let mut next = board.clone();
                    next.play_unchecked(legal);
                    nodes += list_leaves(&next, depth - 1) as usize;
                }
            }
            false
        });
        black_box(&list);
        nodes as u64
    }

    perft(path, |fen| fen.parse().unwrap(), list_leaves);
}

pub fn cozy_chess_hashing(path: &str) {
    fn hash_leaves(board: &cozy_chess::Board, depth: u32) -> u64 {
        let mut nodes = 0;
        board.generate_moves(|moves| {
            for legal in moves {
                let mut next = board.clone();
                next.play_unchecked(legal);
                black_box((&next, next.hash()));
                nodes += if depth == 1 { 1 } else { hash_leaves(&next, depth - 1) };
            }
            false
        });
        nodes
    }

    perft(path, |fen| fen.parse().unwrap(), hash_leaves);
}

pub fn parse<P: FromSetup>(fen: &str) -> P {
    Fen::from_ascii(fen.as_bytes())
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap_or_else(|_| panic!("{fen}"))
}

pub fn shakmaty(job: &str, path: &str) {
    fn play_leaves(position: &Chess, depth: u32) -> u64 {
        let mut nodes = 0;
        for &legal in &position.legal_moves() {
            let mut next = position.clone();
            next.play_unchecked(legal);
            black_box(&next);
            nodes += if depth == 1 { 1 } else { play_leaves(&next, depth - 1) };
        }
        nodes
    }

    match job {
        "play" => perft(path, parse, play_leaves),
        "parse-fen" => {
            repeat(&lines(path), |fen| black_box(&parse::<Chess>(fen)).board().occupied().0)
        }
        "print-fen" => {
            let positions: Vec<Chess> = lines(path).iter().map(|fen| parse(fen)).collect();
            let print = |position: &Chess| {
                let mut text = String::with_capacity(96);
                Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut text);
                text
            };
            repeat(&positions, |position| black_box(print(position)).as_bytes()[20].into());
        }
        _ => panic!("unknown job {job}"),
    }
}

pub fn shakmaty_variant(name: &str, path: &str) {
    match name {
        "crazyhouse" => perft(path, parse::<variant::Crazyhouse>, shakmaty::perft),
        "atomic" => perft(path, parse::<variant::Atomic>, shakmaty::perft),
        "antichess" => perft(path, parse::<variant::Antichess>, shakmaty::perft),
        "horde" => perft(path, parse::<variant::Horde>, shakmaty::perft),
        "racing-kings" => perft(path, parse::<variant::RacingKings>, shakmaty::perft),
        "three-check" => perft(path, parse::<variant::ThreeCheck>, shakmaty::perft),
        "king-of-the-hill" => perft(path, parse::<variant::KingOfTheHill>, shakmaty::perft),
        _ => panic!("unknown variant {name}"),
    }
}

pub fn othello(depth: u32) {
    fn count(game: &othello::Game, depth: u32) -> u64 {
        let mut moves = game.available_moves();
        if moves == 0 {
            let mut passed = game.clone();
            passed.pass_move();
            return match passed.available_moves() {
                0 => 0,
                _ if depth == 1 => 1,
                _ => count(&passed, depth - 1),
            };
        }
        if depth == 1 {
            return moves.count_ones().into();
        }
        let mut nodes = 0;
        while moves != 0 {
            nodes += count(&game.make_move(moves.trailing_zeros() as usize).unwrap(), depth - 1);
            moves &= moves - 1;
        }
        nodes
    }

    timed(|| count(&othello::Game::default(), depth).to_string());
}
