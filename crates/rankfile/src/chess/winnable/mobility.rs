//! The squares that each piece could ever stand on, worked out without playing a move.
//!
//! All pieces start as frozen, and each is set free as soon as it might move or be captured, until
//! nothing changes. Every step errs towards more freedom, so what stays out of reach truly is.

use alloc::vec::Vec;

use crate::chess::{Bitboard, Color, Piece, Placement, Role, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;

/// One piece and its future.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub(super) piece: Piece,
    start: u64,
    /// Where it might stand as what it is now.
    own: u64,
    /// Where it might stand after promoting.
    promoted: u64,
    is_capturable: bool,
}

pub(super) struct Mobility {
    pub(super) units: Vec<Unit>,
    /// The pieces of each colour that can neither move nor be captured.
    pub(super) frozen: [Bitboard; 2],
}

/// The squares that are attacked from some of `from`, one step away.
#[inline]
fn steps(piece: Piece, from: u64) -> u64 {
    let sideways = |from: u64| (from & !FILE_H) << 1 | (from & !FILE_A) >> 1;
    let vertical = |from: u64, ranks: u32| from << (8 * ranks) | from >> (8 * ranks);
    let (straight, diagonal) = (sideways(from) | vertical(from, 1), vertical(sideways(from), 1));
    match piece.role() {
        Role::Pawn => forward(piece.color(), sideways(from)),
        Role::Knight => {
            let two_files =
                (from & !(FILE_H | FILE_H >> 1)) << 2 | (from & !(FILE_A | FILE_A << 1)) >> 2;
            vertical(sideways(from), 2) | vertical(two_files, 1)
        }
        Role::Bishop => diagonal,
        Role::Rook => straight,
        Role::Queen | Role::King => straight | diagonal,
    }
}

#[inline]
fn forward(color: Color, squares: u64) -> u64 {
    if color == Color::White { squares << 8 } else { squares >> 8 }
}

#[inline]
fn flood(mut reached: u64, step: impl Fn(u64) -> u64) -> u64 {
    loop {
        let wider = reached | step(reached);
        if wider == reached {
            return reached;
        }
        reached = wider;
    }
}

/// The squares of a pawn's file, from its own on.
fn file_ahead(color: Color, pawn: u64) -> u64 {
    flood(pawn, |squares| forward(color, squares))
}

impl Unit {
    /// Where it might stand.
    pub(super) fn squares(&self) -> Bitboard {
        Bitboard::from_bits(self.own | self.promoted)
    }

    /// What it might be, and where. A queen attacks all that a rook or a bishop does.
    pub(super) fn forms(&self) -> [(Piece, Bitboard); 3] {
        let promoted =
            |role| (Piece::new(self.piece.color(), role), Bitboard::from_bits(self.promoted));
        [(self.piece, Bitboard::from_bits(self.own)), promoted(Role::Queen), promoted(Role::Knight)]
    }

    /// The squares that it might attack. A slider can step to every square on its way to them.
    pub(super) fn attacks(&self) -> Bitboard {
        let attacks = self.forms().map(|(piece, squares)| steps(piece, squares.bits()));
        Bitboard::from_bits(attacks[0] | attacks[1] | attacks[2])
    }

    /// The squares that it attacks wherever it stands, for ever.
    fn sure_attacks(&self) -> u64 {
        if self.is_capturable || self.promoted != 0 || self.own.count_ones() > 4 {
            return 0;
        }
        let from = |square: Square| steps(self.piece, Bitboard::from(square).bits());
        self.squares().into_iter().fold(u64::MAX, |common, square| common & from(square))
    }

    /// Whether it is a pawn that no pawn of the other side can ever pass on its file.
    fn holds_its_file(&self) -> bool {
        self.piece.role() == Role::Pawn && !self.is_capturable && self.keeps_to_its_file()
    }

    fn keeps_to_its_file(&self) -> bool {
        self.own & !(FILE_A << (self.start.trailing_zeros() % 8)) == 0
    }
}

/// What one side's pieces run into.
#[derive(Clone, Copy, Default)]
struct Side {
    frozen: u64,
    frozen_king: u64,
    sure_attacks: u64,
    /// Where a piece other than the king might stand, and so might be captured.
    targets: u64,
    /// The squares behind its pawns that hold their files, and theirs.
    barred: [u64; 8],
}

impl Mobility {
    /// Castling and en passant are not looked at, so neither may be possible now.
    pub(super) fn of(placement: &Placement) -> Self {
        let unit = |(square, piece): (Square, Piece)| {
            let start = Bitboard::from(square).bits();
            Unit { piece, start, own: start, promoted: 0, is_capturable: false }
        };
        let mut units: Vec<_> = placement.iter().map(unit).collect();
        loop {
            let sides = Color::ALL.map(|color| Side::of(&units, color));
            let (mut captures, mut has_grown) = ([0; 2], false);
            for unit in &mut units {
                let (color, before) = (unit.piece.color(), (unit.own, unit.promoted));
                captures[color.index()] |=
                    unit.grow(&sides[color.index()], &sides[(!color).index()]);
                has_grown |= (unit.own, unit.promoted) != before;
            }
            for unit in
                units.iter_mut().filter(|it| !it.is_capturable && it.piece.role() != Role::King)
            {
                unit.is_capturable =
                    unit.squares().bits() & captures[(!unit.piece.color()).index()] != 0;
                has_grown |= unit.is_capturable;
            }
            if !has_grown {
                return Self { units, frozen: sides.map(|side| Bitboard::from_bits(side.frozen)) };
            }
        }
    }
}

impl Side {
    fn of(units: &[Unit], color: Color) -> Self {
        let mut side = Self::default();
        for unit in units.iter().filter(|unit| unit.piece.color() == color) {
            let frozen = if unit.own == unit.start && !unit.is_capturable { unit.start } else { 0 };
            side.frozen |= frozen;
            side.sure_attacks |= unit.sure_attacks();
            match unit.piece.role() {
                Role::King => side.frozen_king = frozen,
                _ => side.targets |= unit.squares().bits(),
            }
            if unit.holds_its_file() {
                side.barred[unit.start.trailing_zeros() as usize % 8] |= unit.start;
            }
        }
        side
    }
}

impl Unit {
    /// Adds the squares that it can now be seen to reach, and returns those where it might capture.
    fn grow(&mut self, us: &Side, them: &Side) -> u64 {
        let (piece, color) = (self.piece, self.piece.color());
        let mut open = !(us.frozen | them.frozen_king);
        if piece.role() != Role::Pawn {
            open &= if piece.role() == Role::King { !them.sure_attacks } else { u64::MAX };
            self.own = flood(self.own, |from| steps(piece, from) & open);
            return steps(piece, self.own) & open;
        }
        let mut free = !(us.frozen | them.frozen);
        if self.keeps_to_its_file() {
            let opposed = them.barred[self.start.trailing_zeros() as usize % 8];
            free &= !file_ahead(color, opposed & file_ahead(color, self.start));
        }
        let captures = |from| steps(piece, from) & them.targets;
        self.own = flood(self.own, |from| (forward(color, from) & free) | captures(from));
        let [queen, knight] = [Role::Queen, Role::Knight].map(|role| Piece::new(color, role));
        let step = |from| (steps(queen, from) | steps(knight, from)) & open;
        self.promoted = flood(self.promoted | (self.own & BACK_RANKS), step);
        captures(self.own) | step(self.promoted)
    }
}
