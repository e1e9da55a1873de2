//! Diagrams of chess pieces and of stones.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::{ChessBoard, Color, Position};
use rankfile::mnk::Mnk;
use rankfile::stones::StoneDiagram;
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    match text.parse::<ChessBoard>() {
        Err(error) => check_error(&error, error.span(), text),
        Ok(board) => {
            for diagram in
                [board.diagram(), board.diagram().symbols(true).labels(true).flipped(true)]
            {
                assert_eq!(diagram.to_string().parse::<ChessBoard>().as_ref(), Ok(&board));
            }
            for chosen in board.capturing_moves(Color::White).into_iter().take(4) {
                assert!(board.clone().move_piece(chosen).unwrap().is_some());
            }
            if let Ok(position) = Position::from_board(&board, Color::Black) {
                assert_eq!(ChessBoard::from(position.placement()), board);
            }
        }
    }
    match StoneDiagram::parse(text) {
        Err(error) => check_error(&error, error.span(), text),
        Ok(stones) => {
            assert_eq!(StoneDiagram::parse(&StoneDiagram::new(&stones).to_string()), Ok(stones))
        }
    }
    match Mnk::parse(text, 3) {
        Err(error) => check_error(&error, error.span(), text),
        Ok(game) => assert_eq!(Mnk::parse(&game.to_string(), 3), Ok(game)),
    }
});
