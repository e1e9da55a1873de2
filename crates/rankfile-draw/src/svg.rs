//! Writes a picture as SVG, layer by layer.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Formatter, Result};

use rankfile::chess::{ChessBoard, Color};
use rankfile::fairy::FairyBoard;
use rankfile::game::Player;
use rankfile::grid::{BoardPosition, rectangular_positions};
use rankfile::stones::Stones;

use crate::picture::{Board, Mark, Picture};
use crate::{artwork, lettering, tokens};

/// The side of a square, in the document's units.
const SQUARE: f64 = 100.0;
pub(crate) const INK: &str = "#22201e";
const PAPER: &str = "#fdfcf8";

pub(crate) struct Document<'a>(pub(crate) &'a Picture);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (width, height) = self.board_size();
        let margin = if self.0.has_coordinates { 46.0 } else { 2.0 };
        let (outer_width, outer_height) = (width + 2.0 * margin, height + 2.0 * margin);
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" "#
        )?;
        writeln!(
            f,
            r#"width="{}" height="{}" viewBox="-{margin} -{margin} {outer_width} {outer_height}">"#,
            outer_width / 2.0,
            outer_height / 2.0
        )?;
        if let Some(title) = &self.0.title {
            writeln!(f, "<title>{}</title>", Escaped(title))?;
        }
        writeln!(
            f,
            r#"<rect x="-{margin}" y="-{margin}" width="{outer_width}" height="{outer_height}" fill="{PAPER}"/>"#
        )?;
        self.squares(f)?;
        self.marks(f, &[Mark::LastMove, Mark::Selected, Mark::Check])?;
        self.lines(f)?;
        match &self.0.board {
            Board::Chess(board) => self.chess_pieces(f, board)?,
            Board::Fairy(board) => self.fairy_pieces(f, board)?,
            Board::Discs(stones) | Board::Crosses(stones) => self.stones(f, stones)?,
        }
        self.marks(f, &[Mark::QuietMove, Mark::Capture])?;
        self.0.arrows.iter().try_for_each(|&(from, to)| self.arrow(f, from, to))?;
        if self.0.has_coordinates {
            self.coordinates(f)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Document<'_> {
    fn board_size(&self) -> (f64, f64) {
        let (rows, columns) = self.0.size();
        (SQUARE * columns as f64, SQUARE * rows as f64)
    }

    /// The top left corner of a square.
    fn corner(&self, square: BoardPosition) -> (f64, f64) {
        let (x, y) = (SQUARE * f64::from(square.column()), SQUARE * f64::from(square.row()));
        let (width, height) = self.board_size();
        if self.0.is_flipped { (width - SQUARE - x, height - SQUARE - y) } else { (x, y) }
    }

    fn centre(&self, square: BoardPosition) -> (f64, f64) {
        let (x, y) = self.corner(square);
        (x + SQUARE / 2.0, y + SQUARE / 2.0)
    }

    fn squares(&self, f: &mut Formatter<'_>) -> Result {
        let ((width, height), (rows, columns)) = (self.board_size(), self.0.size());
        let ground = match self.0.board {
            Board::Chess(_) | Board::Fairy(_) => "#eee3cb",
            Board::Discs(_) => "#2f8f5b",
            Board::Crosses(_) => "#f7f1e1",
        };
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#)?;
        if let Board::Chess(_) | Board::Fairy(_) = self.0.board {
            write!(f, r##"<path fill="#a98c6c" d=""##)?;
            // The square a1, at the bottom left, is dark.
            for square in rectangular_positions(rows, columns)
                .filter(|square| (rows as i32 - square.row() + square.column()) % 2 == 1)
            {
                let (x, y) = self.corner(square);
                write!(f, "M{x} {y}h100v100h-100z")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        Ok(())
    }

    fn lines(&self, f: &mut Formatter<'_>) -> Result {
        let ((width, height), (rows, columns)) = (self.board_size(), self.0.size());
        if !matches!(self.0.board, Board::Chess(_) | Board::Fairy(_)) {
            write!(f, r#"<path stroke="{INK}" stroke-opacity="0.6" stroke-width="2.5" d=""#)?;
            (1..rows).try_for_each(|row| write!(f, "M0 {}H{width}", 100 * row))?;
            (1..columns).try_for_each(|column| write!(f, "M{} 0V{height}", 100 * column))?;
            writeln!(f, r#""/>"#)?;
        }
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="4"/>"#
        )
    }

    fn marks(&self, f: &mut Formatter<'_>, layer: &[Mark]) -> Result {
        for &(mark, square) in self.0.marks.iter().filter(|(mark, _)| layer.contains(mark)) {
            let ((x, y), (cx, cy)) = (self.corner(square), self.centre(square));
            let tint = format!(r#"x="{x}" y="{y}" width="100" height="100" fill-opacity="0.55""#);
            match mark {
                Mark::LastMove => writeln!(f, r##"<rect class="last-move" {tint} fill="#f2d43f"/>"##),
                Mark::Selected => writeln!(f, r##"<rect class="selected" {tint} fill="#5aa7d6"/>"##),
                Mark::Check => [49, 43, 36].into_iter().try_for_each(|radius| {
                    writeln!(f, r##"<circle class="check" cx="{cx}" cy="{cy}" r="{radius}" fill="#e0261c" fill-opacity="0.38"/>"##)
                }),
                Mark::QuietMove => writeln!(f, r##"<circle class="quiet-move" cx="{cx}" cy="{cy}" r="13" fill="#174f78" fill-opacity="0.7"/>"##),
                Mark::Capture => {
                    writeln!(f, r##"<circle class="capture" cx="{cx}" cy="{cy}" r="45" fill="none" stroke="#c81e14" stroke-width="7"/>"##)
                }
            }?;
        }
        Ok(())
    }

    fn chess_pieces(&self, f: &mut Formatter<'_>, board: &ChessBoard) -> Result {
        writeln!(f, "<defs>")?;
        for piece in board.matrix().values().flatten().collect::<BTreeSet<_>>() {
            writeln!(f, "{}", artwork::piece(*piece))?;
        }
        writeln!(f, "</defs>")?;
        for (square, piece) in
            board.matrix().iter().filter_map(|(square, &piece)| Some((square, piece?)))
        {
            let (x, y) = self.corner(square);
            writeln!(
                f,
                r##"<use xlink:href="#{}-{}" x="{x}" y="{y}"/>"##,
                piece.color(),
                piece.role().name()
            )?;
        }
        Ok(())
    }

    fn fairy_pieces(&self, f: &mut Formatter<'_>, board: &FairyBoard) -> Result {
        let mut shapes = BTreeMap::new();
        for standing in Color::ALL.into_iter().flat_map(|color| board.pieces(color)) {
            let (id, shape) = tokens::piece(standing.color(), standing.piece());
            let (x, y) = self.corner(standing.position());
            writeln!(f, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)?;
            shapes.insert(id, shape);
        }
        writeln!(f, "<defs>\n{}\n</defs>", shapes.into_values().collect::<Vec<_>>().join("\n"))
    }

    fn stones(&self, f: &mut Formatter<'_>, stones: &Stones) -> Result {
        for (square, player) in stones.iter().filter_map(|(square, &stone)| Some((square, stone?)))
        {
            let (x, y) = self.centre(square);
            match (&self.0.board, player) {
                (Board::Discs(_), _) => {
                    let fill = if player == Player::First { INK } else { PAPER };
                    writeln!(
                        f,
                        r#"<circle cx="{x}" cy="{y}" r="39" fill="{fill}" stroke="{INK}" stroke-width="3"/>"#
                    )
                }
                (_, Player::First) => {
                    writeln!(
                        f,
                        r##"<path d="M{x} {y}m-26 -26l52 52m0 -52l-52 52" stroke="#1d4f86" stroke-width="12" stroke-linecap="round"/>"##
                    )
                }
                (_, Player::Second) => writeln!(
                    f,
                    r##"<circle cx="{x}" cy="{y}" r="28" fill="none" stroke="#b8352a" stroke-width="12"/>"##
                ),
            }?;
        }
        Ok(())
    }

    fn arrow(&self, f: &mut Formatter<'_>, from: BoardPosition, to: BoardPosition) -> Result {
        let color = if matches!(self.0.board, Board::Discs(_)) { "#f2a33f" } else { "#1c7a3a" };
        let ((x, y), (to_x, to_y)) = (self.centre(from), self.centre(to));
        if from == to {
            return writeln!(
                f,
                r#"<circle class="arrow" cx="{x}" cy="{y}" r="44" fill="none" stroke="{color}" stroke-width="8" opacity="0.8"/>"#
            );
        }
        let (tip, angle) =
            ((to_x - x).hypot(to_y - y) - 6.0, (to_y - y).atan2(to_x - x).to_degrees());
        let neck = tip - 42.0;
        write!(
            f,
            r#"<path class="arrow" transform="translate({x} {y}) rotate({angle:.2})" fill="{color}" opacity="0.8" "#
        )?;
        writeln!(f, r#"d="M24 -8H{neck:.1}V-25L{tip:.1} 0L{neck:.1} 25V8H24Z"/>"#)
    }

    fn coordinates(&self, f: &mut Formatter<'_>) -> Result {
        let ((_, height), (rows, columns)) = (self.board_size(), self.0.size());
        // Chess counts its ranks from the bottom, and the games with stones their rows from the top.
        let is_chess = matches!(self.0.board, Board::Chess(_) | Board::Fairy(_));
        writeln!(
            f,
            r#"<g class="coordinates" fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        for (column, letter) in ('a'..='z').take(columns).enumerate() {
            label(
                f,
                &letter.to_string(),
                self.centre(BoardPosition::new(0, column as i32)).0,
                if is_chess { height + 21.0 } else { -26.0 },
            )?;
        }
        for row in 0..rows {
            let number = if is_chess { rows - row } else { row + 1 };
            label(f, &number.to_string(), -24.0, self.centre(BoardPosition::new(row as i32, 0)).1)?;
        }
        writeln!(f, "</g>")
    }
}

/// Writes `text` centred on a point.
fn label(f: &mut Formatter<'_>, text: &str, x: f64, y: f64) -> Result {
    let start = -(lettering::ADVANCE * (text.len() - 1) as f64 + 10.0) / 2.0;
    for (index, character) in text.chars().enumerate() {
        let (left, strokes) =
            (start + lettering::ADVANCE * index as f64, lettering::strokes(character));
        writeln!(
            f,
            r#"<path transform="translate({x} {y}) scale(1.3) translate({left} -8)" d="{strokes}"/>"#
        )?;
    }
    Ok(())
}

/// Text as XML holds it. Characters that XML cannot hold at all are replaced.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' | '\n' | '\t' => write!(f, "&#{};", u32::from(character)),
            _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => {
                write!(f, "\u{fffd}")
            }
            _ => write!(f, "{character}"),
        })
    }
}
