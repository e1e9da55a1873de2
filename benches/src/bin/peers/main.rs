//! The peers' side of each comparison, through their documented APIs.

mod moves;
mod pgn;
mod search;

use rankfile_benches::arguments;
use rankfile_benches::search::search;

fn main() {
    match arguments().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["gigachess", job, path] => moves::gigachess(job, path),
        ["cozy-chess", "list", path] => moves::cozy_chess(path),
        ["cozy-chess", "hash", path] => moves::cozy_chess_hashing(path),
        ["cozy-chess", "search", path] => search(path, |fen| search::Cozy(fen.parse().unwrap())),
        ["shakmaty", "search", path] => {
            search(path, |fen| search::Shakmaty::new(moves::parse(fen)))
        }
        ["shakmaty", job, path] => moves::shakmaty(job, path),
        ["shakmaty", "variant", name, path] => moves::shakmaty_variant(name, path),
        ["othello", depth] => moves::othello(depth.parse().unwrap()),
        ["pgn-reader", "tags", path] => pgn::tags(path),
        ["pgn-reader", "replay", path] => pgn::replay(path),
        ["pgn-reader", "rewrite", path, output] => pgn::rewrite(path, output),
        ref other => panic!("unknown job {other:?}"),
    }
}
