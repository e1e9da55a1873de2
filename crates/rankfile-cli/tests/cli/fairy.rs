//! Games from definitions, through each command.

use crate::support::{Folder, feed, run};

const OWN: &str = "[camels:chess]\ncustomPiece1 = n:C\n\n[blast:chess]\nblastOnCapture = true\n";
const XIANGQI: &str = "[Variant \"Xiangqi\"]\n\n1. Che3 {central} Hg8 (1... Che8 $1) 2. h1g3 *\n\n";

#[test]
fn every_game_that_is_listed_can_be_shown_and_read_back() {
    let listed = run("games --json").json();
    assert_eq!(
        listed.iter().filter(|game| game["name"] == "xiangqi" && game["rows"] == 10).count(),
        1
    );
    for game in &listed[listed.len() - 11..] {
        let name = game["name"].as_str().unwrap();
        let shown = run(&format!("show --game {name}")).ok();
        let read = feed(&format!("moves - --game {name} --json"), &shown).json();
        let board =
            |fen: &serde_json::Value| fen.as_str().unwrap().split(' ').next().map(String::from);
        assert_eq!(board(&read[0]["position"]), board(&game["start"]), "{shown}");
    }
}

#[test]
fn a_definition_is_played_or_refused_by_name_and_line() {
    let folder = Folder::with("own.ini", OWN);
    assert_eq!(folder.run("perft 1 --game camels --definitions own.ini").ok(), "20\n");
    assert_eq!(folder.run("--definitions=own.ini perft 2 --game xiangqi").ok(), "1920\n");
    let refused = folder.run("moves --definitions own.ini --game blast");
    refused.fails(1, "the key `blastOnCapture` is not implemented");
    refused.fails(1, "own.ini:5:1");
    folder
        .run("moves --definitions own.ini --game llamas")
        .fails(2, "own.ini defines no such game");
    folder.run("moves --definitions none.ini").fails(2, "none.ini");
    let listed = folder.run("games --definitions own.ini --json").json();
    assert_eq!(listed.last().unwrap()["line"], 5);

    let utf16: Vec<_> =
        format!("\u{feff}{OWN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        Folder::with("own.ini", utf16).run("perft 1 --game camels --definitions own.ini").ok(),
        "20\n"
    );
}

#[test]
fn positions_are_solved_explained_and_drawn() {
    let solved = run("solve --game amazon '4k3/8/8/8/8/8/8/K5A1 w' --mate 4 --json").json();
    assert_eq!((&solved[0]["mate"], &solved[0]["best"]), (&2.into(), &"g1g7".into()));
    run("moves --game xiangqi --play b1d2")
        .fails(1, "the horse on b1 is blocked by the elephant on c1");
    run("moves --game xiangqi rnbakabnr/9/9/9/9/9/9/9/9/3K5 --turn black").ok();
    let folder = Folder::new();
    folder.run("show --game minishogi '+r3k/5/5/5/1K2G w' -o board.svg").ok();
    assert!(folder.read("board.svg").contains("id=\"black-promoted-R\""));
}

#[test]
fn pgn_is_checked_and_converted_by_its_variant_tag() {
    let folder = Folder::with("games.pgn", format!("{XIANGQI}1. e4 *\n"));
    let written = folder.run("convert games.pgn --keep-tags Result").ok();
    assert!(written.contains("1. Che3 { central } 1... Hg8 (1... Che8 $1) 2. Hg3 *"), "{written}");
    assert_eq!(feed("convert - --keep-tags Result", &written).ok(), written);
    assert_eq!(folder.run("convert games.pgn --to uci").ok(), "h3e3 h10g8 h1g3\ne2e4\n");
    assert_eq!(folder.run("convert games.pgn --to jsonl").json()[0]["san"], "Che3 Hg8 Hg3");
    assert_eq!(folder.run("check games.pgn --json").json()[0]["code"], "nonstandard-move");
    assert_eq!(folder.run("moves games.pgn --ply 1 --json").json()[0]["turn"], "black");
    folder.run("convert games.pgn --to csv").fails(1, "takes only chess and its variants");

    let faults =
        feed("check - --json", XIANGQI.replace("Che8", "Che7").replace("h1g3", "Hb3")).json();
    let columns =
        [0, 1].map(|index| (faults[index]["code"].clone(), faults[index]["column"].clone()));
    assert_eq!(columns, [29, 41].map(|column| ("illegal-move".into(), column.into())));
    assert!(feed("convert - --game grand", "1. Rad1 *").ok().contains("[Variant \"grand\"]"));
}

#[test]
fn a_game_is_saved_and_resumed() {
    let folder = Folder::with("own.ini", OWN);
    folder
        .feed(
            "play --game camels --definitions own.ini --computer none",
            "Nc4\nsave game.pgn\nquit\n",
        )
        .ok();
    assert!(folder.read("game.pgn").contains("[Variant \"camels\"]\n\n1. Nc4 *"));
    folder
        .feed(
            "play --resume game.pgn --definitions own.ini --computer none",
            "Nf5\nsave! game.pgn\nquit\n",
        )
        .ok();
    assert_eq!(folder.run("convert game.pgn --definitions own.ini --to uci").ok(), "b1c4 g8f5\n");
    assert_eq!(folder.run("check game.pgn").code, 1);
}

#[test]
fn engines_play_a_match() {
    let script = "while read -r word rest; do case $word in
        uci) echo 'option name UCI_Variant type combo default chess var chess var xiangqi'; echo uciok;;
        isready) echo readyok;;
        position) case $rest in *h3e3) move=b10d9;; *) move=h3e3;; esac;;
        go) echo \"bestmove $move\";;
        esac; done";
    let folder = Folder::with("engine.sh", script);
    let arguments = "match --engine sh --engine sh --engine-arg engine.sh --games 1 --depth 1";
    let played = folder.run(&format!("{arguments} --game xiangqi"));
    played.fails(1, "the horse on b10 is blocked by the elephant on c10");
    assert!(
        played.out.contains("[Variant \"xiangqi\"]\n\n1. Che3 {") && played.out.contains("1-0")
    );
    folder.run(&format!("{arguments} --game grand")).fails(2, "the variant grand");
}
