//! The move stack: pushing, popping, repetition and copies.

use pyo3::exceptions::{PyAssertionError, PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, Color, LenientBoard, LenientMove, Role, Square};

use super::{Board, Mut, Ref, replace_state, state, state_mut};
use crate::chess::arguments::color_of;
use crate::chess::moves::Move;

#[derive(Default)]
pub(super) struct History {
    /// Each move with the state before it.
    steps: Vec<(LenientBoard, Py<Move>)>,
    /// The list that `move_stack` gave out. Until it is asked for, none is kept up.
    list: Option<Py<PyList>>,
}

impl History {
    /// How often `now` has stood on the board before.
    pub(super) fn occurrences(&self, now: &LenientBoard) -> usize {
        // Without drops, no position from before a capture or a pawn move can come back.
        let pawns = now.by_role(Role::Pawn);
        let is_in_reach = |past: &&LenientBoard| {
            past.by_role(Role::Pawn) == pawns || now.variant == Variant::Crazyhouse
        };
        (self.steps.iter().rev().map(|(past, _)| past).take_while(is_in_reach))
            .filter(|past| past.colors == now.colors && past.turn == now.turn)
            .filter(|past| past.repetition_key() == now.repetition_key())
            .count()
    }
}

/// A state as plain values, for pickles.
type Snapshot = ([u64; 10], u32, u32, bool, Option<usize>, [[u8; 6]; 2], [i8; 2]);

fn snapshot(state: &LenientBoard) -> Snapshot {
    let ([p, n, b, r, q, k], [white, black]) = (state.roles, state.colors);
    (
        [p, n, b, r, q, k, white, black, state.promoted, state.castling].map(Bitboard::bits),
        state.halfmove_clock,
        state.fullmove_number,
        state.turn == Color::White,
        state.en_passant.map(Square::index),
        state.pockets,
        state.remaining_checks,
    )
}

fn restored(snapshot: Snapshot, like: &LenientBoard) -> LenientBoard {
    let (masks, halfmoves, fullmoves, is_white, en_passant, pockets, remaining_checks) = snapshot;
    let [p, n, b, r, q, k, white, black, promoted, castling] = masks.map(Bitboard::from_bits);
    let mut state = *like;
    (state.roles, state.colors) = ([p, n, b, r, q, k], [white, black]);
    (state.promoted, state.castling) = (promoted, castling);
    (state.halfmove_clock, state.fullmove_number, state.turn) =
        (halfmoves, fullmoves, color_of(is_white));
    state.en_passant = en_passant.and_then(Square::from_index);
    (state.pockets, state.remaining_checks) = (pockets, remaining_checks);
    state
}

#[cold]
pub(super) fn nothing_to_move(state: &LenientBoard, ply: LenientMove) -> PyErr {
    PyAssertionError::new_err(format!(
        "push() expects move to be pseudo-legal, but got {ply} in {}: there is no piece on {}",
        state.board_fen(Bitboard::EMPTY),
        ply.from()
    ))
}

#[pymethods]
impl Board {
    /// Plays a move without asking whether it is legal, and puts it on the move stack.
    fn push(mut slf: Mut<'_>, r#move: &Bound<'_, Move>) -> PyResult<()> {
        let (py, ply) = (slf.py(), r#move.get().ply());
        let state = state_mut(&mut slf);
        if !state.can_play(ply) {
            return Err(nothing_to_move(state, ply));
        }
        let recorded = match state.respell_castling(ply, state.is_chess960) {
            same if same == ply => r#move.clone(),
            respelled => Bound::new(py, Move::of(respelled))?,
        };
        if let Some(list) = &slf.history.list {
            list.bind(py).append(&recorded)?;
        }
        // With room made first, the state is copied straight to its place.
        slf.history.steps.reserve(1);
        let before = *state_mut(&mut slf);
        slf.history.steps.push((before, recorded.unbind()));
        state_mut(&mut slf).play(ply);
        Ok(())
    }

    /// Takes back the last move and returns it.
    fn pop<'py>(mut slf: Mut<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, last) = (slf.py(), slf.history.steps.pop());
        let (before, played) = last.ok_or_else(|| PyIndexError::new_err("pop from empty list"))?;
        replace_state(state_mut(&mut slf), &before);
        if let Some(list) = slf.history.list.as_ref().map(|list| list.bind(py))
            && let Some(last) = list.len().checked_sub(1)
        {
            list.del_item(last)?;
        }
        Ok(played.into_bound(py).into_any())
    }

