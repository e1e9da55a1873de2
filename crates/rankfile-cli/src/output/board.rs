//! A board as text.
//!
//! The text is always the library's diagram, which can be read back, so that a board that is
//! copied from a terminal is a POSITION. Colour only adds to it.

use anstyle::{Ansi256Color, Style};
use rankfile::any::{AnyBoard, Scene};
use rankfile::grid::BoardPosition;

#[derive(Clone, Copy)]
pub struct Look {
    pub is_ascii: bool,
    pub is_flipped: bool,
    pub is_coloured: bool,
}

/// The squares that a piece can go to.
#[derive(Default)]
pub struct Targets {
    pub quiet: Vec<BoardPosition>,
    pub captures: Vec<BoardPosition>,
}

pub fn draw(scene: &Scene, targets: &Targets, look: Look) -> String {
    // Without colour, which disc is black would depend on the terminal's background.
    let is_legible =
        look.is_coloured || matches!(scene.board, AnyBoard::Chess(_) | AnyBoard::Fairy(_));
    let text = scene.board.diagram(is_legible && !look.is_ascii, look.is_flipped);
    if !look.is_coloured {
        return text;
    }
    let (rows, columns) = scene.board.size();
    let (mut coloured, mut row) = (String::new(), 0);
    for line in text.lines() {
        let (label, cells) = line.split_at(rows.to_string().len());
        let is_row = !label.trim().is_empty();
        coloured.extend([label, " "]);
        // A promoted piece has its `+` in the place of the space before it.
        for (column, cell) in cells.replace('+', " +").split_whitespace().enumerate() {
            let turned = |index: usize, count: usize| if look.is_flipped { count - 1 - index } else { index } as i32;
            let style = if is_row {
                style(
                    scene,
                    targets,
                    BoardPosition::new(turned(row, rows), turned(column, columns)),
                    cell,
                )
            } else {
                Style::new()
            };
            coloured += &format!("{style}{cell:>2} {style:#}");
        }
        row += usize::from(is_row);
        coloured.push('\n');
    }
    coloured
}

fn style(scene: &Scene, targets: &Targets, square: BoardPosition, cell: &str) -> Style {
    let is_dark = (scene.board.size().0 as i32 - square.row() + square.column()) % 2 == 1;
    let shade = |light, dark| if is_dark { dark } else { light };
    let ground = match scene.board {
        _ if scene.check == Some(square) || targets.captures.contains(&square) => 203,
        _ if targets.quiet.contains(&square) => shade(153, 110),
        _ if scene.last_move.contains(&square) => shade(227, 185),
        AnyBoard::Reversi(_) => shade(35, 29),
        AnyBoard::Mnk(_) => shade(230, 223),
        _ => shade(223, 180),
    };
    let ink = match (&scene.board, cell) {
        (_, "." | "·") => 243,
        (AnyBoard::Reversi(_), "○" | "O") if ground < 100 => 231,
        (AnyBoard::Mnk(_), "X") => 19,
        (AnyBoard::Mnk(_), _) => 124,
        _ => 16,
    };
    Ansi256Color(ink).on(Ansi256Color(ground)).bold()
}
