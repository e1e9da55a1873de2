use rankfile::chess::{ChessBoard, Color, DiagramErrorKind, Reach};
use rankfile::fairy::*;
use rankfile::grid::{BoardDirection, BoardPosition, CARDINAL_DIRECTIONS};

use crate::below;

fn piece(letter: char, betza: &str) -> FairyPiece {
    FairyPiece::from_betza(letter, "piece", betza).expect(betza)
}

/// Where the piece on d4 can go, with enemies on d5 and f4 and a friend on c3.
fn targets(betza: &str) -> String {
    let diagram = "........\n........\n........\n...x....\n...M.x..\n..X.....\n........\n........";
    let board = FairyBoard::from_diagram(diagram, &[piece('M', betza), piece('X', "")]).unwrap();
    let mover = board.piece_at(BoardPosition::new(4, 3)).unwrap();
    let moves = [mover.capturing_moves(), mover.non_capturing_moves()].concat();
    let mut names: Vec<_> = moves.iter().map(|it| it.to().to_string()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn betza_notation_is_read() {
    for (betza, expected) in [
        ("", ""),
        ("W", "c4 d3 d5 e4"),
        ("F", "c5 e3 e5"),
        ("mW", "c4 d3 e4"),
        ("cR", "d5 f4"),
        ("R2", "b4 c4 d2 d3 d5 e4 f4"),
        ("WW2", "b4 c4 d2 d3 d5 e4 f4"),
        ("rW0", "e4 f4"),
        ("rRK", "c4 c5 d3 d5 e3 e4 e5 f4"),
        ("fN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("fhN", "b5 c6 e6 f5"),
        ("lfN", "c6"),
        ("flN", "b5"),
        ("hlN", "b3 c6 e2 f5"),
        ("fNN", "b8 c6 e6 f8"),
        ("fsW", "c4 d5 e4"),
        ("lfrbB", "a7 b6 c5 e3 f2 g1"),
        ("fC", "c7 e7"),
        ("nN", "b3 b5 c2 e2 f3 f5"),
        ("nA", "b6 f2 f6"),
        ("nD", "b4 d2 f4"),
        ("pR", "d6 d7 d8 g4 h4"),
        ("pR2", "d6"),
        ("gQ", "b2 d6 g4"),
        ("ifW", ""),
    ] {
        assert_eq!(targets(betza), expected, "{betza}");
    }
}

#[test]
fn a_fault_in_betza_notation_has_its_place() {
    use PieceErrorKind::*;
    for (betza, kind, span) in [
        ("NX", BadBetza, 1..2),
        ("Nfm", BadBetza, 1..3),
        ("R999", BadBetza, 1..4),
        ("hN", BadBetza, 0..1),
        ("fé", BadBetza, 1..3),
        ("WafsW", Unsupported, 1..2),
        ("pW", Unsupported, 0..2),
        ("npR", Unsupported, 0..2),
    ] {
        let error = FairyPiece::from_betza('A', "a", betza).unwrap_err();
        assert_eq!((error.kind(), error.span()), (kind, span), "{betza}");
    }
    assert_eq!(
        FairyPiece::from_betza('A', "a", &"QN".repeat(99)).unwrap_err().kind(),
        TooManyDirections
    );
    assert_eq!(FairyPiece::from_betza('1', "a", "Q").unwrap_err().kind(), BadLetter);
    for step in [(0, 0), (26, 1), (i32::MIN, 0)] {
        let leap = Movement::leap([BoardDirection::new(step.0, step.1)]);
        assert_eq!(FairyPiece::new('A', "a", [leap]).unwrap_err().kind(), BadDirection);
    }
}

#[test]
fn the_pieces_of_chess_answer_as_on_a_chess_board() {
    let betza = [('K', "K"), ('Q', "Q"), ('R', "R"), ('B', "B"), ('N', "N"), ('P', "fmWfcFifmnD")];
    let (pieces, mut random) = (betza.map(|(letter, moves)| piece(letter, moves)), 3);
    for _ in 0..30 {
        let (rows, columns) = (1 + below(&mut random, 26), 1 + below(&mut random, 9));
        let mut square =
            |_| b"KQRBNPkqrbnp........................"[below(&mut random, 36)] as char;
        let text: String =
            (0..rows).map(|_| (0..columns).map(&mut square).collect::<String>() + "\n").collect();
        let (usual, fairy): (ChessBoard, _) =
            (text.parse().unwrap(), FairyBoard::from_diagram(&text, &pieces).unwrap());
        assert_eq!(fairy.to_string(), text);
        for standing in Color::ALL.into_iter().flat_map(|color| usual.pieces(color)) {
            let twin = fairy.piece_at(standing.position()).unwrap();
            for to in usual.matrix().positions() {
                assert_eq!(
                    twin.valid_move(to),
                    standing.valid_move(to),
                    "{} to {to} in\n{text}",
                    twin.cell()
                );
            }
        }
    }
}

#[test]
fn a_piece_from_directions_keeps_to_its_region() {
    let palace = ["a1", "a2", "b1", "b2"].map(|name| name.parse().unwrap());
    let guard = FairyPiece::new('G', "guard", [Movement::ride(CARDINAL_DIRECTIONS)]).unwrap();
    let guard = guard.confined(Color::White, palace);
    let (mut board, corner) = (FairyBoard::new(26, 26).unwrap(), BoardPosition::new(25, 0));
    board.place(corner, Color::White, &guard).unwrap();
    board.place(BoardPosition::new(0, 0), Color::Black, &guard).unwrap();
    assert_eq!(Color::ALL.map(|color| board.non_capturing_moves(color).len()), [3, 74]);
    assert_eq!(
        board.piece_at(corner).unwrap().valid_move(BoardPosition::new(0, 0)),
        Reach::Unreachable
    );
    assert_eq!(
        board.move_piece(corner, BoardPosition::new(23, 0)).unwrap_err().to_string(),
        "illegal move a1a3: the guard on a1 may not leave its region for a3"
    );
    assert_eq!(board.move_piece(BoardPosition::new(0, 0), corner), Ok(true));
    let error = board.place(BoardPosition::new(1, 1), Color::White, &piece('G', "N")).unwrap_err();
    assert_eq!(error.kind(), PieceErrorKind::LetterTaken);
}

#[test]
fn diagrams_are_read_back() {
    let pieces = [piece('A', "W").with_symbols('△', '▲'), piece('B', "F"), piece('C', "N")];
    // Its first row looks like the labels of files.
    let board = FairyBoard::from_diagram("abc\n.△.\nCBA\n", &pieces).unwrap();
    assert_eq!(board.to_string(), "abc\n.A.\nCBA\n");
    let shogi = FairyGame::built_in("minishogi").unwrap();
    let promoted = shogi.position("+r3k/5/1+P3/5/K3+B w").unwrap().board();
    assert_eq!(promoted.diagram(false, false).lines().next(), Some("5+r . . . k"));
    for (board, pieces) in [(board, pieces.to_vec()), (promoted, shogi.pieces())] {
        for text in [board.to_string(), board.diagram(true, false), board.diagram(false, true)] {
            assert_eq!(FairyBoard::from_diagram(&text, &pieces).as_ref(), Ok(&board), "{text}");
        }
    }
    let error = FairyBoard::from_diagram("A.\n.K", &pieces).unwrap_err();
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (DiagramErrorKind::UndefinedPiece('K'), 2, 2)
    );
}
