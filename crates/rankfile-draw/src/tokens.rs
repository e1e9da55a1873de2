//! Fairy pieces. One with a symbol of chess has that piece's shape, and any other is a disc with
//! its letter.

use rankfile::chess::{Color, Piece};
use rankfile::fairy::FairyPiece;

use crate::artwork;
use crate::svg::INK;

/// The id of a piece, and its SVG group, which fills a square of 100.
pub(crate) fn piece(color: Color, piece: &FairyPiece) -> (String, String) {
    if let Some(usual) = Piece::from_symbol(piece.symbol(color)).filter(|_| !piece.is_promoted()) {
        let role = usual.role();
        return (format!("{color}-{}", role.name()), artwork::piece(Piece::new(color, role)));
    }
    let id =
        format!("{color}-{}{}", if piece.is_promoted() { "promoted-" } else { "" }, piece.letter());
    let (fill, ink) = match (color, piece.is_promoted()) {
        (Color::White, false) => ("#ffffff", INK),
        (Color::Black, false) => ("#33302d", "#e9e4da"),
        (Color::White, true) => ("#ffffff", "#c81e14"),
        (Color::Black, true) => ("#33302d", "#ff9484"),
    };
    // A promoted piece is told apart without colour too, by the `+` that its FEN has.
    let (left, plus) = if piece.is_promoted() { (-1.5, "M-9 8H-3M-6 5V11") } else { (-5.5, "") };
    let group = format!(
        r#"<g id="{id}"><circle cx="50" cy="50" r="38" fill="{fill}" stroke="{INK}" stroke-width="3.2"/><path transform="translate(50 50) scale(2.4) translate({left} -8)" fill="none" stroke="{ink}" stroke-width="2.3" stroke-linecap="round" stroke-linejoin="round" d="{}{plus}"/></g>"#,
        capital(piece.letter())
    );
    (id, group)
}

/// The strokes of a capital, which is 11 wide and 16 high.
fn capital(letter: char) -> &'static str {
    match letter {
        'A' => "M-0.5 16L5.5 0L11.5 16M1.5 11H9.5",
        'B' => "M1 7.5H6A3.75 3.75 0 0 0 6 0H1V16H6.5A4.25 4.25 0 0 0 6.5 7.5",
        'C' => "M10.5 2A6.5 8 0 1 0 10.5 14",
        'D' => "M0.5 0V16H4A7.5 8 0 0 0 4 0Z",
        'E' => "M10 0H1V16H10M1 8H8.5",
        'F' => "M10.5 0H1.5V16M1.5 8H9",
        'G' => "M10 2A6.5 8 0 1 0 11.5 12V8.5H6.5",
        'H' => "M0.5 0V16M10.5 0V16M0.5 8H10.5",
        'I' => "M2.5 0H8.5M5.5 0V16M2.5 16H8.5",
        'J' => "M9 0V11.5A4 4.5 0 0 1 1 11.5",
        'K' => "M1 0V16M10 0L1 10M4.5 6.5L10.5 16",
        'L' => "M1.5 0V16H10.5",
        'M' => "M-1 16V0L5.5 12L12 0V16",
        'N' => "M0.5 16V0L10.5 16V0",
        'O' => "M5.5 0A6.5 8 0 1 0 5.5 16A6.5 8 0 1 0 5.5 0",
        'P' => "M1.5 16V0H6A4.5 4.5 0 0 1 6 9H1.5",
        'Q' => "M5.5 0A6.5 8 0 1 0 5.5 16A6.5 8 0 1 0 5.5 0M7 11.5L12 17",
        'R' => "M1 16V0H6A4.4 4.4 0 0 1 6 8.8H1M6 8.8L10.5 16",
        'S' => "M10 2C7 -1.5 0.8 0 0.8 4C0.8 9 10.5 6.5 10.5 12C10.5 16.5 3.5 17.5 0.5 13.5",
        'T' => "M0 0H11M5.5 0V16",
        'U' => "M0.5 0V11A5 5 0 0 0 10.5 11V0",
        'V' => "M-0.5 0L5.5 16L11.5 0",
        'W' => "M-2.5 0L1.5 16L5.5 3L9.5 16L13.5 0",
        'X' => "M0 0L11 16M11 0L0 16",
        'Y' => "M0 0L5.5 9L11 0M5.5 9V16",
        _ => "M0.5 0H10.5L0.5 16H10.5",
    }
}
