//! One suite that every [`Game`] passes, and what is written once against the trait.

use std::fmt::Debug;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Minichess, Position};
use rankfile::game::{Evaluate, Game, Perft, Player, Search, Verdict, perft};
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;

use crate::support::{position, seeded};

#[path = "../../../../examples/connect_four.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod connect_four;

fn after<G: Game>(game: &G, legal: G::Move) -> G {
    let mut next = game.clone();
    next.play_unchecked(legal);
    next
}

fn count_by_hand<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 0 {
        1
    } else {
        game.legal_moves()
            .as_ref()
            .iter()
            .map(|&legal| count_by_hand(&after(game, legal), depth - 1))
            .sum()
    }
}

fn assert_conforms<G: Evaluate<Move: Debug> + Sync + Debug + Eq>(mut game: G, choices: &[Index]) {
    for (ply, choice) in choices.iter().enumerate() {
        let moves = game.legal_moves().as_ref().to_vec();
        assert_eq!(game.clone().legal_moves().as_ref(), moves);
        assert!(
            moves.iter().enumerate().all(|(index, legal)| !moves[..index].contains(legal)),
            "{game:?}"
        );
        assert!(game.evaluate().abs() <= 1_000_000);
        match game.verdict() {
            None => assert!(!moves.is_empty(), "{game:?}"),
            Some(Verdict::Win(_)) => assert_eq!(moves, [], "{game:?}"),
            Some(Verdict::Draw) => {}
        }
        if ply % 25 == 0 || moves.len() < 2 {
            let depth = if moves.len() < 12 { 3 } else { 2 };
            assert_eq!(
                (perft(&game, 0), perft(&game, 1), perft(&game, depth)),
                (1, moves.len() as u64, count_by_hand(&game, depth)),
                "{game:?}"
            );
            assert_eq!(Perft::new(depth).threads(2).count(&game), Ok(perft(&game, depth)));
            let chosen = Search::new().max_nodes(0).good_move(&game, 2);
            assert!(chosen.map_or(moves.is_empty(), |chosen| moves.contains(&chosen)));
        }
        if moves.is_empty() {
            return;
        }
        let next = after(&game, *choice.get(&moves));
        assert!(next.turn() == !game.turn() && next != game);
        game = next;
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_game_conforms(choices in prop::collection::vec(any::<Index>(), 130)) {
        assert_conforms(Position::default(), &choices);
        Variant::ALL.iter().for_each(|&variant| assert_conforms(VariantPosition::start(variant), &choices));
        [Minichess::gardner(), Minichess::los_alamos()].into_iter().for_each(|game| assert_conforms(game, &choices));
        [4, 6, 8, 10].into_iter().for_each(|size| assert_conforms(Reversi::new(size).unwrap(), &choices));
        [Mnk::tic_tac_toe(), Mnk::gomoku(), Mnk::new(1, 26, 4).unwrap()].into_iter().for_each(|game| assert_conforms(game, &choices));
        assert_conforms(connect_four::ConnectFour::new(), &choices);
    }
}

/// The positions where the computer has lost, whatever its opponent tries.
fn losses(game: &Mnk, computer: Player, seed: u64) -> u32 {
    match game.verdict() {
        Some(verdict) => u32::from(verdict == Verdict::Win(!computer)),
        // These are the limits of the command's usual level.
        None if game.turn() == computer => losses(
            &after(game, Search::new().max_nodes(40_000).seed(seed).good_move(game, 9).unwrap()),
            computer,
            seed,
        ),
        None => game
            .legal_moves()
            .as_ref()
            .iter()
            .map(|&legal| losses(&after(game, legal), computer, seed + 1))
            .sum(),
    }
}

#[test]
fn the_search_never_loses_at_tic_tac_toe() {
    for (computer, seed) in
        [(Player::First, 0), (Player::First, 7), (Player::Second, 0), (Player::Second, 7)]
    {
        assert_eq!(losses(&Mnk::tic_tac_toe(), computer, seed), 0);
    }
}

#[test]
fn a_forced_win_is_the_shortest_against_the_longest_defence() {
    let start = position("7k/8/5K2/8/8/8/8/1B4R1 w");
    let line = Search::new().forced_win(&start, 5).unwrap().unwrap();
    assert_eq!(Search::new().forced_win(&start, line.len() as u32 / 2), Ok(None));
    assert!(line.iter().fold(start, |position, &legal| after(&position, legal)).is_checkmate());
    // The only move that does not lose the queen stalemates.
    assert_eq!(Search::new().forced_win(&position("k7/8/1Q6/8/8/8/8/7K b"), 2), Ok(None));
}

#[test]
fn a_search_stops_when_told_to() {
    assert!(Search::new().watch(|_| ControlFlow::Break(())).solve(&Mnk::gomoku()).is_err());
    assert!(Reversi::default().solve(&mut Search::new().max_nodes(5000)).is_err());
}
