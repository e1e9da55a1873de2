//! An annotated game of any rules, with a position at each move: what pages and animations show.

mod exercise;
mod note;
mod read;

use rankfile::any::{AnyGame, AnyMove, GameError, GameOrDiagram};
use rankfile::game::Player;

pub use self::note::Note;
use crate::Glyph;
use crate::syntax::tag_pair::is_standard_name;

/// A game with its comments and variations, in the order in which it is written.
///
/// It is flat where a [`Tree`](crate::Tree) is nested, and takes any rules where that takes those
/// of 8x8 chess. Get one from [`Game::transcript`](crate::Game::transcript), or write it down part
/// by part.
///
/// ```
/// use rankfile::any::GameName;
/// use rankfile_pgn::Transcript;
///
/// let mut game = Transcript::new("xiangqi".parse::<GameName>()?.start());
/// game.play("h3e3")?;
/// assert!(game.begin_variation());
/// game.play("g4g5")?;
/// game.add_comment("quieter");
/// assert!(game.to_pgn().unwrap().ends_with("1. Che3 (1. Pg5 { quieter }) *\n\n"));
/// # Ok::<(), rankfile::any::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transcript {
    tags: Vec<(String, String)>,
    start: GameOrDiagram,
    parts: Vec<Part>,
    /// The last move of the line that is being written, as an index of `parts`.
    place: Place,
    /// The same for the lines that wait for a variation to end.
    suspended: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    last: Option<usize>,
    /// Whether that move is one of this line, so that a variation can stand in for it.
    has_move: bool,
}

/// A part of a [`Transcript`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Part {
    /// A move.
    Move(Box<Ply>),
    /// A comment.
    Comment(Note),
    /// A glyph of the last move.
    Glyph(Glyph),
    /// A variation starts, in place of the last move.
    Open,
    /// The innermost variation ends.
    Close,
}

/// A move of a [`Transcript`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ply {
    /// The index of the part that is the move before it. A first move has none.
    pub parent: Option<usize>,
    /// The number that it is written with.
    pub number: u32,
    /// Who makes it.
    pub mover: Player,
    /// The move, unless it is a null move.
    pub played: Option<AnyMove>,
    /// The game after it, which remembers no earlier move.
    pub after: AnyGame,
}

impl Ply {
    /// As programs write it. A null move is `0000`.
    pub fn uci(&self) -> &str {
        self.played.as_ref().map_or(Transcript::NULL_MOVE, |played| &played.uci)
    }

    /// As people write it. A null move is `--`.
    pub fn san(&self) -> &str {
        self.played.as_ref().map_or("--", |played| &played.san)
    }

    /// With its number, as in `12. Nf3` or `12... Nf6`.
    pub fn numbered(&self) -> String {
        let dots = if self.mover == Player::First { "." } else { "..." };
        format!("{}{dots} {}", self.number, self.san())
    }
}

impl Transcript {
    /// The code of a null move.
    pub const NULL_MOVE: &str = "0000";

    /// The moves that were played in `game`, with no tags.
    pub fn new(mut game: AnyGame) -> Self {
        let moves = game.played_moves();
        while game.undo() {}
        let mut transcript = Self::starting(GameOrDiagram::Game(game));
        // The moves are legal.
        moves.iter().for_each(|played| drop(transcript.play(&played.uci)));
        transcript
    }

    fn starting(start: GameOrDiagram) -> Self {
        let (tags, parts, suspended) = Default::default();
        Self { tags, start, parts, place: Place::default(), suspended }
    }

    /// The tags, in their order.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of a tag, unless it only says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| value.contains(|it| !"?-.*".contains(it)))
    }

    /// Adds a tag. One whose name is not letters, digits and `_` is left out.
    pub fn add_tag(&mut self, name: &str, value: &str) {
        self.tags.extend(is_standard_name(name).then(|| (name.into(), value.into())));
    }

    /// Where it starts. A game that is only a diagram has no moves.
    pub fn start(&self) -> &GameOrDiagram {
        &self.start
    }

    /// All that follows the tags.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The parts that are in no variation, each with its index.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &Part)> {
        let mut depth = 0_usize;
        self.parts.iter().enumerate().filter(move |(_, part)| {
            depth += usize::from(matches!(part, Part::Open));
            let is_outside = depth == 0;
            depth -= usize::from(matches!(part, Part::Close));
            is_outside
        })
    }

    fn ply(&self, index: Option<usize>) -> Option<&Ply> {
        if let Part::Move(ply) = &self.parts[index?] { Some(ply) } else { None }
    }

    /// Adds a move to the line that is being written.
    ///
    /// # Errors
    ///
    /// If the text names no legal move.
    pub fn play(&mut self, text: &str) -> Result<(), GameError> {
        let (mut after, number) = match self.ply(self.place.last) {
            Some(last) => {
                let is_new = u32::from(last.mover == Player::Second);
                (last.after.without_history(), last.number.saturating_add(is_new))
            }
            None => {
                let start = self.start.clone().into_game()?;
                let number = start.fullmove_number();
                (start, number)
            }
        };
        let mover = after.turn();
        match (text == Self::NULL_MOVE).then(|| after.after_null_move()).flatten() {
            Some(passed) => after = passed,
            None => after.play(text)?,
        }
        let ply = Ply { parent: self.place.last, number, mover, played: after.last_move(), after };
        self.place = Place { last: Some(self.parts.len()), has_move: true };
        self.parts.push(Part::Move(ply.into()));
        Ok(())
    }

    /// Adds a comment.
    pub fn add_comment(&mut self, text: &str) {
        self.parts.push(Part::Comment(Note(text.trim_ascii().into())));
    }

    /// Adds a glyph.
    pub fn add_glyph(&mut self, glyph: Glyph) {
        self.parts.push(Part::Glyph(glyph));
    }

    /// Starts a variation in place of the last move, and says whether there is such a move.
    pub fn begin_variation(&mut self) -> bool {
        let Some(replaced) = self.ply(self.place.last).filter(|_| self.place.has_move) else {
            return false;
        };
        let inner = Place { last: replaced.parent, has_move: false };
        self.suspended.push(std::mem::replace(&mut self.place, inner));
        self.parts.push(Part::Open);
        true
    }

    /// Ends the innermost variation, and says whether there was one.
    pub fn end_variation(&mut self) -> bool {
        let Some(outer) = self.suspended.pop() else { return false };
        self.place = outer;
        self.parts.push(Part::Close);
        true
    }

    pub(crate) fn open_variations(&self) -> usize {
        self.suspended.len()
    }
}
