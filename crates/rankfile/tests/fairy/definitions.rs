use rankfile::fairy::DefinitionErrorKind::*;
use rankfile::fairy::*;

use crate::{game, position};

fn refusal(text: &str) -> DefinitionError {
    Definitions::parse(text).and_then(|all| all.game("own")).unwrap_err()
}

#[test]
fn what_is_not_played_is_refused_by_name_and_line() {
    for (text, kind, line, marked) in [
        ("[own:chess]\nblastOnCapture = true", Unsupported, 2, "blastOnCapture"),
        ("[own:chess]\n\nmustcapture = true", Unsupported, 3, "mustcapture"),
        ("[own:chess]\r\njanggiCannon = c\r\n", Unsupported, 2, "janggiCannon"),
        ("[base:chess]\rgating = true\r[own:base]", Unsupported, 2, "gating"),
        (
            "[own:chess]\nmobilityRegionWhiteDragon = a1",
            Unsupported,
            2,
            "mobilityRegionWhiteDragon",
        ),
        ("[own:minishogi]\npromotedPieceType = k:g", Unsupported, 1, "own"),
        ("[own:atomic]", UnknownParent, 1, "atomic"),
        ("[own:later]\n[later:chess]", UnknownParent, 1, "later"),
        ("[own:own]", UnknownParent, 1, "own"),
        ("[own:chess]\n[own:chess]", DefinedTwice, 2, "own"),
        ("[own:chess]\ncastling = yes", BadValue, 2, "yes"),
        ("[own:chess]\ncastling = false # why", BadValue, 2, "false # why"),
        ("[own:chess]\nmaxRank = 27", BadValue, 2, "27"),
        ("[own:chess]\npromotionPieceTypes = qx", BadValue, 2, "qx"),
        ("[own:chess]\nflagRegion = d4 e", BadValue, 2, "d4 e"),
        ("[own:chess]\ncustomPiece1 = a:NX", BadValue, 2, "a:NX"),
        ("[own:chess]\ncustomPiece1 = a", BadValue, 2, "a"),
        ("[own:chess]\nrook = r:B", BadValue, 2, "r:B"),
        ("[own:chess]\nstartFen = 8/8 w", BadValue, 2, "8/8 w"),
        ("[own:chess]\nmaxFile = 9", BadValue, 1, "own"),
        ("[own:chess]\nmustCapture", Syntax, 2, "mustCapture"),
        ("pawn = p\n[own]", Syntax, 1, "pawn = p"),
        ("[own:chess", Syntax, 1, "[own:chess"),
    ] {
        let error = refusal(text);
        assert_eq!(
            (error.kind(), error.line(), &text[error.span()]),
            (kind, Some(line), marked),
            "{error}"
        );
    }
    assert_eq!(refusal("[other]").kind(), UnknownGame);
}

#[test]
fn limits_are_kept() {
    let chain: String = (0..70).map(|index| format!("[g{}:g{index}]\n", index + 1)).collect();
    assert_eq!(refusal(&format!("[g0:chess]\n{chain}[own:g70]")).kind(), TooLarge);
    let pieces: String = ('a'..='i')
        .zip(1..)
        .map(|(letter, n)| format!("customPiece{n} = {letter}:QNCZQNCZ\n"))
        .collect();
    assert_eq!(refusal(&format!("[own]\n{pieces}")).kind(), TooLarge);
    assert_eq!(refusal(&"[a]\n".repeat(Definitions::MAX_GAMES + 1)).kind(), TooLarge);
    assert_eq!(refusal(&"#".repeat(Definitions::MAX_BYTES + 1)).kind(), TooLarge);
}

#[test]
fn files_are_read_as_people_keep_them() {
    let text = "\u{feff}; games\r\n[ Base : chess ] # mine\r\n\tchess960=false\r\npocketSize = 5\r\n\
        mustCapture = false\r\nmustCapture = true\r\n[broken]\r\nnonsense\r\n[My-Game:base]\r\n";
    let definitions = Definitions::parse(text).unwrap();
    assert!(definitions.names().eq(["Base", "broken", "My-Game"]));
    let game = definitions.game("my game").unwrap();
    assert_eq!(game.position("k7/8/8/8/8/8/p7/K7 w").unwrap().legal_moves().len(), 1);
    assert_eq!(
        definitions.games().map(|(_, game)| game.is_ok()).collect::<Vec<_>>(),
        [true, false, true]
    );
}

#[test]
fn a_piece_that_gives_up_its_letter_gives_up_its_rules() {
    let choices = |keys: &str| -> String {
        let moves = position(&format!("chess\n{keys}"), "k7/4P3/8/8/8/8/8/K7 w").legal_moves();
        moves.iter().filter_map(|legal| legal.promotion()).collect()
    };
    assert_eq!(choices(""), "QRBN");
    assert_eq!(choices("customPiece1 = n:C"), "QRB");
    assert_eq!(choices("promotionPieceTypes = n\ncustomPiece1 = n:C"), "N");
    assert_eq!(choices("customPiece1 = p:fmWfcF"), "");
    assert_eq!(choices("customPiece1 = p:fmWfcF\npawnTypes = p"), "QRBN");
}

#[test]
fn games_are_equal_by_name_and_rules() {
    assert_eq!(game("chess"), game("chess\n# the same"));
    assert_ne!(game("chess"), game("chess\ncastling = false"));
    assert_eq!(FairyGame::built_in("Capablanca Chess").unwrap().name(), "capablanca");
    assert_eq!(FairyGame::built_in("chess"), None);
}
