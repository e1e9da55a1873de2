//! Reversi and the m,n,k games.

use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::game::{Game, Player, Search, Verdict, perft};
use rankfile::grid::{BoardPosition, CARDINAL_DIRECTIONS};
use rankfile::mnk::Mnk;
use rankfile::reversi::{Move, Reversi};
use rankfile::stones::{PlaceErrorKind, StoneDiagram, Stones, StonesErrorKind};

use crate::support::seeded;

#[test]
fn tic_tac_toe_has_255_168_games() {
    fn games(game: &Mnk) -> u64 {
        let after = |&cell| {
            let mut next = game.clone();
            next.play(cell).unwrap();
            games(&next)
        };
        game.legal_moves().as_ref().iter().map(after).sum::<u64>().max(1)
    }
    assert_eq!((games(&Mnk::tic_tac_toe()), perft(&Mnk::tic_tac_toe(), 9)), (255_168, 127_872));
}

#[test]
fn lines_win_in_every_direction_and_do_not_wrap() {
    for (rows, is_won) in [
        ("..X./.XO./XO..", true),
        (".XO./.XO./.X..", true),
        ("XXXX/OO.O/....", true),
        ("..XX/X.OO/....", false),
    ] {
        assert_eq!(
            Mnk::parse(rows, 3).unwrap().verdict(),
            is_won.then_some(Verdict::Win(Player::First)),
            "{rows}"
        );
    }
}

#[test]
fn the_usual_drawings_of_tic_tac_toe_are_read() {
    for drawing in [
        " X | O |  \n---+---+---\n   | X |  \n---+---+---\n   |   | O",
        "+-+-+-+\n|X|O| |\n| |X| |\n| | |O|\n+-+-+-+",
    ] {
        assert_eq!(Mnk::parse(drawing, 3).unwrap().to_string(), "XO./.X./..O X");
    }
}

#[test]
fn impossible_boards_and_moves_say_why() {
    for (text, kind) in [
        ("XX./.../...", StonesErrorKind::UnevenStones),
        ("XXX/OO./O..", StonesErrorKind::PastTheEnd(Player::First)),
        ("X../../...", StonesErrorKind::RaggedRow),
        ("X?./.../...", StonesErrorKind::UnknownCell('?')),
        ("../..", StonesErrorKind::BadLineLength(3)),
        ("1 ...\n3 ...", StonesErrorKind::BadLabel),
    ] {
        assert_eq!(Mnk::parse(text, 3).unwrap_err().kind(), kind, "{text}");
    }
    let game = Mnk::parse("X../.../...", 3).unwrap();
    let kinds = ["a1", "(3,0)", "d1", "one"].map(|text| game.parse_move(text).unwrap_err().kind());
    assert_eq!(
        kinds,
        [
            PlaceErrorKind::Occupied,
            PlaceErrorKind::OffBoard,
            PlaceErrorKind::OffBoard,
            PlaceErrorKind::Unreadable
        ]
    );
    for (text, kind) in [
        ("XO X", StonesErrorKind::BadCellCount(2)),
        (&"-".repeat(64), StonesErrorKind::BadTurn),
        ("XO--O---- X", StonesErrorKind::BadSize(3, 3)),
    ] {
        assert_eq!(text.parse::<Reversi>().unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn reversi_gives_its_counts() {
    let counts = [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_056, 212_258_216];
    assert_eq!((1..=11).map(|depth| perft(&Reversi::default(), depth)).collect::<Vec<_>>(), counts);
    assert_eq!(Reversi::new(8).unwrap(), Reversi::default());
}

#[test]
fn a_transcript_may_leave_out_its_passes() {
    let [mut with, mut without] = [Reversi::default(), Reversi::default()];
    let moves = with.play_transcript("1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. PA e3").unwrap();
    assert_eq!(
        (moves[8], Reversi::transcript(&moves).as_str()),
        (Move::Pass, "d3c3b3b2f5a3a1c1e3")
    );
    assert_eq!((without.play_transcript("D3C3B3B2F5A3A1C1E3").unwrap(), without), (moves, with));
    let error = Reversi::default().play_transcript("f5 pass").unwrap_err();
    assert_eq!((error.kind(), error.span()), (PlaceErrorKind::MustMove, 3..7));
}

/// The rules in their plainest form: the board after a move, if it is one.
fn placed(stones: &Stones, cell: BoardPosition, player: Player) -> Option<Stones> {
    let mut next = stones.clone();
    for direction in CARDINAL_DIRECTIONS {
        let ray: Vec<_> = cell.ray(direction, stones.rows(), stones.columns()).collect();
        let run = ray.iter().take_while(|&&other| stones[other] == Some(!player)).count();
        if ray.get(run).is_some_and(|&end| stones[end] == Some(player)) {
            ray[..run].iter().for_each(|&turned| next[turned] = Some(player));
        }
    }
    let is_move = stones[cell].is_none() && next != *stones;
    next[cell] = Some(player);
    is_move.then_some(next)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn reversi_follows_the_plain_rules_and_survives_printing(size in prop::sample::select(vec![4, 8, 8, 10]), choices in prop::collection::vec(any::<Index>(), 120)) {
        let mut game = Reversi::new(size).unwrap();
        for choice in choices {
            let (stones, turn, moves) = (game.stones(), game.turn(), game.legal_moves().as_ref().to_vec());
            prop_assert_eq!(&game.to_string().parse::<Reversi>().unwrap(), &game);
            prop_assert_eq!(&StoneDiagram::parse(&StoneDiagram::new(&stones).flipped(true).to_string()).unwrap(), &stones);
            for cell in stones.positions() {
                let mut next = game.clone();
                prop_assert_eq!(next.play(Move::Place(cell)).ok().map(|()| next.stones()), placed(&stones, cell, turn));
            }
            if !moves.is_empty() {
                game.play(*choice.get(&moves)).unwrap();
            }
        }
        prop_assert_eq!(game.score(Player::First) + game.score(Player::Second), size * size);
    }

    #[test]
    fn the_endgame_solver_agrees_with_the_general_one(choices in prop::collection::vec(any::<Index>(), 51..60)) {
        let mut game = Reversi::default();
        for choice in choices {
            let moves = game.legal_moves().as_ref().to_vec();
            if !moves.is_empty() {
                game.play(*choice.get(&moves)).unwrap();
            }
        }
        let (solution, turn) = (game.solve(&mut Search::new()).unwrap(), game.turn());
        prop_assert_eq!(solution.score(), Search::new().solve(&game).unwrap().score());
        solution.line().iter().for_each(|&best| game.play(best).unwrap());
        prop_assert!(game.verdict().is_some());
        prop_assert_eq!(game.score(turn) as i32 - game.score(!turn) as i32, solution.score());
    }
}
