use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::variant::Variant;
use rankfile::chess::{IllegalReason, Language, Position, Square};

use crate::support::{KIWIPETE, any_game, game_of_any_variant, position, seeded};

#[test]
fn moves_are_read_as_people_write_them() {
    let promoting = "1r5k/P7/8/3pP3/8/8/8/K7 w - d6";
    let bishop = "k7/8/8/8/B7/2n5/1P1B4/K7 w";
    for (fen, texts, uci) in [
        (
            KIWIPETE,
            "Nxf7 Nf7 ♘xf7 ♞f7 nxf7 Ne5xf7 Ne5-f7 e5f7 N:f7 N×f7 Nexf7+ N5f7!? e5–f7",
            "e5f7",
        ),
        (KIWIPETE, "O-O 0-0 o-o O–O OO e1g1 e1h1 Ke1-g1 О-О", "e1g1"),
        (KIWIPETE, "dxe6 de6 Pdxe6 d5e6 ♙xe6 xe6", "d5e6"),
        (promoting, "axb8=N axb8N ab8n axb8(N) axb8/N a7b8n axb8=♘", "a7b8n"),
        (promoting, "exd6 exd6e.p. exd6ep ed6+e.p.", "e5d6"),
        (bishop, "bxc3 bc3", "b2c3"),
        (bishop, "Bxc3", "d2c3"),
        (bishop, "bb3 Bb3", "a4b3"),
        (bishop, "be3 Be3", "d2e3"),
    ] {
        for text in texts.split(' ') {
            assert_eq!(position(fen).parse_san(text).expect(text).uci(), uci, "{text}");
        }
    }
}

#[test]
fn a_wrong_move_is_never_read_as_another() {
    // No pawn push, a king's leap, no piece on c1, a bishop that is no pawn, and no square.
    for text in ["e6", "Kg1", "c1d3", "Bb3", "N", "f3f", "Nf3f4f5", "♘", "x", "=Q", ""] {
        assert!(position(KIWIPETE).parse_san(text).is_err(), "{text}");
    }
    assert!(Position::default().parse_uci("Nf3").is_err());
    assert_eq!(position(KIWIPETE).play_exact_san("5xe6"), None);
}

#[test]
fn castling_in_a_replay_is_held_to_the_same_rules() {
    for (fen, exact) in [
        ("k7/p7/8/8/8/8/8/4K2R b K", Some("O-O")),
        ("5k2/p7/8/8/8/8/8/4K2R b K", Some("O-O+")),
        ("8/p7/8/8/8/8/8/k3K2R b K", Some("O-O+")),
        ("k7/p7/8/8/8/8/8/4K1R1 b G", Some("O-O")),
        ("k6r/p7/8/8/8/8/8/4K2R b K", Some("O-O")),
        ("k7/p7/8/8/8/8/8/R3K3 b Q", Some("O-O-O")),
        ("3k4/p7/8/8/8/8/8/R3K3 b Q", Some("O-O-O+")),
        ("2rkr3/p1p1p3/8/8/8/8/4P3/R3K3 b Q", Some("O-O-O#")),
        ("k2r4/p7/8/8/8/8/8/R3K3 b Q", None),
        ("k7/p7/8/8/8/8/8/rR2K3 b B", None),
        ("k7/p7/8/8/8/8/8/4K2R b -", None),
        ("k4r2/p7/8/8/8/8/8/4K2R b K", None),
        ("k7/p7/8/2b5/8/8/8/4K2R b K", None),
        ("k7/p7/8/8/8/8/8/4K1nR b K", None),
    ] {
        // Only after an exact move is the position known to be out of check.
        let mut before = position(fen);
        before.play_exact_san("a6").unwrap();
        for text in ["O-O", "O-O+", "O-O-O", "O-O-O+", "O-O-O#"] {
            let (mut by_text, mut by_move) = (before, before);
            let played = by_text.play_exact_san(text);
            assert_eq!(played.is_some(), exact == Some(text), "{fen} {text}");
            played.into_iter().for_each(|played| by_move.play(played).unwrap());
            assert_eq!(by_text, by_move);
        }
    }
}

