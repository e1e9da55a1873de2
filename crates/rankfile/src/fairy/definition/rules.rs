//! All that a definition says. A field is named after its key, and a pair is White's and Black's.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::catalog::{Kind, Kinds};
use super::ini::Place;
use crate::fairy::FairyPiece;
use crate::fairy::region::{Region, Size};

/// A result, for the side that a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::fairy) enum Value {
    Win,
    Loss,
    Draw,
}

/// What a definition says of one kind of piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::fairy) struct PieceRules {
    /// `None` if the game has no such piece.
    pub(in crate::fairy) piece: Option<FairyPiece>,
    pub(in crate::fairy) mobility: [Option<Region>; 2],
    pub(in crate::fairy) promotes_to: Option<Kind>,
    /// No promotion makes more than so many of it.
    pub(in crate::fairy) limit: Option<usize>,
    /// The capital that SAN has for it, if that is not its letter. A FEN may have either.
    pub(in crate::fairy) alias: Option<char>,
    pub(in crate::fairy) value: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::fairy) struct Rules {
    pub(in crate::fairy) size: Size,
    /// By [`Kind::index`].
    pub(in crate::fairy) pieces: Vec<PieceRules>,
    pub(in crate::fairy) start_fen: String,
    pub(super) start_place: Option<Place>,

    pub(in crate::fairy) promotion_region: [Region; 2],
    pub(in crate::fairy) promotion_pawns: [Kinds; 2],
    pub(in crate::fairy) promotion_choices: [Kinds; 2],
    pub(in crate::fairy) mandatory_pawn_promotion: bool,
    pub(in crate::fairy) mandatory_piece_promotion: bool,
    pub(in crate::fairy) piece_promotion_on_capture: bool,
    pub(in crate::fairy) piece_demotion: bool,
    pub(in crate::fairy) immobility_illegal: bool,

    pub(in crate::fairy) double_step: bool,
    pub(in crate::fairy) double_step_region: [Region; 2],
    pub(in crate::fairy) triple_step_region: [Region; 2],
    pub(in crate::fairy) en_passant_region: [Region; 2],
    pub(in crate::fairy) en_passant_kinds: [Kinds; 2],
    pub(in crate::fairy) soldier_promotion_rank: usize,

    pub(in crate::fairy) castling: bool,
    pub(in crate::fairy) castling_rank: usize,
    pub(in crate::fairy) castling_king: Kind,
    pub(in crate::fairy) castling_king_file: usize,
    pub(in crate::fairy) castling_rooks: Kinds,
    /// Where the king lands, kingside and queenside.
    pub(in crate::fairy) castling_files: [usize; 2],
    /// Where the search for the rook starts, kingside and queenside.
    pub(in crate::fairy) castling_rook_files: [usize; 2],
    pub(in crate::fairy) opposite_castling: bool,

    pub(in crate::fairy) checking: bool,
    pub(in crate::fairy) flying_general: bool,
    pub(in crate::fairy) must_capture: bool,

    pub(in crate::fairy) piece_drops: bool,
    pub(in crate::fairy) captures_to_hand: bool,
    pub(in crate::fairy) drop_loop: bool,
    pub(in crate::fairy) drop_checks: bool,
    pub(in crate::fairy) drop_promoted: bool,
    pub(in crate::fairy) drop_region: [Region; 2],
    pub(in crate::fairy) drop_no_doubled: Kinds,
    pub(in crate::fairy) drop_no_doubled_count: usize,
    pub(in crate::fairy) first_rank_pawn_drops: bool,
    pub(in crate::fairy) promotion_zone_pawn_drops: bool,
    pub(in crate::fairy) must_drop: bool,
    pub(in crate::fairy) must_drop_kinds: Kinds,

    pub(in crate::fairy) checkmate_value: Value,
    pub(in crate::fairy) stalemate_value: Value,
    pub(in crate::fairy) pawn_drop_mate_illegal: bool,
    pub(in crate::fairy) check_counting: bool,
    pub(in crate::fairy) n_move_rule: usize,
    pub(in crate::fairy) n_move_kinds: [Kinds; 2],
    pub(in crate::fairy) n_fold_rule: usize,
    pub(in crate::fairy) n_fold_value: Value,
    pub(in crate::fairy) n_fold_value_absolute: bool,
    pub(in crate::fairy) perpetual_check_illegal: bool,

    pub(in crate::fairy) extinction_value: Option<Value>,
    /// [`Kinds::ALL`] counts all pieces together.
    pub(in crate::fairy) extinction_kinds: Kinds,
    pub(in crate::fairy) extinction_count: usize,
    pub(in crate::fairy) extinction_opponent_count: usize,
    pub(in crate::fairy) extinction_claim: bool,
    pub(in crate::fairy) extinction_pseudo_royal: bool,

    pub(in crate::fairy) flag_kinds: [Kinds; 2],
    pub(in crate::fairy) flag_region: [Region; 2],
    pub(in crate::fairy) flag_count: usize,
    pub(in crate::fairy) flag_blocked_win: bool,
    pub(in crate::fairy) flag_move: bool,
    pub(in crate::fairy) flag_safe: bool,

    pub(in crate::fairy) connect_n: usize,
    pub(in crate::fairy) connect_kinds: Kinds,
    /// Whether lines count that are horizontal, vertical and diagonal.
    pub(in crate::fairy) connect_ways: [bool; 3],
    pub(in crate::fairy) connect_value: Value,
}

