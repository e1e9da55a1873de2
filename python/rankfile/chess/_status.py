"""What can be wrong with a position."""

import enum as _enum
import operator as _operator
from collections.abc import Callable as _Callable
from typing import ClassVar as _ClassVar
from typing import Self as _Self

# python-chess 1.11 has a flag for each of these causes, where 2.0 has one for the group.
_CAUSES = {
    2: ["NO_WHITE_KING", "NO_BLACK_KING"],
    128: ["TOO_MANY_CHECKERS", "RACE_CHECK"],
    256: [
        "TOO_MANY_WHITE_PAWNS",
        "TOO_MANY_BLACK_PAWNS",
        "TOO_MANY_WHITE_PIECES",
        "TOO_MANY_BLACK_PIECES",
        "RACE_MATERIAL",
    ],
    512: ["RACE_OVER"],
}
# Each group has a cause without a name too, for what is neither of those.
_ALL_CAUSES = frozenset((flag, name) for flag, names in _CAUSES.items() for name in [*names, ""])


class Status(_enum.IntFlag):
    """The faults of a position, as flags.

    A flag of python-chess 1.11, such as `NO_WHITE_KING`, equals the one that 2.0 merged it into. But a
    board's status remembers its causes, so `&` and `in` still tell it from `NO_BLACK_KING`.
    """

    NO_WHITE_KING: _ClassVar["Status"]
    NO_BLACK_KING: _ClassVar["Status"]
    TOO_MANY_CHECKERS: _ClassVar["Status"]
    RACE_CHECK: _ClassVar["Status"]
    TOO_MANY_WHITE_PAWNS: _ClassVar["Status"]
    TOO_MANY_BLACK_PAWNS: _ClassVar["Status"]
    TOO_MANY_WHITE_PIECES: _ClassVar["Status"]
    TOO_MANY_BLACK_PIECES: _ClassVar["Status"]
    RACE_MATERIAL: _ClassVar["Status"]
    RACE_OVER: _ClassVar["Status"]

    VALID = 0
    EMPTY_BOARD = 1
    MISSING_KING = 2
    TOO_MANY_KINGS = 4
    PAWNS_ON_BACKRANK = 8
    INVALID_CASTLING_RIGHTS = 16
    INVALID_EP_SQUARE = 32
    OPPOSITE_CHECK = 64
    IMPOSSIBLE_CHECK = 128
    TOO_MUCH_MATERIAL = 256
    VARIANT = 512

    EMPTY = EMPTY_BOARD
    BAD_CASTLING_RIGHTS = INVALID_CASTLING_RIGHTS

    def _combine(self, other: int, operation: _Callable[..., int]) -> _Self:
        if not isinstance(other, int):
            return NotImplemented
        return _of(operation(int(self), int(other)), operation(_causes(self), _causes(other)))  # type: ignore

    def __and__(self, other: int) -> _Self:
        return self._combine(other, _operator.and_)

    def __or__(self, other: int) -> _Self:
        return self._combine(other, _operator.or_)

    def __xor__(self, other: int) -> _Self:
        return self._combine(other, _operator.xor)

    def __invert__(self) -> _Self:
        return self ^ sum(Status)

    def __contains__(self, other: _Self) -> bool:
        return self & other == other

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


def _causes(status: int) -> frozenset[tuple[int, str]]:
    """What a status remembers, or else every cause of its flags."""
    return getattr(status, "_causes", None) or frozenset(cause for cause in _ALL_CAUSES if cause[0] & int(status))


def _of(flags: int, causes: frozenset[tuple[int, str]]) -> Status:
    """The status with these flags, but with a group's flag only if it has one of these causes."""
    plain = Status(flags & ~sum(_CAUSES) | sum({flag for flag, _ in causes}))
    if causes == _causes(plain):
        return plain
    # Members are shared, so the causes need an object of their own.
    status = int.__new__(Status, plain)
    vars(status).update(vars(plain), _causes=causes)
    return status


def _because_of(flag: Status, **causes: object) -> Status:
    """A group's flag, which remembers the causes that apply."""
    names = [name for name, applies in causes.items() if applies] or [""]
    return _of(flag, frozenset((int(flag), name) for name in names))


for _flag, _names in _CAUSES.items():
    for _name in _names:
        setattr(Status, _name, _because_of(Status(_flag), **{_name: True}))


STATUS_VALID = Status.VALID
STATUS_EMPTY_BOARD = STATUS_EMPTY = Status.EMPTY_BOARD
STATUS_MISSING_KING = Status.MISSING_KING
STATUS_TOO_MANY_KINGS = Status.TOO_MANY_KINGS
STATUS_PAWNS_ON_BACKRANK = Status.PAWNS_ON_BACKRANK
STATUS_INVALID_CASTLING_RIGHTS = STATUS_BAD_CASTLING_RIGHTS = Status.INVALID_CASTLING_RIGHTS
STATUS_INVALID_EP_SQUARE = Status.INVALID_EP_SQUARE
STATUS_OPPOSITE_CHECK = Status.OPPOSITE_CHECK
STATUS_IMPOSSIBLE_CHECK = Status.IMPOSSIBLE_CHECK
STATUS_TOO_MUCH_MATERIAL = Status.TOO_MUCH_MATERIAL
STATUS_VARIANT = Status.VARIANT

STATUS_NO_WHITE_KING = Status.NO_WHITE_KING
STATUS_NO_BLACK_KING = Status.NO_BLACK_KING
STATUS_TOO_MANY_CHECKERS = Status.TOO_MANY_CHECKERS
STATUS_RACE_CHECK = Status.RACE_CHECK
STATUS_TOO_MANY_WHITE_PAWNS = Status.TOO_MANY_WHITE_PAWNS
STATUS_TOO_MANY_BLACK_PAWNS = Status.TOO_MANY_BLACK_PAWNS
STATUS_TOO_MANY_WHITE_PIECES = Status.TOO_MANY_WHITE_PIECES
STATUS_TOO_MANY_BLACK_PIECES = Status.TOO_MANY_BLACK_PIECES
STATUS_RACE_MATERIAL = Status.RACE_MATERIAL
STATUS_RACE_OVER = Status.RACE_OVER
