"""The tags of a game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Self

from rankfile import _native
from rankfile.chess import variant
from rankfile.chess._board import Board

if TYPE_CHECKING:
    from rankfile.chess.pgn._builders import HeadersBuilder

ROSTER_DEFAULTS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
TAG_ROSTER = list(ROSTER_DEFAULTS)
TAG_NAME_REGEX = re.compile(r"\A[A-Za-z0-9][\w+#=:-]*\Z", re.ASCII)

_CHESS960 = ("chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random")
_WILD = [f"wild/{number}" for number in (*range(9), "8a")]


def tag_line(name: str, value: str) -> str:
    escaped = str(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


class Headers(MutableMapping[str, str]):
    """The tags by name: first those of the Seven Tag Roster, then the others as they were added.

    Without `data`, it starts with the roster's seven placeholders.
    """

    def __init__(self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, **kwargs: str) -> None:
        self._tags = dict(ROSTER_DEFAULTS) if data is None else {}
        self.update(data or (), **kwargs)

    @classmethod
    def _of(cls, tags: dict[str, str]) -> Self:
        """Takes over tags that are known to be sound."""
        headers = cls.__new__(cls)
        headers._tags = tags
        return headers

    @classmethod
    def builder(cls) -> HeadersBuilder[Self]:
        """A visitor with which `read_game` makes headers of this class."""
        from rankfile.chess.pgn._builders import HeadersBuilder

        return HeadersBuilder(Headers=cls)

    def is_chess960(self) -> bool:
        return self.get("Variant", "").lower() in _CHESS960

    def is_wild(self) -> bool:
        return self.get("Variant", "").lower() in _WILD

    def variant(self) -> type[Board]:
        """The board class that the `Variant` tag names."""
        if "Variant" not in self or self.is_chess960() or self.is_wild():
            return Board
        try:
            return variant.find_variant(self["Variant"])
        except ValueError:
            # The reader knows more spellings than the classes' aliases.
            start = _native.pgn_start(tag_line("Variant", self["Variant"]))
            if start is None:
                raise
            return variant.find_variant(start[0])

    def board(self) -> Board:
        """The position that the game starts from."""
        if "FEN" not in self and "Variant" not in self:
            return Board()
        kind = self.variant()
        start = _native.pgn_start("\n".join(tag_line(name, self[name]) for name in ("Variant", "FEN") if name in self))
        try:
            board = kind(self.get("FEN", kind.starting_fen), chess960=self.is_chess960())
        except ValueError:
            # The reader mends some FENs that a board refuses.
            if start is None:
                raise
            board = kind(start[2])
        board.chess960 = start[1] if start else board.chess960 or board.has_chess960_castling_rights()
        return board

    def copy(self) -> Self:
        return type(self)(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __getitem__(self, key: str) -> str:
        return self._tags[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self._tags.get(key, default)

    def __contains__(self, key: object) -> bool:
        return key in self._tags

    def __setitem__(self, key: str, value: str) -> None:
        if not TAG_NAME_REGEX.match(key):
            raise ValueError(f"invalid pgn header tag: {key!r}")
        if "\n" in str(value) or "\r" in str(value):
            raise ValueError(f"line break in pgn header {key}: {value!r}")
        self._tags[key] = value

    def __delitem__(self, key: str) -> None:
        del self._tags[key]

    def __iter__(self) -> Iterator[str]:
        roster = [name for name in ROSTER_DEFAULTS if name in self._tags]
        return iter(roster + [name for name in self._tags if name not in ROSTER_DEFAULTS])

    def __len__(self) -> int:
        return len(self._tags)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"
