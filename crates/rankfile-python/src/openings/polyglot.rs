use pyo3::prelude::*;
use rankfile::chess::variant::Variant;
use rankfile::chess::{Color, LenientBoard, Piece, Role, Setup, Square};

/// The 781 numbers that a Polyglot key is made of, in the order of the format. Each is what one
/// feature adds to the key of a board.
#[pyfunction]
pub(super) fn polyglot_numbers() -> Vec<u64> {
    let key = |setup: &Setup| LenientBoard::from_setup(Variant::Chess, setup).polyglot_key();
    let of_fen = |fen: String| key(&fen.parse().expect("these FENs are sound"));
    let white_to_move = key(&Setup::default());

    let pieces = Role::ALL
        .into_iter()
        .flat_map(|role| [Color::Black, Color::White].map(|color| Piece::new(color, role)));
    let placed = pieces.flat_map(|piece| {
        Square::all().map(move |square| {
            let mut setup = Setup::default();
            setup.placement_mut().place(square, piece);
            key(&setup) ^ white_to_move
        })
    });
    let with = |rights: char, passed: String| {
        of_fen(format!("r3k2r/8/8/PPPPPPPP/8/8/8/R3K2R w {rights} {passed}"))
    };
    let plain = with('-', "-".into());
    let castling = "KQkq".chars().map(|right| with(right, "-".into()) ^ plain);
    let en_passant = ('a'..='h').map(|file| with('-', format!("{file}6")) ^ plain);
    placed.chain(castling).chain(en_passant).chain([white_to_move]).collect()
}
