//! What is written as Parquet, read back by the library.

#![cfg(feature = "files")]

use std::sync::Arc;

use bytes::Bytes;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::statistics::Statistics;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rankfile::chess::Position;
use rankfile_pgn::Reader;
use rankfile_pgn::input::Origin;
use rankfile_table::arrow_array::{
    ArrayRef, Float64Array, Int32Array, Int64Array, RecordBatch, StringArray,
};
use rankfile_table::{Rows, Table, Writer};

/// Writes `rows` in pieces of `piece`, checks that they come back, and returns the statistics of
/// each column in each row group.
fn round_trip(table: &Table, rows: &RecordBatch, piece: usize) -> Vec<Vec<Statistics>> {
    let mut writer = Writer::parquet(table, Vec::new()).unwrap();
    for start in (0..rows.num_rows()).step_by(piece) {
        writer.write(&rows.slice(start, piece.min(rows.num_rows() - start))).unwrap();
    }
    let file = Bytes::from(writer.finish().unwrap());
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap();
    let statistics = (reader.metadata().row_groups().iter())
        .map(|group| group.columns().iter().flat_map(|it| it.statistics().cloned()).collect())
        .collect();
    let mut start = 0;
    for batch in reader.with_batch_size(50_000).build().unwrap().map(Result::unwrap) {
        let expected = rows.slice(start, batch.num_rows());
        for (index, field) in rows.schema().fields().iter().enumerate() {
            // The parts of a map have other names in the file.
            let is_same = field.name() == "tags" || batch.column(index) == expected.column(index);
            assert!(is_same, "{} from row {start}", field.name());
        }
        start += batch.num_rows();
    }
    assert_eq!(start, rows.num_rows());
    statistics
}

#[test]
fn every_column_of_moves_comes_back() {
    let game = "[White \"Réti\"][Annotator \"Bo\"][TimeControl \"60+1\"]\n1. e4 {[%clk 0:01:00] [%eval 0.3]} d5! \
        {[%eval #-3] [%emt 0:00:02]} 2. exd5 {[%clk 0:00:58.5]} Qxd5 3. Nc3 *\n\n";
    let pgn = [game.repeat(900), "1. d4 Nf6 2. c4 e6 *\n\n".repeat(9000)].concat();
    let table = Table::new(Rows::Moves).columns(Rows::Moves.column_names()).unwrap();
    let (mut builder, mut reader, mut batches) =
        (table.builder(), Reader::new(pgn.as_bytes()), vec![]);
    while let Some(game) = reader.next_game().unwrap() {
        builder.push(&game, &Origin::default(), |full| batches.push(full)).unwrap();
    }
    batches.push(builder.take());
    assert_eq!(batches.iter().map(RecordBatch::num_rows).sum::<usize>(), 40_500);
    for rows in batches {
        round_trip(&table, &rows, 1001);
    }
}

#[test]
fn many_different_values_fill_pages_and_row_groups() {
    let table = Table::new(Rows::Moves).columns(["game", "ply"]).unwrap();
    let games = Int64Array::from_iter_values((0..1_100_000).map(|row| row / 70));
    let plies =
        Int32Array::from_iter((0..1_100_000).map(|row| (row % 9 > 0).then_some(row % 70_001)));
    let rows =
        RecordBatch::try_new(table.schema(), vec![Arc::new(games), Arc::new(plies)]).unwrap();
    assert_eq!(round_trip(&table, &rows, usize::MAX).len(), 2);
}

/// Those of some games whose moves are chosen by `seed`.
fn fens(count: usize, mut seed: usize) -> Vec<String> {
    let mut position = Position::default();
    let next = |_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let moves = position.legal_moves();
        match moves.get((seed >> 16) % moves.len().max(1)) {
            Some(&played) if position.fullmove_number() < 60 => position.play_unchecked(played),
            _ => position = Position::default(),
        }
        position.fen().to_string()
    };
    (0..count).map(next).collect()
}

