//! The fast framer, on each kind of processor, against the careful one.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::block::{Cpu, Portable};
use super::{Frames, fast};

const GAME: &str = "[Event \"Club\"]\n[Site \"A place whose name is longer than the two blocks that are looked at first\"]\n\n\
    1. e4 { [%clk 0:05:00] } 1... e5 {a long comment\n[%clk 0:05:00] that is wrapped; 1-0 * } 2. Nf3 Nc6 (2... d6)\n\
    3. Bc4 Bc5 4. O-O Nf6 5. d3 d6 6. c3 a6 7. Bb3 Ba7 8. h3 h6 9. Re1 O-O 1/2-1/2\n\n";

/// The game, followed by the kind of lines that engine tournaments write.
fn with_remarks() -> String {
    format!("{} \n; {{ Game 1: a draw\n; after [hours] }}\n\n", GAME.trim_end())
}

const NOISE: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    " ",
    "\t",
    ";",
    "%",
    "*",
    "1-0",
    "1:0",
    "1/2",
    "½",
    "\n\n1. d4",
    "\n \n 1. d4",
    "[Event \"x\"]",
    "\n[Round \"1\"]\n",
    "\n\n[Round \"1\"]\n",
    "\n\n\u{feff}[Round \"1\"]\n",
    "\0",
    "é",
    "-",
    "O",
    ",",
    " resigns ",
    "[/pgn]",
    " +/- ",
    " 5254 ",
    "\n---\n",
];

fn with_fast_framer(cpu: impl Cpu, text: &[u8]) -> (Frames, usize) {
    let (mut frames, mut careful_games) = (Frames::default(), 0);
    loop {
        fast::extend_on(cpu, &mut frames, text, text.len(), usize::MAX / 2);
        if frames.end == text.len() {
            return (frames, careful_games);
        }
        frames.push_carefully(text, usize::MAX / 2);
        careful_games += 1;
    }
}

fn assert_framers_agree(cpu: impl Cpu, text: &[u8]) {
    let mut expected = Frames::default();
    while expected.end < text.len() {
        expected.push_carefully(text, usize::MAX / 2);
    }
    let shown = String::from_utf8_lossy(text);
    assert_eq!(with_fast_framer(cpu, text).0, expected, "{shown:?}");
}

/// `tests/vector_kernels.rs` runs this on the processors that may be missing.
pub(crate) fn compare_with_the_careful_framer(cpu: impl Cpu) {
    the_text_may_end_anywhere(cpu);
    damaged_games_are_framed_alike(cpu);
}

#[test]
fn the_portable_framer_agrees() {
    compare_with_the_careful_framer(Portable);
}

fn the_text_may_end_anywhere(cpu: impl Cpu) {
    let text = with_remarks().repeat(2);
    for end in 0..=text.len() {
        // Space after the cut lets whole blocks be loaded from just before it.
        for length in [0, 1, 2, 3, 8, 15, 16, 17, 32, 64] {
            for space in [" ", "\n"] {
                assert_framers_agree(
                    cpu,
                    format!("{}{}", &text[..end], space.repeat(length)).as_bytes(),
                );
            }
        }
    }
    for length in 0..100 {
        assert_framers_agree(cpu, format!("[Event \"{}\"]\n\n\n", "a".repeat(length)).as_bytes());
    }
}

#[test]
fn plain_games_take_the_fast_path() {
    for text in [GAME.repeat(9), GAME.repeat(9).replace('\n', "\r\n"), with_remarks().repeat(9)] {
        let (frames, careful_games) = with_fast_framer(Portable, text.as_bytes());
        assert_eq!((frames.games.len(), careful_games), (9, 1));
    }
}

fn damaged_games_are_framed_alike(cpu: impl Cpu) {
    let config = ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let edits =
        prop::collection::vec((any::<Index>(), 0..3_usize, prop::sample::select(NOISE)), 0..6);
    proptest!(config, |(crlf: bool, remarks: bool, edits in edits)| {
        let game = if remarks { with_remarks() } else { GAME.into() };
        let mut text = game.repeat(3).replace('\n', if crlf { "\r\n" } else { "\n" }).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len() - removed);
            text.splice(at..at + removed, inserted.bytes());
        }
        assert_framers_agree(cpu, &text);
    });
}
