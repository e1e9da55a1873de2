//! Pictures, checked by their pixels.

#![cfg(feature = "png")]

use rankfile::chess::{ChessBoard, Position, Square};
use rankfile::grid::BoardPosition;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;
use rankfile_draw::Picture;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

fn start() -> Picture {
    Picture::chess(&ChessBoard::from(&Position::default()))
}

/// The colour at a point of an 8x8 board, measured in squares from its top left corner.
fn color_at(picture: Picture, x: f32, y: f32) -> [u8; 3] {
    let pixels = Pixmap::decode_png(&picture.coordinates(false).to_png(402)).unwrap();
    let pixel = pixels.pixel(1 + (50.0 * x) as u32, 1 + (50.0 * y) as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn white_is_at_the_bottom_unless_flipped_and_a1_is_dark() {
    assert_eq!(color_at(start(), 0.5, 7.55), [255; 3]);
    assert!(color_at(start().flipped(true), 0.5, 7.55) < [80; 3]);
    assert!(color_at(start(), 0.08, 7.5) < color_at(start(), 1.08, 7.5));
}

#[test]
fn each_mark_shows_and_a_capture_differs_from_a_quiet_move_in_shape() {
    let e4 = Square::E4.position();
    let changes = |picture: Picture| {
        [(4.5, 4.5), (4.05, 4.5)]
            .map(|(x, y)| color_at(picture.clone(), x, y) != color_at(start(), x, y))
    };
    assert_eq!(changes(start().quiet_moves([e4])), [true, false]);
    assert_eq!(changes(start().captures([e4])), [false, true]);
    assert_eq!(changes(start().last_move([e4])), [true, true]);
    assert_eq!(changes(start().check(e4)), [true, true]);
    assert_eq!(changes(start().arrow(Square::E2.position(), Square::E5.position())), [true, false]);
    assert_eq!(
        start().check(BoardPosition::new(8, 0)).arrow(e4, BoardPosition::new(0, -1)).to_svg(),
        start().to_svg()
    );
}

#[test]
fn reversi_starts_with_white_on_d4() {
    assert!(color_at(Picture::reversi(&Reversi::default()), 3.5, 3.5) > [240; 3]);
    assert!(color_at(Picture::reversi(&Reversi::default()), 4.5, 3.5) < [60; 3]);
}

#[test]
fn boards_of_any_shape_keep_their_proportions() {
    for (picture, size) in [
        (Picture::chess(&ChessBoard::new(1, 26).unwrap()), (673, 48)),
        (Picture::mnk(&Mnk::new(26, 3, 3).unwrap()), (98, 673)),
        (Picture::reversi(&Reversi::new(4).unwrap()), (673, 673)),
    ] {
        let pixels = Pixmap::decode_png(&picture.to_png(673)).unwrap();
        assert_eq!((pixels.width(), pixels.height()), size);
        assert!(!picture.to_svg().contains("<text"));
    }
}

#[test]
fn a_title_stays_text() {
    let svg = start().title("</title><script>alert(\"&\")</script>\u{0}\u{ffff}").to_svg();
    let document = Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><script>alert(\"&\")</script>\u{fffd}\u{fffd}"));
}
