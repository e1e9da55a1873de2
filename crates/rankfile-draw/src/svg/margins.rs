//! What stands around the board: coordinates, the side to move, pieces in hand and a caption.

use std::fmt::{Formatter, Result};

use rankfile::any::Look;
use rankfile::game::Player;
use rankfile::grid::BoardPosition;

use super::{Document, Escaped, INK, PAPER};
use crate::picture::Board;
use crate::{lettering, tokens};

/// The heights of a row of pieces in hand, and of a caption.
const HAND: f64 = 84.0;
const CAPTION: f64 = 56.0;
/// The rest of a caption would be too small to read.
const LONGEST_CAPTION: usize = 120;
const PEN: &str = r#"fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round""#;

impl Document<'_> {
    /// The room that is needed above and below the margin.
    pub(super) fn bands(&self) -> (f64, f64) {
        let hand = if self.picture.pockets.is_some() { HAND } else { 0.0 };
        (hand, hand + if self.picture.caption.is_some() { CAPTION } else { 0.0 })
    }

    fn is_at_bottom(&self, player: Player) -> bool {
        (player == Player::First) != self.picture.is_flipped
    }

    /// A triangle in the mover's colour on the mover's side, or a small stone of the mover's.
    pub(super) fn turn(&self, f: &mut Formatter<'_>) -> Result {
        let (Some(mover), (width, height)) = (self.picture.turn, self.board_size()) else {
            return Ok(());
        };
        let (y, sign) = if self.is_at_bottom(mover) { (height - 22.0, 1) } else { (22.0, -1) };
        let fill = if mover == Player::First { PAPER } else { INK };
        let shape = match self.picture.board {
            Board::Discs(_) => tokens::stone(Look::Disc, mover, 0.0, 0.0),
            Board::Crosses(_) => tokens::stone(Look::Mark, mover, 0.0, 0.0),
            _ => format!(
                r#"<path transform="scale(1 {sign})" d="M0 -40L40 34H-40Z" fill="{fill}" stroke="{INK}" stroke-width="8" stroke-linejoin="round"/>"#
            ),
        };
        let x = width + 24.0;
        writeln!(f, r#"<g class="turn" transform="translate({x} {y}) scale(0.36)">{shape}</g>"#)
    }

    pub(super) fn pockets(&self, f: &mut Formatter<'_>, margin: f64) -> Result {
        let (Some(pockets), (width, height)) = (&self.picture.pockets, self.board_size()) else {
            return Ok(());
        };
        for owner in [Player::First, Player::Second] {
            let held: Vec<_> = pockets.iter().filter(|(piece, _)| piece.owner == owner).collect();
            let y = if self.is_at_bottom(owner) { height + margin } else { -margin - HAND + 6.0 };
            let scale = (width / (130.0 * held.len() as f64)).min(0.78);
            writeln!(f, r#"<g class="hand" transform="translate(0 {y}) scale({scale:.3})">"#)?;
            for ((piece, count), x) in held.into_iter().zip((0..).step_by(130)) {
                writeln!(f, r##"<use xlink:href="#{}" x="{x}"/>"##, tokens::shape_id(piece))?;
                if *count > 1 {
                    let x = x + 106;
                    writeln!(
                        f,
                        r#"<g {PEN} stroke="{INK}" transform="translate({x} 74) scale(1.4)">"#
                    )?;
                    label(f, &count.to_string(), 0.0, 0.0)?;
                    writeln!(f, "</g>")?;
                }
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }

    /// Writes the caption above `bottom`, smaller if it would be wider than the board.
    pub(super) fn caption(&self, f: &mut Formatter<'_>, bottom: f64) -> Result {
        let Some(caption) = &self.picture.caption else { return Ok(()) };
        let caption: String = caption.chars().take(LONGEST_CAPTION).collect();
        let (width, letters) = (self.board_size().0, caption.chars().count() as f64);
        let scale = (width / (1.3 * lettering::ADVANCE * letters)).min(1.0);
        let (x, y) = (width / 2.0, bottom - CAPTION / 2.0 - 6.0);
        write!(f, r#"<g class="caption" transform="translate({x} {y}) scale({scale:.3})" "#)?;
        if self.has_font {
            let style = r#"y="10" font-family="sans-serif" font-size="29" text-anchor="middle""#;
            writeln!(f, r#"fill="{INK}"><text {style}>{}</text>"#, Escaped(&caption))?;
        } else {
            writeln!(f, r#"{PEN} stroke="{INK}">"#)?;
            label(f, &caption, 0.0, 0.0)?;
        }
        writeln!(f, "</g>")
    }

    pub(super) fn coordinates(&self, f: &mut Formatter<'_>) -> Result {
        let ((_, height), (rows, columns)) = (self.board_size(), self.picture.size());
        // Chess counts its ranks from the bottom, and the games with stones their rows from the top.
        let is_chess = matches!(self.picture.board, Board::Chess(_) | Board::Fairy(_));
        writeln!(f, r#"<g class="coordinates" {PEN} stroke="{INK}">"#)?;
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
    let start = -(lettering::ADVANCE * (text.len() as f64 - 1.0) + 10.0) / 2.0;
    for (index, character) in text.chars().enumerate().filter(|&(_, it)| it != ' ') {
        let (left, strokes) =
            (start + lettering::ADVANCE * index as f64, lettering::strokes(character));
        writeln!(
            f,
            r#"<path transform="translate({x} {y}) scale(1.3) translate({left} -8)" d="{strokes}"/>"#
        )?;
    }
    Ok(())
}
