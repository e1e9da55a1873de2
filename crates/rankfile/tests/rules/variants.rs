use rankfile::chess::Color::{Black, White};
use rankfile::chess::Ending;
use rankfile::chess::variant::Variant::*;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::game::perft;

fn after(variant: Variant, fen: &str, moves: &str) -> VariantPosition {
    let mut position = VariantPosition::from_fen(variant, fen).expect(fen);
    for san in moves.split_whitespace() {
        position.play_exact_san(san).expect(san);
    }
    position
}

#[test]
fn the_starts_give_their_counts() {
    for (variant, nodes) in [
        (Crazyhouse, 197_281),
        (Atomic, 197_326),
        (Antichess, 153_299),
        (Horde, 23_310),
        (RacingKings, 296_242),
    ] {
        assert_eq!(perft(&VariantPosition::start(variant), 4), nodes, "{variant}");
        assert_eq!(variant.to_string().parse(), Ok(variant));
    }
}

#[test]
fn each_variant_ends_in_its_own_way() {
    for (variant, fen, moves, winner, reason) in [
        (Atomic, "kn6/8/8/8/8/8/7r/1R5K w", "Rxb8#", Some(White), Ending::KingExploded),
        (Antichess, "8/8/8/8/8/1p6/P7/8 w", "axb3#", Some(Black), Ending::AllPiecesLost),
        (Antichess, "8/8/8/8/p7/8/P7/8 w", "a3#", Some(Black), Ending::Stalemate),
        (Horde, "8/8/8/8/8/k7/P7/8 b", "Kxa2#", Some(Black), Ending::HordeCaptured),
        (RacingKings, "8/7K/8/k7/8/8/8/8 w", "Kh8#", Some(White), Ending::RaceFinished),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka8", None, Ending::RaceFinished),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka6#", Some(White), Ending::RaceFinished),
        (ThreeCheck, "k7/8/8/8/8/8/8/K6R w - - 0 1 +2+0", "Rh8#", Some(White), Ending::ThreeChecks),
        (KingOfTheHill, "8/8/4k3/8/8/8/8/K7 b", "Ke5#", Some(Black), Ending::KingOnHill),
        (Crazyhouse, "k7/8/K7/8/8/8/8/8[R] w", "R@h8#", Some(White), Ending::Checkmate),
    ] {
        let position = after(variant, fen, moves);
        let outcome = position.outcome().expect(fen);
        assert_eq!(
            (outcome.winner(), outcome.reason(), position.legal_move_count()),
            (winner, reason, 0),
            "{fen}"
        );
    }
}

#[test]
fn material_is_judged_by_each_variants_rules() {
    for (variant, fen, white, black) in [
        (Atomic, "k7/8/8/8/8/8/8/KR6 w", true, true),
        (Atomic, "kn6/8/8/8/8/8/8/KN6 w", false, false),
        (Antichess, "b7/8/8/8/8/8/8/B7 w", true, true),
        (Antichess, "n7/8/8/8/8/8/8/N7 w", true, false),
        (Horde, "k7/8/8/8/8/8/8/1Q6 w", true, false),
        (Horde, "kr6/8/8/8/8/8/8/1Q6 w", false, false),
        (ThreeCheck, "k7/8/8/8/8/8/8/KN6 w", false, true),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[N] w", true, true),
        (Crazyhouse, "k7/8/8/8/8/8/8/KN~6[] w", false, false),
        (KingOfTheHill, "k7/8/8/8/8/8/8/K7 w", false, false),
    ] {
        let position = after(variant, fen, "");
        assert_eq!(
            [White, Black].map(|color| position.has_insufficient_material(color)),
            [white, black],
            "{variant} {fen}"
        );
    }
}

#[test]
fn fens_are_read_in_each_spelling() {
    for (variant, given, moves, written) in [
        (Crazyhouse, "k7/8/8/8/8/8/8/K7/pNQ w", "", "k7/8/8/8/8/8/8/K7[QNp] w - - 0 1"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[-] w", "", "k7/8/8/8/8/8/8/K7[] w - - 0 1"),
        (Crazyhouse, "k7/7P/8/8/8/8/8/K7/ w", "h8=N", "k6N~/8/8/8/8/8/8/K7[] b - - 0 1"),
        (Crazyhouse, "kQ~6/8/8/8/8/8/8/K7 b", "Kxb8", "1k6/8/8/8/8/8/8/K7[p] w - - 0 2"),
        (
            ThreeCheck,
            "k7/8/8/8/8/8/8/K6R w - - 4 9 +1+2",
            "Rh8+",
            "k6R/8/8/8/8/8/8/K7 b - - 1+1 5 9",
        ),
        (Antichess, "8/P7/8/8/8/8/8/4k3 w KQkq -", "a8=K", "K7/8/8/8/8/8/8/4k3 b - - 0 1"),
        (Horde, "k7/8/8/8/8/1p6/8/P7 w", "a3", "k7/8/8/8/8/Pp6/8/8 b - - 0 1"),
    ] {
        assert_eq!(after(variant, given, moves).fen(), written);
    }
}

#[test]
fn invalid_positions_are_refused() {
    for (variant, fen) in [
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[K] w"),
        (Crazyhouse, &format!("k7/8/8/8/8/8/8/K7[{}] w", "P".repeat(63))),
        (Crazyhouse, &format!("k7/8/8/8/8/8/8/K7[{}] w", "P".repeat(300))),
        (ThreeCheck, "k7/8/8/8/8/8/8/K7 w - - 4+3 0 1"),
        (Horde, "k7/8/8/8/8/8/8/K7 w"),
        (RacingKings, "8/8/8/8/8/8/k6R/7K b"),
        (RacingKings, "8/8/8/8/8/8/k6P/7K b"),
        (Atomic, "8/8/8/8/8/8/8/7K w"),
    ] {
        assert!(VariantPosition::from_fen(variant, fen).is_err(), "{variant} {fen}");
    }
}
