//! What there is to see of a game or of a free board, and the editing of the latter.

use rankfile::any::{AnyBoard, GameOrDiagram};
use rankfile::chess::{ChessBoard, Piece};
use rankfile::game::Player;
use rankfile_draw::{MarkColor, Picture};
use serde_json::{Value, json};

use super::answer_json;
use super::json::{self, board_of, items, locate, text};
use super::slots::{BOARDS, with_board};
use crate::exchange::{Fault, export};

/// The text that a free board is made again from.
fn saved(shown: &GameOrDiagram) -> Value {
    board_of(shown).diagram(false, false).into()
}

fn side(shown: &GameOrDiagram, player: Player) -> String {
    match shown {
        GameOrDiagram::Game(game) => game.side(player).into(),
        GameOrDiagram::Diagram(_) if player == Player::First => "white".into(),
        GameOrDiagram::Diagram(_) => "black".into(),
    }
}

fn tint(color: &Value) -> Result<MarkColor, Fault> {
    Ok(match color.as_str() {
        Some("green") => MarkColor::Green,
        Some("red") => MarkColor::Red,
        Some("blue") => MarkColor::Blue,
        Some("yellow") => MarkColor::Yellow,
        None if color.is_null() => MarkColor::Green,
        _ => return Err(format!("a colour is green, red, blue or yellow, not {color}").into()),
    })
}

fn picture(shown: &GameOrDiagram, options: &Value) -> Result<Picture, Fault> {
    let scene = shown.scene();
    let square = |name: &Value| locate(&scene.board, text(name));
    let mut picture = Picture::of_scene(&scene)
        .flipped(options["flipped"] == true)
        .coordinates(options["coordinates"] != false);
    if let Some(title) = options["title"].as_str() {
        picture = picture.title(title);
    }
    if let Some(caption) = options["caption"].as_str() {
        picture = picture.caption(caption);
    }
    if !options["movesFrom"].is_null() {
        let from = square(&options["movesFrom"])?;
        let moves = shown.moves();
        let targets = |captures| {
            let own =
                moves.iter().filter(move |it| it.from == Some(from) && it.is_capture == captures);
            own.filter_map(|it| it.to)
        };
        picture = picture.selected(from).quiet_moves(targets(false)).captures(targets(true));
    }
    for mark in items(&options["squares"]) {
        picture = picture.colored_square(square(&mark["square"])?, tint(&mark["color"])?);
    }
    for arrow in items(&options["arrows"]) {
        let (from, to) = (square(&arrow["from"])?, square(&arrow["to"])?);
        picture = picture.colored_arrow(from, to, tint(&arrow["color"])?);
    }
    Ok(picture)
}

export!(
    /// The diagram of an empty board.
    fn empty_board(rows: usize, columns: usize) -> i32 {
        answer_json(|_| Ok(saved(&GameOrDiagram::Diagram(ChessBoard::new(rows, columns)?))))
    }

    /// Fills a slot with the free board of a diagram.
    fn open_board(slot: usize) -> i32 {
        answer_json(|arguments| {
            let board = GameOrDiagram::Diagram(arguments.text(0).parse()?);
            BOARDS.with(|boards| boards.set(slot, Some(board)));
            Ok(Value::Null)
        })
    }

    /// Puts the piece of the second argument on the square of the first, or empties that.
    fn edit_board(slot: usize, is_removal: u32) -> i32 {
        answer_json(|arguments| {
            with_board(slot, |shown| {
                let square = locate(&board_of(shown), arguments.text(0))?;
                if let GameOrDiagram::Diagram(board) = shown {
                    if is_removal == 0 {
                        let letter = arguments.text(1);
                        let piece = letter.parse().ok().and_then(Piece::from_letter);
                        let refusal =
                            || format!("a piece is a letter of KQRBNP or kqrbnp, not {letter:?}");
                        board.place(square, piece.ok_or_else(refusal)?)?;
                    } else {
                        board.remove(square);
                    }
                }
                Ok(saved(shown))
            })
        })
    }

    /// Plays moves on a free board: all or none.
    fn move_pieces(slot: usize) -> i32 {
        answer_json(|arguments| {
            with_board(slot, |shown| {
                let mut next = shown.clone();
                next.play_all(arguments.text(0))?;
                *shown = next;
                Ok(saved(shown))
            })
        })
    }

    /// The moves, from the square of the argument if `is_of_square`.
    fn moves(slot: usize, is_of_square: u32) -> i32 {
        answer_json(|arguments| {
            with_board(slot, |shown| {
                let (board, mut moves) = (board_of(shown), shown.moves());
                if is_of_square != 0 {
                    let from = locate(&board, arguments.text(0))?;
                    moves.retain(|it| it.from == Some(from));
                }
                Ok(json::moves(&board, moves))
            })
        })
    }

    /// The rows from the top.
    fn rows(slot: usize) -> i32 {
        answer_json(|_| {
            with_board(slot, |shown| {
                let board: AnyBoard = board_of(shown);
                let (rows, columns) = board.size();
                let mut all = vec![vec![Value::Null; columns]; rows];
                for (at, piece) in board.pieces() {
                    all[at.row() as usize][at.column() as usize] = json!({
                        "square": board.name_of(at),
                        "side": side(shown, piece.owner),
                        "letter": piece.letter,
                        "name": piece.name,
                    });
                }
                Ok(all.into())
            })
        })
    }

    /// The board as text.
    fn diagram(slot: usize) -> i32 {
        answer_json(|_| with_board(slot, |shown| Ok(saved(shown))))
    }

    /// The picture, with the options of the argument.
    fn svg(slot: usize) -> i32 {
        answer_json(|arguments| {
            with_board(slot, |shown| {
                Ok(picture(shown, &serde_json::from_str(arguments.text(0))?)?.to_svg().into())
            })
        })
    }
);
