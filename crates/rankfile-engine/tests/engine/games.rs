//! Reviews and puzzles, from scores that a script gives.

use rankfile::chess::Color;
use rankfile_engine::{Analyst, GameLine, Journal, Judgement, Limit, Phase, Pool, Puzzle, Review};
use rankfile_pgn::commands::Score;
use rankfile_pgn::{Reader, Tree};

use crate::support::{Script, uci};

/// An engine that looks up the end of the `position` command, and says the lines found there.
/// The first move of the first is its best.
fn table(rows: &[(&str, &str)]) -> Script {
    let arm = |(end, lines): &(&str, &str)| {
        let best = lines.split("pv ").nth(1).unwrap().split([' ', ';']).next().unwrap();
        let infos = lines
            .split("; ")
            .zip(1..)
            .map(|(line, rank)| format!("echo info multipv {rank} {line}; "));
        format!("*'{end}') {} echo bestmove {best};;", infos.collect::<String>())
    };
    let arms: String = rows.iter().map(arm).collect();
    Script::new(&format!("position*) at=$line;; go*) case $at in {arms} *) exit 9;; esac;;"))
}

fn read(pgn: &str) -> (Tree, GameLine) {
    let mut reader = Reader::new(pgn.as_bytes());
    let game = reader.next_game().unwrap().unwrap();
    (game.tree().unwrap(), (&game.main_line().unwrap()).into())
}

fn analyst() -> Analyst {
    Analyst::new(Limit::new().depth(1))
}

fn review(script: &Script, pgn: &str) -> Review {
    analyst().review(&Pool::new(&script.launch, 2).unwrap(), read(pgn).1).wait().unwrap()
}

