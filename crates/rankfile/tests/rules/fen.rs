use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::*;

use crate::support::{KIWIPETE, game_of_any_variant, position, seeded};

#[test]
fn loose_spellings_are_read() {
    let board = "r3k2r/8/8/8/8/8/8/R3K2R";
    for (tail, written) in [
        (" w", " w - - 0 1"),
        ("  B\tqkQK – 3\r\n", " b KQkq - 3 1"),
        (" w HAha - 0 0", " w KQkq - 0 1"),
        ("_w_Kq_-_4294967295_4294967295", " w Kq - 4294967295 4294967295"),
        (" w - 5 9", " w - - 5 9"),
    ] {
        assert_eq!(position(&format!("\u{feff}{board}{tail}")).fen(), format!("{board}{written}"));
    }
}

#[test]
fn inner_rooks_are_written_by_their_files() {
    let setup = position("rr2k3/8/8/8/8/8/8/4K1RR w Ga - 0 1").setup();
    assert!(setup.fen().ends_with(" w Gq - 0 1"));
    assert!(setup.shredder_fen().ends_with(" w Ga - 0 1"));
}

#[test]
fn each_fault_is_named_and_placed() {
    for (fen, part, cause) in [
        (" ", "", "empty"),
        ("k7/8/8/8/8/8/K7 w", "k7/8/8/8/8/8/K7", "7 ranks"),
        ("k7/8/8/8/8/8/8/8/K7 w", "k7/8/8/8/8/8/8/8/K7", "9 ranks"),
        ("k7/8/8/7/8/8/8/K7 w - - 0 1", "7", "too few"),
        ("k7/8/8/8p/8/8/8/K7 w - - 0 1", "p", "too many"),
        ("k7/8/8/44/8/8/8/K7 w - - 0 1", "44", "one number"),
        ("k7/8/8/3♞4/8/8/8/K7 w", "♞", "unknown piece"),
        ("k7/8/8/8/8/8/8/K7", "", "side to move is missing"),
        ("k7/8/8/8/8/8/8/K7 x - - 0 1", "x", "side to move"),
        ("k7/8/8/8/8/8/8/K6R w KK - 0 1", "KK", "castling"),
        ("k7/8/8/8/8/8/8/K7 w K - 0 1", "K", "no king and rook"),
        ("k7/8/8/8/8/8/8/K5RR w GH - 0 1", "GH", "two castling rights"),
        ("k7/8/8/8/8/8/8/K7 w - e9 0 1", "e9", "en passant"),
        ("k7/8/8/8/8/8/8/K7 w - e6 0 1", "e6", "stepped over"),
        ("k7/8/8/8/8/8/8/K7 w - - 4294967296 1", "4294967296", "halfmove"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 x", "x", "move number"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 more", "more", "unexpected text"),
        ("k7/8/8/8/8/8/8/K7[Q] w", "[Q]", "Crazyhouse"),
        ("k7/8/8/8/8/8/8/K7 w - - 3+3 0 1", "3+3", "Three-check"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "8/8/8/8/8/8/8/K7", "Black has no king"),
        ("k7/8/8/8/8/8/8/K6p w - - 0 1", "p", "first or last rank"),
    ] {
        let error = Position::from_fen(fen).unwrap_err();
        assert_eq!(&fen[error.span()], part, "{fen}");
        assert!(error.to_string().contains(cause), "{fen}: {error}");
    }
}

#[test]
fn equality_keeps_only_a_legal_en_passant_square() {
    let pinned =
        ["d6", "-"].map(|square| position(&format!("k3r3/8/8/3pP3/8/8/8/4K3 w - {square} 0 2")));
    assert_eq!(HashSet::from(pinned).len(), 1);
    assert_ne!(pinned[0].polyglot_key(), pinned[1].polyglot_key());
    let free =
        ["d6", "-"].map(|square| position(&format!("k7/8/8/3pP3/8/8/8/4K3 w - {square} 0 2")));
    assert_ne!(free[0], free[1]);
}

#[test]
fn the_960_starts_are_distinct_and_numbered() {
    let starts: HashSet<_> = (0..960).flat_map(Position::chess960).collect();
    assert_eq!(starts.len(), 960);
    assert_eq!(Position::chess960(518), Some(Position::default()));
    assert!(Position::chess960(959).unwrap().fen().starts_with("rkrnnqbb/"));
    assert_eq!(Position::chess960(960), None);
}

#[test]
fn polyglot_keys_are_those_of_the_format() {
    for (moves, key) in [
        ("e4", 0x823c_9b50_fd11_4196),
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
    ] {
        let mut position = Position::default();
        moves.split(' ').for_each(|san| position.play(position.parse_san(san).unwrap()).unwrap());
        assert_eq!(position.polyglot_key(), key, "{moves}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn positions_survive_printing(game in game_of_any_variant()) {
        for position in game {
            for fen in [position.fen(), position.setup().shredder_fen()] {
                prop_assert_eq!(VariantPosition::from_fen(position.variant(), &fen), Ok(position));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    /// A space at the end keeps a FEN from the fast reader.
    #[test]
    fn the_fast_and_the_careful_reader_agree(edits in prop::collection::vec((any::<Index>(), 0..3_usize, "[0-9/pKqhe wb~+é-]{0,2}"), 0..3)) {
        let mut letters: Vec<_> = KIWIPETE.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(letters.len());
            letters.splice(at..letters.len().min(at + removed), inserted.chars());
        }
        let text = String::from_iter(letters);
        let read = |text: &str| Setup::from_fen(text).map_err(|error| (error.kind(), text.get(error.span()).is_some()));
        prop_assert_eq!(read(&text), read(&format!("{text} ")));
        prop_assert!(!matches!(read(&text), Err((_, false))));
    }
}
