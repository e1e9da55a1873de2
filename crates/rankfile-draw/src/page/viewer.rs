//! A game with a board to step through it. `viewer.js` draws that from the attributes written here.

use maud::{Markup, html};
use rankfile::any::{AnyBoard, AnyPiece, GameOrDiagram, Look};
use rankfile::game::Player;
use rankfile::grid::BoardPosition;
use rankfile_pgn::{Part, Transcript};

use super::{diagram, heading, moves, shape_style};
use crate::annotated::Moment;
use crate::{MarkColor, shape_id};

/// The kinds of piece that a game has shown so far. A position names each by one character.
#[derive(Default)]
struct Kinds(Vec<AnyPiece>);

impl Kinds {
    fn character(&mut self, piece: &AnyPiece) -> char {
        let index = self.0.iter().position(|kind| kind == piece).unwrap_or_else(|| {
            self.0.push(piece.clone());
            self.0.len() - 1
        });
        // The first 26 are ASCII, and the others are letters too.
        let code = if index < 26 { 0x41 + index } else { 0x100 + index };
        char::from_u32(code as u32).unwrap_or('.')
    }

    /// Five fields parted by `|`: the squares, the hands, the last move, a check, and the marks.
    fn position(&mut self, Moment { scene, notes, .. }: &Moment<'_>) -> String {
        let (rows, columns) = scene.board.size();
        let index = |at: BoardPosition| at.row() as usize * columns + at.column() as usize;
        let mut squares = vec!['.'; rows * columns];
        for (at, piece) in scene.board.pieces() {
            squares[index(at)] = self.character(&piece);
        }
        let held = scene.pockets.iter().flatten().map(|(piece, count)| {
            let is_second = u8::from(piece.owner == Player::Second);
            format!("{},{count},{is_second}", self.character(piece))
        });
        let marks =
            notes.iter().flat_map(|note| note.marks(&scene.board)).map(|(color, from, to)| {
                format!("{},{},{}", MarkColor::from(color).code(), index(from), index(to))
            });
        let list =
            |squares: &[BoardPosition]| squares.iter().map(|&at| index(at).to_string()).collect();
        let fields: [Vec<String>; 5] = [
            vec![squares.into_iter().collect()],
            held.collect(),
            list(&scene.last_move),
            list(scene.check.as_slice()),
            marks.collect(),
        ];
        fields.map(|field| field.join(" ")).join("|")
    }
}

pub(super) fn article(game: &Transcript) -> Markup {
    let (start, mut kinds) = (Moment::at(game, None), Kinds::default());
    let first = kinds.position(&start);
    let movetext = moves::movetext(game, 0, |index, name| {
        let moment = Moment::at(game, Some(index));
        let parent = moment.ply.and_then(|ply| ply.parent);
        html! {
            span.move data-index=(index) data-parent=[parent] data-position=(kinds.position(&moment)) {
                (name)
            }
        }
    });
    let is_usual = |it: &rankfile::any::AnyGame| it.to_string() == it.name().start().to_string();
    let has_usual_start = matches!(game.start(), GameOrDiagram::Game(it) if is_usual(it));
    let asks_itself = (game.parts().iter().take_while(|part| !matches!(part, Part::Move(_))))
        .any(|part| matches!(part, Part::Comment(note) if note.asks_for_diagram()));
    let (rows, columns) = start.scene.board.size();
    let ground = if let AnyBoard::Chess(_) | AnyBoard::Fairy(_) = start.scene.board {
        "checkered"
    } else {
        "lined"
    };
    let shapes: Vec<_> = kinds.0.iter().map(shape_id).collect();
    kinds.0.retain(|kind| !matches!(kind.look, Look::Chess(_)));
    html! {
        article.game data-rows=(rows) data-columns=(columns) data-ground=(ground)
            data-hands[start.scene.pockets.is_some()] data-shapes=(shapes.join(" ")) data-position=(first) {
            (shape_style(&kinds.0))
            header {
                @if let Some(title) = heading::title(game) { h2 { (title) } }
                p.details { (heading::details(game)) }
            }
            div.moves {
                @if !has_usual_start && !asks_itself {
                    span.start { (diagram(&start.picture(), "The start")) }
                }
                (movetext)
                @if let Some(result) = game.tag("Result") { " " strong.result { (result) } }
            }
        }
    }
}
