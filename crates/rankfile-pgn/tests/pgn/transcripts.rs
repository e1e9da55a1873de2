//! Transcripts: games of any rules with their notes.

use rankfile::any::{GameName, GameOrDiagram};
use rankfile_pgn::commands::MarkColor;
use rankfile_pgn::{Exporter, Game, Glyph, Note, Part, Reader, Transcript};

fn with_game<T>(pgn: &str, read: impl FnOnce(&Game<'_>) -> T) -> T {
    read(&Reader::new(pgn.as_bytes()).next_game().unwrap().unwrap())
}

fn transcript(pgn: &str) -> Transcript {
    with_game(pgn, |game| game.transcript().unwrap())
}

fn names(game: &Transcript) -> Vec<String> {
    let plies = game.main_line().filter_map(|(_, part)| match part {
        Part::Move(ply) => Some(ply.numbered()),
        _ => None,
    });
    plies.collect()
}

fn note(text: &str) -> Note {
    match &transcript(&format!("1. e4 {{{text}}} *")).parts()[1] {
        Part::Comment(note) => note.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_transcript_is_written_as_the_game_itself_is() {
    for pgn in [
        "[White \"A \\\"B\\\"\"]\n\n{first} 1. e4! {a} e5 ({b} 1... c5 $14 2. Nf3 (2. c3 d5)) (1... e6) 2. Nf3 1-0",
        "1. e4 -- 2. d4 (2. -- e5) *",
        "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 41\"]\n[SetUp \"1\"]\n\n41... Kd7 (41... Kf7) 42. e4 *",
        "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w G - 0 1\"]\n[SetUp \"1\"]\n\n1. O-O *",
        "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
        "[Variant \"xiangqi\"]\n\n1. Che3 {central} Hg8 (1... Che8 2. Hg3) 2. Hg3 *",
        "1. e4 ; a } brace\n e5 *",
    ] {
        let mut exported = Vec::new();
        with_game(pgn, |game| Exporter::new().write_game(game, &mut exported).unwrap());
        assert_eq!(transcript(pgn).to_pgn().unwrap(), String::from_utf8(exported).unwrap());
    }
}

#[test]
fn a_variation_starts_from_the_position_before_the_move_that_it_replaces() {
    let game = transcript("1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Bc4 *");
    let name = |index: usize| match &game.parts()[index] {
        Part::Move(ply) => Some((ply.san(), ply.parent)),
        _ => None,
    };
    let pairs: Vec<_> = (0..game.parts().len())
        .filter_map(name)
        .map(|(own, parent)| format!("{}-{own}", parent.and_then(name).map_or("", |it| it.0)))
        .collect();
    assert_eq!(pairs, ["-e4", "e4-e5", "e4-c5", "c5-Nf3", "c5-c3", "e4-e6", "e5-Bc4"]);
    assert_eq!(names(&game), ["1. e4", "1... e5", "2. Bc4"]);
}

#[test]
fn part_of_the_main_line_is_read_whatever_is_wrong_elsewhere() {
    let pgn = "1. e4 (1. Ke2) e5 {kept} 2. Qh8 *";
    assert!(with_game(pgn, |game| game.transcript().is_err()));
    assert!(with_game(pgn, |game| game.main_line_transcript(3).is_err()));
    let start = with_game(pgn, |game| game.main_line_transcript(2).unwrap());
    assert!(start.to_pgn().unwrap().ends_with("1. e4 e5 { kept } *\n\n"));
}

#[test]
fn a_diagram_without_kings_has_a_transcript_but_no_moves() {
    let mut lesson = transcript("[FEN \"8/8/8/3N4/8/8/8/8 w - - 0 1\"]\n\n{The knight} *");
    assert!(matches!(lesson.start(), GameOrDiagram::Diagram(_)));
    assert!(lesson.play("Nf6").is_err());
}

#[test]
fn brackets_that_fit_nowhere_are_refused_and_stones_have_no_pgn() {
    let mut game = Transcript::new("reversi".parse::<GameName>().unwrap().start());
    assert!(!game.begin_variation() && !game.end_variation());
    game.play("f5").unwrap();
    assert!(game.begin_variation() && !game.begin_variation());
    assert_eq!(game.to_pgn(), None);
}

#[test]
fn a_note_tells_prose_from_commands_and_signs_for_diagrams() {
    let full = note("[%clk 0:03:00] Better [%cal Ge2e4,Rz9a1] is [#] this [%csl Yd5] [%open");
    assert_eq!(full.prose(), "Better is this [%open");
    assert!(full.asks_for_diagram() && note("D").asks_for_diagram());
    assert!(!note("Draw agreed").asks_for_diagram());
    let board = "chess".parse::<GameName>().unwrap().start().board();
    let at = |name| board.position_of(name).unwrap();
    assert_eq!(
        full.marks(&board),
        [(MarkColor::Yellow, at("d5"), at("d5")), (MarkColor::Green, at("e2"), at("e4"))]
    );
    let wide = "grand".parse::<GameName>().unwrap().start().board();
    assert_eq!(note("[%cal Bj10a1]").marks(&wide)[0].1, wide.position_of("j10").unwrap());
}

#[test]
fn glyphs_have_the_signs_that_books_print() {
    let signs = [0, 3, 16, 17, 36, 37, 38, 255].map(|number| Glyph::new(number).sign());
    assert_eq!(signs, [None, Some("!!"), Some("±"), Some("∓"), Some("↑"), Some("↑"), None, None]);
}
