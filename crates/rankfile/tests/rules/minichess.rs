use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::*;

use crate::support::{seeded, sorted};

fn position(fen: &str) -> Minichess {
    Minichess::from_fen(fen, MinichessRules::default()).expect(fen)
}

#[test]
fn presets_have_no_double_step_and_los_alamos_no_bishop() {
    assert_eq!(Minichess::gardner().legal_moves().len(), 7);
    assert_eq!(Minichess::los_alamos().to_string(), "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1");
    let promoting = Minichess::from_fen("5k/P5/6/6/6/K5 w", MinichessRules::LOS_ALAMOS).unwrap();
    let promotions =
        promoting.legal_moves().into_iter().filter(|legal| legal.promotion().is_some());
    assert_eq!(sorted(promotions), ["a5a6n", "a5a6q", "a5a6r"]);
    assert_eq!(
        promoting.parse_san("a6=B").unwrap_err().reason(),
        Some(IllegalReason::PromotionForbidden(Role::Bishop))
    );
}

#[test]
fn games_end_on_any_rectangle() {
    let reason = |fen| position(fen).outcome().map(Outcome::reason);
    assert_eq!(reason("k1R/3/K2 b"), Some(Ending::Checkmate));
    assert_eq!(reason("k2/2Q/2K b"), Some(Ending::Stalemate));
    assert_eq!(reason("k3/4/3K b"), Some(Ending::InsufficientMaterial));
}

#[test]
fn faults_are_explained() {
    let pinned = position("k1r/3/2N/2K w");
    assert_eq!(
        pinned.parse_san("Na3").unwrap_err().to_string(),
        "illegal move Na3: the knight on c2 is pinned by the rook on c4"
    );
    for (fen, kind) in [
        ("k26/K26 w", FenErrorKind::TooLarge),
        ("k99999999999999999999/K w", FenErrorKind::TooLarge),
        ("k3/K2 w", FenErrorKind::RankTooShort),
        ("k3/3K w K -", FenErrorKind::NoSuchRight),
        ("k3/4 w", FenErrorKind::Invalid(PositionErrorKind::MissingKing(Color::White))),
    ] {
        assert_eq!(
            Minichess::from_fen(fen, MinichessRules::default()).unwrap_err().kind(),
            kind,
            "{fen}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    /// The files k, n, p, q, r and x are also letters of SAN.
    #[test]
    fn notation_survives_on_a_wide_board(choices in prop::collection::vec(any::<Index>(), 12)) {
        let mut game = position("k20nn1rr/10pp4pp5ppp/11PP4PP4PPP/26/26/26/26/26/23N2/10N10N1N1N/K22R1R w");
        for choice in choices {
            let moves = game.legal_moves();
            for &legal in &moves {
                prop_assert_eq!(game.parse_san(&game.san(legal)), Ok(legal));
                prop_assert_eq!(game.parse_uci(&legal.to_string()), Ok(legal));
            }
            game.play(*choice.get(&moves)).unwrap();
            prop_assert_eq!(&position(&game.to_string()), &game);
        }
    }
}