    /// The last move.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match (&self.history.list, self.history.steps.last()) {
            (Some(list), _) => list.bind(py).as_any().get_item(-1),
            (None, Some((_, played))) => Ok(played.bind(py).clone().into_any()),
            (None, None) => Err(PyIndexError::new_err("list index out of range")),
        }
    }

    /// The moves that were pushed. Change it through `push`, `pop` and `clear_stack`.
    #[getter]
    fn move_stack<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(list) = &self.history.list {
            return Ok(list.bind(py).clone());
        }
        let list = PyList::new(py, self.history.steps.iter().map(|(_, played)| played))?;
        self.history.list = Some(list.clone().unbind());
        Ok(list)
    }

    #[setter]
    fn set_move_stack(&mut self, moves: Py<PyList>) {
        self.history.list = Some(moves);
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&mut self, py: Python<'_>) -> PyResult<()> {
        self.history.steps.clear();
        self.history.list.as_ref().map_or(Ok(()), |list| list.bind(py).del_slice(0, usize::MAX))
    }

    /// Whether the position has now stood on the board `count` times.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(slf: Ref<'_>, count: isize) -> bool {
        slf.history.occurrences(state(&slf)) as isize + 1 >= count
    }

    /// Whether a legal move leads to a position for the third time.
    fn _can_repeat_thrice(slf: Ref<'_>) -> bool {
        let now = state(&slf);
        let repeats = |ply| slf.history.occurrences(&now.after(ply)) >= 2;
        now.legal_moves(Bitboard::FULL, Bitboard::FULL).any(repeats)
    }

    /// Becomes a copy of `source`, with as many of its last moves as `depth` says.
    fn _copy_from(mut slf: Mut<'_>, source: Ref<'_>, depth: usize) {
        let (py, steps) = (slf.py(), &source.history.steps);
        let kept = &steps[steps.len().saturating_sub(depth)..];
        let list = source.history.list.as_ref().map(|list| list.bind(py));
        slf.history = History {
            steps: kept.iter().map(|(before, played)| (*before, played.clone_ref(py))).collect(),
            list: list
                .map(|list| list.get_slice(list.len().saturating_sub(depth), list.len()).unbind()),
        };
        *state_mut(&mut slf) = *state(&source);
    }

    /// Takes the position that `source` had before its first move.
    fn _copy_root_from(mut slf: Mut<'_>, source: Ref<'_>) {
        let now = state(&source);
        let root = source.history.steps.first().map_or(now, |(before, _)| before);
        *state_mut(&mut slf) = *root;
        state_mut(&mut slf).is_chess960 = now.is_chess960;
    }

    /// Every state from the first to the present one, and the moves between them.
    fn _snapshots(slf: Ref<'_>) -> (Vec<Snapshot>, Vec<Py<Move>>) {
        let steps = &slf.history.steps;
        let states = steps.iter().map(|(before, _)| before).chain([state(&slf)]);
        let moves = steps.iter().map(|(_, played)| played.clone_ref(slf.py()));
        (states.map(snapshot).collect(), moves.collect())
    }

    fn _restore(mut slf: Mut<'_>, mut states: Vec<Snapshot>, moves: Vec<Py<Move>>) -> PyResult<()> {
        let last = states.pop().filter(|_| states.len() == moves.len());
        let last = last.ok_or_else(|| PyValueError::new_err("the pickled board is damaged"))?;
        let now = restored(last, state_mut(&mut slf));
        let steps = states.into_iter().map(|state| restored(state, &now)).zip(moves).collect();
        slf.history = History { steps, list: None };
        *state_mut(&mut slf) = now;
        Ok(())
    }
}
