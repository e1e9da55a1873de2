//! Public files that are not part of the project. `RANKFILE_CORPUS` names their folder.
//! The command's tests run the perft suites.

use std::path::PathBuf;
use std::{env, fs};

use rankfile::chess::{ChessBoard, Color, Epd};

fn corpus(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("RANKFILE_CORPUS").expect("RANKFILE_CORPUS is set")).join(name)
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn the_twelve_boards_give_their_counts() {
    let text = fs::read_to_string(corpus("boards/dd1388.txt")).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines.len(), 12 * 12);
    for entry in lines.chunks(12) {
        let board: ChessBoard = entry[..8].join("\n").parse().unwrap();
        let captures = Color::ALL.map(|color| board.capturing_moves(color).len().to_string());
        let quiet = Color::ALL.map(|color| board.non_capturing_moves(color).len().to_string());
        assert_eq!([captures, quiet].concat(), entry[8..], "{board}");
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_epd_line_names_legal_moves_and_survives_printing() {
    let mut lines = 0;
    for file in fs::read_dir(corpus("epd")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for line in text.lines().filter(|line| line.contains('/')) {
            let epd: Epd = line.parse().expect(line);
            for opcode in ["bm", "am"] {
                assert_eq!(
                    !epd.moves(opcode).expect(line).is_empty(),
                    line.contains(&format!(" {opcode} ")),
                    "{line}"
                );
            }
            assert_eq!(epd.to_string().parse(), Ok(epd));
            lines += 1;
        }
    }
    assert!(lines > 500);
}
