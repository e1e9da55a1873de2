//! Tests that need no public tables. The ones here are sound in form, but their values are made up.

use std::fs;

use rankfile_syzygy::{TablebaseErrorKind, Tablebases, Wdl};
use tempfile::TempDir;

use crate::at;

/// A `KRvK.rtbw` in which White to move has a cursed win, and Black to move the values of a block.
pub fn rook_table() -> Vec<u8> {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0x00, 0x66, 0x44, 0xee, 0];
    bytes.extend([0x80, 3]);
    // One block of 64 bytes under one signpost, and words of one bit.
    bytes.extend([0, 6, 15, 0, 1, 0, 0, 0, 1, 1, 0, 0]);
    // Symbol 0 doubles symbol 1, and so on. Symbol 8 is a blessed loss.
    bytes.extend([9, 0]);
    bytes.extend((1..9).flat_map(|half| [half, half << 4, 0]));
    bytes.extend([1, 0xf0, 0xff, 0]);
    bytes.extend([0, 0, 0, 0, 0x00, 0x40, 0x63, 0x7a]);
    bytes.resize(64 + 64 + 16, 0);
    bytes
}

pub fn folder_with(name: &str, bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

#[test]
fn values_are_found_for_either_colour_and_captures_are_tried() {
    let folders = [folder_with("notes.txt", b""), folder_with("KRvK.rtbw", &rook_table())];
    let tables = Tablebases::open(&folders).unwrap().checksums(false);
    assert_eq!(tables.max_pieces(), 3);
    for (fen, wdl) in [
        ("k7/8/8/8/8/8/8/1R5K w - -", Wdl::CursedWin),
        ("k7/8/8/8/8/8/8/1R5K b - -", Wdl::BlessedLoss),
        ("kr6/8/8/8/8/8/8/7K b - -", Wdl::CursedWin),
        ("kR6/8/8/8/8/8/8/7K b - -", Wdl::Draw),
    ] {
        assert_eq!(tables.wdl(&at(fen)), Ok(wdl), "{fen}");
    }
}

#[test]
fn a_table_is_checked_against_its_name_and_its_checksum() {
    for (name, fen, cause) in [
        ("KRvK.rtbw", "k7/8/8/8/8/8/8/1R5K w - -", "KRvK.rtbw is damaged: its checksum is wrong"),
        ("KQvK.rtbw", "k7/8/8/8/8/8/8/1Q5K w - -", "other pieces than its name says"),
    ] {
        let folder = folder_with(name, &rook_table());
        let error = Tablebases::open([&folder]).unwrap().wdl(&at(fen)).unwrap_err();
        assert_eq!(error.kind(), TablebaseErrorKind::Damaged);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_large_table_is_read_from_the_disk_and_may_shrink_there() {
    let folder = folder_with("KRvK.rtbw", &rook_table());
    let file = fs::File::options().write(true).open(folder.path().join("KRvK.rtbw")).unwrap();
    file.set_len((32 << 20) + 16).unwrap();
    let (tables, position) =
        (Tablebases::open([&folder]).unwrap(), at("k7/8/8/8/8/8/8/1R5K b - -"));
    assert_eq!(tables.wdl(&position), Ok(Wdl::BlessedLoss));
    file.set_len(70).unwrap();
    assert!(tables.wdl(&position).unwrap_err().to_string().ends_with("it is cut off"));
}
