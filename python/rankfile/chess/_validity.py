"""The tests behind `Board.status`. They ask more than the rules crate does: could a game get here?"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rankfile._native import between, ray, scan_forward
from rankfile.chess._bitboards import BB_BACKRANKS, BB_DARK_SQUARES, BB_LIGHT_SQUARES, lsb, msb
from rankfile.chess._pieces import BLACK, COLORS, PAWN, WHITE, Color
from rankfile.chess._status import Status, _because_of

if TYPE_CHECKING:
    from rankfile.chess._board import Board


def status(board: Board) -> Status:
    kings = [(board.kings & ~board._effective_promoted() & side).bit_count() for side in board.occupied_co]
    faults = {
        Status.EMPTY_BOARD: not board.occupied,
        Status.MISSING_KING: min(kings) == 0,
        Status.TOO_MANY_KINGS: max(kings) > 1,
        Status.PAWNS_ON_BACKRANK: board.pawns & BB_BACKRANKS,
        Status.INVALID_CASTLING_RIGHTS: board.castling_rights != board.clean_castling_rights(),
        Status.INVALID_EP_SQUARE: board.ep_square != _backed_en_passant(board),
        Status.OPPOSITE_CHECK: board.was_into_check(),
        Status.IMPOSSIBLE_CHECK: _is_impossible_check(board),
        Status.TOO_MUCH_MATERIAL: any(pawns_needed(board, color) > 8 for color in COLORS),
    }
    found = Status.VALID
    for flag in filter(faults.get, faults):
        found |= _with_causes(flag, board, kings)
    return found


def _with_causes(flag: Status, board: Board, kings: list[int]) -> Status:
    """The flag, with the finer ones of python-chess 1.11 that apply."""
    match flag:
        case Status.MISSING_KING:
            return _because_of(flag, NO_WHITE_KING=not kings[WHITE], NO_BLACK_KING=not kings[BLACK])
        case Status.IMPOSSIBLE_CHECK:
            return _because_of(flag, TOO_MANY_CHECKERS=len(board.checkers()) > 2)
        case Status.TOO_MUCH_MATERIAL:
            return too_much_material(board, most_white_pawns=8, most_white_pieces=16)
    return flag


def too_much_material(board: Board, most_white_pawns: int, most_white_pieces: int) -> Status:
    return _because_of(
        Status.TOO_MUCH_MATERIAL,
        TOO_MANY_WHITE_PAWNS=len(board.pieces(PAWN, WHITE)) > most_white_pawns,
        TOO_MANY_BLACK_PAWNS=len(board.pieces(PAWN, BLACK)) > 8,
        TOO_MANY_WHITE_PIECES=board.occupied_co[WHITE].bit_count() > most_white_pieces,
        TOO_MANY_BLACK_PIECES=board.occupied_co[BLACK].bit_count() > 16,
    )


def pawns_needed(board: Board, color: Color) -> int:
    """A side's pawns, and its pieces beyond the set that it starts with, which must have been pawns."""
    starts_with = [
        (board.pawns, 0),
        (board.knights, 2),
        (board.bishops & BB_LIGHT_SQUARES, 1),
        (board.bishops & BB_DARK_SQUARES, 1),
        (board.rooks, 2),
        (board.queens, 1),
        (board.kings, 1),
    ]
    return sum(max(0, (mask & board.occupied_co[color]).bit_count() - count) for mask, count in starts_with)


def _backed_en_passant(board: Board) -> int | None:
    """The en passant square, if a pawn can just have stepped over it."""
    square, forward = board.ep_square, 8 if board.turn else -8
    if square is None or square >> 3 != (5 if board.turn else 2):
        return None
    has_pawn = board.pawns & board.occupied_co[not board.turn] & 1 << square - forward
    return square if has_pawn and not board.occupied & (1 << square | 1 << square + forward) else None


def _is_impossible_check(board: Board) -> bool:
    checkers, king, passed = board.checkers_mask(), board.king(board.turn), _backed_en_passant(board)
    if not checkers or king is None:
        return False
    if passed is not None:
        # The last move is known, so the check is that pawn's own or one that it uncovered.
        forward = 8 if board.turn else -8
        pawn, origin = passed - forward, passed + forward
        others = scan_forward(checkers & ~(1 << pawn))
        return checkers.bit_count() > 1 or any(not between(king, checker) & 1 << origin for checker in others)
    if checkers.bit_count() != 2:
        return checkers.bit_count() > 2
    sliders = board.bishops | board.rooks | board.queens
    return not checkers & sliders or bool(ray(lsb(checkers), msb(checkers)) & 1 << king)
