use rankfile_benches::search::{Board, Facts};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position};

pub struct Cozy(pub cozy_chess::Board);

impl Board for Cozy {
    type Move = cozy_chess::Move;

    fn key(&self) -> u64 {
        self.0.hash()
    }

    fn is_check(&self) -> bool {
        !self.0.checkers().is_empty()
    }

    fn pieces(&self, role: usize) -> [u64; 2] {
        let turn = self.0.side_to_move();
        [turn, !turn].map(|color| self.0.colored_pieces(color, cozy_chess::Piece::ALL[role]).0)
    }

    fn moves(&self, only_captures: bool, mut visit: impl FnMut(Self::Move, Facts)) {
        let them = self.0.colors(!self.0.side_to_move());
        self.0.generate_moves(|mut moves| {
            if only_captures {
                moves.to &= them;
            }
            for legal in moves {
                let victim = them.has(legal.to).then(|| self.0.piece_on(legal.to)).flatten();
                let facts = Facts {
                    from: legal.from as usize,
                    to: legal.to as usize,
                    role: moves.piece as usize,
                    victim: victim.map(|piece| piece as usize),
                    promotion: legal.promotion.map(|piece| piece as usize),
                };
                visit(legal, facts);
            }
            false
        });
    }

    fn after(&self, legal: Self::Move, _: bool) -> Self {
        let mut next = self.0.clone();
        next.play_unchecked(legal);
        Self(next)
    }
}

pub struct Shakmaty(shakmaty::Chess, Zobrist64);

impl Shakmaty {
    pub fn new(position: shakmaty::Chess) -> Self {
        let key = position.zobrist_hash(EnPassantMode::Legal);
        Self(position, key)
    }
}

impl Board for Shakmaty {
    type Move = shakmaty::Move;

    fn key(&self) -> u64 {
        self.1.0
    }

    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    fn pieces(&self, role: usize) -> [u64; 2] {
        let role = shakmaty::Role::ALL[role];
        [self.0.our(role).0, self.0.their(role).0]
    }

    fn moves(&self, only_captures: bool, mut visit: impl FnMut(Self::Move, Facts)) {
        let number = |role: shakmaty::Role| role as usize - 1;
        for &legal in &if only_captures { self.0.capture_moves() } else { self.0.legal_moves() } {
            let facts = Facts {
                from: legal.from().map_or(0, |square| square as usize),
                to: legal.to() as usize,
                role: number(legal.role()),
                victim: legal.capture().filter(|_| !legal.is_en_passant()).map(number),
                promotion: legal.promotion().map(number),
            };
            visit(legal, facts);
        }
    }

    fn after(&self, legal: Self::Move, needs_key: bool) -> Self {
        let mut next = self.0.clone();
        next.play_unchecked(legal);
        if !needs_key {
            return Self(next, self.1);
        }
        match self.0.update_zobrist_hash(self.1, legal, EnPassantMode::Legal) {
            Some(key) => Self(next, key),
            None => Self::new(next),
        }
    }
}
