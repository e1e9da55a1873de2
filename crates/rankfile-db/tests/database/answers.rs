//! After any series of changes, every answer is that of a plain scan.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rankfile::chess::Color;
use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Database, Error, Report, Scan, Stage, Writer};
use rankfile_pgn::pipeline::{Event, Pipeline};
use rankfile_pgn::{Filter, GameResult, ReadOptions};

use crate::support::{Games, exported, find, for_each_game, import, import_with, new_path};

fn random_filter(games: &mut Games) -> Filter {
    let mut filter = Filter::new();
    for _ in 0..=games.random.below(2) {
        let (position, other) = (games.position(), games.position());
        let placement = position.placement();
        let side = |color| {
            let pieces = placement.iter().filter(|(_, piece)| piece.color() == color);
            pieces.map(|(_, piece)| piece.role().letter()).collect::<String>() + "K*"
        };
        filter = match games.random.below(14) {
            0 => filter.player(games.random.pick(&["tal", "reti", "lee"])),
            1 => filter.black("tal"),
            2 => Ok(filter.min_elo(games.random.pick(&[2000, 2701, 20000]))),
            3 => filter.since(games.random.pick(&["1992", "1992-06", "2021"])),
            4 => filter.result("1-0"),
            5 => filter.tag("Note=x"),
            6 | 7 => filter.position(&position.fen()),
            8 => filter.position(&placement.to_string()),
            9 => filter.positions(&format!("{placement} w\n{}", other.placement())),
            10 | 11 => filter.material(&Color::ALL.map(side).join("v")),
            12 => filter.opening(games.random.pick(&["Nf3", "Nh3", "h4"]), ReadOptions::new()),
            _ => Ok(filter.max_plies(20)),
        }
        .unwrap();
    }
    let mut sometimes = || games.random.below(5) == 0;
    filter
        .either_color(sometimes())
        .invert(sometimes())
        .variations(sometimes())
        .exact_names(sometimes())
}

/// Each move's results, and those of the games that end there, with nothing of the crate's.
fn count_plainly(
    pgn: &str,
    filter: &Filter,
    wanted: &VariantPosition,
) -> BTreeMap<String, [u64; 4]> {
    let mut counts = BTreeMap::<_, [u64; 4]>::new();
    let is_wanted = |it: &VariantPosition| {
        it.variant() == wanted.variant() && it.repetition_key() == wanted.repetition_key()
    };
    for_each_game(pgn, ReadOptions::new(), |game| {
        let line = game.main_line().unwrap();
        let played = line
            .steps()
            .find(|(before, _)| is_wanted(before))
            .map(|(_, it)| it.uci_chess960().to_string());
        if filter.matches(game).unwrap() && (played.is_some() || is_wanted(line.end())) {
            let results = [
                GameResult::WhiteWins,
                GameResult::Draw,
                GameResult::BlackWins,
                GameResult::Unknown,
            ];
            let result = results.iter().position(|&it| it == game.result()).unwrap();
            played
                .into_iter()
                .chain(["all".into()])
                .for_each(|key| counts.entry(key).or_default()[result] += 1);
        }
    });
    counts
}

fn counts_of(report: &Report) -> BTreeMap<String, [u64; 4]> {
    let moves =
        report.moves().iter().map(|&(played, tally)| (played.uci_chess960().to_string(), tally));
    let all = moves.chain([("all".into(), report.total())]).filter(|(_, it)| it.games() > 0);
    all.map(|(key, it)| (key, [it.white(), it.draws(), it.black(), it.unfinished()])).collect()
}

