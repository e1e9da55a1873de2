"""SAN where the native code declines: loose spellings, invalid boards, variants and errors."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rankfile._native import Move
from rankfile.chess._bitboards import BB_ALL, BB_FILES, BB_RANKS, BB_SQUARES
from rankfile.chess._errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, illegal_move
from rankfile.chess._pieces import PAWN, PIECE_SYMBOLS, piece_symbol
from rankfile.chess._squares import FILE_NAMES, RANK_NAMES, SQUARE_NAMES, square

if TYPE_CHECKING:
    from rankfile.chess._board import Board

SAN_REGEX = re.compile(
    r"""\A
    (?P<piece>[KQRBN])? (?P<file>[a-h])? (?P<rank>[1-8])? [x-]?
    (?P<target>[a-h][1-8]) (?P<promotion>=?[KQRBNkqrbn])? [+\#]?
    \Z""",
    re.VERBOSE,
)
_CASTLING = re.compile(r"([O0])-\1(?P<long>-\1)?[+#]?")
_NULL_MOVES = ("--", "Z0", "0000", "@@@@")


def refusal(board: Board, complaint: str, text: str) -> IllegalMoveError:
    """The error for the illegal move that `text` names, with the reason."""
    return illegal_move(f"{complaint} {board.fen()}", board._objection(text))


def parse(board: Board, san: str) -> Move:
    if san in _NULL_MOVES:
        return Move.null()
    if castling := _CASTLING.fullmatch(san):
        is_wanted = board.is_queenside_castling if castling["long"] else board.is_kingside_castling
        fitting = list(filter(is_wanted, board.generate_castling_moves()))
    elif parts := SAN_REGEX.match(san):
        fitting = _fitting_moves(board, parts)
    else:
        raise InvalidMoveError(f"invalid san: {san!r}")
    if len(fitting) > 1:
        raise AmbiguousMoveError(f"ambiguous san: {san!r} in {board.fen()}")
    if not fitting:
        raise refusal(board, f"illegal san: {san!r} in", san)
    return fitting[0]


def _fitting_moves(board: Board, parts: re.Match[str]) -> list[Move]:
    target = SQUARE_NAMES.index(parts["target"])
    promotion = PIECE_SYMBOLS.index(parts["promotion"][-1].lower()) if parts["promotion"] else None
    file = FILE_NAMES.index(parts["file"]) if parts["file"] else None
    rank = RANK_NAMES.index(parts["rank"]) if parts["rank"] else None
    origins = (BB_ALL if file is None else BB_FILES[file]) & (BB_ALL if rank is None else BB_RANKS[rank])
    if parts["piece"]:
        origins &= board.pieces_mask(PIECE_SYMBOLS.index(parts["piece"].lower()), board.turn)
    elif file is not None and rank is not None:
        # With its whole origin and no letter, it is the move of whatever stands there.
        move = board.find_move(square(file, rank), target, promotion)
        if move.promotion != promotion:
            raise refusal(board, f"missing promotion piece type: {parts.string!r} in", parts.string)
        return [move]
    else:
        origins &= board.pawns & (BB_FILES[target & 7] if file is None else BB_ALL)
    targets = BB_SQUARES[target] & ~board.occupied_co[board.turn]
    return [move for move in board.generate_legal_moves(origins, targets) if move.promotion == promotion]


def write(board: Board, move: Move, *, is_long: bool) -> str:
    if not move:
        return "--"
    text = _without_check(board, move, is_long)
    board.push(move)
    try:
        is_won = board.is_checkmate() or board.is_variant_loss() or board.is_variant_win()
        return text + ("#" if is_won else "+" if board.is_check() else "")
    finally:
        board.pop()


def _without_check(board: Board, move: Move, is_long: bool) -> str:
    origin, target = SQUARE_NAMES[move.from_square], SQUARE_NAMES[move.to_square]
    piece_type = move.drop or board.piece_type_at(move.from_square)
    if piece_type is None:
        raise AssertionError(f"san() and lan() expect move to be legal or null, but got {move} in {board.fen()}")
    letter = "" if piece_type == PAWN else piece_symbol(piece_type).upper()
    if move.drop:
        return f"{letter}@{target}"
    if board.is_castling(move):
        return "O-O-O" if target[0] < origin[0] else "O-O"
    link = "x" if board.is_capture(move) else "-" if is_long else ""
    if not is_long:
        origin = _disambiguation(board, move, piece_type) if letter else origin[0] if link else ""
    promotion = f"={piece_symbol(move.promotion).upper()}" if move.promotion else ""
    return f"{letter}{origin}{link}{target}{promotion}"


def _disambiguation(board: Board, move: Move, piece_type: int) -> str:
    others = board.pieces_mask(piece_type, board.turn) & ~BB_SQUARES[move.from_square]
    rivals = [SQUARE_NAMES[rival.from_square] for rival in board.generate_legal_moves(others, 1 << move.to_square)]
    file, rank = SQUARE_NAMES[move.from_square][0], SQUARE_NAMES[move.from_square][1]
    if all(rival[0] != file for rival in rivals):
        return file if rivals else ""
    return rank if all(rival[1] != rank for rival in rivals) else file + rank
