//! A board as chess.js has it: orthodox chess, on a position that need not be valid.

use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, LenientBoard, LenientMove, Position, Setup, Square};

use crate::exchange::Fault;

pub(super) struct Board {
    pub(super) pieces: LenientBoard,
    /// The same if it is valid, which is far faster.
    pub(super) valid: Option<Position>,
}

/// It is a function of its own so that the reader of SAN, which is large, is compiled only once.
#[inline(never)]
pub(super) fn play_exact_san(position: &mut Position, text: &[u8]) -> Option<LenientMove> {
    Some(LenientMove::from_move(position.play_exact_san(text)?, false))
}

impl Board {
    pub(super) fn read(fen: &str) -> Result<Self, Fault> {
        let mut pieces = LenientBoard::from_setup(Variant::Chess, &Setup::from_fen(fen)?);
        pieces.is_chess960 = false;
        Ok(Self::new(pieces))
    }

    /// Drops the rights that the pieces do not bear out.
    pub(super) fn new(mut pieces: LenientBoard) -> Self {
        pieces.castling = pieces.clean_castling_rights();
        pieces.en_passant = pieces.en_passant.and_then(|_| {
            let mut setup = pieces.setup()?;
            setup.drop_stale_rights();
            setup.en_passant()
        });
        Self { pieces, valid: pieces.chess() }
    }

    pub(super) fn is_check(&self) -> bool {
        !self.pieces.checkers(self.pieces.turn).is_empty()
    }

    pub(super) fn has_moves(&self) -> bool {
        let mut has_moves = false;
        self.each_move(Bitboard::FULL, &mut |_| has_moves = true);
        has_moves
    }

    pub(super) fn each_move(&self, origins: Bitboard, visit: &mut dyn FnMut(LenientMove)) {
        if let Some(position) = &self.valid {
            let moves = position.legal_moves();
            for &legal in moves.iter().filter(|legal| origins.contains(legal.from())) {
                visit(LenientMove::from_move(legal, false));
            }
        } else {
            let moves = self.pieces.pseudo_legal_moves(origins, Bitboard::FULL);
            moves.filter(|&possible| !self.pieces.is_into_check(possible)).for_each(visit);
        }
    }

    /// The legal move that `text` names in exact SAN or UCI. `--` passes, but not in check.
    pub(super) fn find(&self, text: &str) -> Option<LenientMove> {
        if text == "--" {
            return (!self.is_check()).then_some(LenientMove::NULL);
        }
        let Some(wanted) = LenientMove::from_uci(text) else {
            return play_exact_san(&mut self.valid?, text.as_bytes());
        };
        let mut is_legal = false;
        self.each_move(wanted.from().into(), &mut |legal| is_legal |= legal == wanted);
        is_legal.then_some(wanted)
    }

    /// Why `text` is refused. Our reader takes more spellings than chess.js does.
    pub(super) fn explain(&self, text: &str) -> String {
        match self.valid.map(|position| position.parse_san(text).map(|legal| position.san(legal))) {
            Some(Ok(san)) => format!("this move is written {san}"),
            Some(Err(error)) => error.to_string(),
            None => "no legal move is written so on this board, which is no valid position".into(),
        }
    }

    pub(super) fn perft(&self, depth: u32) -> u64 {
        match &self.valid {
            Some(position) => rankfile::game::perft(position, depth),
            None if depth == 0 => 1,
            None => {
                let mut nodes = 0;
                self.each_move(Bitboard::FULL, &mut |legal| {
                    nodes += Self::new(self.pieces.after(legal)).perft(depth - 1);
                });
                nodes
            }
        }
    }

    /// This board with what was changed from `after` to `now`, but for the squares of the move
    /// from here to `after`.
    pub(super) fn with_edits(&self, after: &Self, now: &Self) -> Self {
        let mut pieces = self.pieces;
        for square in Square::all() {
            if self.pieces.piece_at(square) == after.pieces.piece_at(square) {
                pieces.clear(square.into());
                if let Some(piece) = now.pieces.piece_at(square) {
                    pieces.place(square, piece, false);
                }
            }
        }
        Self::new(pieces)
    }
}
