//! The keys of every position of a main line.
//!
//! An import needs them for every game, so in chess no position is made for them. A move only carries
//! its piece over an array of squares, with no branch on what it is or takes.

use std::ops::Range;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Placement, Role, Square};

use super::lines::Line;
use crate::format::fewest::Fewest;
use crate::format::keys::{Keys, Occupant};
use crate::format::moves::{Decoder, plain_squares, play, rook_target};

/// It serves one game after another.
#[derive(Default)]
pub(super) struct Trace {
    start: VariantPosition,
    pub(super) moves: Vec<Move>,
    /// Those before each move, and after the last.
    pub(super) keys: Vec<Keys>,
    /// For each run of positions with one structure its first ply, and then the end of the last.
    bounds: Vec<u32>,
    /// What the last game started from, as the next most likely does.
    start_board: Option<(Placement, Color, Board)>,
}

impl Trace {
    /// Takes up a line, unless it is a diagram.
    pub(super) fn follow(&mut self, line: &Line<'_>) -> Option<Fewest> {
        let (start, moves) = line.start()?;
        self.follow_moves(start, moves).into()
    }

    fn follow_moves(&mut self, start: VariantPosition, moves: Decoder<'_>) -> Fewest {
        self.start = start;
        self.moves.clear();
        self.moves.extend(moves);
        self.keys.resize(self.moves.len() + 1, Keys::default());
        let fewest = match start {
            VariantPosition::Chess(_) => self.carry_pieces(),
            _ => self.play_moves(),
        };
        self.find_bounds();
        fewest
    }

    fn carry_pieces(&mut self) -> Fewest {
        let (placement, turn) = (*self.start.placement(), self.start.turn());
        self.start_board.take_if(|it| (it.0, it.1) != (placement, turn));
        let new = || (placement, turn, Board::new(&placement, turn));
        let (Board { mut squares, mut keys }, mut fewest) =
            (self.start_board.get_or_insert_with(new).2, Fewest::ALL);
        self.keys[0] = keys;
        for (after, &played) in self.keys[1..].iter_mut().zip(&self.moves) {
            keys = match plain_squares(played) {
                Some((from, to)) => carry(&mut squares, keys, from, to),
                None => play_rare(&mut squares, keys, played, &mut fewest),
            }
            .passed();
            *after = keys;
        }
        count_in(&squares, &mut fewest);
        fewest
    }

    fn play_moves(&mut self) -> Fewest {
        let (mut position, mut fewest) = (self.start, Fewest::ALL);
        let mut see = |it: &Placement| fewest.see(|color, role| it.pieces(color, role).len() as u8);
        let mut keys = Keys::of(position.placement(), position.turn());
        see(position.placement());
        self.keys[0] = keys;
        for (after, &played) in self.keys[1..].iter_mut().zip(&self.moves) {
            let before = *position.placement();
            play(&mut position, played);
            keys = keys.with_changes(&before, position.placement()).passed();
            if before.occupied().len() != position.placement().occupied().len()
                || played.promotion().is_some()
            {
                see(position.placement());
            }
            *after = keys;
        }
        fewest
    }

    fn find_bounds(&mut self) {
        self.bounds.resize(self.keys.len() + 1, 0);
        let (bounds, mut count, mut last) = (&mut self.bounds[..], 0, !self.keys[0].structure());
        for (ply, keys) in (0..).zip(&self.keys) {
            bounds[count] = ply;
            count += usize::from(keys.structure() != last);
            last = keys.structure();
        }
        bounds[count] = self.keys.len() as u32;
        self.bounds.truncate(count + 1);
    }

    /// Each run of positions that have one structure: that, and their plies.
    #[inline]
    pub(super) fn stretches(&self) -> impl ExactSizeIterator<Item = (u32, Range<u32>)> {
        self.bounds.windows(2).map(|it| (self.keys[it[0] as usize].structure(), it[0]..it[1]))
    }

    pub(super) fn positions(&self) -> Positions<'_> {
        Positions { moves: &self.moves, position: self.start, ply: 0 }
    }
}

/// The whole positions of a line, which are made only as far as they are asked for.
pub(super) struct Positions<'a> {
    moves: &'a [Move],
    position: VariantPosition,
    ply: usize,
}

