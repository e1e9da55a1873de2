"""The layer of `Board` that judges positions and moves.

Each method asks the others through `self`, so that a subclass can change a rule in one place.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, ClassVar

from rankfile import _native
from rankfile._native import Move
from rankfile.chess._base_board import BaseBoard
from rankfile.chess._bitboards import BB_ALL, BB_CORNERS, BB_E1, BB_E8, BB_RANK_1, BB_RANK_8, Bitboard
from rankfile.chess._outcome import Outcome, Termination
from rankfile.chess._pieces import BLACK, WHITE, Color

_MOVE_RULES = ("generate_pseudo_legal_moves", "is_pseudo_legal", "is_into_check")
_RULES = (
    *_MOVE_RULES,
    *("generate_legal_moves", "is_legal", "is_check", "is_checkmate", "is_stalemate"),
    *("is_variant_end", "is_variant_win", "is_variant_loss", "is_variant_draw"),
    *("is_insufficient_material", "has_insufficient_material", "is_seventyfive_moves", "is_fivefold_repetition"),
)


class GameState(_native.Board, BaseBoard):
    _rules: ClassVar[str] = "chess"
    """The native rules that the class builds on."""
    _has_own_rules: ClassVar[bool] = False
    """Whether a program's subclass overrides a rule, so that the native shortcuts would miss it."""
    _has_own_moves: ClassVar[bool] = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        foreign = [base for base in cls.__mro__ if not base.__module__.startswith("rankfile.")]
        overridden = {name for base in foreign for name in vars(base)}
        cls._has_own_rules = not overridden.isdisjoint(_RULES)
        cls._has_own_moves = not overridden.isdisjoint(_MOVE_RULES)

    def _generate_by_own_rules(self, from_mask: Bitboard, to_mask: Bitboard) -> Iterator[Move]:
        if self.is_variant_end():
            return iter(())
        if self._has_own_moves:
            return itertools.filterfalse(self.is_into_check, self.generate_pseudo_legal_moves(from_mask, to_mask))
        return self._generate_legal_moves(from_mask, to_mask)

    def _is_legal_by_own_rules(self, move: Move) -> bool:
        if self._has_own_moves:
            return not self.is_variant_end() and self.is_pseudo_legal(move) and not self.is_into_check(move)
        return not self.is_variant_end() and self._is_legal(move)

    def generate_legal_captures(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        captures = self.generate_legal_moves(from_mask, to_mask & self.occupied_co[not self.turn])
        return itertools.chain(captures, self.generate_legal_ep(from_mask, to_mask))

    def generate_pseudo_legal_captures(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        captures = self.generate_pseudo_legal_moves(from_mask, to_mask & self.occupied_co[not self.turn])
        return itertools.chain(captures, self.generate_pseudo_legal_ep(from_mask, to_mask))

    def gives_checkmate(self, move: Move) -> bool:
        """Whether a pseudo-legal move would mate."""
        self.push(move)
        try:
            return self.is_checkmate()
        finally:
            self.pop()

    def is_irreversible(self, move: Move) -> bool:
        """Whether no position from before a pseudo-legal move could come back after it."""
        return self.is_zeroing(move) or self._reduces_castling_rights(move) or self.has_legal_en_passant()

    def is_kingside_castling(self, move: Move) -> bool:
        return self.is_castling(move) and move.to_square & 7 > move.from_square & 7

    def is_queenside_castling(self, move: Move) -> bool:
        return self.is_castling(move) and move.to_square & 7 < move.from_square & 7

    def _castling_rooks(self, color: Color) -> Bitboard:
        return self.clean_castling_rights() & (BB_RANK_1 if color else BB_RANK_8)

    def has_castling_rights(self, color: Color) -> bool:
        return bool(self._castling_rooks(color))

    def has_kingside_castling_rights(self, color: Color) -> bool:
        return bool(self._castling_rooks(color) >> (self.king(color) or 0))

    def has_queenside_castling_rights(self, color: Color) -> bool:
        return bool(self._castling_rooks(color) & (1 << (self.king(color) or 0)) - 1)

    def has_chess960_castling_rights(self) -> bool:
        """Whether a king or rook that may castle stands where only Chess960 puts it."""
        was_chess960, self.chess960 = self.chess960, True
        white, black = self._castling_rooks(WHITE), self._castling_rooks(BLACK)
        self.chess960 = was_chess960
        return bool(
            (white | black) & ~BB_CORNERS
            or (white and not self.kings & self.occupied_co[WHITE] & BB_E1)
            or (black and not self.kings & self.occupied_co[BLACK] & BB_E8)
        )

    def is_variant_win(self) -> bool:
        """Whether the side to move has won by a rule of the variant's own."""
        return False

    def is_variant_loss(self) -> bool:
        """Whether the side to move has lost by a rule of the variant's own."""
        return False

    def is_variant_draw(self) -> bool:
        """Whether the game is drawn by a rule of the variant's own."""
        return False

    def is_checkmate(self) -> bool:
        return self.is_check() and not self.legal_moves

    def is_stalemate(self) -> bool:
        return not self.legal_moves and not self.is_check() and not self.is_variant_end()

    def is_insufficient_material(self) -> bool:
        """Whether neither side has the pieces to win."""
        return self.has_insufficient_material(WHITE) and self.has_insufficient_material(BLACK)

    def _has_idled_for(self, halfmoves: int) -> bool:
        return self.halfmove_clock >= halfmoves

    def is_fifty_moves(self) -> bool:
        """Whether fifty moves have passed with no capture or pawn move, and the game goes on."""
        return self._has_idled_for(100) and bool(self.legal_moves)

    def is_seventyfive_moves(self) -> bool:
        return self._has_idled_for(150) and bool(self.legal_moves)

    def is_fivefold_repetition(self) -> bool:
        return self.is_repetition(5)

    def can_claim_fifty_moves(self) -> bool:
        """Whether the fifty moves are complete, now or with some legal move."""
        if self.halfmove_clock < 99:
            return False
        return self.is_fifty_moves() or not all(map(self.is_zeroing, self.legal_moves))

    def can_claim_threefold_repetition(self) -> bool:
        """Whether a position stands for the third time, now or after some legal move."""
        return self.is_repetition(3) or self._can_repeat_thrice()

    def can_claim_draw(self) -> bool:
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, if it has. `claim_draw` counts the draws that may be claimed."""
        if not self._is_surely_ongoing() and (outcome := self._automatic_outcome()):
            return outcome
        if claim_draw and self.can_claim_fifty_moves():
            return Outcome(Termination.FIFTY_MOVES, None)
        if claim_draw and self.can_claim_threefold_repetition():
            return Outcome(Termination.THREEFOLD_REPETITION, None)
        return None

    def _automatic_outcome(self) -> Outcome | None:
        if self.is_variant_loss():
            return Outcome(Termination.VARIANT_LOSS, not self.turn)
        if self.is_variant_win():
            return Outcome(Termination.VARIANT_WIN, self.turn)
        if self.is_variant_draw():
            return Outcome(Termination.VARIANT_DRAW, None)
        if self.is_checkmate():
            return Outcome(Termination.CHECKMATE, not self.turn)
        if self.is_insufficient_material():
            return Outcome(Termination.INSUFFICIENT_MATERIAL, None)
        if not self.legal_moves:
            return Outcome(Termination.STALEMATE, None)
        if self.is_seventyfive_moves():
            return Outcome(Termination.SEVENTYFIVE_MOVES, None)
        if self.is_fivefold_repetition():
            return Outcome(Termination.FIVEFOLD_REPETITION, None)
        return None

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        return self.outcome(claim_draw=claim_draw) is not None

    def result(self, *, claim_draw: bool = False) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"
