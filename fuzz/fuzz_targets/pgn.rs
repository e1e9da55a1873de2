//! Collections of games: read in batches of two sizes, checked, and written twice.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::Language;
use rankfile_pgn::{Code, CopyRule, Diagnostic, Exporter, ReadOptions, Reader, Severity};

/// The diagnostics, the sound games in export format, and their number.
fn read(pgn: &[u8], batch_bytes: usize) -> (Vec<Diagnostic>, Vec<u8>, usize) {
    let mut reader = Reader::with_options(pgn, ReadOptions::new().batch_bytes(batch_bytes));
    let (mut all_found, mut written, mut sound) = (Vec::new(), Vec::new(), 0);
    while let Some(game) = reader.next_game().unwrap() {
        let found = game.check();
        for diagnostic in &found {
            let (excerpt, marked) = game.excerpt(diagnostic);
            assert!(excerpt.get(marked).is_some());
        }
        let is_sound = found.iter().all(|it| it.severity() == Severity::Warning);
        let is_diagram = found.iter().any(|it| it.code() == Code::DiagramOnly);
        assert_eq!(game.tree().is_ok(), is_sound && !is_diagram);
        assert_eq!(game.transcript().is_ok(), is_sound);
        assert_eq!(CopyRule::new().fingerprint(&game, 1).is_ok(), is_sound);
        assert_eq!(Exporter::new().write_game(&game, &mut written).is_ok(), is_sound);
        sound += usize::from(is_sound);
        all_found.extend(found);
    }
    (all_found, written, sound)
}

fn assert_salvage_is_sound(pgn: &[u8]) {
    let options = ReadOptions::new()
        .batch_bytes(4096)
        .salvage(true)
        .languages([Language::English, Language::Russian]);
    let mut reader = Reader::with_options(pgn, options.encoding("gbk").unwrap());
    let (mut written, mut games) = (Vec::new(), 0);
    while let Some(game) = reader.next_game().unwrap() {
        games += usize::from(Exporter::new().write_game(&game, &mut written).is_ok());
    }
    assert_eq!(read(&written, 4096).2, games);
}

fuzz_target!(|pgn: &[u8]| {
    let whole = read(pgn, 4096);
    // The reader looks some kilobytes ahead, so only with those is the text cut into batches.
    let padded = [pgn, &b"\n".repeat(9000)].concat();
    if pgn.len().is_multiple_of(8) {
        assert_eq!(read(&padded, 200), read(&padded, 20_000));
    }
    assert_salvage_is_sound(pgn);
    let (_, written, sound) = whole;
    let (_, again, sound_again) = read(&written, 4096);
    assert_eq!(
        (String::from_utf8(again).unwrap(), sound_again),
        (String::from_utf8(written).unwrap(), sound)
    );
});