impl Positions<'_> {
    /// The plies must not fall from one call to the next.
    pub(super) fn at(&mut self, ply: usize) -> &VariantPosition {
        self.moves[self.ply..ply].iter().for_each(|&played| play(&mut self.position, played));
        self.ply = ply;
        &self.position
    }
}

type Squares = [Occupant; 64];

#[derive(Clone, Copy)]
struct Board {
    squares: Squares,
    keys: Keys,
}

impl Board {
    fn new(placement: &Placement, turn: Color) -> Self {
        let mut squares = [Occupant::NONE; 64];
        placement.iter().for_each(|(at, piece)| squares[at.index()] = Occupant::of(Some(piece)));
        Self { squares, keys: Keys::of(placement, turn) }
    }
}

#[inline(always)]
fn put(squares: &mut Squares, keys: Keys, square: Square, new: Occupant) -> Keys {
    keys.replaced(square, std::mem::replace(&mut squares[square.index()], new), new)
}

#[inline(always)]
fn carry(squares: &mut Squares, keys: Keys, from: Square, to: Square) -> Keys {
    let piece = squares[from.index()];
    let lifted = put(squares, keys, from, Occupant::NONE);
    put(squares, lifted, to, piece)
}

#[inline(never)]
fn play_rare(squares: &mut Squares, mut keys: Keys, played: Move, fewest: &mut Fewest) -> Keys {
    let (from, to) = (played.from(), played.to());
    if let Some(role) = played.promotion() {
        // Only a promotion raises a count, so the fewest are seen before one or at the end.
        count_in(squares, fewest);
        let color = if to.index() > from.index() { Color::White } else { Color::Black };
        keys = put(squares, keys, from, Occupant::new(color, role));
    } else if played.is_en_passant() {
        keys = put(squares, keys, Square::new(to.file(), from.rank()), Occupant::NONE);
    } else if let Some(origin) = played.castling_rook() {
        // In Chess960 either piece may land where the other stood.
        let rook = squares[origin.index()];
        keys = put(squares, keys, origin, Occupant::NONE);
        keys = carry(squares, keys, from, to);
        return put(squares, keys, rook_target(played), rook);
    }
    carry(squares, keys, from, to)
}

fn count_in(squares: &Squares, fewest: &mut Fewest) {
    fewest.see(|color, role: Role| {
        let wanted = Occupant::new(color, role);
        squares.iter().fold(0, |count, &it| count + u8::from(it == wanted))
    });
}

#[test]
fn pieces_that_are_carried_give_the_keys_of_the_positions() {
    use rankfile::chess::Position;

    use crate::format::moves::Encoder;

    let (mut trace, mut state, mut rare) = (Trace::default(), 1_u64, [0; 4]);
    for start in (0..960).flat_map(Position::chess960).map(VariantPosition::from) {
        let (mut position, mut encoder, mut bytes) = (start, Encoder::new(&start), Vec::new());
        let (mut expected, mut fewest) = (Vec::new(), Fewest::ALL);
        loop {
            let (placement, moves) = (position.placement(), position.legal_moves());
            expected.push(Keys::of(placement, position.turn()));
            fewest.see(|color, role| placement.pieces(color, role).len() as u8);
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let choice = (state >> 33) as usize;
            let unusual = moves.iter().find(|&&it| plain_squares(it).is_none() && choice % 4 == 1);
            let played = match unusual.or(moves.get(choice / 4 % moves.len().max(1))) {
                Some(_) if choice.is_multiple_of(99) && !position.is_check() => Move::NULL,
                Some(&played) if expected.len() < 150 => played,
                _ => break,
            };
            let kinds = [
                played == Move::NULL,
                played.is_en_passant(),
                played.promotion().is_some(),
                played.castling_rook().is_some(),
            ];
            rare.iter_mut().zip(kinds).for_each(|(count, is_it)| *count += u32::from(is_it));
            encoder.push(played, &mut bytes);
            position.play_unchecked(played);
        }
        assert_eq!(trace.follow_moves(start, Decoder::new(&start, &bytes)), fewest, "{start}");
        assert_eq!(trace.keys, expected, "{start}");
    }
    assert!(rare.iter().all(|&count| count > 20), "{rare:?}");
}
