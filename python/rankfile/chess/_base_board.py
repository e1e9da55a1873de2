"""A board of pieces, with no turn and no rules."""

from __future__ import annotations

import copyreg
from collections.abc import Callable, Mapping
from typing import Any, Self

from rankfile import _native
from rankfile.chess._bitboards import BB_ALL, BB_SQUARES, Bitboard, flip_vertical
from rankfile.chess._pieces import BLACK, WHITE, Color, Piece
from rankfile.chess._squares import FILE_NAMES, Square

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

_MASKS = ("pawns", "knights", "bishops", "rooks", "queens", "kings", "promoted")


class BaseBoard(_native.BaseBoard):
    """Where the pieces stand, in any arrangement. `None` gives an empty board."""

    def __init__(self, board_fen: str | None = STARTING_BOARD_FEN) -> None:
        if board_fen is not None:
            self._read_board_fen(board_fen)

    @classmethod
    def empty(cls) -> Self:
        return cls(None)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """The Chess960 start of this number, from 0 to 959."""
        board = cls.empty()
        board.set_chess960_pos(scharnagl)
        return board

    def reset_board(self) -> None:
        """Puts the pieces where a game starts."""
        self._read_board_fen(STARTING_BOARD_FEN)

    def clear_board(self) -> None:
        """Takes all pieces off."""
        self._clear_squares(BB_ALL)

    def remove_piece_at(self, square: Square) -> Piece | None:
        """Empties a square, and returns what stood there."""
        piece = self.piece_at(square)
        self._clear_squares(BB_SQUARES[square])
        return piece

    def set_piece_at(self, square: Square, piece: Piece | None, promoted: bool = False) -> None:
        """Replaces what stands on a square."""
        if piece is None:
            self._clear_squares(BB_SQUARES[square])
        else:
            self._place(square, piece.piece_type, piece.color, bool(promoted))

    def set_board_fen(self, fen: str) -> None:
        """Sets the pieces from the first field of a FEN."""
        self._read_board_fen(fen)

    def set_piece_map(self, pieces: Mapping[Square, Piece]) -> None:
        """Replaces all pieces."""
        self._clear_squares(BB_ALL)
        for square, piece in pieces.items():
            self._place(square, piece.piece_type, piece.color, False)

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Sets up the Chess960 start of this number, from 0 to 959."""
        self._place_chess960(scharnagl)

    def chess960_pos(self) -> int | None:
        """The number of this Chess960 start, if it is one."""
        return self._chess960_number()

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Moves the pieces by a function such as `flip_vertical`."""
        for name in _MASKS:
            setattr(self, name, f(getattr(self, name)))
        self.occupied_co = [f(side) for side in self.occupied_co]

    def transform(self, f: Callable[[Bitboard], Bitboard]) -> Self:
        """A copy after `apply_transform`."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def apply_mirror(self) -> None:
        """Flips the ranks and swaps the colours."""
        self.apply_transform(flip_vertical)
        self.occupied_co = [self.occupied_co[WHITE], self.occupied_co[BLACK]]

    def mirror(self) -> Self:
        """A copy after `apply_mirror`."""
        board = self.copy()
        board.apply_mirror()
        return board

    def copy(self) -> Self:
        board = type(self)(None)
        for name in (*_MASKS, "occupied_co"):
            setattr(board, name, getattr(self, name))
        return board

    def unicode(
        self, *, invert_color: bool = False, borders: bool = False, empty_square: str = "⭘", orientation: Color = WHITE
    ) -> str:
        """A diagram in figurines, with `orientation` at the bottom."""

        def cell(square: Square) -> str:
            piece = self.piece_at(square)
            return piece.unicode_symbol(invert_color=invert_color) if piece else empty_square

        files = range(8) if orientation else range(7, -1, -1)
        rows = {rank + 1: [cell(8 * rank + file) for file in files] for rank in reversed(files)}
        if not borders:
            return "\n".join(" ".join(cells) for cells in rows.values())
        rule = "  " + "-" * 17 + "\n"
        boxed = "".join(f"{rule}{number} |{'|'.join(cells)}|\n" for number, cells in rows.items())
        return f"{boxed}{rule}   {' '.join(FILE_NAMES[file] for file in files)}"

    def __str__(self) -> str:
        rows = self.board_fen(promoted=False).translate(_RUNS_AS_DOTS).split("/")
        return "\n".join(map(" ".join, rows))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def _repr_svg_(self) -> str:
        from rankfile.chess import svg

        return svg.board(self, size=400)

    def __eq__(self, board: object) -> bool:
        return self._has_same_pieces(board) if isinstance(board, BaseBoard) else NotImplemented

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        memo[id(self)] = board = self.copy()
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        # A subclass's constructor may need arguments, so it is not called.
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), **{name: getattr(self, name) for name in _MASKS}, "occupied_co": list(self.occupied_co)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)


_RUNS_AS_DOTS = {ord(str(length)): "." * length for length in range(1, 9)}