#[test]
fn a_language_changes_every_letter() {
    let position = position("7k/P7/8/8/8/8/8/K2R4 w");
    let read =
        |text, language| position.parse_san_in(text, language).map(|legal| legal.to_string()).ok();
    assert_eq!(read("Rb1", Language::French).unwrap(), "a1b1");
    assert_eq!(read("Tb1", Language::French).unwrap(), "d1b1");
    assert_eq!(read("a8=P", Language::Dutch).unwrap(), "a7a8n");
    assert_eq!(read("a7a8q", Language::German).unwrap(), "a7a8q");
    assert_eq!(read("Rb1", Language::German), None);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn moves_survive_printing(game in game_of_any_variant()) {
        for position in game {
            for legal in position.legal_moves() {
                let san = position.san(legal);
                prop_assert_eq!(position.parse_san(&san), Ok(legal), "{}", position);
                prop_assert_eq!(position.parse_san(&format!("{san}!")), Ok(legal));
                prop_assert_eq!(position.parse_uci(&legal.uci()), Ok(legal));
                prop_assert_eq!(position.parse_uci(&legal.uci_chess960()), Ok(legal));
                let (mut by_text, mut by_move) = (position, position);
                by_move.play_unchecked(legal);
                prop_assert_eq!(by_text.play_exact_san(san.as_str()), Some(legal));
                prop_assert_eq!(by_text, by_move);
            }
        }
    }

    #[test]
    fn only_exact_san_is_played_as_exact(
        game in any_game(Variant::Chess),
        edits in prop::collection::vec((any::<Index>(), 0..2_usize, "[a-h1-8xNRKP+#=]?"), 6),
    ) {
        for pair in game.windows(3) {
            // The moves of two plies ago are mostly, but not all, still legal.
            let (earlier, position) = (pair[0], pair[2]);
            let exact: Vec<_> = position.legal_moves().iter().map(|&legal| position.san(legal).to_string()).collect();
            for old in earlier.legal_moves() {
                let unedited = earlier.san(old).to_string();
                let edited = edits.iter().map(|(at, removed, inserted)| {
                    let (mut text, at) = (unedited.clone(), at.index(unedited.len() + 1));
                    text.replace_range(at..text.len().min(at + removed), inserted);
                    text
                });
                for text in edited.chain([unedited.clone()]) {
                    prop_assert_eq!({ position }.play_exact_san(&text).is_some(), exact.contains(&text), "{} {}", position, text);
                }
            }
        }
    }

    /// Most of these are blocked, pinned, unanswered checks, or wrongly signed.
    #[test]
    fn no_move_of_a_usual_form_is_misjudged(game in any_game(Variant::Chess), places: [Index; 4]) {
        let pieces = "NBRQKP1".chars().flat_map(|role| [format!("{role}"), format!("{role}x")]);
        let heads: Vec<_> = pieces.chain("abcdefgh".chars().map(|file| format!("{file}x"))).chain(["".into()]).collect();
        let checks = game.iter().filter(|it| it.is_check()).take(2);
        for position in places.iter().map(|place| place.get(&game)).chain(checks) {
            let exact: Vec<_> = position.legal_moves().iter().map(|&it| (position.san(it), it)).collect();
            for (head, to) in Square::all().flat_map(|to| heads.iter().map(move |head| (head, to))) {
                for text in ["", "+"].map(|sign| format!("{head}{to}{sign}")) {
                    let wanted = exact.iter().find(|(san, _)| **san == text).map(|&(_, it)| it);
                    let (mut by_text, mut by_move) = (*position, *position);
                    prop_assert_eq!(by_text.play_exact_san(&text), wanted, "{} {}", position, text);
                    wanted.into_iter().for_each(|legal| by_move.play_unchecked(legal));
                    prop_assert_eq!(by_text.fen(), by_move.fen());
                }
            }
        }
    }

    #[test]
    fn every_refusal_finds_a_rule(game in game_of_any_variant(), at: Index) {
        let position = at.get(&game);
        for (from, _) in position.placement().iter() {
            for to in Square::all() {
                if let Err(error) = position.parse_uci(&format!("{from}{to}")) {
                    prop_assert!(!matches!(error.reason(), None | Some(IllegalReason::OtherPosition)), "{:?} {}", position, error);
                }
            }
        }
    }
}

/// Random games have few of these.
#[test]
fn promotions_and_hinted_captures_are_exact_only_as_san_has_them() {
    let white = [
        "1n3n1r/P1P3P1/8/4k3/8/8/8/4K3 w - - 0 1",
        "7k/4P1pp/8/8/8/8/8/K7 w - - 0 1",
        "r1r4k/1P4pp/8/8/8/8/8/K7 w - - 0 1",
        "2b4k/KP5r/8/8/8/8/6P1/8 w - - 0 1",
        "8/R3P2k/8/8/8/8/8/K7 w - - 0 1",
        "6rk/5Ppp/8/8/8/8/8/K7 w - - 0 1",
        "R2n3R/1N3k2/4N3/8/8/8/8/3R2K1 w - - 0 1",
        "3nk3/1N6/2N5/8/8/8/1r6/1K5b w - - 0 1",
        "3nk3/1N6/2N5/8/8/5K2/8/8 w - - 0 1",
        "3nk3/1N6/2N5/8/8/2r5/8/1K6 w - - 0 1",
        "2Kn3k/1N6/b1N5/8/8/8/8/8 w - - 0 1",
    ];
    let heads =
        "abcdefgh".chars().flat_map(|file| ["", "R", "N"].map(|role| format!("{role}{file}x")));
    let ranks = (1..=8).flat_map(|rank| ["R", "N"].map(|role| format!("{role}{rank}x")));
    let heads: Vec<_> = heads.chain(ranks).chain(["", "Rx", "Nx"].map(Into::into)).collect();
    let white = white.map(|fen| Position::from_fen(fen).unwrap());
    let mut accepted = 0;
    for position in white.into_iter().flat_map(|it| [it, it.mirror()]) {
        let exact: Vec<_> =
            position.legal_moves().iter().map(|&it| (position.san(it), it)).collect();
        let targets = Square::all().filter(|it| [0, 1, 6, 7].contains(&it.rank().index()));
        for (head, to) in targets.flat_map(|to| heads.iter().map(move |head| (head, to))) {
            for tail in ["", "=Q", "=N", "=R", "=K", "=P"] {
                for text in ["", "+", "#"].map(|sign| format!("{head}{to}{tail}{sign}")) {
                    let wanted = exact.iter().find(|(san, _)| **san == text).map(|&(_, it)| it);
                    let (mut by_text, mut by_move) = (position, position);
                    assert_eq!(by_text.play_exact_san(&text), wanted, "{position} {text}");
                    wanted.into_iter().for_each(|legal| by_move.play_unchecked(legal));
                    assert_eq!(by_text, by_move);
                    accepted += usize::from(wanted.is_some());
                }
            }
        }
    }
    assert!(accepted > 80, "{accepted}");
}
