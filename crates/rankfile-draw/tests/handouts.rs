//! What pictures of games add to a board, and animations.

#![cfg(all(feature = "png", feature = "pgn"))]

use std::time::Duration;

use rankfile::any::GameName;
use rankfile_draw::{Layout, Page, Picture, shape_id, shape_svg, write_gif};
use rankfile_pgn::{Reader, Transcript};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

fn transcript(pgn: &str) -> Transcript {
    Reader::new(pgn.as_bytes()).next_game().unwrap().unwrap().transcript().unwrap()
}

fn last_picture(pgn: &str) -> Picture {
    Picture::of_main_line(&transcript(pgn)).last().unwrap().1
}

/// An attribute of each element of a class, or of its children.
fn attributes(picture: &Picture, class: &str, name: &str) -> Vec<String> {
    let svg = picture.to_svg();
    let document = Document::parse(&svg).unwrap();
    let found = document.descendants().filter(|node| node.attribute("class") == Some(class));
    let all = found.flat_map(|node| node.descendants()).flat_map(|node| node.attributes());
    all.filter(|it| it.name() == name).map(|it| it.value().into()).collect()
}

#[test]
fn comments_give_coloured_arrows_and_squares_to_their_own_move() {
    let marked = last_picture("1. e4 {[%cal Gd2d4]} e5 {[%cal Rg1f3,Bf1c4] [%csl Ye5]} *");
    assert_eq!(attributes(&marked, "arrow", "fill"), ["#c81e14", "#1d5fb0"]);
    assert_eq!(attributes(&marked, "square", "fill"), ["#e69f00"]);
}

#[test]
fn the_side_to_move_is_marked_on_its_own_side() {
    let place = |picture: Picture| attributes(&picture, "turn", "transform")[0].clone();
    assert!(place(last_picture("1. e4 *")).starts_with("translate(824 22)"));
    assert!(place(last_picture("1. e4 e5 *")).starts_with("translate(824 778)"));
    assert!(place(last_picture("1. e4 *").flipped(true)).starts_with("translate(824 778)"));
}

#[test]
fn pieces_in_hand_are_drawn_even_if_the_board_has_none_of_their_kind() {
    let held =
        last_picture("[Variant \"Crazyhouse\"]\n[FEN \"4k3/8/8/8/8/8/8/4K3[QQn] w - - 0 1\"]\n\n*");
    assert_eq!(attributes(&held, "hand", "href"), ["#white-queen", "#black-knight"]);
    assert!(held.to_svg().contains("<g id=\"white-queen\""));
    let shogi = last_picture("[Variant \"minishogi\"]\n\n1. Rxe4 *");
    assert_eq!(attributes(&shogi, "hand", "href"), ["#white-P"]);
}

#[test]
fn a_caption_stays_text_and_is_spelt_out_in_a_png() {
    let (plain, text) = (last_picture("*"), "</text> Карпов & \u{1}");
    let svg = plain.clone().caption(text).to_svg();
    let document = Document::parse(&svg).unwrap();
    let shown = document.descendants().find(|node| node.has_tag_name("text")).unwrap().text();
    assert_eq!(shown, Some("</text> Карпов & \u{fffd}"));
    let png = |caption| plain.clone().caption(caption).to_png(200);
    assert!(png("Карпов") == png("Karpov") && png("Karpov") != png(""));
}

#[test]
fn every_piece_of_every_game_has_a_shape() {
    for piece in GameName::all().flat_map(|name| name.start().piece_set()) {
        let svg = shape_svg(&shape_id(&piece)).unwrap_or_else(|| panic!("{piece:?}"));
        Document::parse(&svg).unwrap();
    }
    assert_eq!(shape_svg("white-\"><"), None);
}

#[test]
fn each_frame_of_a_gif_shows_what_the_png_of_its_position_does() {
    let game = transcript("1. e4 d5 {[%cal Re4d5]} 2. exd5 *");
    let pictures: Vec<_> = Picture::of_main_line(&game).map(|(_, picture)| picture).collect();
    let mut gif = Vec::new();
    write_gif(pictures.clone(), 180, Duration::from_millis(500), &mut gif).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut decoder, mut screen) = (options.read_info(&gif[..]).unwrap(), vec![0; 180 * 180 * 4]);
    for (picture, delay) in pictures.iter().zip([50, 50, 50, 150]) {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(frame.delay, delay);
        let painted = screen.chunks_mut(4).zip(frame.buffer.chunks(4));
        painted.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
        let png = Pixmap::decode_png(&picture.to_png(180)).unwrap();
        let wrong = screen.iter().zip(png.data()).filter(|(one, other)| one.abs_diff(**other) > 24);
        assert!(wrong.count() < screen.len() / 500);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
    assert!(write_gif([], 180, Duration::ZERO, Vec::new()).is_err());
}

#[test]
fn a_sheet_has_six_tasks_a_page_and_keeps_the_solutions_for_the_end() {
    let (mut page, game) = (
        Page::new(Layout::Sheet, "<Tasks>", Vec::new()).unwrap(),
        transcript("{Find it} 1. Nc3 {secret} *"),
    );
    (0..7).for_each(|_| page.add(&Layout::Sheet.entry(&game)).unwrap());
    let html = String::from_utf8(page.finish().unwrap()).unwrap();
    let (tasks, solutions) = html.split_once("<h2>Solutions").unwrap();
    let per_page: Vec<_> = tasks
        .split("<ol class=\"sheet\"")
        .skip(1)
        .map(|it| it.matches("Find it").count())
        .collect();
    assert_eq!(per_page, [6, 1]);
    assert!(!tasks.contains("secret") && tasks.contains("<title>&lt;Tasks&gt;</title>"));
    assert_eq!(solutions.matches("1. Nc3").count(), 7);
}
