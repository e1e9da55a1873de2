use rankfile::chess::*;

#[test]
fn squares_are_numbered_from_a1_and_round_trip() {
    assert_eq!([Square::A1, Square::H1, Square::H8].map(Square::index), [0, 7, 63]);
    assert_eq!(Square::A8.position().to_string(), "(0,0)");
    for square in Square::all() {
        assert_eq!(square.to_string().parse(), Ok(square));
        assert_eq!(Square::new(square.file(), square.rank()), square);
        assert_eq!(Square::from_position(square.position()), Some(square));
        assert_eq!(Cell::from(square).square(), Some(square));
        assert_eq!(square.is_light(), Bitboard::LIGHT_SQUARES.contains(square));
    }
    for text in ["", "d", "i1", "a0", "a9", "d44", "é"] {
        assert_eq!(text.parse::<Square>().unwrap_err().kind(), NameKind::Square);
    }
    for text in ["a0", "a27", "a01", "A1", "a1x", "a99999999999999999999"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn pieces_have_letters_and_symbols() {
    for (letter, symbol) in "KQRBNPkqrbnp".chars().zip("♔♕♖♗♘♙♚♛♜♝♞♟".chars())
    {
        let piece = Piece::from_letter(letter).unwrap();
        assert_eq!((piece.letter(), piece.symbol()), (letter, symbol));
        assert_eq!(piece.color() == Color::White, letter.is_uppercase());
        assert_eq!(symbol.to_string().parse(), Ok(piece));
        assert_eq!(piece.role().to_string(), letter.to_uppercase().to_string());
    }
}

#[test]
fn chess_squares_print_parse_and_sort() {
    let texts = ["a1", "Pa1", "Ka1", "b1", "Bb4", "d4", "Qd4"];
    let squares = texts.map(|text| text.parse::<ChessSquare>().unwrap());
    assert_eq!(squares.map(|square| square.to_string()), texts);
    assert!(squares.is_sorted());
    for text in ["", "Q", "Xd4", "qd4", "Qd9", "♕"] {
        assert!(text.parse::<ChessSquare>().is_err(), "{text}");
    }
    assert_eq!(ChessSquare::from_chars('i', '1', None).unwrap_err().kind(), NameKind::File);
    assert_eq!(ChessSquare::from_chars('a', '9', None).unwrap_err().kind(), NameKind::Rank);
}

#[test]
fn both_kinds_of_board_list_the_same_squares() {
    let position = Position::default();
    let squares: Vec<_> = position.placement().squares().collect();
    assert_eq!((squares.len(), squares[3].to_string()), (64, "Qd1".into()));
    assert_eq!(ChessBoard::from(&position).squares(), Some(squares));
    assert_eq!(ChessBoard::new(9, 8).unwrap().squares(), None);
}

#[test]
fn errors_do_not_pass_on_control_characters() {
    assert_eq!(
        "\u{1b}[2J".parse::<Role>().unwrap_err().to_string(),
        "`\\u{1b}[2J` is not one of K, Q, R, B, N and P"
    );
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_text() {
    let value = (Position::default(), Square::E4, Color::Black);
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!(r#"["{}","e4","black"]"#, value.0));
    assert_eq!(serde_json::from_str::<(Position, Square, Color)>(&json).unwrap(), value);
    assert!(serde_json::from_str::<Position>(r#""8/8/8/8/8/8/8/8 w""#).is_err());
}
