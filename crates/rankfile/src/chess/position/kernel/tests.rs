//! Each vector routine against its portable twin.

use alloc::string::String;
use alloc::vec::Vec;

use super::{InlineText, Kernel, MoveBuffer};
use crate::chess::position::moves::Kind;
use crate::chess::position::sink::Sink;
use crate::chess::position::{Generate, numbering, perft};
use crate::chess::{Bitboard, Move, Position, Role, Square};
use crate::cpu::{Portable, Run};
use crate::game::next_random;

const STARTS: [&str; 7] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "1r2k1r1/1P4P1/8/q7/7Q/8/1p4p1/1R2K1R1 w KQkq - 0 1",
    "Qr1k2rR/8/8/8/8/8/8/qR3KRr w KQkq - 0 1",
    "kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1",
    "knnnqqqq/nnbbbrrr/pppp4/8/8/4PPPP/RRRBBBNN/QQQQNNNK w - - 0 1",
];

/// Calls `check` on the positions of some seeded random games.
fn for_many_positions(check: impl Fn(&Position)) {
    for_positions(20, 13, check);
}

/// With so many games from each of the starts, and one from every `step`th of Chess960.
fn for_positions(games: usize, step: usize, check: impl Fn(&Position)) {
    let mut random = 1_u64;
    let starts = STARTS.map(|fen| fen.parse().unwrap());
    for mut position in
        starts.repeat(games).into_iter().chain((0..960).step_by(step).flat_map(Position::chess960))
    {
        for _ in 0..120 {
            check(&position);

            let moves = position.legal_moves();
            let Some(&next) = moves.get(next_random(&mut random) as usize % moves.len().max(1))
            else {
                break;
            };
            position.play_unchecked(next);
        }
    }
}

/// As by playing each move.
pub(crate) fn replies_are_counted_alike(cpu: impl Kernel + Run) {
    // Many of the baseline's exceptions are rare.
    for_positions(60, 2, |position| {
        let expected = perft::by_counting(position, 2);
        assert_eq!(perft::count_replies(cpu, position), expected, "{position}");
    });
}

/// And in the same order.
pub(crate) fn moves_are_listed_alike(cpu: impl Kernel) {
    fn list(cpu: impl Kernel, position: &Position) -> Vec<Move> {
        MoveBuffer::build(|buffer| buffer.fill(cpu, |writer| position.generate_into(writer)))
            .as_slice()
            .to_vec()
    }
    for_many_positions(|position| {
        assert_eq!(list(cpu, position), list(Portable, position), "{position}");
    });
}

/// As by numbering each move of the list.
pub(crate) fn moves_are_marked_alike(cpu: impl Kernel) {
    for_many_positions(|position| {
        let [mut expected, mut vector, mut portable]: [numbering::Mask; 3] =
            [[0; _], [7; _], [7; _]];
        for legal in position.legal_moves() {
            expected[usize::from(legal.uci_number().unwrap())] = 1;
        }
        numbering::mark(cpu, position, &mut vector);
        numbering::mark(Portable, position, &mut portable);
        assert!(vector == expected && portable == expected, "{position}");
    });
}

pub(crate) fn squares_are_marked_alike(cpu: impl Kernel) {
    let mut random = 1;
    for squares in
        (0..1000).map(|_| Bitboard(next_random(&mut random) << 32 | next_random(&mut random)))
    {
        let [mut vector, mut portable] = [[7; 64]; 2];
        cpu.mark_squares(squares, &mut vector);
        Portable.mark_squares(squares, &mut portable);
        assert!(Square::all().map(|it| u8::from(squares.contains(it))).eq(vector));
        assert_eq!(vector, portable);
    }
}

/// Only drops have more targets than a queen, and chess has none.
pub(crate) fn drops_are_listed_alike(cpu: impl Kernel) {
    fn list(cpu: impl Kernel, targets: Bitboard) -> Vec<Move> {
        let origin = Move::drop_origin(Role::Queen);
        MoveBuffer::build(|buffer| {
            buffer.fill(cpu, |writer| writer.piece_moves(Kind::DROP, origin, targets))
        })
        .as_slice()
        .to_vec()
    }
    for count in 0..=64 {
        let targets = (0..count).map(|index| Square::from_bits(index * 27)).collect();
        let expected = list(Portable, targets);
        assert_eq!(expected.len(), count as usize);
        assert_eq!(list(cpu, targets), expected);
    }
}

pub(crate) fn placements_are_written_alike(cpu: impl Kernel) {
    fn write(cpu: impl Kernel, position: &Position) -> String {
        InlineText::<100>::build(|writer| cpu.write_placement(position.placement(), writer))
            .as_str()
            .into()
    }
    for_many_positions(|position| assert_eq!(write(cpu, position), write(Portable, position)));
}
