//! Writes a picture as SVG, layer by layer.

mod margins;

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result};

use rankfile::any::{AnyPiece, Look};
use rankfile::chess::{ChessBoard, Color};
use rankfile::fairy::FairyBoard;
use rankfile::grid::{BoardPosition, rectangular_positions};
use rankfile::stones::Stones;

use crate::picture::{Board, Mark, MarkColor, Picture};
use crate::tokens;

/// The side of a square, in the document's units.
const SQUARE: f64 = 100.0;
pub(crate) const INK: &str = "#22201e";
pub(crate) const PAPER: &str = "#fdfcf8";

pub(crate) struct Document<'a> {
    pub(crate) picture: &'a Picture,
    /// Whether what shows it can set text.
    pub(crate) has_font: bool,
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (width, height) = self.board_size();
        let margin = if self.picture.has_coordinates { 46.0 } else { 2.0 };
        let (above, below) = self.bands();
        let (top, outer_width) = (margin + above, width + 2.0 * margin);
        let outer_height = top + height + margin + below;
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" "#
        )?;
        writeln!(
            f,
            r#"width="{}" height="{}" viewBox="-{margin} -{top} {outer_width} {outer_height}">"#,
            outer_width / 2.0,
            outer_height / 2.0
        )?;
        if let Some(title) = &self.picture.title {
            writeln!(f, "<title>{}</title>", Escaped(title))?;
        }
        writeln!(
            f,
            r#"<rect x="-{margin}" y="-{top}" width="{outer_width}" height="{outer_height}" fill="{PAPER}"/>"#
        )?;
        self.squares(f)?;
        let is_on_top = |mark| matches!(mark, Mark::QuietMove | Mark::Capture);
        self.marks(f, |mark| !is_on_top(mark))?;
        self.lines(f)?;
        self.shapes(f)?;
        match &self.picture.board {
            Board::Chess(_) | Board::Fairy(_) => {}
            Board::Discs(stones) => self.stones(f, stones, Look::Disc)?,
            Board::Crosses(stones) => self.stones(f, stones, Look::Mark)?,
        }
        self.marks(f, is_on_top)?;
        self.picture
            .arrows
            .iter()
            .try_for_each(|&(from, to, tint)| self.arrow(f, from, to, tint))?;
        if self.picture.has_coordinates {
            self.coordinates(f)?;
            self.turn(f)?;
        }
        self.pockets(f, margin)?;
        self.caption(f, height + margin + below)?;
        writeln!(f, "</svg>")
    }
}

impl Document<'_> {
    fn board_size(&self) -> (f64, f64) {
        let (rows, columns) = self.picture.size();
        (SQUARE * columns as f64, SQUARE * rows as f64)
    }

    /// The top left corner of a square.
    fn corner(&self, square: BoardPosition) -> (f64, f64) {
        let (x, y) = (SQUARE * f64::from(square.column()), SQUARE * f64::from(square.row()));
        let (width, height) = self.board_size();
        if self.picture.is_flipped { (width - SQUARE - x, height - SQUARE - y) } else { (x, y) }
    }

    fn centre(&self, square: BoardPosition) -> (f64, f64) {
        let (x, y) = self.corner(square);
        (x + SQUARE / 2.0, y + SQUARE / 2.0)
    }

    fn squares(&self, f: &mut Formatter<'_>) -> Result {
        let ((width, height), (rows, columns)) = (self.board_size(), self.picture.size());
        let ground = match self.picture.board {
            Board::Chess(_) | Board::Fairy(_) => "#eee3cb",
            Board::Discs(_) => "#2f8f5b",
            Board::Crosses(_) => "#f7f1e1",
        };
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#)?;
        if let Board::Chess(_) | Board::Fairy(_) = self.picture.board {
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
        let ((width, height), (rows, columns)) = (self.board_size(), self.picture.size());
        if !matches!(self.picture.board, Board::Chess(_) | Board::Fairy(_)) {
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

    fn marks(&self, f: &mut Formatter<'_>, is_wanted: impl Fn(Mark) -> bool) -> Result {
        for &(mark, square) in self.picture.marks.iter().filter(|(mark, _)| is_wanted(*mark)) {
            let ((x, y), (cx, cy)) = (self.corner(square), self.centre(square));
            let tint = format!(r#"x="{x}" y="{y}" width="100" height="100" fill-opacity="0.55""#);
            match mark {
                Mark::LastMove => writeln!(f, r##"<rect class="last-move" {tint} fill="#f2d43f"/>"##),
                Mark::Selected => writeln!(f, r##"<rect class="selected" {tint} fill="#5aa7d6"/>"##),
                Mark::Tinted(color) => writeln!(f, r#"<rect class="square" {tint} fill="{}"/>"#, color.code()),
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

    /// The pieces on the board, which have shapes of their own.
    fn pieces(&self) -> Vec<(BoardPosition, AnyPiece)> {
        let of_chess = |board: &ChessBoard| {
            board.matrix().iter().filter_map(|(at, &piece)| Some((at, piece?.into()))).collect()
        };
        let of_fairy = |board: &FairyBoard| {
            let standing = Color::ALL.into_iter().flat_map(|color| board.pieces(color));
            standing.map(|it| (it.position(), AnyPiece::fairy(it.color(), it.piece()))).collect()
        };
        match &self.picture.board {
            Board::Chess(board) => of_chess(board),
            Board::Fairy(board) => of_fairy(board),
            Board::Discs(_) | Board::Crosses(_) => Vec::new(),
        }
    }

    fn shapes(&self, f: &mut Formatter<'_>) -> Result {
        let (pieces, held) = (self.pieces(), self.picture.pockets.iter().flatten());
        let all = pieces.iter().map(|(_, piece)| piece).chain(held.map(|(piece, _)| piece));
        let ids: BTreeSet<_> = all.map(tokens::shape_id).collect();
        if !ids.is_empty() {
            let groups: Vec<_> = ids.iter().filter_map(|id| tokens::group(id)).collect();
            writeln!(f, "<defs>\n{}\n</defs>", groups.join("\n"))?;
        }
        pieces.iter().try_for_each(|(square, piece)| {
            let ((x, y), id) = (self.corner(*square), tokens::shape_id(piece));
            writeln!(f, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)
        })
    }

    fn stones(&self, f: &mut Formatter<'_>, stones: &Stones, look: Look) -> Result {
        let mut placed = stones.iter().filter_map(|(square, &stone)| Some((square, stone?)));
        placed.try_for_each(|(square, owner)| {
            let (x, y) = self.centre(square);
            writeln!(f, "{}", tokens::stone(look, owner, x, y))
        })
    }

    fn arrow(
        &self,
        f: &mut Formatter<'_>,
        from: BoardPosition,
        to: BoardPosition,
        tint: Option<MarkColor>,
    ) -> Result {
        let is_on_green = matches!(self.picture.board, Board::Discs(_));
        let color = tint.map_or(if is_on_green { "#f2a33f" } else { "#1c7a3a" }, MarkColor::code);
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
}

/// Text as XML holds it. Characters that XML cannot hold at all are replaced.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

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