impl Rules {
    /// The kinds that the game has.
    pub(in crate::fairy) fn kinds(&self) -> Kinds {
        Kinds::ALL.iter().filter(|&kind| self.of(kind).piece.is_some()).collect()
    }

    #[inline(always)]
    pub(in crate::fairy) fn of(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    /// Whether a side could get a second king, by way of a hand or of turning a piece over.
    pub(super) fn may_multiply_kings(&self) -> bool {
        let changes = self.of(Kind::KING).promotes_to.is_some()
            || self.pieces.iter().any(|of| of.promotes_to == Some(Kind::KING))
            || self.promotion_pawns.iter().any(|pawns| pawns.contains(Kind::KING));
        let has_hands = self.piece_drops || self.captures_to_hand;
        let is_chosen = self.promotion_choices.iter().any(|choices| choices.contains(Kind::KING));
        self.kinds().contains(Kind::KING)
            && ((changes && self.piece_demotion) || ((changes || is_chosen) && has_hands))
    }

    /// The kind with this letter or alias, in either case.
    pub(in crate::fairy) fn kind_of(&self, letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_uppercase();
        let pieces = || self.pieces.iter();
        (pieces()
            .position(|rules| rules.piece.as_ref().is_some_and(|piece| piece.letter == letter)))
        .or_else(|| pieces().position(|rules| rules.alias == Some(letter)))
        .map(|index| Kind(index as u8))
    }
}

/// Chess with no pieces.
impl Default for Rules {
    fn default() -> Self {
        let pawns = [Kinds::only(Kind::PAWN); 2];
        Self {
            size: Size { rows: 8, columns: 8 },
            pieces: vec![PieceRules::default(); Kind::COUNT],
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            start_place: None,
            promotion_region: [7, 0].map(Region::rank),
            promotion_pawns: pawns,
            promotion_choices: [Kinds::NONE; 2],
            mandatory_pawn_promotion: true,
            mandatory_piece_promotion: false,
            piece_promotion_on_capture: false,
            piece_demotion: false,
            immobility_illegal: false,
            double_step: true,
            double_step_region: [1, 6].map(Region::rank),
            triple_step_region: [Region::EMPTY; 2],
            en_passant_region: [Region::ALL; 2],
            en_passant_kinds: pawns,
            soldier_promotion_rank: 0,
            castling: true,
            castling_rank: 0,
            castling_king: Kind::KING,
            castling_king_file: 4,
            castling_rooks: Kinds::only(Kind::ROOK),
            castling_files: [6, 2],
            castling_rook_files: [25, 0],
            opposite_castling: false,
            checking: true,
            flying_general: false,
            must_capture: false,
            piece_drops: false,
            captures_to_hand: false,
            drop_loop: false,
            drop_checks: true,
            drop_promoted: false,
            drop_region: [Region::ALL; 2],
            drop_no_doubled: Kinds::NONE,
            drop_no_doubled_count: 1,
            first_rank_pawn_drops: false,
            promotion_zone_pawn_drops: false,
            must_drop: false,
            must_drop_kinds: Kinds::ALL,
            checkmate_value: Value::Loss,
            stalemate_value: Value::Draw,
            pawn_drop_mate_illegal: false,
            check_counting: false,
            n_move_rule: 50,
            n_move_kinds: pawns,
            n_fold_rule: 3,
            n_fold_value: Value::Draw,
            n_fold_value_absolute: false,
            perpetual_check_illegal: false,
            extinction_value: None,
            extinction_kinds: Kinds::NONE,
            extinction_count: 0,
            extinction_opponent_count: 0,
            extinction_claim: false,
            extinction_pseudo_royal: false,
            flag_kinds: [Kinds::ALL; 2],
            flag_region: [Region::EMPTY; 2],
            flag_count: 1,
            flag_blocked_win: false,
            flag_move: false,
            flag_safe: false,
            connect_n: 0,
            connect_kinds: Kinds::ALL,
            connect_ways: [true; 3],
            connect_value: Value::Win,
        }
    }
}
