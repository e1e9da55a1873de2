use proptest::prelude::*;
use rankfile::chess::Position;
use rankfile_pgn::{Code, Exporter, Game, Tree};

use crate::support::{any_collection, export, export_with, map_games, seeded};

const ANNOTATED: &str = "[Zed \"z\"][White \"W\"][ECO \"C20\"] {start} 1. e4! {a} (1. d4 $2 {b} d5 (1... f5)) {c} e5 1-0";

/// Each move with its depth, glyphs and words, in an order that does not depend on the layout.
fn content(game: &Game<'_>) -> Option<Vec<String>> {
    let tree = game.tree().ok()?;
    let (mut nodes, mut lines) = (vec![(tree.root(), 0)], Vec::new());
    while let Some((id, depth)) = nodes.pop() {
        let node = &tree[id];
        let words: Vec<_> = node
            .comments_before()
            .iter()
            .chain(node.comments())
            .map(|text| text.split_ascii_whitespace().collect::<Vec<_>>())
            .collect();
        lines.push(format!("{depth} {:?} {:?} {words:?}", node.position(), node.glyphs()));
        nodes.extend(node.children().iter().map(|&child| (child, depth + 1)));
    }
    Some(lines)
}

#[test]
fn the_export_format_has_the_roster_then_the_rest_in_order() {
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"W\"]\n[Black \"?\"]\n[Result \"1-0\"]\n";
    let moves = "{ start } 1. e4 $1 { a } (1. d4 $2 { b } 1... d5 (1... f5)) { c } 1... e5 1-0";
    let expected = format!("{roster}[ECO \"C20\"]\n[Zed \"z\"]\n\n{moves}\n\n");
    assert_eq!(export(ANNOTATED), expected);
    assert_eq!(map_games(ANNOTATED, |game| game.tree().unwrap().to_string()), [expected]);
}

#[test]
fn options_leave_things_out() {
    let bare = || Exporter::new().keep_tags(["eco"]).comments(false);
    assert_eq!(
        export_with(&bare().glyphs(false), ANNOTATED),
        "[ECO \"C20\"]\n\n1. e4 (1. d4 d5 (1... f5)) 1... e5 1-0\n\n"
    );
    assert_eq!(
        export_with(&bare().variations(false), ANNOTATED),
        "[ECO \"C20\"]\n\n1. e4 $1 1... e5 1-0\n\n"
    );

    let with_fens = Exporter::new().keep_tags([""]).fen_comments(true);
    let once = export_with(&with_fens, "[FEN \"k7/8/8/8/8/8/8/K7 w\"] 1. Kb1? {a} *");
    assert_eq!(
        once,
        "[FEN \"k7/8/8/8/8/8/8/K7 w - - 0 1\"]\n[SetUp \"1\"]\n\n1. Kb1 $2 { k7/8/8/8/8/8/8/1K6 b - - 1 1 } { a } *\n\n"
    );
    assert_eq!(export_with(&with_fens, &once), once);
}

#[test]
fn nothing_of_a_faulty_game_is_written_however_long_it_is() {
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(10_000);
    assert_eq!(export(format!("{moves} Ke2 *")), "");
    let written = export(format!("{moves} *"));
    assert_eq!(map_games(&written, |game| game.main_line().unwrap().moves().len()), [40_000]);
    assert!(written.lines().all(|line| line.len() < 80));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn nothing_is_lost_and_a_second_pass_changes_nothing(pgn in any_collection(1..3, 4)) {
        let once = export(&pgn);
        prop_assert_eq!(&export(&once), &once);
        let expected: Vec<_> = map_games(&pgn, content).into_iter().filter(Option::is_some).collect();
        prop_assert_eq!(&map_games(&once, content), &expected);
        let by_trees = map_games(&pgn, |game| game.tree().map(|tree| tree.to_string()).unwrap_or_default()).concat();
        prop_assert_eq!(&map_games(&by_trees, content), &expected);
    }

    #[test]
    fn no_text_breaks_out(
        value in "[a \"\\\\\\[\\]{}“é]{0,12}",
        comment in prop::collection::vec("[a{;%*é]{1,30}|\\[A|\"b\"\\]|\\[A\"b\"\\]|\\[%clk|1-0|\n\n|\u{a0}\\[A\"b\"\\]", 0..30),
        has_brace in prop::bool::weighted(0.2),
    ) {
        let comment = comment.join(" ") + if has_brace { "} 1. d4" } else { "" };
        let mut tree = Tree::new(Position::default());
        tree.set_tag("Event", &format!("{value}\n")).unwrap();
        let e4 = tree.play_san(tree.root(), "e4").unwrap();
        tree.play_san(e4, "e5").unwrap();
        tree[e4].comments_mut().push(comment.clone());

        let written = tree.to_string();
        let trees = map_games(&written, |game| (game.tree().unwrap(), game.check().iter().all(|found| found.code() == Code::BraceInComment)));
        let [(read, true)] = &trees[..] else { panic!("{written}") };
        prop_assert_eq!(read.tag("Event").unwrap(), format!("{value} "));
        let words = |text: &String| text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        prop_assert_eq!(read[e4].comments().iter().map(words).collect::<Vec<_>>(), [words(&comment)]);
        prop_assert_eq!((read.main_line().count(), export(&written)), (2, written));
    }
}
