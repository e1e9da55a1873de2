"""Colours and pieces."""

import dataclasses
from collections.abc import Iterator
from typing import Literal, Protocol, Self, TypeAlias, TypeVar

Color: TypeAlias = bool
WHITE: Color = True
BLACK: Color = False
COLORS = [WHITE, BLACK]
ColorName: TypeAlias = Literal["white", "black"]
COLOR_NAMES: list[ColorName] = ["black", "white"]

PieceType: TypeAlias = int
PIECE_TYPES: list[PieceType] = list(range(1, 7))
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES
PIECE_SYMBOLS: list[str | None] = [None, *"pnbrqk"]
PIECE_NAMES: list[str | None] = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = dict(zip("RrNnBbQqKkPp", "♖♜♘♞♗♝♕♛♔♚♙♟", strict=True))

_Value = TypeVar("_Value")


class ByColor(Protocol[_Value]):
    """Two values, indexed by colour."""

    def __getitem__(self, color: Color, /) -> _Value: ...
    def __setitem__(self, color: Color, value: _Value, /) -> None: ...
    def __iter__(self) -> Iterator[_Value]: ...


def piece_symbol(piece_type: PieceType) -> str:
    """The small letter of a piece type."""
    return PIECE_SYMBOLS[piece_type]  # type: ignore[return-value]  # Only 0 has none.


def piece_name(piece_type: PieceType) -> str:
    return PIECE_NAMES[piece_type]  # type: ignore[return-value]  # Only 0 has none.


@dataclasses.dataclass(frozen=True, slots=True)
class Piece:
    """A piece type and a colour."""

    piece_type: PieceType
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> Self:
        """The piece of a letter: a capital for White's, a small one for Black's."""
        if symbol.lower() not in PIECE_SYMBOLS:
            raise ValueError(f"invalid piece symbol: {symbol!r}")
        return cls(PIECE_SYMBOLS.index(symbol.lower()), symbol.isupper())

    def symbol(self) -> str:
        """The letter that FEN has for it."""
        letter = piece_symbol(self.piece_type)
        return letter.upper() if self.color else letter

    def unicode_symbol(self, *, invert_color: bool = False) -> str:
        """The figurine. `invert_color` suits light text on a dark ground."""
        return UNICODE_PIECE_SYMBOLS[self.symbol().swapcase() if invert_color else self.symbol()]

    def __hash__(self) -> int:
        return self.piece_type - 1 + (0 if self.color else 6)

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"

    def __str__(self) -> str:
        return self.symbol()

    def _repr_svg_(self) -> str:
        from rankfile.chess import svg

        return svg.piece(self, size=svg.SQUARE_SIZE)
