use alloc::vec::Vec;

use super::outcome::FIFTY_MOVES;
use super::position::play_checked;
use super::{DrawClaim, Ending, Move, MoveError, Outcome, Position, Rules};

/// A game so far: its start and its moves. It adds undo, and the rules that need the past.
///
/// ```
/// use rankfile::chess::{DrawClaim, History, Position};
///
/// let mut game = History::new(Position::default());
/// for san in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.position().parse_san(san)?)?;
/// }
/// assert_eq!(game.claimable_draws(), [DrawClaim::ThreefoldRepetition]);
/// assert_eq!(game.outcome(), None);
///
/// game.undo();
/// assert_eq!(game.claimable_draws(), []);
/// # Ok::<(), rankfile::chess::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History<P = Position> {
    position: P,
    /// The position before each of `moves`.
    earlier: Vec<P>,
    moves: Vec<Move>,
}

impl<P: Rules> History<P> {
    /// A game that starts at `start`.
    pub fn new(start: P) -> Self {
        Self { position: start, earlier: Vec::new(), moves: Vec::new() }
    }

    /// The game of moves that are known to be legal.
    pub(crate) fn of_legal_moves(start: P, moves: &[Move]) -> Self {
        let mut position = start;
        let advance = |&legal: &Move| {
            let before = position;
            position.apply(legal);
            before
        };
        let earlier = moves.iter().map(advance).collect();
        Self { position, earlier, moves: moves.into() }
    }

    /// The position that the game started from.
    pub fn start(&self) -> &P {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The position now.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The moves played, first to last.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every position from the start to now: one more than there are moves.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = &P> {
        self.earlier.iter().chain([&self.position])
    }

    /// Plays a move. An illegal one changes nothing.
    ///
    /// An automatic draw does not stop play, since real games go on past unnoticed ones.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        let before = self.position;
        play_checked(&mut self.position, chosen)?;
        self.earlier.push(before);
        self.moves.push(chosen);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }

    /// How often the present position has occurred, this time included.
    pub fn repetitions(&self) -> usize {
        // A capture or a pawn move cannot be undone, unless pieces can be dropped back.
        let reach = if self.position.which_variant().has_drops() {
            usize::MAX
        } else {
            self.position.state().halfmoves as usize
        };
        let key = self.position.key();
        let same_turn = self.earlier.iter().rev().take(reach).skip(1).step_by(2);
        1 + same_turn.filter(|earlier| earlier.key() == key).count()
    }

    /// How the game has ended, if it has: the position's own outcome, or a fivefold repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        (self.position.find_outcome()).or_else(|| {
            (self.repetitions() >= 5).then_some(Outcome::draw(Ending::FivefoldRepetition))
        })
    }

    /// The draws that may be claimed in the position on the board. There are none after
    /// mate or stalemate. To claim with an intended move, play it first.
    pub fn claimable_draws(&self) -> Vec<DrawClaim> {
        let mut claims = Vec::new();
        if self.position.has_moves() {
            if self.repetitions() >= 3 {
                claims.push(DrawClaim::ThreefoldRepetition);
            }
            if self.position.halfmove_clock_reached(FIFTY_MOVES) {
                claims.push(DrawClaim::FiftyMoves);
            }
        }
        claims
    }
}
