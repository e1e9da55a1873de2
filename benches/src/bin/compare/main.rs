//! The rows of the table in docs/performance.md. `benches/run` builds and starts this.

mod inputs;
mod runner;

use inputs::Input;
use rankfile_benches::{FEN_ROUNDS, lines};
use runner::{Contender, RANKFILE, RELEASE, Runner};

const ENDING: &str = "8/8/8/8/8/5k2/5p2/5K2 w - - 0 70";

fn rankfile(arguments: &str) -> Contender {
    Contender::command("rankfile", RANKFILE, arguments)
}

/// For a row whose answers are compared in another way.
fn no_answer(_: &str) -> String {
    String::new()
}

fn first_word(printed: &str) -> String {
    printed.split(' ').next().unwrap().into()
}

/// The number of games in the last line of `check`.
fn games_checked(printed: &str) -> String {
    first_word(printed.lines().last().unwrap())
}

fn owned(positions: &[(&str, u32)]) -> Vec<(String, u32)> {
    positions.iter().map(|&(fen, depth)| (fen.into(), depth)).collect()
}

fn moves(runner: &Runner, name: &str, Input { path, millions }: &Input) {
    let nodes = (*millions, "M nodes");
    let title = format!("`perft`, {name}");
    if runner.wants(&title) {
        // The command fails unless it finds the suite's counts, so the peer is held to them.
        let counted: f64 =
            Contender::peer(&format!("gigachess count {path}")).run().1.parse().unwrap();
        assert_eq!(counted / 1e6, *millions);
    }
    let counters = ["count", "count-by-visitor"]
        .map(|job| Contender::peer(&format!("gigachess {job} {path}")).answering(no_answer));
    runner.compare(
        &title,
        nodes,
        rankfile(&format!("perft --suite {path} --threads 1")).answering(no_answer),
        &counters,
    );

    let listers =
        ["cozy-chess", "gigachess"].map(|peer| Contender::peer(&format!("{peer} list {path}")));
    runner.compare(
        &format!("Leaves listed, {name}"),
        nodes,
        Contender::library(&format!("list {path}")),
        &listers,
    );
    let player = Contender::peer(&format!("shakmaty play {path}"));
    runner.compare(
        &format!("Leaves played, {name}"),
        nodes,
        Contender::library(&format!("play {path}")),
        &[player],
    );
    runner.compare(
        &format!("Leaves played and hashed, {name}"),
        nodes,
        Contender::library(&format!("hash {path}")).unreleased(),
        &[Contender::peer(&format!("cozy-chess hash {path}"))],
    );
}

fn hashed_perft(runner: &Runner) {
    runner.once().compare(
        "`perft 8 --hash 256`",
        (84_998.978_956, "M nodes"),
        rankfile("perft 8 --hash 256 --threads 1"),
        &[Contender::command("the release", RELEASE, "perft 8 --threads 1")],
    );
}

/// A row for each peer, as an engine's author is choosing between them. Most of the time goes to
/// the search's own code, so how that is built matters too.
fn alpha_beta(runner: &Runner, Input { path, .. }: &Input) {
    let ours = Contender::library(&format!("search {path}")).unreleased();
    for (build, ours) in
        [("all built alike", ours.clone().built_alike()), ("our default build", ours)]
    {
        for peer in ["cozy-chess", "shakmaty"] {
            runner.compare(
                &format!("Alpha-beta search, {build}"),
                (lines(path).len() as f64, "positions"),
                ours.clone(),
                &[Contender::peer(&format!("{peer} search {path}"))],
            );
        }
    }
}

fn parquet(runner: &Runner, name: &str, Input { path, millions }: &Input) {
    let arguments = format!("convert {path} --rows moves --to parquet --threads 1 -o /dev/null");
    runner.compare(
        &format!("Moves to Parquet, {name}"),
        (*millions, "MB"),
        rankfile(&arguments),
        &[Contender::command("the release", RELEASE, &arguments)],
    );
}

