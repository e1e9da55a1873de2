//! The encoding for training, and its inverse.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rankfile::chess::{Move, Position};
use rankfile_table::training::*;

#[test]
fn the_moves_are_the_sorted_uci_texts() {
    let texts: Vec<_> = (0..).map_while(decode_move).collect();
    assert_eq!(texts.len(), MOVE_COUNT);
    assert!(texts.is_sorted_by(|left, right| left < right));
    assert_eq!((texts[0], texts[MOVE_COUNT - 1]), ("a1a2", "h8h7"));
    assert_eq!(texts.iter().filter(|text| text.len() == 5).count(), 2 * 22 * 4);
    assert_eq!(encode_move(Move::NULL), None);
}

#[test]
fn planes_that_contradict_themselves_are_refused() {
    let mut start = [[0; 64]; PLANES];
    encode_position(&Position::default(), &mut start);
    assert_eq!((start[0][8], start[11][60], start[12][0], start[13][7]), (1, 1, 1, 1));
    for (plane, square, value) in [(1, 8, 1), (0, 30, 2), (12, 5, 0), (13, 30, 1), (15, 1, 9)] {
        let mut planes = start;
        planes[plane][square] = value;
        assert_eq!(decode_position(&planes), None, "{plane}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn positions_and_legal_moves_come_back(
        start in prop_oneof![Just(518), 0..960_u32],
        choices in prop::collection::vec(any::<Index>(), 250),
    ) {
        let mut position = Position::chess960(start).unwrap();
        let (mut planes, mut mask) = ([[7; 64]; PLANES], [7; MOVE_COUNT]);
        for choice in choices {
            encode_position(&position, &mut planes);
            let mut setup = decode_position(&planes).unwrap();
            setup.set_fullmove_number(position.fullmove_number());
            prop_assert_eq!(setup, position.setup());

            let moves = position.legal_moves();
            encode_legal_moves(&position, &mut mask);
            prop_assert_eq!(mask.iter().map(|&mark| usize::from(mark)).sum::<usize>(), moves.len());
            for &legal in moves.iter() {
                let number = encode_move(legal).unwrap();
                prop_assert_eq!(mask[usize::from(number)], 1);
                prop_assert_eq!(position.parse_uci(decode_move(number).unwrap()).unwrap(), legal);
            }
            if !moves.is_empty() {
                position.play_unchecked(*choice.get(&moves));
            }
        }
    }
}
