//! pgn-reader with shakmaty, on games from the usual start.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{Nag, Outcome, RawComment, RawTag, Reader, SanPlus, Visitor};
use rankfile_benches::timed;
use shakmaty::{Chess, Color, Position};

/// Times `visitor`, whose result for each game is summed.
fn games(path: &str, mut visitor: impl Visitor<Output = u64>) {
    timed(|| {
        let (mut reader, mut games, mut sum) = (Reader::new(File::open(path).unwrap()), 0, 0_u64);
        while let Some(result) = reader.read_game(&mut visitor).unwrap() {
            games += 1;
            sum = sum.wrapping_add(result);
        }
        format!("{games} {sum}")
    });
}

pub fn tags(path: &str) {
    struct Tags;

    impl Visitor for Tags {
        type Tags = u64;
        type Movetext = ();
        type Output = u64;

        fn begin_tags(&mut self) -> ControlFlow<u64, u64> {
            Continue(0)
        }
        fn tag(&mut self, length: &mut u64, name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
            *length += (name.len() + value.as_bytes().len()) as u64;
            Continue(())
        }
        fn begin_movetext(&mut self, length: u64) -> ControlFlow<u64> {
            Break(length)
        }
        fn end_game(&mut self, (): ()) -> u64 {
            unreachable!("the moves are skipped")
        }
    }

    games(path, Tags);
}

pub fn replay(path: &str) {
    struct Replay;

    impl Visitor for Replay {
        type Tags = ();
        type Movetext = Chess;
        type Output = u64;

        fn begin_tags(&mut self) -> ControlFlow<u64> {
            Continue(())
        }
        fn begin_movetext(&mut self, (): ()) -> ControlFlow<u64, Chess> {
            Continue(Chess::default())
        }
        fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<u64> {
            position.play_unchecked(written.san.to_move(position).unwrap());
            Continue(())
        }
        fn end_game(&mut self, position: Chess) -> u64 {
            position.board().occupied().0
        }
    }

    games(path, Replay);
}

/// Writes each game again with exact SAN. It neither sorts the tags nor wraps the lines.
pub fn rewrite(path: &str, output: &str) {
    struct Rewrite {
        text: Vec<u8>,
        out: BufWriter<File>,
    }

    impl Rewrite {
        fn push(&mut self, parts: &[&[u8]]) -> ControlFlow<u64> {
            parts.iter().for_each(|part| self.text.extend_from_slice(part));
            Continue(())
        }
    }

    impl Visitor for Rewrite {
        type Tags = ();
        type Movetext = Chess;
        type Output = u64;

        fn begin_tags(&mut self) -> ControlFlow<u64> {
            Continue(())
        }
        fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
            self.push(&[b"[", name, b" \"", value.as_bytes(), b"\"]\n"])
        }
        fn begin_movetext(&mut self, (): ()) -> ControlFlow<u64, Chess> {
            self.text.push(b'\n');
            Continue(Chess::default())
        }
        fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<u64> {
            if position.turn() == Color::White {
                write!(self.text, "{}. ", position.fullmoves()).unwrap();
            }
            let played = written.san.to_move(position).unwrap();
            SanPlus::from_move_and_play_unchecked(position, played).append_ascii_to(&mut self.text);
            self.push(&[b" "])
        }
        fn nag(&mut self, _: &mut Chess, nag: Nag) -> ControlFlow<u64> {
            write!(self.text, "${} ", nag.0).unwrap();
            Continue(())
        }
        fn comment(&mut self, _: &mut Chess, comment: RawComment<'_>) -> ControlFlow<u64> {
            self.push(&[b"{", comment.as_bytes(), b"} "])
        }
        fn outcome(&mut self, _: &mut Chess, outcome: Outcome) -> ControlFlow<u64> {
            self.push(&[outcome.as_str().as_bytes(), b"\n\n"])
        }
        fn end_game(&mut self, _: Chess) -> u64 {
            self.out.write_all(&self.text).unwrap();
            self.text.clear();
            0
        }
    }

    games(
        path,
        Rewrite {
            text: Vec::new(),
            out: BufWriter::with_capacity(64 << 10, File::create(output).unwrap()),
        },
    );
}