fn games(runner: &Runner, name: &str, Input { path, millions }: &Input) {
    let bytes = (*millions, "MB");
    let replay = |path: &str| Contender::peer(&format!("pgn-reader replay {path}"));
    let check = rankfile(&format!("check {path} --threads 1")).answering(games_checked);
    runner.compare(
        &format!("`check`, {name}"),
        bytes,
        check,
        &[replay(path).answering(first_word)],
    );
    runner.compare(
        &format!("Own replay loop, {name}"),
        bytes,
        Contender::library(&format!("replay {path}")),
        &[replay(path)],
    );
    let tags = Contender::peer(&format!("pgn-reader tags {path}"));
    runner.compare(
        &format!("Tags only, {name}"),
        bytes,
        Contender::library(&format!("tags {path}")),
        &[tags],
    );

    let title = format!("Rewriting, {name}");
    let rewriters = |output: &str| {
        let theirs = Contender::peer(&format!("pgn-reader rewrite {path} {output}"));
        [rankfile(&format!("convert {path} --threads 1 -o {output}")), theirs]
            .map(|rewriter| rewriter.answering(no_answer))
    };
    if runner.wants(&title) {
        for rewriter in rewriters("target/inputs/rewritten.pgn") {
            rewriter.run();
            assert_eq!(
                replay("target/inputs/rewritten.pgn").run().1,
                replay(path).run().1,
                "{}",
                rewriter.name
            );
        }
    }
    let [ours, theirs] = rewriters("/dev/null");
    runner.compare(&title, bytes, ours, &[theirs]);
}

/// The work of `find`, with the games written out, as pgn-extract must write them.
fn search(runner: &Runner, name: &str, Input { path, millions }: &Input) {
    let positions = [
        ("Position search, 1.e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"),
        (
            "Position search, Ruy Lopez",
            "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4",
        ),
        ("Position search, an ending", ENDING),
    ];
    // Both write each game's tags, though not in the same order.
    let games_found = |printed: &str| {
        let is_key =
            |line: &&str| ["[Site ", "[White ", "[Date "].iter().any(|tag| line.starts_with(tag));
        let mut lines: Vec<_> = printed.lines().filter(is_key).collect();
        lines.sort_unstable();
        lines.concat()
    };
    for (title, fen) in positions {
        std::fs::write("target/inputs/criteria.txt", format!("FEN \"{fen}\"\n")).unwrap();
        let ours =
            rankfile(&format!("find {path} --threads 1 --position {}", fen.replace(' ', "_")));
        let arguments = format!("-s --quiet -t target/inputs/criteria.txt {path}");
        let theirs = Contender::command("pgn-extract", "pgn-extract", &arguments);
        runner.compare(
            &format!("{title}, {name}"),
            (*millions, "MB"),
            ours.answering(games_found),
            &[theirs.answering(games_found)],
        );
    }
}

/// Against a position that few games rule out early, as none rules out all of a million. The file
/// is named ten times, and the time includes that of reading the list.
fn search_list(runner: &Runner, Input { path, millions }: &Input) {
    let title = "A million `--positions`, 1 GB of Lichess games";
    if !runner.wants(title) {
        return;
    }
    let find = |name, filter: String| {
        let arguments =
            format!("find {}--threads 1 --count {filter}", format!("{path} ").repeat(10));
        Contender::command(name, RANKFILE, &arguments).answering(no_answer).unreleased()
    };
    runner.compare(
        title,
        (10.0 * millions, "MB"),
        find("rankfile", format!("--positions {}", inputs::late_positions())),
        &[find("one ending", format!("--position {}", ENDING.replace(' ', "_")))],
    );
}

fn two_threads(runner: &Runner, title: &str, amount: (f64, &str), arguments: &str) {
    let one = Contender::command("one thread", RANKFILE, &format!("{arguments} --threads 1"));
    runner.by_wall_time().compare(
        &format!("Two threads, {title}"),
        amount,
        rankfile(&format!("{arguments} --threads 2")),
        &[one],
    );
}

