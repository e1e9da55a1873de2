//! The usual cases of FEN, SAN and UCI. Where these give `None`, Python goes on with the others.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, Color, LenientBoard, LenientMove, Role, Setup};

use super::{Board, Mut, Ref, replace_state, state, state_mut};
use crate::chess::arguments::Flag;
use crate::chess::moves::Move;

#[pymethods]
impl Board {
    /// The castling field of the FEN, with each right as its rook's file.
    fn castling_shredder_fen(slf: Ref<'_>) -> String {
        state(&slf).castling_fen(true)
    }

    /// The castling field of the FEN: `KQkq`, or a file for an inner rook.
    fn castling_xfen(slf: Ref<'_>) -> String {
        state(&slf).castling_fen(false)
    }

    /// The first four fields of the FEN, with `pockets` after the first.
    fn _fen_fields(
        slf: Ref<'_>,
        shredder: Flag,
        en_passant: &str,
        promoted: Option<Flag>,
        pockets: &str,
    ) -> PyResult<String> {
        let now = state(&slf);
        let passed_square = match en_passant {
            "legal" => now.legal_en_passant(),
            "xfen" => now.en_passant.filter(|_| !now.en_passant_capturers().is_empty()),
            "fen" => now.en_passant,
            other => {
                let message = format!("en_passant must be 'legal', 'fen' or 'xfen', not '{other}'");
                return Err(PyValueError::new_err(message));
            }
        };
        let mut text = slf.as_super().board_fen(promoted);
        let turn = if now.turn == Color::White { " w " } else { " b " };
        text.extend([pockets, turn, &now.castling_fen(shredder.0), " "]);
        match passed_square {
            Some(square) => text.extend([square.file().char(), square.rank().char()]),
            None => text.push('-'),
        }
        Ok(text)
    }

    /// Takes a FEN of chess that is written just as the rules crate writes it, and no other.
    fn _read_usual_fen(mut slf: Mut<'_>, fen: &Bound<'_, PyString>) -> bool {
        let (state, text) = (state_mut(&mut slf), fen.to_string_lossy());
        let is_plain = state.variant == Variant::Chess && !text.contains(['[', '+']);
        let has_usual_rights = |setup: &Setup, color: Color| {
            setup.placement().pieces(color, Role::King).len() == 1
                && (setup.castling_rights() & Bitboard::rank(color.back_rank())).len() <= 2
        };
        let setup = Setup::from_fen(&text).ok().filter(|setup| {
            is_plain
                && setup.fen() == text
                && Color::ALL.into_iter().all(|color| has_usual_rights(setup, color))
        });
        setup
            .map(|setup| replace_state(state, &LenientBoard::from_setup(Variant::Chess, &setup)))
            .is_some()
    }

    /// The SAN of a legal move of chess.
    fn _usual_san<'py>(slf: Ref<'py>, r#move: &Move) -> Option<Bound<'py, PyString>> {
        let (now, ply) = (state(&slf), r#move.ply());
        let position = now.chess().filter(|_| !slf.has_own_rules)?;
        let moves = position.moves_from(ply.from());
        let legal =
            moves.iter().find(|&&legal| LenientMove::from_move(legal, now.is_chess960) == ply)?;
        Some(PyString::new(slf.py(), &position.san(*legal)))
    }

    /// The legal move whose SAN this is, to the letter.
    fn _parse_usual_san(slf: Ref<'_>, san: &Bound<'_, PyString>) -> Option<Move> {
        let (now, text) = (state(&slf), san.to_str().ok().filter(|_| !slf.has_own_rules)?);
        let played = match now.chess() {
            Some(mut position) => position.play_exact_san(text),
            None => now.position()?.play_exact_san(text),
        };
        Some(Move::of(LenientMove::from_move(played?, now.is_chess960)))
    }

    /// Why the move that `text` names, in SAN or UCI, is illegal.
    fn _objection(slf: Ref<'_>, text: &str) -> Option<String> {
        Some(state(&slf).position()?.parse_san(text).err()?.reason()?.to_string())
    }

    /// The move with castling spelled for chess or for Chess960.
    fn _respell(slf: Ref<'_>, r#move: &Move, chess960: Flag) -> Move {
        let now = state(&slf);
        Move::of(now.respell_castling(r#move.ply(), chess960.0))
    }
}
