use proptest::prelude::*;
use rankfile::chess::{Epd, FenErrorKind, Operation, Position};

use crate::support::{seeded, sorted};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn epd(operations: &str) -> Epd {
    format!("{START}{operations}").parse().unwrap()
}

#[test]
fn operations_are_read_as_files_have_them() {
    for (given, written) in [
        ("", ""),
        (r#" bm e4 c4; id "a; \"b\"";"#, r#" bm e4 c4; id "a; \"b\"";"#),
        (" ; bm Nf3 + ; id BK.01\0", r#" bm Nf3+; id "BK.01";"#),
        (" 0 1 bm e4 dm 26\r", " bm e4; dm 26;"),
        (" 3 9;D1 20 ;D2 400", " hmvc 3; fmvn 9; D1 20; D2 400;"),
        (" fmvn 7; noop;", " hmvc 0; fmvn 7; noop;"),
        (" c0 “curly”;", r#" c0 "curly";"#),
    ] {
        assert_eq!(epd(given).to_string(), format!("{START}{written}"));
    }
}

#[test]
fn moves_are_alternatives_but_a_variation_is_a_line() {
    assert_eq!(sorted(epd(" bm e4 d4;").moves("bm").unwrap()), ["d2d4", "e2e4"]);
    assert_eq!(sorted(epd(" pv e4 e5;").moves("pv").unwrap()), ["e2e4", "e7e5"]);
    assert!(epd(" bm e4 e5;").moves("bm").is_err());
}

#[test]
fn faults_are_placed() {
    for (tail, kind, part) in [
        (r#" id "open"#, FenErrorKind::UnclosedString, r#""open"#),
        (" bm e4; 4x;", FenErrorKind::BadOpcode, "4x"),
        (" hmvc x;", FenErrorKind::BadHalfmoveClock, "hmvc"),
        (" x 1", FenErrorKind::BadHalfmoveClock, "x"),
        (" 0 1 2", FenErrorKind::TrailingText, "2"),
    ] {
        let text = format!("{START}{tail}");
        let error = text.parse::<Epd>().unwrap_err();
        assert_eq!((error.kind(), &text[error.span()]), (kind, part));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn operands_cannot_break_out(opcode in "bm|id|c0|xy", operands in prop::collection::vec("dm|[a4 ;\"\\\\+“é]{0,6}", 0..4)) {
        let mut epd = Epd::new(Position::default());
        epd.push(Operation::new(&opcode, operands).unwrap());
        prop_assert_eq!(epd.to_string().parse(), Ok(epd));
    }
}
