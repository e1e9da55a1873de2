//! Debian's engines.

use rankfile::chess::Position;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_engine::{Launch, Limit, Search};
use rankfile_pgn::commands::Score;

use crate::support::{shallow, uci};

#[test]
#[ignore = "needs stockfish"]
fn stockfish_mates_castles_and_gives_lines() {
    let mut engine = Launch::new("stockfish").option("UCI_ShowWDL", true).start().unwrap();
    let mate = engine.search(&shallow("f3 e5 g4")).unwrap();
    assert_eq!((uci(mate.best()), mate.score()), ("d8h4".into(), Some(Score::Mate(-1))));
    assert_eq!(mate.lines()[0].wdl(), Some([0, 0, 1000]));
    assert_eq!(engine.search(&shallow("").lines(3)).unwrap().lines().len(), 3);

    let position: Position = "4k3/8/8/8/8/8/8/RK6 w A - 0 1".parse().unwrap();
    let castling = position.parse_san("O-O-O").unwrap();
    let search = Search::new(position, Limit::new().depth(2)).search_moves([castling]);
    assert_eq!(engine.search(&search).unwrap().best(), Some(castling));
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn fairy_stockfish_agrees_with_us_on_the_moves_of_every_variant() {
    let mut engine = Launch::new("fairy-stockfish").start().unwrap();
    // Debian's build does not have Atomic.
    for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Atomic) {
        let start = VariantPosition::start(variant);
        let analysis = engine.search(&Search::new(start, Limit::new().depth(2)).lines(99)).unwrap();
        assert_eq!(analysis.lines().len(), start.legal_move_count(), "{variant}");
    }
}
