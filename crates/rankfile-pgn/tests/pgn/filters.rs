use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, History, Language, Placement, Role};
use rankfile_pgn::{Code, Exporter, Filter, FilterError, ReadOptions, Tree};

use crate::support::{map_games, seeded};

type Made = Result<Filter, FilterError>;

/// A `+` or `-` for each game, or `!` for a fault.
pub fn verdicts(filter: Made, pgn: &str) -> String {
    let filter = filter.unwrap();
    let sign = |passes| if passes { '+' } else { '-' };
    map_games(pgn, |game| filter.matches(game).map_or('!', sign)).into_iter().collect()
}

/// A game for each value of a tag.
pub fn tagged(name: &str, values: &str) -> String {
    values.split('|').map(|value| format!("[{name} \"{value}\"]\n\n*\n\n")).collect()
}

pub fn lines(games: &str) -> String {
    games.split('|').map(|moves| format!("[Event \"?\"]\n{moves} *\n\n")).collect()
}

pub fn new() -> Filter {
    Filter::new()
}

#[test]
fn names_match_whatever_the_case_accents_or_order() {
    let pgn = tagged("Black", "Réti, Richard|RETI,R|Re\u{301}ti|Richard Reti|Retix|Tarrasch");
    assert_eq!(verdicts(new().player("reti"), &pgn), "+++++-");
    assert_eq!(verdicts(new().black("Réti, R"), &pgn), "++-+--");
    assert_eq!(verdicts(new().player("Richard Réti"), &pgn), "++-+--");
    assert_eq!(verdicts(new().white("reti"), &pgn), "------");
    assert_eq!(verdicts(Ok(new().white("reti").unwrap().either_color(true)), &pgn), "+++++-");

    let pgn = tagged("White", "Wojtaszek, Radosław|Høi, Carsten|КАРПОВ|O’Kelly|Weiß|Loewenthal");
    for (index, name) in
        ["radoslaw", "HOI", "карпов", "o'kelly", "weiss", "Löwenthal"].iter().enumerate()
    {
        assert_eq!(verdicts(new().player(name), &pgn).find('+'), Some(index), "{name}");
    }
}

#[test]
fn both_ratings_must_be_known_and_in_range() {
    let game = |(white, black)| format!("[WhiteElo \"{white}\"][BlackElo \"{black}\"] *\n");
    let pgn = [("2500", "2600"), ("2499", "2600"), ("2500", "?"), ("0", "2500")].map(game).concat();
    assert_eq!(verdicts(Ok(new().min_elo(2500)), &pgn), "+---");
    assert_eq!(verdicts(Ok(new().max_elo(2600)), &pgn), "++--");
    assert_eq!(verdicts(Ok(new().max_elo(2599)), &pgn), "----");
}

#[test]
fn a_partly_known_date_passes_only_if_it_is_sure_to() {
    let pgn = tagged("Date", "1991.12.31|1992.??.??|1992.06.??|1992.06.15|1993.01.01|????.??.??");
    assert_eq!(verdicts(new().since("1992"), &pgn), "-++++-");
    assert_eq!(verdicts(new().until("1992"), &pgn), "++++--");
    assert_eq!(verdicts(new().since("1992-06"), &pgn), "--+++-");
    assert_eq!(verdicts(new().since("15.6.1992"), &pgn), "---++-");
    assert_eq!(verdicts(new().until("1992.06.15"), &pgn), "+--+--");
    assert_eq!(verdicts(new().until("1992-06-30"), &pgn), "+-++--");
}

#[test]
fn codes_results_variants_and_other_tags() {
    let pgn = tagged("ECO", "B89|B90|b99|B90a|C00|?");
    for (codes, expected) in [
        ("B90-B99", "-+++--"),
        ("b90–99", "-+++--"),
        ("B9", "-+++--"),
        ("B90", "-+-+--"),
        ("B", "++++--"),
        ("B89, C", "+---+-"),
    ] {
        assert_eq!(verdicts(new().eco(codes), &pgn), expected, "{codes}");
    }
    let pgn = tagged("Result", "1-0|0-1|½-½|*");
    assert_eq!(verdicts(new().result("1/2-1/2"), &pgn), "--+-");
    assert_eq!(verdicts(new().result("black"), &pgn), "-+--");
    assert_eq!(verdicts(new().result("*"), &pgn), "---+");

    let pgn = tagged("Event", "Blitz|Rated Blitz game|a=b");
    assert_eq!(verdicts(new().tag("event=Blitz"), &pgn), "+--");
    assert_eq!(verdicts(new().tag("Event~blitz"), &pgn), "++-");
    assert_eq!(verdicts(new().tag("Event=a=b"), &pgn), "--+");

    let pgn = tagged("Variant", "Standard|From Position|Chess960|Atomic");
    assert_eq!(verdicts(new().variant("standard"), &pgn), "++--");
    assert_eq!(verdicts(new().variant("chess960"), &pgn), "--+-");
}

