//! The enums of the release, which `scripts/check-semver` does not look for.

use std::collections::HashSet;

use rankfile_pgn::commands::{self, MarkColor, Score};
use rankfile_pgn::{Code, ExportError, GameResult, Severity};

#[test]
fn each_enum_is_where_it_was() {
    let _: Option<(MarkColor, Code, ExportError, GameResult, Severity)> = None;
    #[cfg(feature = "compression")]
    let _: Option<rankfile_pgn::input::ReadError<()>> = None;

    // It has these variants and no others, and can be copied and hashed.
    let score = commands::eval("[%eval #-3]").unwrap().score();
    let (Score::Centipawns(number) | Score::Mate(number)) = score;
    assert_eq!((number, HashSet::from([score])), (-3_i32, HashSet::from([Score::Mate(-3)])));
}
