//! What a comment says to a reader, apart from what it says to programs.

use rankfile::any::AnyBoard;
use rankfile::grid::BoardPosition;

use crate::commands::{self, MarkColor};

/// How annotators ask for a diagram inside a comment. ChessBase writes the first two.
const DIAGRAM_SIGNS: [&str; 5] = ["Diagram [#]", "[#]", "Diagram #", "(D)", "[%dia]"];

/// A comment of a [`Transcript`](super::Transcript).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(pub(super) String);

impl Note {
    /// All of it.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Its words, without commands such as `[%clk 0:03:00]` and the signs for diagrams.
    pub fn prose(&self) -> String {
        let text = DIAGRAM_SIGNS.iter().fold(self.0.clone(), |text, sign| text.replace(sign, " "));
        let mut pieces = text.split("[%");
        let mut prose = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            prose.extend(piece.split_once(']').map_or(["[%", piece], |(_, rest)| [" ", rest]));
        }
        let words: Vec<_> = prose.split_whitespace().collect();
        if self.is_only_diagram_sign() { String::new() } else { words.join(" ") }
    }

    /// Whether the annotator asks for a diagram here.
    pub fn asks_for_diagram(&self) -> bool {
        self.is_only_diagram_sign() || DIAGRAM_SIGNS.iter().any(|sign| self.0.contains(sign))
    }

    fn is_only_diagram_sign(&self) -> bool {
        matches!(self.0.as_str(), "D" | "#" | "Diagram")
    }

    /// The arrows of `[%cal]` and the squares of `[%csl]` that `board` has. The ends of a square
    /// are the same.
    pub fn marks(&self, board: &AnyBoard) -> Vec<(MarkColor, BoardPosition, BoardPosition)> {
        let read = |mark| {
            let (color, squares) = MarkColor::split_off(mark)?;
            let (tail, head) = squares.split_at(squares.rfind(char::is_alphabetic)?);
            let head = board.position_of(head)?;
            Some((color, if tail.is_empty() { head } else { board.position_of(tail)? }, head))
        };
        commands::listed_marks(&self.0).filter_map(read).collect()
    }
}
