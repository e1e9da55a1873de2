//! Every value must follow from those of the positions after it, down to the mates.

use std::collections::BTreeSet;

use fastrand::Rng;
use rankfile::chess::{Color, Position, Role};
use rankfile_syzygy::{Tablebases, Wdl};

use crate::{after, arrange, names, pieces, public_tables, random_position};

fn agrees_with_successors(tables: &Tablebases, position: &Position) {
    agrees(tables, position, |position| tables.dtz(position).unwrap());
}

/// `dtz_of` is asked only about the position, and about others with the same pieces.
fn agrees(tables: &Tablebases, position: &Position, mut dtz_of: impl FnMut(&Position) -> i32) {
    // The result, and the distance as a number that is better when it is greater.
    let mut best = None;
    for &played in position.legal_moves().iter() {
        let next = after(position, played);
        let wdl = -tables.wdl(&next).unwrap();
        if best.is_some_and(|(best, _)| best > wdl) {
            continue;
        }
        let sign = i32::from(wdl.value().signum());
        let is_last =
            played.role() == Role::Pawn || position.is_capture(played) || next.is_checkmate();
        let dtz = if is_last { sign } else { sign - dtz_of(&next) };
        best = best.max(Some((wdl, -dtz)));
    }
    let (wdl, dtz) = match best {
        Some((wdl, dtz)) => (wdl, -dtz),
        None if position.is_check() => (Wdl::Loss, -1),
        None => (Wdl::Draw, 0),
    };
    assert_eq!(tables.wdl(position).unwrap(), wdl, "{position}");
    // Tables that count in moves round by a ply.
    let own = dtz_of(position);
    assert!(own.signum() == dtz.signum() && own.abs_diff(dtz) <= 1, "{position}: {own}, not {dtz}");
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_position_of_three_pieces_agrees_with_its_successors() {
    let (tables, mut count) = (public_tables(), 0);
    for name in names(3) {
        for pieces in Color::ALL.map(|first| pieces(&name, first)) {
            // Each position follows from many, so its distance is probed only once.
            let mut known = vec![None; 2 << 18];
            let mut dtz_of = |position: &Position| {
                let squares =
                    pieces.iter().flat_map(|it| position.placement().pieces(it.color(), it.role()));
                let number = squares.fold(position.turn().index(), |sum, it| sum << 6 | it.index());
                *known[number].get_or_insert_with(|| tables.dtz(position).unwrap())
            };
            for number in 0..2 << 18 {
                let mut squares = (0..3).map(|piece| number >> (6 * piece) & 63);
                let position =
                    arrange(&pieces, || squares.next().unwrap(), Color::ALL[number >> 18]);
                position.inspect(|position| agrees(&tables, position, &mut dtz_of));
                count += usize::from(position.is_some());
            }
        }
    }
    assert_eq!(count, 2 * (368_452 + 399_112 + 417_228 + 429_440 + 331_352));
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn a_million_positions_of_four_pieces_agree_with_their_successors() {
    let (tables, names) = (public_tables(), names(4));
    assert_eq!(names.len(), 30);
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let (tables, names) = (&tables, &names);
            scope.spawn(move || {
                let mut random = Rng::with_seed(seed);
                for name in names.iter().cycle().take(250_000) {
                    agrees_with_successors(tables, &random_position(name, &mut random));
                }
            });
        }
    });
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn positions_with_en_passant_agree_with_their_successors() {
    let (tables, mut random, mut count) = (public_tables(), Rng::with_seed(1), 0);
    while count < 5000 {
        let position = random_position("KPvKP", &mut random);
        for next in position.legal_moves().iter().map(|&played| after(&position, played)) {
            if next.en_passant().is_some() {
                agrees_with_successors(&tables, &next);
                count += 1;
            }
        }
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn results_of_five_pieces_agree_with_their_successors() {
    let (tables, mut random, mut seen) = (public_tables(), Rng::with_seed(2), BTreeSet::new());
    for _ in 0..100_000 {
        let position = random_position("KBNvKN", &mut random);
        let moves = position.legal_moves();
        let best = moves.iter().map(|&it| -tables.wdl(&after(&position, it)).unwrap()).max();
        let wdl = tables.wdl(&position).unwrap();
        // One ply more may be the one that the fifty-move rule does not allow.
        let is_at_the_limit = matches!(
            (best, wdl),
            (Some(Wdl::Win), Wdl::CursedWin) | (Some(Wdl::Loss), Wdl::BlessedLoss)
        );
        assert!(best.is_none_or(|best| best == wdl) || is_at_the_limit, "{position}");
        seen.insert(wdl);
    }
    assert_eq!(seen.len(), 5);
}