fn zstd(runner: &Runner, name: &str, Input { path, millions }: &Input) {
    let title = format!("`check` of `.zst` on two threads, {name}");
    if runner.wants(&title) {
        // A short window keeps the repeats from being found, so that this is as hard as a real dump.
        Contender::command("", "zstd", &format!("-qf --zstd=wlog=19 {path} -o {path}.zst")).run();
    }
    let check = rankfile(&format!("check {path}.zst --threads 2")).answering(no_answer);
    runner.by_wall_time().compare(
        &title,
        (*millions, "MB"),
        check,
        &[Contender::command("`zstd -d` alone", "zstd", &format!("-dqf {path}.zst -o /dev/null"))],
    );
}

fn zstd_frames(runner: &Runner, Input { path, millions }: &Input) {
    let title = "`check` of a `.zst` in frames, Lichess";
    if runner.wants(&format!("Two threads, {title}")) {
        // At this level the window is too short for the repeats to be found.
        Contender::command("", "pzstd", &format!("-qf -3 {path} -o {path}.frames.zst")).run();
    }
    two_threads(runner, title, (*millions, "MB"), &format!("check {path}.frames.zst"));
}

fn main() {
    let runner = &Runner::new();
    let classic = inputs::suite("classic", "chess", || owned(&inputs::CLASSIC));
    let tactics = inputs::suite("tactics", "chess", || {
        let fen = |line: &String| {
            format!("{} 0 1", line.split(' ').take(4).collect::<Vec<_>>().join(" "))
        };
        lines(inputs::corpus("epd/wac.epd").to_str().unwrap())
            .iter()
            .map(|line| (fen(line), 4))
            .collect()
    });
    moves(runner, "five classic positions", &classic);
    moves(runner, "300 tactics", &tactics);
    hashed_perft(runner);
    alpha_beta(runner, &tactics);

    for (name, positions) in inputs::VARIANTS {
        let Input { path, millions } = inputs::suite(name, name, || owned(&positions));
        let theirs = Contender::peer(&format!("shakmaty variant {name} {path}"));
        runner.compare(
            &format!("Variant perft, {name}"),
            (millions, "M nodes"),
            Contender::library(&format!("variant {name} {path}")),
            &[theirs],
        );
    }

    runner.compare(
        "Reversi perft 11",
        (212.258_216, "M nodes"),
        Contender::library("reversi 11"),
        &[Contender::peer("othello 11")],
    );

    let Input { path, millions } = inputs::positions("carlsen", "pgn-otb/pgnmentor-carlsen.pgn");
    for (title, job) in [("FEN parsed", "parse-fen"), ("FEN printed", "print-fen")] {
        let theirs =
            ["gigachess", "shakmaty"].map(|peer| Contender::peer(&format!("{peer} {job} {path}")));
        runner.compare(
            title,
            (millions * FEN_ROUNDS as f64, "M"),
            Contender::library(&format!("{job} {path}")),
            &theirs,
        );
    }

    let lichess = inputs::games(
        "lichess",
        &["pgn-lichess/lichess-db-2025-05.pgn", "pgn-lichess/lichess-db-999.pgn"],
    );
    let masters = inputs::games("masters", &["pgn-otb/pgnmentor-carlsen.pgn"]);
    let engines = inputs::games("engines", &["pgn-engine/tcec-s1-division1.pgn"]);
    for (name, input) in
        [("Lichess", &lichess), ("over the board", &masters), ("engine games", &engines)]
    {
        games(runner, name, input);
    }

    two_threads(
        runner,
        "`perft`",
        (classic.millions, "M nodes"),
        &format!("perft --suite {}", classic.path),
    );
    for (name, input) in [("Lichess", &lichess), ("over the board", &masters)] {
        two_threads(
            runner,
            &format!("`check`, {name}"),
            (input.millions, "MB"),
            &format!("check {}", input.path),
        );
        zstd(runner, name, input);
        search(runner, name, input);
        parquet(runner, name, input);
    }
    zstd_frames(runner, &lichess);
    search_list(runner, &lichess);
}
