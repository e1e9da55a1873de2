use proptest::prelude::*;
use rankfile::grid::*;

use crate::support::seeded;

fn at(row: i32, column: i32) -> BoardPosition {
    BoardPosition::new(row, column)
}

#[test]
fn positions_default_to_the_corner_and_sort_row_by_row() {
    assert_eq!(BoardPosition::default(), at(0, 0));
    assert_eq!(BoardDirection::default(), BoardDirection::new(0, 0));
    assert!(at(0, 9) < at(1, 0) && at(1, 0) < at(1, 1) && at(-1, 5) < at(0, 0));
}

#[test]
fn bounds_exclude_negative_and_large_coordinates() {
    assert!(at(2, 1).in_rectangle(3, 2) && at(2, 2).in_square(3));
    for outside in [at(-1, 0), at(0, -1), at(3, 0), at(0, 2)] {
        assert!(!outside.in_rectangle(3, 2));
    }
    assert_eq!(rectangular_positions(usize::MAX, 0).count(), 0);
}

#[test]
fn parsing_allows_spaces_and_places_faults() {
    assert_eq!(" ( -3 , +4 ) ".parse(), Ok(at(-3, 4)));
    assert_eq!(BoardPosition::parse_prefix("(1,2)(3,4)"), Ok((at(1, 2), "(3,4)")));
    for (text, kind, span) in [
        ("1,2)", ParsePositionErrorKind::Expected('('), 0..1),
        ("(1é2)", ParsePositionErrorKind::Expected(','), 2..4),
        ("(1,2", ParsePositionErrorKind::Expected(')'), 4..4),
        ("(1,-)", ParsePositionErrorKind::ExpectedNumber, 3..4),
        ("(9999999999,0)", ParsePositionErrorKind::NumberTooLarge, 1..11),
        ("(1,2) x", ParsePositionErrorKind::TrailingText, 6..7),
    ] {
        let error = text.parse::<BoardPosition>().unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{text}");
    }
}

#[test]
fn directions_run_clockwise_from_north() {
    let around = CARDINAL_DIRECTIONS.map(|direction| at(1, 1) + direction);
    assert_eq!(
        around,
        [at(0, 1), at(0, 2), at(1, 2), at(2, 2), at(2, 1), at(2, 0), at(1, 0), at(0, 0)]
    );
    assert_eq!(at(0, 0).neighbors(2, 3).collect::<Vec<_>>(), [at(0, 1), at(1, 1), at(1, 0)]);
}

#[test]
fn rays_end() {
    assert_eq!(at(0, 0).ray(BoardDirection::EAST, 1, 3).collect::<Vec<_>>(), [at(0, 1), at(0, 2)]);
    assert_eq!(at(1, 1).ray(BoardDirection::default(), 3, 3).count(), 0);
    assert_eq!(at(i32::MAX, 0).ray(BoardDirection::SOUTH, usize::MAX, 1).count(), 0);
}

#[test]
fn a_matrix_is_checked_and_iterates_row_by_row() {
    let mut matrix = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    assert_eq!((matrix.rows(), matrix.columns(), matrix[at(1, 0)]), (2, 3, 4));
    assert_eq!((matrix.get(at(0, 3)), matrix.get(at(1, -1))), (None, None));
    matrix.iter_mut().for_each(|(position, value)| *value += 10 * position.row());
    assert_eq!(matrix.values().copied().collect::<Vec<_>>(), [1, 2, 3, 14, 15, 16]);
    assert_eq!(Matrix::from_rows([vec![1, 2], vec![3]]), None);
}

#[test]
#[should_panic(expected = "(0,2) is outside a matrix of 2x2")]
fn indexing_does_not_wrap_into_the_next_row() {
    let _ = Matrix::square(2, 0)[at(0, 2)];
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn positions_survive_printing(row: i32, column: i32) {
        prop_assert_eq!(at(row, column).to_string().parse(), Ok(at(row, column)));
    }
}
