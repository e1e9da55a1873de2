use fastrand::Rng;
use rankfile::chess::Position;
use rankfile_syzygy::{TablebaseErrorKind, Tablebases, Wdl};

use crate::{after, at, names, public_tables, random_position};

fn with_clock(position: &Position, clock: u32) -> Position {
    let mut setup = position.setup();
    setup.set_halfmove_clock(clock);
    Position::from_setup(&setup).unwrap()
}

/// Whether the best moves of both sides end in mate before the fifty-move rule can be claimed.
fn ends_in_mate(tables: &Tablebases, mut position: Position) -> bool {
    while position.halfmove_clock() < 100 && position.outcome().is_none() {
        position = after(&position, tables.moves(&position).unwrap()[0].played());
    }
    position.is_checkmate()
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn the_best_moves_bear_out_the_result_at_the_edge_of_the_fifty_move_rule() {
    let (tables, mut random) = (public_tables(), Rng::with_seed(3));
    let mut rounded_away = 0;
    for name in names(4).iter().cycle().take(60) {
        let position = random_position(name, &mut random);
        let plies = tables.dtz(&position).unwrap().unsigned_abs();
        if plies == 0 || position.is_checkmate() {
            continue;
        }
        for (clock, expected) in
            [(99 - plies, Some(2)), (100 - plies, None), (101 - plies, Some(1))]
        {
            let position = with_clock(&position, clock);
            let wdl = tables.probe(&position).unwrap().wdl();
            assert!(expected.is_none_or(|it| it == wdl.value().abs()), "{position}");
            assert_eq!(tables.moves(&position).unwrap()[0].wdl(), wdl, "{position}");
            assert_eq!(ends_in_mate(&tables, position), wdl.value().abs() == 2, "{position}");
            rounded_away += usize::from(expected.is_none() && wdl.value().abs() == 1);
        }
    }
    assert!(rounded_away > 0);
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn a_mate_stands_on_the_hundredth_ply() {
    let (tables, position) = (public_tables(), at("k7/8/1K6/8/8/8/8/7R w - - 99 80"));
    let moves = tables.moves(&position).unwrap();
    assert_eq!((moves[0].played().to_string(), moves[0].wdl()), ("h1h8".into(), Wdl::Win));
    assert_eq!(moves[1].wdl(), Wdl::CursedWin);
    let mated = tables.probe(&after(&position, moves[0].played())).unwrap();
    assert_eq!((mated.wdl(), mated.dtz()), (Wdl::Loss, Some(-1)));
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn a_result_is_given_without_its_dtz_table() {
    let (tables, mut random) = (public_tables(), Rng::with_seed(4));
    let mut positions = std::iter::repeat_with(|| random_position("KBNvKN", &mut random));
    let cursed = positions.find(|it| tables.wdl(it) == Ok(Wdl::CursedWin)).unwrap();
    let probe = tables.probe(&cursed).unwrap();
    assert_eq!((probe.wdl(), probe.dtz()), (Wdl::CursedWin, None));
    assert_eq!(tables.dtz(&cursed).unwrap_err().to_string(), "the table KBNvKN.rtbz is missing");
}

#[test]
fn what_no_table_covers_is_refused() {
    let tables = Tablebases::new();
    assert_eq!(tables.wdl(&at("k7/8/8/8/8/8/8/K7 w - - 0 1")), Ok(Wdl::Draw));
    for (position, kind, cause) in [
        (Position::default(), TablebaseErrorKind::TooManyPieces, "32 pieces"),
        (at("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), TablebaseErrorKind::Castling, "castle"),
        (at("kq6/8/8/8/8/8/8/6RK w - - 0 1"), TablebaseErrorKind::Missing, "KQvKR.rtbw"),
    ] {
        let error = tables.probe(&position).unwrap_err();
        assert!(error.kind() == kind && error.is_not_covered(), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = Tablebases::open(["no-such-folder"]).unwrap_err();
    assert_eq!(error.kind(), TablebaseErrorKind::Unreadable);
}
