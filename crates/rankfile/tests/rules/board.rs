use proptest::prelude::*;
use rankfile::chess::*;
use rankfile::grid::BoardPosition;

use crate::support::{any_piece, seeded, sorted};

fn board(rows: &str) -> ChessBoard {
    rows.replace('/', "\n").parse().unwrap()
}

fn any_board() -> impl Strategy<Value = ChessBoard> {
    let pieces = prop::collection::vec((0..26, 0..26, any_piece()), 0..40);
    (1..=26, 1..=26, pieces).prop_map(|(rows, columns, pieces)| {
        let mut board = ChessBoard::new(rows as usize, columns as usize).unwrap();
        for (row, column, piece) in pieces {
            board.place(BoardPosition::new(row % rows, column % columns), piece).unwrap();
        }
        board
    })
}

#[test]
fn pawns_step_capture_and_promote() {
    let pawns = board(".n.r/P.p./..../.p../PP.P/..P.");
    assert_eq!(sorted(pawns.capturing_moves(Color::White)), ["a2b3", "a5b6q"]);
    assert_eq!(
        sorted(pawns.non_capturing_moves(Color::White)),
        ["a2a3", "a2a4", "a5a6q", "c1c2", "d2d3", "d2d4"]
    );
    let black = pawns.piece_at(BoardPosition::new(1, 2)).unwrap();
    assert_eq!(sorted(black.non_capturing_moves()), ["c5c3", "c5c4"]);
    assert_eq!(sorted(board("././P/.").non_capturing_moves(Color::White)), ["a2a3", "a2a4q"]);
    assert_eq!(board("P/p").non_capturing_moves(Color::White), []);
}

#[test]
fn an_impossible_move_says_why_and_changes_nothing() {
    let mut start = board("..k/P../R.N");
    for (text, reason) in [
        ("a1a3", "the rook on a1 is blocked by the pawn on a2"),
        ("a1c1", "the knight on c1 belongs to the same side"),
        ("a1b2", "the rook on a1 cannot reach b2"),
        ("b2b3", "there is no piece on b2"),
        ("a1d1", "the board has no such square"),
        ("a2a3k", "a pawn may not be promoted to a king"),
        ("a1b1q", "only a pawn that reaches the last rank is promoted"),
    ] {
        assert_eq!(
            start.parse_move(text).unwrap_err().to_string(),
            format!("illegal move {text}: {reason}")
        );
    }
    let foreign = board("..k/.../R..").parse_move("a1a3").unwrap();
    assert!(start.move_piece(foreign).is_err());
    assert_eq!(start, board("..k/P../R.N"));
    assert_eq!(start.move_piece(start.parse_move("a2a3r").unwrap()), Ok(None));
    assert_eq!(start.move_piece(start.parse_move("a3c3").unwrap()), Ok(Piece::from_letter('k')));
    assert_eq!(start, board("..R/.../R.N"));
}

#[test]
fn sizes_are_limited() {
    for (rows, columns) in [(0, 1), (27, 1), (1, 27), (usize::MAX, usize::MAX)] {
        assert_eq!(
            ChessBoard::new(rows, columns).unwrap_err().kind(),
            BoardErrorKind::BadSize(rows, columns)
        );
    }
    assert!(board(".").place(BoardPosition::new(0, 1), Piece::from_letter('K').unwrap()).is_err());
}

#[test]
fn diagrams_are_read_as_people_save_them() {
    for text in [
        "k..b\n...P",
        "\u{feff}k..b\r\n...P\r\n\u{1a}",
        "k..b\r...P\r",
        "\n\n\tk . . b  \n\t. . .\u{a0}P\n\n",
        "♚··♝\n…♙\u{fe0e}",
        "  A B C D\n2 k . . b 2\n1 . . . P 1\n  A B C D",
        "1 P . . .\n2 b . . k\n  d c b a",
        "1 P...\n2 b..k",
        "P...\nb..k\ndcba",
        "  +---------+\n2 | k . . b |\n1 | . . . P |\n  +---------+\n    a b c d\n# White to move",
        "+---+---+---+---+\n| k |   |   | b | 2\n+---+---+---+---+\n|   |   |   | P | 1\n+---+---+---+---+\n  a   b   c   d",
        "┌────┐\n│k..b│\n│...P│\n└────┘",
    ] {
        assert_eq!(text.parse(), Ok(board("k..b/...P")), "{text:?}");
    }
}

#[test]
fn faults_in_a_diagram_get_their_line_and_column() {
    for (text, line, column, cause) in [
        ("...\r\n♚.x\r\n", 2, 3, "unknown piece letter `x`"),
        ("\u{feff}.?", 1, 2, "unknown piece letter `?`"),
        ("...\n..\n...", 2, 3, "this row has 2 squares, but the board is 3 wide"),
        ("....\r...\r...", 1, 4, "this row has 4 squares"),
        ("...\n.3.", 2, 2, "unknown piece letter `3`"),
        ("r\t\tk\nP\t\tK", 1, 2, "blank"),
        ("3 ..\n1 ..", 1, 1, "label"),
        ("..\n..\nabc", 3, 1, "label"),
        ("..\n\n..", 3, 1, "second diagram"),
        (" \n", 1, 1, "no rows"),
        (&".".repeat(27), 1, 27, "larger than 26x26"),
        (&".\n".repeat(27), 27, 1, "larger than 26x26"),
    ] {
        let error = text.parse::<ChessBoard>().unwrap_err();
        assert_eq!((error.line(), error.column()), (line, column), "{text:?}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_way_of_printing_is_read_back(board in any_board(), symbols: bool, labels: bool, flipped: bool) {
        let text = board.diagram().symbols(symbols).labels(labels).flipped(flipped).to_string();
        prop_assert_eq!(text.parse(), Ok(board));
    }

    #[test]
    fn questions_about_one_square_agree_with_the_lists(board in any_board()) {
        for piece in board.pieces(Color::Black).take(4) {
            let (captures, quiet) = (piece.capturing_moves(), piece.non_capturing_moves());
            for to in board.matrix().positions() {
                prop_assert_eq!(piece.capturing_move(to), captures.iter().any(|listed| listed.to() == to));
                prop_assert_eq!(piece.non_capturing_move(to), quiet.iter().any(|listed| listed.to() == to));
                prop_assert_eq!(board.find_move(piece.position(), to).is_ok(), piece.valid_move(to) != Reach::Unreachable);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_placed(text in "[.kP1-3a-c♚ |+#\r\n-]{0,30}") {
        if let Err(error) = text.parse::<ChessBoard>() {
            prop_assert!(text.get(error.span()).is_some());
        }
    }
}
