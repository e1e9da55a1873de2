//! Pictures of an annotated game.

use rankfile::any::Scene;
use rankfile_pgn::commands;
use rankfile_pgn::{Note, Part, Ply, Transcript};

use crate::{MarkColor, Picture};

impl From<commands::MarkColor> for MarkColor {
    fn from(color: commands::MarkColor) -> Self {
        match color {
            commands::MarkColor::Red => Self::Red,
            commands::MarkColor::Blue => Self::Blue,
            commands::MarkColor::Yellow => Self::Yellow,
            _ => Self::Green,
        }
    }
}

/// A position of a game, with the comments on it.
pub(crate) struct Moment<'a> {
    /// The move that leads to it.
    pub(crate) ply: Option<&'a Ply>,
    pub(crate) scene: Scene,
    pub(crate) notes: Vec<&'a Note>,
}

impl<'a> Moment<'a> {
    /// The position after the move that is part `index` of the game, or else its start.
    pub(crate) fn at(game: &'a Transcript, index: Option<usize>) -> Self {
        let rest = &game.parts()[index.unwrap_or(0)..];
        let (ply, rest) = match rest {
            [Part::Move(ply), rest @ ..] if index.is_some() => (Some(&**ply), rest),
            _ => (None, rest),
        };
        let own = rest.iter().take_while(|part| matches!(part, Part::Comment(_) | Part::Glyph(_)));
        let notes =
            own.filter_map(|it| if let Part::Comment(note) = it { Some(note) } else { None });
        let scene = ply.map_or_else(|| game.start().scene(), |ply| ply.after.scene());
        Self { ply, scene, notes: notes.collect() }
    }

    pub(crate) fn picture(&self) -> Picture {
        let marks = self.notes.iter().flat_map(|note| note.marks(&self.scene.board));
        marks.fold(Picture::of_scene(&self.scene), |picture, (color, from, to)| {
            if from == to {
                picture.colored_square(to, color.into())
            } else {
                picture.colored_arrow(from, to, color.into())
            }
        })
    }
}

impl Picture {
    /// The start and each later position of a game's main line, with the arrows and squares that
    /// its comments ask for, and the move that leads there.
    pub fn of_main_line(game: &Transcript) -> impl Iterator<Item = (Option<&Ply>, Self)> {
        let moves = game.main_line().filter(|(_, part)| matches!(part, Part::Move(_)));
        [None].into_iter().chain(moves.map(|(index, _)| Some(index))).map(|index| {
            let moment = Moment::at(game, index);
            (moment.ply, moment.picture())
        })
    }
}
