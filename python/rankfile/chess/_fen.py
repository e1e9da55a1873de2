"""Reads the FENs that are not written in the usual way, and says what is wrong with the bad ones."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rankfile.chess._bitboards import BB_FILES, BB_RANK_1, BB_RANK_8, Bitboard, lsb, msb
from rankfile.chess._squares import FILE_NAMES, SQUARE_NAMES

if TYPE_CHECKING:
    from rankfile.chess._board import Board

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
FEN_CASTLING_REGEX = re.compile(r"\A(?:-|[A-HKQ]{0,2}[a-hkq]{0,2})\Z")

_LARGEST_COUNTER = 2**32 - 1


def read(board: Board, fen: str) -> None:
    """Sets every field of `board`, or none. Those after the first may be left out."""
    fields = fen.split()
    if not fields:
        raise ValueError("empty fen")
    pieces, turn, castling, passed, halfmoves, fullmoves, *more = fields + ["", "w", "-", "-", "0", "1"][len(fields) :]
    if turn not in ("w", "b"):
        raise ValueError(f"expected 'w' or 'b' for turn part of fen: {fen!r}")
    if not FEN_CASTLING_REGEX.match(castling):
        raise ValueError(f"invalid castling part in fen: {fen!r}")
    if passed != "-" and passed not in SQUARE_NAMES:
        raise ValueError(f"invalid en passant square in fen: {fen!r}")
    counters = _counter(halfmoves, "half-move clock", fen), max(1, _counter(fullmoves, "fullmove number", fen))
    if more:
        raise ValueError(f"fen string has more parts than expected: {fen!r}")
    board._read_board_fen(pieces)
    board.turn = turn == "w"
    board.castling_rights = castling_rights(board, castling)
    board.ep_square = None if passed == "-" else SQUARE_NAMES.index(passed)
    board.halfmove_clock, board.fullmove_number = counters


def _counter(text: str, name: str, fen: str) -> int:
    try:
        number = int(text)
    except ValueError:
        raise ValueError(f"invalid {name} in fen: {fen!r}") from None
    if not 0 <= number <= _LARGEST_COUNTER:
        raise ValueError(f"{name} cannot be {'negative' if number < 0 else 'so large'}: {fen!r}")
    return number


def castling_rights(board: Board, letters: str) -> Bitboard:
    """The rooks that a castling field names. `K` and `Q` mean a corner if no rook fits."""
    if not FEN_CASTLING_REGEX.match(letters):
        raise ValueError(f"invalid castling fen: {letters!r}")
    rights = 0
    for letter in letters.strip("-"):
        color = letter.isupper()
        home = BB_RANK_1 if color else BB_RANK_8
        rooks, king = board.rooks & board.occupied_co[color] & home, board.king(color)
        if letter in "Kk":
            rights |= 1 << msb(rooks if king is not None and king < msb(rooks) else home)
        elif letter in "Qq":
            rights |= 1 << lsb(rooks if king is not None and 0 <= lsb(rooks) < king else home)
        else:
            rights |= BB_FILES[FILE_NAMES.index(letter.lower())] & home
    return rights