fn compare(database: &Database, pgn: &str, filter: &Filter, games: &mut Games) {
    let positions: Vec<_> = (0..60).map(|_| games.position()).collect();
    let (scan, mut expected) = (Scan::new(positions.clone()), Vec::new());
    let mut survey = scan.survey();
    for_each_game(pgn, ReadOptions::new(), |game| {
        if filter.matches(game).unwrap() {
            expected.push((game.number(), exported(game)));
            survey.add(scan.look_at(game, game.number()).unwrap());
        }
    });
    assert_eq!(database.count(filter).unwrap(), expected.len() as u64, "{filter:?}");
    assert_eq!(find(database, filter).unwrap(), expected);

    let mut numbers = Vec::new();
    let collect = |event: Event<rankfile_pgn::pipeline::Chunk<Vec<u64>>>| {
        if let Event::Made(chunk) = event {
            numbers.extend(chunk.into_output());
        }
        Ok::<_, Error>(ControlFlow::Continue(()))
    };
    let stored = database.games(filter).main_lines_only();
    Pipeline::new(filter.clone()).map(stored, |game, _| Ok(game.number()), collect).unwrap();
    assert!(numbers.iter().eq(expected.iter().map(|(number, _)| number)));

    let explorer = database.explorer(filter);
    let reports = explorer.explore_many(&positions).unwrap();
    reports
        .iter()
        .zip(survey.into_reports())
        .for_each(|(found, scanned)| assert_eq!(*found, scanned));
    assert_eq!(explorer.explore(&positions[0]).unwrap(), reports[0]);
    assert_eq!(counts_of(&reports[0]), count_plainly(pgn, filter, &positions[0]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(17), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn answers_are_those_of_a_scan(seed: u64) {
        let ((_folder, path), mut games, mut pgn) = (new_path(), Games::new(seed), String::new());
        for step in 0..6 {
            match games.random.below(5) {
                0 | 1 if step > 0 => {
                    let (filter, mut left, mut removed) = (random_filter(&mut games), String::new(), 0);
                    let limit = games.random.pick(&[3, 200, u64::MAX]);
                    for_each_game(&pgn, ReadOptions::new(), |game| match removed < limit && filter.matches(game).unwrap() {
                        true => removed += 1,
                        false => left += &format!("{}\n\n", str::from_utf8(game.bytes()).unwrap()),
                    });
                    let pipeline = Pipeline::new(filter).limit(limit);
                    assert_eq!(Writer::open(&path).unwrap().remove(&pipeline).unwrap(), removed);
                    pgn = left;
                }
                2 if step > 0 => Writer::open(&path).unwrap().compact().unwrap(),
                _ => {
                    let count = games.random.pick(&[1, 50, 700, 1200]);
                    let stage = Stage::new(&path).segment_games(games.random.pick(&[300, 5000]));
                    let more = games.pgn(count);
                    assert_eq!(import_with(&path, stage, &more, false).added, count as u64);
                    pgn += &more;
                }
            }
            let database = Database::open(&path).unwrap().threads(1 + step % 3);
            compare(&database, &pgn, &Filter::new(), &mut games);
            for _ in 0..3 {
                compare(&database, &pgn, &random_filter(&mut games), &mut games);
            }
            assert!(Database::verify(&path).unwrap().is_empty());
        }
    }
}

#[test]
fn the_reports_of_segments_add_up() {
    let ((_folder, path), mut games) = (new_path(), Games::new(3));
    import_with(&path, Stage::new(&path).segment_games(400), games.pgn(1000), false);
    let whole = Database::open(&path).unwrap();
    let parts = [0, 1, 2].map(|index| Database::open_segments(&path, index..index + 1).unwrap());
    for position in (0..50).map(|_| games.position()) {
        let (mut sum, mut earlier) = (Report::empty(position), 0);
        for part in &parts {
            let sent = part.explore(&position).unwrap().to_bytes();
            sum.merge(Report::from_bytes(position, &sent).unwrap(), earlier);
            earlier += part.len();
        }
        assert_eq!(sum, whole.explore(&position).unwrap());
    }
}

#[test]
fn a_position_is_its_placement_turn_castling_and_legal_en_passant() {
    let (_folder, path) = new_path();
    let lines = [
        "1. e4 e5 2. Nf3 Nc6 3. Ng1 Nb8 4. d4 1-0",
        "1. e4 e5 2. Ke2 Ke7 3. Ke1 Ke8 4. a3 0-1",
        "1. e3 e6 2. e4 e5 *",
        "1. e4 Nf6 2. e5 d5 3. exd6 1-0",
        "1. e4 d5 2. e5 Nf6 3. exf6 0-1",
    ];
    // So many that the positions have their totals stored, and once so that they have not.
    for copies in [200, 1] {
        std::fs::remove_dir_all(&path).ok();
        import(&path, (lines.join("\n\n") + "\n\n").repeat(copies));
        let explore = |fen: &str| {
            let position = VariantPosition::from_fen(Default::default(), fen).unwrap();
            let counts = counts_of(&Database::open(&path).unwrap().explore(&position).unwrap());
            let shares = counts
                .into_iter()
                .map(|(key, it)| format!("{key} {:?}", it.map(|it| it / copies as u64)));
            shares.collect::<Vec<_>>().join(" ")
        };
        let open_game = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w";
        assert_eq!(
            explore(&format!("{open_game} KQkq e6 0 9")),
            "all [1, 0, 1, 1] e1e2 [0, 0, 1, 0] g1f3 [1, 0, 0, 0]"
        );
        assert_eq!(explore(&format!("{open_game} - - 0 1")), "a2a3 [0, 0, 1, 0] all [0, 0, 1, 0]");
        let alekhine = "rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq";
        assert_eq!(explore(&format!("{alekhine} d6 0 3")), "all [1, 0, 0, 0] e5d6 [1, 0, 0, 0]");
        assert_eq!(explore(&format!("{alekhine} - 0 3")), "all [0, 0, 1, 0] e5f6 [0, 0, 1, 0]");
    }
}

#[test]
fn a_null_move_does_not_lead_to_a_position_that_only_looks_the_same() {
    let (_folder, path) = new_path();
    import(
        &path,
        "1. e4 e5 2. d4 *\n\n".repeat(200)
            + &"1. e4 e5 2. Ke2 -- 3. Ke1 -- 4. a3 *\n\n".repeat(200),
    );
    for (rights, played) in [("KQkq", "d2d4"), ("kq", "a2a3")] {
        let fen = format!("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w {rights} - 0 2");
        let position = VariantPosition::from_fen(Default::default(), &fen).unwrap();
        let counts = counts_of(&Database::open(&path).unwrap().explore(&position).unwrap());
        assert_eq!(counts[played], [0, 0, 0, 200]);
        assert_eq!(counts.len(), if rights == "kq" { 2 } else { 3 });
    }
}
