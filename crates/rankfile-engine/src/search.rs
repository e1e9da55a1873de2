use std::time::Duration;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{CastlingSide, History, Move, Rules};

use crate::wire::{Request, Root, coordinates};
use crate::{Limit, Protocol};

/// What an engine is to search: a position with its past, and for how long.
///
/// ```
/// use rankfile::chess::{History, Position};
/// use rankfile_engine::{Limit, Search};
///
/// let mut game = History::new(Position::default());
/// game.play(game.position().parse_san("e4")?)?;
/// let search = Search::of_game(&game, Limit::new().depth(18)).lines(3);
/// # Ok::<(), rankfile::chess::MoveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    start: VariantPosition,
    moves: Vec<Move>,
    pub(crate) position: VariantPosition,
    is_chess960: bool,
    pub(crate) limit: Limit,
    pub(crate) lines: u32,
    pub(crate) only: Option<Vec<Move>>,
    is_play: bool,
    ponders: bool,
    pub(crate) grace: Option<Duration>,
}

impl Search {
    /// A search of a position that has no past.
    pub fn new(position: impl Into<VariantPosition>, limit: Limit) -> Self {
        let start = position.into();
        Self {
            start,
            moves: Vec::new(),
            position: start,
            is_chess960: !start.setup().chess960_castling_rights().is_empty(),
            limit,
            lines: 1,
            only: None,
            is_play: false,
            ponders: false,
            grace: None,
        }
    }

    /// A search of a game's last position. The engine gets the moves, and so sees repetitions.
    pub fn of_game<P: Rules + Into<VariantPosition>>(game: &History<P>, limit: Limit) -> Self {
        Self::new(*game.start(), limit).after(game.moves())
    }

    /// The search of the position after some more moves, each legal or null.
    pub(crate) fn after(mut self, moves: &[Move]) -> Self {
        for &played in moves {
            self.position.play_unchecked(played);
            self.moves.push(played);
            // Few engines can read a null move, and nothing before one can be repeated.
            if played == Move::NULL {
                self.start = self.position;
                self.moves.clear();
            }
        }
        self
    }

    /// Says that the game is Chess960, where its castling rights do not show that.
    pub fn chess960(self, is_chess960: bool) -> Self {
        Self { is_chess960: self.is_chess960 || is_chess960, ..self }
    }

    /// Asks for so many best lines, or for one for each move if there are fewer moves.
    pub fn lines(self, lines: u32) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Has the engine choose among these moves alone.
    pub fn search_moves(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { only: Some(moves.into_iter().collect()), ..self }
    }

    /// Asks for a move in a game, and not for an analysis. Some engines then use a book or
    /// avoid draws.
    pub fn playing(self) -> Self {
        Self { is_play: true, ..self }
    }

    /// As [`playing`](Self::playing), and the engine then thinks on the reply that it expects.
    /// If the next search is of that position and ponders too, it goes on from there.
    pub fn pondering(self) -> Self {
        Self { ponders: true, ..self.playing() }
    }

    /// The position that is searched.
    pub fn position(&self) -> &VariantPosition {
        &self.position
    }

    /// Whether castling is written as in Chess960.
    pub fn is_chess960(&self) -> bool {
        self.is_chess960
    }

    pub(crate) fn is_untimed_analysis(&self) -> bool {
        !self.is_play && self.limit.longest(self.position.turn()).is_none()
    }

    /// The number of moves that the engine can choose from.
    pub(crate) fn choices(&self) -> usize {
        self.only.as_ref().map_or_else(|| self.position.legal_move_count(), Vec::len)
    }

    pub(crate) fn write(&self, played: Move, protocol: Protocol, text: &mut String) {
        match (self.is_chess960, protocol, played.castling_side()) {
            (true, Protocol::XBoard, Some(CastlingSide::Kingside)) => text.push_str("O-O"),
            (true, Protocol::XBoard, Some(CastlingSide::Queenside)) => text.push_str("O-O-O"),
            (true, ..) => text.push_str(&played.uci_chess960()),
            (false, ..) => text.push_str(&played.uci()),
        }
    }

    pub(crate) fn written(&self, played: Move, protocol: Protocol) -> String {
        let mut text = String::new();
        self.write(played, protocol, &mut text);
        text
    }

    pub(crate) fn request(&self, protocol: Protocol) -> Request {
        let mut moves = String::with_capacity(6 * self.moves.len());
        for &played in &self.moves {
            self.write(played, protocol, &mut moves);
            moves.push(' ');
        }
        moves.pop();
        let setup = self.start.setup();
        let root = Root {
            variant: variant_name(self.start.variant(), protocol),
            is_chess960: self.is_chess960,
            fen: if self.is_chess960 { setup.shredder_fen() } else { setup.fen() }.into(),
            moves,
            turn: self.position.turn(),
        };
        let write_all =
            |moves: &Vec<Move>| moves.iter().map(|&it| self.written(it, protocol)).collect();
        Request {
            is_analysis: !self.is_play,
            lines: self.lines.min(self.choices().max(1) as u32),
            moves: self.only.as_ref().map(write_all),
            ponders: self.ponders,
            syncs: true,
            grace: self.grace,
            ..Request::new(root, Some(self.limit).filter(|&limit| limit != Limit::new()))
        }
    }
}

fn variant_name(variant: Variant, protocol: Protocol) -> String {
    match (variant, protocol) {
        (Variant::ThreeCheck, _) => "3check".into(),
        (Variant::Antichess, Protocol::XBoard) => "giveaway".into(),
        _ => variant.name().replace('-', ""),
    }
}

/// The legal move that an engine means by a word.
pub fn read_move(position: &VariantPosition, word: &str) -> Option<Move> {
    let read = match coordinates(word) {
        // A fifth letter may be a promotion in either case, or a stray.
        Some(uci) => (position.parse_uci(uci))
            .or_else(|_| position.parse_uci(&uci.to_ascii_lowercase()))
            .or_else(|_| position.parse_uci(&uci[..4])),
        // XBoard engines may write SAN.
        None => position.parse_san(word),
    };
    read.ok().filter(|&legal| legal != Move::NULL)
}

/// Whether an engine may take the game for over, though there are moves.
pub fn may_be_drawn(position: &VariantPosition) -> bool {
    position.halfmove_clock() >= 100 || position.outcome().is_some()
}

/// The moves of a line, as far as they are legal.
pub fn read_line(mut position: VariantPosition, text: &str) -> Vec<Move> {
    let read = |word| read_move(&position, word).inspect(|&legal| position.play_unchecked(legal));
    text.split_ascii_whitespace().map_while(read).collect()
}
