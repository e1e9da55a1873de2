use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Move, Position};
use rankfile_db::{Database, Digest, Error, Imported, Input, Inputs, Stage, Staged, Writer};
use rankfile_pgn::pipeline::{Event, Pipeline};
use rankfile_pgn::{Exporter, Filter, Game, ReadOptions, Reader};
use tempfile::TempDir;

pub fn new_path() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rfdb");
    (folder, path)
}

pub fn stage(stage: Stage, pgn: impl AsRef<[u8]>) -> Staged {
    let digests = [Digest::of_file(pgn.as_ref()).unwrap()];
    let inputs = [Input::Pgn("a.pgn".into(), Ok(Cursor::new(pgn.as_ref())))];
    stage.read(&digests, inputs, |_| Ok::<_, Error>(())).unwrap().0
}

pub fn import_with(path: &Path, how: Stage, pgn: impl AsRef<[u8]>, dedupe: bool) -> Imported {
    let mut writer = Writer::create(path).unwrap();
    writer.commit(vec![stage(how, pgn)], dedupe).unwrap()
}

pub fn import(path: &Path, pgn: impl AsRef<[u8]>) -> Imported {
    import_with(path, Stage::new(path), pgn, false)
}

pub fn for_each_game(
    pgn: impl AsRef<[u8]>,
    options: ReadOptions,
    mut visit: impl FnMut(&Game<'_>),
) {
    let mut reader = Reader::with_options(pgn.as_ref(), options);
    while let Some(game) = reader.next_game().unwrap() {
        visit(&game);
    }
}

/// Nothing, if the game is faulty.
pub fn exported(game: &Game<'_>) -> String {
    let mut text = Vec::new();
    Exporter::new().write_game(game, &mut text).ok();
    String::from_utf8(text).unwrap()
}

/// The number and the export format of each game that passes.
pub fn find(database: &Database, filter: &Filter) -> Result<Vec<(u64, String)>, Error> {
    let inputs = [Input::<Cursor<&[u8]>>::Database(Ok(database.clone()))];
    let mut games = Vec::new();
    Pipeline::new(filter.clone()).map(
        Inputs::new(inputs, ReadOptions::new(), filter, 2),
        |game, origin| Ok((origin.number_of(game), exported(game))),
        |event| {
            if let Event::Made(chunk) = event {
                games.extend(chunk.into_output());
            }
            Ok::<_, Error>(ControlFlow::Continue(()))
        },
    )?;
    Ok(games)
}

pub fn text_of(path: &Path) -> String {
    let games = find(&Database::open(path).unwrap(), &Filter::new()).unwrap();
    games.into_iter().map(|(_, text)| text).collect()
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Makes games that share their beginnings at every depth, as real ones do, and that go back and
/// forth, transpose, and have every kind of annotation.
pub struct Games {
    pub random: Random,
    lines: Vec<(VariantPosition, Vec<Move>)>,
}

impl Games {
    pub fn new(seed: u64) -> Self {
        let fens = [
            "8/P6k/8/8/8/8/p6K/8 w - - 0 1",
            "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
            "r3k2r/8/8/8/8/8/8/R3K2R b Kq - 0 1",
            "4k3/2p1p3/8/3P4/3p4/8/2P1P3/4K3 w - - 0 1",
        ];
        let mut starts = vec![VariantPosition::default(); 6];
        starts.extend(Variant::ALL.iter().map(|&variant| VariantPosition::start(variant)));
        starts.extend(fens.map(|fen| VariantPosition::from_fen(Variant::Chess, fen).unwrap()));
        starts.push(Position::chess960(seed as u32 % 960).unwrap().into());
        Self {
            random: Random(seed),
            lines: starts.into_iter().map(|it| (it, Vec::new())).collect(),
        }
    }

    fn choose_move(&mut self, position: &VariantPosition) -> Option<Move> {
        let (moves, captures) = (position.legal_moves(), position.capturing_moves());
        match self.random.below(4) {
            _ if moves.is_empty() => None,
            0 if !captures.is_empty() => Some(self.random.pick(&captures)),
            // Few choices make for transpositions and repetitions.
            1 => Some(moves[moves.len() - 1 - self.random.below(moves.len().min(2))]),
            _ => Some(self.random.pick(&moves)),
        }
    }

    /// A position that some game reaches.
    pub fn position(&mut self) -> VariantPosition {
        let (mut position, moves) = self.random.pick(&self.lines);
        let deepest = self.random.pick(&[2, 8, moves.len()]).min(moves.len());
        moves[..self.random.below(deepest + 1)].iter().for_each(|&it| position.play_unchecked(it));
        position
    }

    pub fn pgn(&mut self, count: usize) -> String {
        (0..count).map(|_| self.game()).collect()
    }

    fn game(&mut self) -> String {
        let (start, mut moves) = self.random.pick(&self.lines);
        moves.truncate(self.random.below(2 * moves.len() + 1));
        let (shared, more) = (moves.len(), self.random.pick(&[0, 1, 3, 10, 60]));
        let (mut position, mut text) = (start, self.tags(&start));
        let is_annotated = self.random.below(4) == 0;
        for ply in 0..shared + more {
            if ply >= shared {
                let Some(played) = self.choose_move(&position) else { break };
                moves.push(played);
            }
            text += &format!("{} ", position.san(moves[ply]));
            match self.random.below(12) {
                0 if is_annotated => text += &format!("{{é {ply} [%clk 0:01:00]}} "),
                1 if is_annotated => text += "$14 ",
                2 if is_annotated => text += &self.variation(position, 2),
                _ => {}
            }
            position.play_unchecked(moves[ply]);
        }
        self.lines.push((start, moves));
        text + self.random.pick(&["1-0", "0-1", "1/2-1/2", "*"]) + "\n\n"
    }

    fn variation(&mut self, mut position: VariantPosition, depth: usize) -> String {
        let mut text = String::from("( ");
        for _ in 0..=self.random.below(3) {
            let Some(played) = self.choose_move(&position) else { break };
            text += &format!("{} ", position.san(played));
            if depth > 0 && self.random.below(3) == 0 {
                text += &(self.variation(position, depth - 1) + "{why} ");
            }
            position.play_unchecked(played);
        }
        text + ") "
    }

    fn tags(&mut self, start: &VariantPosition) -> String {
        let names = ["Réti, Richard", "Tal, M", "Talbot, N", "Ann \\\"A\\\" Lee", "?"];
        let ratings = ["1500", "2100?", "2700", "2701", "0", "-", "99999"];
        let choices: [(_, &[&str]); 7] = [
            ("White", &names),
            ("black", &names),
            ("WhiteElo", &ratings),
            ("BlackElo", &ratings),
            ("Date", &["1992.11.04", "1992.??.??", "2020.02.29", "2021.03.??", "????.??.??"]),
            ("ECO", &["A00", "B90", "C42"]),
            ("Note", &["x", "y", ""]),
        ];
        let mut text = format!("[Round \"{}\"]\n", self.lines.len());
        for (name, values) in choices {
            if self.random.below(6) > 0 {
                text += &format!("[{name} \"{}\"]\n", self.random.pick(values));
            }
        }
        if *start != VariantPosition::default() {
            text +=
                &format!("[Variant \"{}\"]\n[SetUp \"1\"]\n[FEN \"{start}\"]\n", start.variant());
        }
        text + "\n"
    }
}