fn annotated(script: &Script, pgn: &str) -> String {
    let mut tree = read(pgn).0;
    review(script, pgn).annotate(&mut tree);
    tree.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

const FOOL: &str = "1. f3 e5 2. g4 Qh4# 0-1";

fn on_fool() -> Script {
    table(&[
        ("startpos", "score cp 400 pv e2e4 e7e5"),
        ("f2f3", "score cp 60 pv e7e5"),
        ("e7e5", "score cp -80 pv b1c3 g8f6"),
        ("g2g4", "score mate 1 pv d8h4; score cp 90 pv d7d5"),
    ])
}

#[test]
fn moves_are_judged_and_summed_up_by_the_formulas() {
    let review = review(&on_fool(), FOOL);
    let moves: Vec<_> = review
        .moves()
        .iter()
        .map(|it| (it.score().unwrap(), it.judgement(), it.loss().unwrap()))
        .collect();
    assert_eq!(
        moves,
        [
            // The start counts as 15, whatever the engine says.
            (Score::Centipawns(-60), Some(Judgement::Inaccuracy), 75),
            (Score::Centipawns(-80), None, 0),
            (Score::Mate(-1), Some(Judgement::Blunder), 920),
            (Score::Mate(0), None, 0),
        ]
    );
    // The drops are 6.88 and 40.23 percent, for accuracies of 74.29 and 15.73, weighing 3.44 and 12.
    let (white, black) = (review.summary(Color::White, None), review.summary(Color::Black, None));
    assert_eq!(format!("{:.1}", white.accuracy().unwrap()), "27.4");
    assert_eq!((white.average_loss(), white.count(Judgement::Blunder)), (Some(497.5), 1));
    assert_eq!((black.accuracy().map(f64::round), black.average_loss()), (Some(100.0), Some(0.0)));
    assert_eq!(review.summary(Color::White, Some(Phase::Opening)), white);
    assert_eq!(review.summary(Color::White, Some(Phase::Endgame)).accuracy(), None);
}

#[test]
fn a_missing_score_stays_missing_and_the_next_position_judges_in_its_place() {
    let script = table(&[
        ("startpos", "score cp 0 pv e2e4"),
        ("e2e4", "score cp -15 pv f7f5"),
        ("f7f5", "score cp 150 pv e4f5"),
        ("d1h5", "pv g7g6"),
        ("g7g6", "score cp 10 pv h5e2"),
    ]);
    let review = review(&script, "1. e4 f5 2. Qh5+ g6 *");
    let [_, own_choice, check, forced] = review.moves() else { panic!() };
    assert_eq!((own_choice.loss(), own_choice.judgement()), (Some(135), None));
    assert_eq!((check.score(), check.judgement()), (None, Some(Judgement::Mistake)));
    assert_eq!(forced.loss(), Some(0));
}

#[test]
fn annotating_keeps_what_was_there_and_replaces_its_own() {
    let pgn = "{start} 1. f3 $5 {odd [%clk 0:01:00] [%eval 9.9]} (1. d4 {solid}) e5 2. g4 Qh4# 0-1";
    let once = annotated(&on_fool(), pgn);
    assert_eq!(
        once.split_once("] { start }").unwrap().1,
        " 1. f3 $5 { odd [%clk 0:01:00] [%eval -0.60] } { Inaccuracy. e4 was best. [%rankfile note] } \
         (1. d4 { solid }) (1. e4 { [%rankfile line] } 1... e5) 1... e5 { [%eval -0.80] } \
         2. g4 $4 { [%eval #-1] } { Blunder. Nc3 was best. [%rankfile glyph] } \
         (2. Nc3 { [%rankfile line] } 2... Nf6) 2... Qh4# 0-1"
    );
    let again = |script: &Script, text: &str| annotated(script, &text.replace("\"] ", "\"]\n"));
    assert_eq!(again(&on_fool(), &once), once);
    // Another program has joined the comments.
    assert_eq!(again(&on_fool(), &once.replace("} {", "")), once);

    // An engine that sees no fault takes back our marks, but not a line that someone has added to.
    let calm = table(&[
        ("startpos", "score cp 0 pv f2f3"),
        ("f2f3", "score cp 0 pv e7e5"),
        ("e7e5", "score cp 0 pv g2g4"),
        ("g2g4", "score cp 0 pv d8h4"),
    ]);
    let calmed = again(&calm, &once.replace("2... Nf6", "2... Nf6 {mine}"));
    assert!(
        !calmed.contains("was best") && !calmed.contains("$4") && !calmed.contains("1. e4"),
        "{calmed}"
    );
    assert!(calmed.contains("f3 $5") && calmed.contains("{ mine }"), "{calmed}");
}

#[test]
fn a_journal_gives_back_whole_reviews_of_the_same_settings() {
    let script = on_fool();
    let (review, path) = (review(&script, FOOL), script.folder.path().join("journal"));
    let find = |settings| Journal::open(&path, settings).unwrap().find(review.game()).unwrap();
    Journal::open(&path, "deep\n").unwrap().add(&review).unwrap();
    assert_eq!((find("deep\n").as_ref(), find("shallow")), (Some(&review), None));

    let whole = std::fs::read(&path).unwrap();
    for length in "rankfile reviews 1\n".len()..whole.len() {
        std::fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(find("deep\n"), None);
        Journal::open(&path, "deep\n").unwrap().add(&review).unwrap();
        assert_eq!(find("deep\n").as_ref(), Some(&review));
    }
    std::fs::write(&path, "my notes").unwrap();
    assert!(Journal::open(&path, "").is_err());
    assert_eq!(script.read("journal"), ["my notes"]);
}

fn puzzles(script: &Script, pgn: &str) -> Vec<Puzzle> {
    let pending = |pool| analyst().puzzles(pool, &review(script, pgn));
    pending(&Pool::new(&script.launch, 1).unwrap())
        .into_iter()
        .filter_map(|it| it.wait().unwrap())
        .collect()
}

#[test]
fn a_mate_in_one_is_a_puzzle_unless_another_move_wins_too() {
    let [puzzle] = &puzzles(&on_fool(), FOOL)[..] else { panic!() };
    assert_eq!(
        puzzle.to_lichess_row("1", Some("https://lichess.org/abcdefgh")).unwrap().join(","),
        "1,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,,,,,mate mateIn1,\
         https://lichess.org/abcdefgh#3,Barnes_Opening"
    );
    assert!(
        puzzle
            .to_tree(|_| None)
            .to_string()
            .ends_with("[Themes \"mate mateIn1\"]\n\n2... Qh4# 0-1\n\n")
    );

    // Chances of 0.6 are 376.5 centipawns.
    for (second, expected) in [(376, 1), (377, 0)] {
        let last = format!("score mate 1 pv d8h4; score cp {second} pv d7d5");
        let script = table(&[
            ("startpos", "score cp 0 pv e2e4"),
            ("f2f3", "score cp 0 pv e7e5"),
            ("e7e5", "score cp 0 pv b1c3"),
            ("g2g4", &last),
        ]);
        assert_eq!(puzzles(&script, FOOL).len(), expected);
    }
}

#[test]
fn a_solution_goes_on_while_the_move_is_the_only_one() {
    let solution = |fen: &str, before: i32, first: &str, later: &str| {
        let (start, first) =
            (format!("score cp {before} pv a8b8"), first.replace(';', " pv d5c7;") + " pv e1e2");
        let script = table(&[
            ("0 1", &start),
            ("h7h6", &first),
            ("d5c7", "score cp -500 pv e8d7"),
            ("e8d7", later),
            ("c7a8", "score cp -500 pv d7c6"),
            ("d7c6", "score cp 500 pv e1e2; score cp 490 pv e1d2"),
        ]);
        let found = puzzles(&script, &format!("[FEN \"{fen} b - - 0 1\"]\n\n1... h6 *"));
        found.first().map(|puzzle| uci(puzzle.solution().to_vec())).unwrap_or_default()
    };
    let (behind, ahead) = ("r3k3/7p/8/3N4/8/8/PP6/4K3", "r3k3/7p/8/3N4/8/8/PPPP4/4K3");
    let (wins, takes) = ("score cp 500; score cp 0", "score cp 500 pv c7a8; score cp -200 pv c7b5");
    assert_eq!(solution(behind, 0, wins, takes), "d5c7 e8d7 c7a8");
    assert_eq!(solution(behind, 0, wins, "score cp 500 pv c7a8; score cp 450 pv c7b5"), "d5c7");
    assert_eq!(solution(behind, 0, "score cp 500; score cp 20", takes), "");
    assert_eq!(solution(behind, -80, wins, takes), "");
    assert_eq!(solution(behind, 500, "score cp 199; score cp -900", takes), "");
    assert_eq!(solution(ahead, 0, wins, takes), "");
}
