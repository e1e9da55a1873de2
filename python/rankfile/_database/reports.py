"""The positions that the explorer is asked about, and its answers as a table."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from rankfile import _native
from rankfile._collections.options import HasFen
from rankfile._collections.tables import open_stream

if TYPE_CHECKING:
    import pyarrow


def rules_of(position: object, game: str | None) -> str:
    """A board knows its own rules."""
    if game is not None:
        return game
    variant: str = getattr(position, "uci_variant", None) or "chess"
    if variant == "chess" and getattr(position, "chess960", False):
        return "chess960"
    return "antichess" if variant in ("suicide", "giveaway") else variant


def fen_of(position: Any) -> str:
    if hasattr(position, "as_py"):
        position = position.as_py()
    if not isinstance(position, str) and not hasattr(position, "fen"):
        raise TypeError(f"a position is a FEN or a board, not {type(position).__name__}")
    return position if isinstance(position, str) else str(position.fen())


def in_batches(positions: Iterable[str | HasFen], game: str | None, size: int) -> Iterator[tuple[str, list[str]]]:
    """The rules of each batch's first position, and the FENs. A generator may yield one board again and again."""
    if isinstance(positions, str):
        raise TypeError("expected several positions; put one in a list")
    described = ((rules_of(position, game), fen_of(position)) for position in positions)
    while batch := list(islice(described, size)):
        rules = {rules for rules, _ in batch}
        if len(rules) > 1 and rules != {"chess", "chess960"}:
            raise ValueError(f"the positions are of several games: {', '.join(sorted(rules))}")
        yield max(rules), [fen for _, fen in batch]


class ExplorerTable:
    """A row for each position that was explored. pyarrow, Polars and DuckDB take it as it is."""

    def __init__(self, batches: list[_native.ArrowBatch], rows: int) -> None:
        self._batches, self._rows = batches, rows

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _native.Questions.stream(iter(self._batches))

    def read_all(self) -> "pyarrow.Table":
        """The table as pyarrow's, without a copy."""
        return open_stream(self).read_all()

    def __len__(self) -> int:
        return self._rows

    def __repr__(self) -> str:
        return f"<ExplorerTable of {self._rows} positions>"