fn table_of_fens(cells: impl IntoIterator<Item = Option<String>>) -> (Table, RecordBatch) {
    let table = Table::new(Rows::Moves).columns(["fen"]).unwrap();
    let rows = RecordBatch::try_new(table.schema(), vec![Arc::new(StringArray::from_iter(cells))]);
    (table, rows.unwrap())
}

#[test]
fn many_pages_of_fens_come_back_and_take_a_fifth_of_their_size() {
    let texts = fens(100_000, 1);
    let size: usize = texts.iter().map(String::len).sum();
    let (table, rows) = table_of_fens(texts.into_iter().map(Some));
    round_trip(&table, &rows, 7777);
    let mut writer = Writer::parquet(&table, Vec::new()).unwrap();
    writer.write(&rows).unwrap();
    let written = writer.finish().unwrap().len();
    assert!(written < size / 5, "{written} of {size}");
}

#[test]
fn the_statistics_bound_the_values() {
    let table = Table::new(Rows::Moves).columns(["ply", "san", "eval", "mate"]).unwrap();
    let columns: Vec<ArrayRef> = vec![
        Arc::new(Int32Array::from(vec![Some(7), None, Some(-2)])),
        Arc::new(StringArray::from(vec!["e4", "Nf3", "O-O"])),
        Arc::new(Float64Array::from(vec![0.0, 1.5, 0.25])),
        Arc::new(Int32Array::new_null(3)),
    ];
    let statistics = round_trip(&table, &RecordBatch::try_new(table.schema(), columns).unwrap(), 2);
    let found: Vec<_> = (statistics[0].iter())
        .map(|it| (it.min_bytes_opt(), it.max_bytes_opt(), it.null_count_opt().unwrap()))
        .collect();
    assert_eq!(found[0], (Some(&(-2_i32).to_le_bytes()[..]), Some(&7_i32.to_le_bytes()[..]), 1));
    assert_eq!(found[1], (Some(&b"Nf3"[..]), Some(&b"e4"[..]), 0));
    assert_eq!(found[2], (Some(&(-0_f64).to_le_bytes()[..]), Some(&1.5_f64.to_le_bytes()[..]), 0));
    assert_eq!(found[3], (None, None, 3));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..ProptestConfig::default() })]

    #[test]
    fn any_texts_among_fens_come_back(
        seed: usize,
        changes in prop::collection::vec(
            (0..3000_usize, 0..90_usize, prop::option::of("[ /8pé\0]{0,9}"), prop::sample::select(&[1, 1, 9, 200, 40_000])),
            0..40,
        ),
    ) {
        let mut cells = Vec::from_iter(fens(3000, seed).into_iter().map(Some));
        for (row, kept, added, times) in changes {
            let start = String::from_iter(cells[row].iter().flat_map(|it| it.chars()).take(kept));
            let text = added.map(|added| start + &added.repeat(times));
            cells[row..].iter_mut().take(1 + kept % 3).for_each(|cell| cell.clone_from(&text));
        }
        let (table, rows) = table_of_fens(cells);
        round_trip(&table, &rows, usize::MAX);
    }

    #[test]
    fn any_values_come_back(
        cells in prop::collection::vec(
            (any::<Option<i64>>(), prop::option::of("[a\0é]{0,9}"), prop::option::of(prop::num::f64::ANY), 1..40_usize),
            0..90,
        ),
        has_runs: bool,
        piece in 1..200_usize,
    ) {
        let cells = cells.iter().flat_map(|it| std::iter::repeat_n(it, if has_runs { it.3 } else { 1 }));
        let texts = Arc::new(StringArray::from_iter(cells.clone().map(|it| it.1.as_deref())));
        let table = Table::new(Rows::Moves).columns(["game", "fen", "san", "clock"]).unwrap();
        let columns: Vec<ArrayRef> = vec![
            Arc::new(Int64Array::from_iter(cells.clone().map(|it| it.0))),
            texts.clone(),
            texts,
            Arc::new(Float64Array::from_iter(cells.map(|it| it.2))),
        ];
        round_trip(&table, &RecordBatch::try_new(table.schema(), columns).unwrap(), piece);
    }
}
