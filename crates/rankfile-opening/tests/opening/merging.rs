use rankfile_opening::Merger;

use crate::for_each_game;

/// The movetext of each tree, on one line.
fn merged(pgn: &str, mut merger: Merger) -> Vec<String> {
    for_each_game(pgn, |game| merger.add(&game.tree().unwrap()).unwrap());
    let movetext = |pgn: String| pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    merger.trees().map(|tree| movetext(tree.unwrap().to_string())).collect()
}

#[test]
fn the_most_played_move_comes_first() {
    let pgn = "1. d4 d5 0-1  1. e4 e5 2. Nf3 1-0  1. e4 c5 1/2-1/2";
    assert_eq!(
        merged(pgn, Merger::new()),
        ["{ 3 games: +1 =1 -1 } 1. e4 { 2 games: +1 =1 -0 } (1. d4 { 1 game: +0 =0 -1 } 1... d5) \
          1... e5 { 1 game: +1 =0 -0 } (1... c5 { 1 game: +0 =1 -0 }) 2. Nf3 *"]
    );
    let common = ["{ 3 games: +1 =1 -1 } 1. e4 { 2 games: +1 =1 -0 } *"];
    assert_eq!(merged(pgn, Merger::new().min_games(2)), common);
    assert_eq!(merged(pgn, Merger::new().depth(0)), ["{ 3 games: +1 =1 -1 } *"]);
}

#[test]
fn annotations_are_kept_once_and_clocks_dropped() {
    let pgn = "1. e4! { Best [%clk 0:01:00] } *  1. e4! { Best } { [%eval 0.3] Open } *
               1. e4 { [%clk 0:02:00] } *";
    let expected = "{ 3 games } 1. e4 $1 { Best } { Open [%eval 0.30] } { 3 games } *";
    assert_eq!(merged(pgn, Merger::new()), [expected]);
    assert_eq!(
        merged(expected, Merger::new()),
        ["{ 1 game } 1. e4 $1 { Best } { Open [%eval 0.30] } *"]
    );
}

#[test]
fn a_variation_counts_without_the_result() {
    let pgn = "1. e4 (1. d4) (1. e4 c5) 1... e5 1-0  1. d4 0-1";
    assert_eq!(
        merged(pgn, Merger::new()),
        ["{ 2 games: +1 =0 -1 } 1. d4 { 2 games: +0 =0 -1 } \
          (1. e4 { 1 game: +1 =0 -0 } 1... e5 (1... c5)) *"]
    );
}

#[test]
fn a_transposition_is_marked_where_it_joins() {
    let pgn = "1. c4 e6 2. d4 d5 *  1. d4 e6 2. c4 d5 *  1. d4 e6 2. c4 *  1. Nf3 Nf6 2. Ng1 Ng8 *";
    let tree = &merged(pgn, Merger::new())[0];
    assert!(tree.contains("2. d4 { Transposes to the line 1. d4 e6 2. c4 } 2... d5)"), "{tree}");
    assert_eq!(tree.matches("Transposes").count(), 1);
}

#[test]
fn each_start_has_its_tree() {
    let pgn = "1. e4 *\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 9\"]\n\n9... Kd7 *\n\n\
               [Variant \"Atomic\"]\n\n1. e4 *";
    assert_eq!(
        merged(pgn, Merger::new()),
        ["{ 1 game } 1. e4 *", "{ 1 game } 9... Kd7 *", "{ 1 game } 1. e4 *"]
    );
}