#[test]
fn openings_are_moves_and_positions_allow_transpositions() {
    let pgn = lines(
        "e4 c5 Nf3 d6|Nf3 c5 e4|e4 (d4) c5|e4|e4 e5 (c5)|[FEN \"4k3/2p5/8/8/8/8/4P3/4K3 w\"] e4 c5",
    );
    let options = ReadOptions::new();
    assert_eq!(verdicts(new().opening("1.e4 c5", options), &pgn), "+-+---");
    assert_eq!(
        verdicts(new().opening("e2e4, c7c5, Sf3", options.language(Language::German)), &pgn),
        "+-----"
    );
    let placement = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";
    assert_eq!(verdicts(new().position(&format!("{placement} b KQkq e3 7 9")), &pgn), "++----");
    assert_eq!(verdicts(new().position(&format!("{placement} w")), &pgn), "------");
    assert_eq!(verdicts(new().position(placement), &pgn), "++----");
    assert_eq!(verdicts(new().position(&Placement::START.to_string()), &pgn), "+++++-");
    assert_eq!(verdicts(Ok(new().min_plies(2).max_plies(3)), &pgn), "-++-++");
}

#[test]
fn either_color_swaps_every_condition_at_once() {
    let game = |(fen, result)| format!("[FEN \"{fen}\"]\n\n{result}\n\n");
    let (white_pawn, black_pawn) = ("r3k3/8/8/8/3P4/8/8/R3K3 w", "r3k3/8/8/3p4/8/8/8/R3K3 b");
    let pgn = [(white_pawn, "1-0"), (white_pawn, "0-1"), (black_pawn, "1-0"), (black_pawn, "0-1")]
        .map(game)
        .concat();
    for filter in [new().material("KRPvKR"), new().pattern("Pd4 !p**"), new().position(white_pawn)]
    {
        let filter = filter.unwrap();
        assert_eq!(verdicts(Ok(filter.clone()), &pgn), "++--");
        assert_eq!(verdicts(Ok(filter.clone().invert(true)), &pgn), "--++");
        assert_eq!(verdicts(Ok(filter.clone().either_color(true)), &pgn), "++++");
        assert_eq!(verdicts(filter.either_color(true).result("1-0"), &pgn), "+--+");
    }
    assert_eq!(verdicts(new().material("rp* vs rp*"), &pgn), "++++");
    assert_eq!(verdicts(new().material("KRvKR"), &pgn), "----");
}

#[test]
fn endings_are_read_from_the_board() {
    let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
    let pgn = lines(&format!(
        "f3 e5 g4 Qh4#|e4 e5|{}|e4 e5 {}|[FEN \"k7/8/8/1Q6/8/8/8/K7 w\"] Qb6|{}-- --",
        shuffle(2),
        shuffle(4),
        shuffle(1),
    ));
    assert_eq!(verdicts(new().ends("checkmate"), &pgn), "+-----");
    assert_eq!(verdicts(new().ends("stalemate"), &pgn), "----+-");
    assert_eq!(verdicts(new().ends("threefold-repetition"), &pgn), "--++--");
    assert_eq!(verdicts(new().ends("fivefold repetition"), &pgn), "---+--");
}

#[test]
fn no_more_of_a_game_is_read_than_decides() {
    let pgn = "[White \"Ann\"]\n\n1. e4 e5 2. Ke3 *\n";
    let fen = |moves| map_games(moves, |game| game.main_line().unwrap().end().fen()).remove(0);
    assert_eq!(verdicts(new().white("Bo").unwrap().material("KvK"), pgn), "-");
    assert_eq!(verdicts(new().position(&fen("1. e4 e5 2. d4 *")), pgn), "!");
    assert_eq!(verdicts(new().position(&fen("1. Nf3 d5 *")), pgn), "-");
    assert_eq!(verdicts(new().opening("d4", ReadOptions::new()), pgn), "-");
    assert_eq!(verdicts(new().pattern("Pe4"), pgn), "+");
    assert_eq!(verdicts(Ok(new().max_plies(1)), pgn), "-");
    assert_eq!(verdicts(new().material("KvK"), pgn), "!");

    let filter = new().white("Bo").unwrap();
    let faults = map_games(b"\0\0\0", |game| filter.matches(game).unwrap_err().code());
    assert_eq!(faults, [Code::NotText]);
}

