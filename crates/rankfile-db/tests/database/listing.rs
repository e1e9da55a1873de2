//! Sorted lists are held to a plain sort.

use std::cmp::Reverse;

use rankfile::chess::Color;
use rankfile_db::{Database, SortKey, Stage, Writer};
use rankfile_pgn::pipeline::Pipeline;
use rankfile_pgn::{Filter, Record};

use crate::support::{Games, find, import_with, new_path};

#[test]
fn pages_are_those_of_a_plain_sort_across_segments_and_removals() {
    let (_folder, path) = new_path();
    import_with(&path, Stage::new(&path).segment_games(1100), Games::new(5).pgn(2500), false);
    let draws = Pipeline::new(Filter::new().result("draw").unwrap()).limit(300);
    assert!(Writer::open(&path).unwrap().remove(&draws).unwrap() > 0);
    let database = Database::open(&path).unwrap();

    for filter in [Filter::new(), Filter::new().result("1-0").unwrap()] {
        let numbers: Vec<_> = find(&database, &filter).unwrap().iter().map(|it| it.0).collect();
        let facts = |number| {
            let read = database.with_game(number, |game| {
                assert_eq!(game.number(), number);
                let ratings = Color::ALL.map(|side| game.elo(side).filter(|&it| it < 16_383));
                let white = game.tag("White").unwrap_or_default().to_ascii_lowercase();
                (ratings.into_iter().flatten().sum::<u32>(), white)
            });
            read.unwrap().unwrap()
        };
        let (mut by_rating, mut by_name) = (numbers.clone(), numbers.clone());
        by_rating.sort_by_cached_key(|&number| Reverse(facts(number).0));
        by_name.sort_by_cached_key(|&number| {
            let name = facts(number).1;
            (matches!(&*name, "" | "?"), name)
        });
        for (key, is_descending, wanted) in [
            (SortKey::Number, true, numbers.iter().rev().copied().collect()),
            (SortKey::Rating, true, by_rating),
            (SortKey::Tag("white"), false, by_name),
        ] {
            for places in [0..0, 0..7, 120..170, numbers.len() - 3..numbers.len() + 9] {
                let page = &wanted[places.start..places.end.min(wanted.len())];
                let listing = database.list(&filter, key, is_descending, places).unwrap();
                assert_eq!((listing.total as usize, &listing.numbers[..]), (wanted.len(), page));
            }
        }
    }
    assert_eq!(database.with_game(database.len() + 1, |_| ()).unwrap(), None);
}
