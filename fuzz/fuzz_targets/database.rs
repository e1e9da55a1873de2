//! A small database with some bytes changed. When it is fuzzed, the library checks no checksums,
//! so its decoders meet them all.

#![no_main]

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use libfuzzer_sys::fuzz_target;
use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Database, Error};
use rankfile_pgn::Filter;
use rankfile_pgn::pipeline::Pipeline;

const SOUND: &str = "../crates/rankfile-cli/tests/cases/released/database-1/games.rfdb";

fn ask(path: &Path) -> Result<(), Error> {
    let (database, mut position) = (Database::open(path)?.threads(1), VariantPosition::default());
    let filters = [Filter::new().player("ann"), Filter::new().material("KQvK"), Ok(Filter::new())];
    for filter in filters.map(Result::unwrap) {
        database.count(&filter)?;
        database.explorer(&filter).explore(&position)?.to_json(None, false);
        position.play_unchecked(position.legal_moves()[0]);
    }
    let write = |game: &rankfile_db::StoredGame<'_>, _: &_| {
        game.write_pgn(&mut Vec::new());
        Ok(())
    };
    let games = database.games(&Filter::new());
    Pipeline::default().map(games, write, |_| Ok::<_, Error>(ControlFlow::Continue(())))?;
    database.explore(&VariantPosition::default()).map(drop)
}

// Each four bytes are a file, a place in it, and what is put there.
fuzz_target!(|changes: &[u8]| {
    let sound = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(SOUND)).unwrap();
    let mut paths: Vec<_> = sound.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let folder = tempfile::tempdir().unwrap();
    for (index, path) in paths.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        for &[file, low, high, byte] in changes.as_chunks().0 {
            let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len().max(1);
            if usize::from(file) % paths.len() == index && !bytes.is_empty() {
                bytes[at] = byte;
            }
        }
        fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    let _ = ask(folder.path());
});