#[test]
fn a_malformed_condition_shows_a_right_one() {
    let options = ReadOptions::new();
    for (made, cause, example) in [
        (new().player(" "), "no name", "Carlsen"),
        (new().result("2-0"), "no result", "1-0"),
        (new().since("yesterday"), "no date", "1992-11-04"),
        (new().since("03/04/1992"), "day or the month first", "1992-11-04"),
        (new().until("2023-02-29"), "not in the calendar", "1992-11-04"),
        (new().until("????.01.01"), "no year", "1992"),
        (new().eco("F00"), "no ECO code", "B90-B99"),
        (new().eco("B99-B90"), "backwards", "B90-B99"),
        (new().tag("Event"), "NAME=VALUE", "Termination=Normal"),
        (new().variant("go"), "no known variant", "chess960"),
        (new().opening("e4 e4", options), "illegal move e4", "e4 c5"),
        (new().opening("Sicilian", options), "Sicilian", "e4 c5"),
        (new().opening("", options), "no moves", "e4 c5"),
        (new().opening("1. e4 * 1. d4", options), "more than one", "e4 c5"),
        (new().position("8/8 w"), "no FEN", "RNBQKBNR w"),
        (new().material("KRP"), "a v", "KRPvKR"),
        (new().material("KXvK"), "'X'", "KRPvKR"),
        (new().material(&format!("{}vK", "P".repeat(300))), "more pieces", "KRPvKR"),
        (new().pattern("Pd4 Pd9"), "`Pd9`", "Pd4"),
        (new().pattern(""), "no term", "Pd4"),
        (new().ends("resignation"), "stalemate", "checkmate"),
    ] {
        let message = made.unwrap_err().to_string();
        let (fault, advice) = message.split_once("write for example").unwrap();
        assert!(fault.contains(cause) && advice.contains(example), "{message}");
    }
}

fn random_game(variant: Variant, choices: &[Index]) -> History<VariantPosition> {
    let mut game = History::new(VariantPosition::start(variant));
    for choice in choices {
        let moves = game.position().legal_moves();
        // Pawn moves bring about the promotions and captures that the pruning must allow for.
        let pawn_moves: Vec<_> = moves.iter().filter(|it| it.role() == Role::Pawn).collect();
        if choice.index(97) % 2 == 0 && !pawn_moves.is_empty() {
            game.play(**choice.get(&pawn_moves)).unwrap();
        } else if !moves.is_empty() {
            game.play(*choice.get(&moves)).unwrap();
        }
    }
    game
}

fn material_of(placement: &Placement, color: Color) -> String {
    let pieces = |role: Role| role.letter().to_string().repeat(placement.pieces(color, role).len());
    format!("K*{}", Role::ALL.map(pieces).concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Leaving a game early must never pass over a position that it does reach.
    #[test]
    fn every_position_of_a_game_is_found(
        variant in prop::sample::select(Variant::ALL),
        choices in prop::collection::vec(any::<Index>(), 0..200),
        moment: Index,
    ) {
        let game = random_game(variant, &choices);
        let mut pgn = Vec::new();
        Exporter::new().write_tree(&Tree::from_history(&game), &mut pgn).unwrap();
        let position = **moment.get(&game.positions().collect::<Vec<_>>());
        let placement = position.placement();

        let [white, black] = Color::ALL.map(|color| material_of(placement, color));
        let term = |(square, piece): (_, rankfile::chess::Piece)| format!("{}{square} ", piece.letter());
        let filter = new().position(&position.fen()).unwrap()
            .pattern(&placement.iter().map(term).collect::<String>()).unwrap()
            .material(&format!("{white}v{black}")).unwrap();
        prop_assert_eq!(verdicts(Ok(filter), str::from_utf8(&pgn).unwrap()), "+");
    }
}
