"""Positions, directions and matrices on any rectangle. Row 0 is the top."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Self, TypeVar

from rankfile._native import BoardDirection, BoardPosition

__all__ = [
    "CARDINAL_DIRECTIONS",
    "BoardDirection",
    "BoardPosition",
    "Matrix",
    "ParsePositionError",
    "rectangular_positions",
]

Value = TypeVar("Value")

CARDINAL_DIRECTIONS = (
    BoardDirection.NORTH,
    BoardDirection.NORTH_EAST,
    BoardDirection.EAST,
    BoardDirection.SOUTH_EAST,
    BoardDirection.SOUTH,
    BoardDirection.SOUTH_WEST,
    BoardDirection.WEST,
    BoardDirection.NORTH_WEST,
)


class ParsePositionError(ValueError):
    """The text is not `(row,column)`."""


def rectangular_positions(rows: int, columns: int) -> Iterator[BoardPosition]:
    """Every position of a board, row by row."""
    return (BoardPosition(row, column) for row in range(rows) for column in range(columns))


class Matrix(Generic[Value]):
    """A value for each position of a rectangle. It is indexed by a `BoardPosition` or by `row, column`."""

    def __init__(self, rows: int, columns: int, value: Value) -> None:
        if rows < 0 or columns < 0:
            raise ValueError(f"a matrix cannot be {rows}x{columns}")
        self._rows, self._columns, self._values = rows, columns, [value] * (rows * columns)

    @classmethod
    def square(cls, size: int, value: Value) -> Self:
        return cls(size, size, value)

    @classmethod
    def from_fn(cls, rows: int, columns: int, value_at: Callable[[BoardPosition], Value]) -> Self:
        """The matrix that holds `value_at(position)` at each position."""
        return cls._of(rows, columns, list(map(value_at, rectangular_positions(rows, columns))))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Value]]) -> Self:
        """The matrix of these rows, top row first."""
        lists = list(map(list, rows))
        for index, row in enumerate(lists):
            if len(row) != len(lists[0]):
                raise ValueError(f"row {index} has {len(row)} values, but row 0 has {len(lists[0])}")
        return cls._of(len(lists), len(lists[0]) if lists else 0, list(itertools.chain(*lists)))

    @classmethod
    def _of(cls, rows: int, columns: int, values: list[Value]) -> Self:
        matrix = cls(rows, columns, None)  # type: ignore[arg-type]  # The values are replaced at once.
        matrix._values = values
        return matrix

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def columns(self) -> int:
        return self._columns

    def contains(self, position: BoardPosition | tuple[int, int]) -> bool:
        row, column = position
        return 0 <= row < self._rows and 0 <= column < self._columns

    def get(self, position: BoardPosition | tuple[int, int]) -> Value | None:
        """The value, or `None` outside the matrix."""
        return self[position] if position in self else None

    def positions(self) -> Iterator[BoardPosition]:
        return rectangular_positions(self._rows, self._columns)

    def values(self) -> Iterator[Value]:
        return iter(self._values)

    def to_rows(self) -> list[list[Value]]:
        return [self._values[row * self._columns : (row + 1) * self._columns] for row in range(self._rows)]

    def copy(self) -> Self:
        return self._of(self._rows, self._columns, self._values.copy())

    __copy__ = copy
    __contains__ = contains

    def _index(self, position: BoardPosition | tuple[int, int]) -> int:
        row, column = position
        if position not in self:
            raise IndexError(f"({row},{column}) is outside this {self._rows}x{self._columns} matrix")
        return row * self._columns + column

    def __getitem__(self, position: BoardPosition | tuple[int, int]) -> Value:
        return self._values[self._index(position)]

    def __setitem__(self, position: BoardPosition | tuple[int, int], value: Value) -> None:
        self._values[self._index(position)] = value

    def __iter__(self) -> Iterator[tuple[BoardPosition, Value]]:
        """Each position with its value, row by row."""
        return zip(self.positions(), self._values, strict=True)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Matrix) else NotImplemented

    def __repr__(self) -> str:
        return f"Matrix.from_rows({self.to_rows()!r})"
