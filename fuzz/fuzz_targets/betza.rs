//! Betza notation, and the piece that it gives on a crowded board.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::{Color, Reach};
use rankfile::fairy::{FairyBoard, FairyPiece};
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    let piece = match FairyPiece::from_betza('M', "piece", text) {
        Ok(piece) => piece,
        Err(error) => return check_error(&error, error.span(), text),
    };
    let board = FairyBoard::from_diagram("m..m.\n..M..\n.m...\n.M..m\nM....", &[piece]).unwrap();
    // The moves and the reasons for refusing one are worked out apart.
    for standing in Color::ALL.into_iter().flat_map(|color| board.pieces(color)) {
        for to in rankfile::grid::rectangular_positions(5, 5) {
            let moved = board.clone().move_piece(standing.position(), to);
            assert_eq!(moved.is_ok(), standing.valid_move(to) != Reach::Unreachable);
        }
    }
});
