//! The files that the contenders work on. They are made once, under `target/inputs`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::runner::{Contender, RANKFILE};

/// The start, Kiwipete, and positions 3, 4 and 6 of the Chess Programming Wiki.
pub const CLASSIC: [(&str, u32); 5] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    (KIWIPETE, 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// For each variant, its start and a later position.
pub const VARIANTS: [(&str, [(&str, u32); 2]); 7] = [
    (
        "crazyhouse",
        [
            (CLASSIC[0].0, 5),
            ("r1bqk2r/ppp2ppp/2n2n2/3p4/1b1P4/2N2N2/PPP2PPP/R1BQK2R[BPp] w KQkq - 0 8", 4),
        ],
    ),
    ("atomic", [(CLASSIC[0].0, 5), (KIWIPETE, 4)]),
    (
        "antichess",
        [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", 6),
            ("r3k2r/pp4pp/8/8/8/8/PP4PP/1N2KB2 w - - 0 1", 6),
        ],
    ),
    (
        "horde",
        [
            ("rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1", 6),
            ("r2qk2r/1p3p2/2n2n2/P2P3P/1PP2PP1/P1PP1P1P/1P2P1P1/P1P2P1P w kq - 0 20", 5),
        ],
    ),
    (
        "racing-kings",
        [
            ("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1", 5),
            ("8/8/1r6/k5K1/8/2n2B2/2b1N1R1/q3N2Q w - - 0 9", 4),
        ],
    ),
    ("three-check", [(CLASSIC[0].0, 5), (KIWIPETE, 4)]),
    ("king-of-the-hill", [(CLASSIC[0].0, 5), (KIWIPETE, 4)]),
];

/// A file, and how much work it is, in millions.
pub struct Input {
    pub path: String,
    pub millions: f64,
}

fn made_once(name: &str, make: impl FnOnce() -> Vec<u8>) -> String {
    let path = format!("target/inputs/{name}");
    if !Path::new(&path).exists() {
        fs::create_dir_all("target/inputs").unwrap();
        fs::write(&path, make()).unwrap();
    }
    path
}

pub fn corpus(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("RANKFILE_CORPUS")
            .expect("RANKFILE_CORPUS names the folder of the public files"),
    )
    .join(name)
}

/// A perft suite of these positions. The peers confirm its counts.
pub fn suite(name: &str, game: &str, positions: impl FnOnce() -> Vec<(String, u32)>) -> Input {
    let path = made_once(&format!("{name}.epd"), || {
        let line = |(fen, depth): (String, u32)| {
            fs::write("target/inputs/position.fen", &fen).unwrap();
            let count = Contender::command(
                "",
                RANKFILE,
                &format!("perft {depth} target/inputs/position.fen --game {game}"),
            );
            format!("{fen}; D{depth} {}\n", count.run().1)
        };
        positions().into_iter().map(line).collect::<String>().into()
    });
    let counts = rankfile_benches::lines(&path)
        .into_iter()
        .map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
    Input { millions: counts.sum::<f64>() / 1e6, path }
}

/// Files of the corpus, repeated to 100 MB.
pub fn games(name: &str, files: &[&str]) -> Input {
    let path = made_once(&format!("{name}.pgn"), || {
        let once = files
            .iter()
            .flat_map(|file| [fs::read(corpus(file)).expect(file), b"\n\n".into()])
            .flatten()
            .collect::<Vec<u8>>();
        once.repeat(100_000_000_usize.div_ceil(once.len()))
    });
    Input { millions: fs::metadata(&path).unwrap().len() as f64 / 1e6, path }
}

/// Every position of a file of the corpus.
pub fn positions(name: &str, file: &str) -> Input {
    let convert = || {
        Contender::command("", RANKFILE, &format!("convert --to fen {}", corpus(file).display()))
            .run()
            .1
            .into()
    };
    let path = made_once(&format!("{name}.fen"), convert);
    Input { millions: rankfile_benches::lines(&path).len() as f64 / 1e6, path }
}

/// A million positions of master games, from move 20 on.
pub fn late_positions() -> String {
    made_once("late.fen", || {
        let games = corpus("pgn-large/masters-200k.pgn.zst");
        let arguments = format!("convert --to fen --limit 30000 {}", games.display());
        let all = Contender::command("", RANKFILE, &arguments).run().1;
        let is_late = |fen: &&str| fen.rsplit(' ').next().unwrap().parse::<u32>().unwrap() >= 20;
        let late: Vec<_> = all.lines().filter(is_late).take(1_000_000).collect();
        assert_eq!(late.len(), 1_000_000);
        late.join("\n").into()
    })
}
