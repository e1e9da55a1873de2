"""The names of Syzygy tables, such as `KQvKR`, and which table needs which."""

import itertools
import re
from collections.abc import Iterable, Iterator

from rankfile.chess._base_board import BaseBoard
from rankfile.chess._pieces import BLACK, PIECE_TYPES, WHITE, piece_symbol

TBPIECES = 7
TABLENAME_REGEX = re.compile(r"[KQRBNP]+v[KQRBNP]+\Z")

_LETTERS = "KQRBNP"


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """The pieces of a board as a name, with White's first unless `mirror`."""
    return "v".join(
        "".join(piece_symbol(kind).upper() * board.pieces_mask(kind, color).bit_count() for kind in PIECE_TYPES[::-1])
        for color in ((BLACK, WHITE) if mirror else (WHITE, BLACK))
    )


def normalize_tablename(name: str, *, mirror: bool = False) -> str:
    """The name with the pieces in order and the stronger side first, or with `mirror` last."""
    white, black = ("".join(sorted(side, key=_LETTERS.index)) for side in name.split("v", 1))
    sides = sorted([white, black], key=lambda side: (-len(side), [*map(_LETTERS.index, side)]), reverse=bool(mirror))
    return "v".join(sides)


def is_tablename(
    name: str, *, one_king: bool = True, piece_count: int | None = TBPIECES, normalized: bool = True
) -> bool:
    """Whether there can be such a table, with no more than `piece_count` pieces."""
    return (
        TABLENAME_REGEX.match(name) is not None
        and (piece_count is None or len(name) <= piece_count + 1)
        and (not normalized or name == normalize_tablename(name))
        and (not one_king or (name != "KvK" and name.startswith("K") and "vK" in name))
    )


def tablenames(*, one_king: bool = True, piece_count: int = 6) -> Iterator[str]:
    """The names of all tables of up to so many pieces."""
    # Every ending can come of one in which all are pawns.
    king = "K" if one_king else "P"
    pawns = piece_count - 2
    targets = [f"{king}{'P' * (pawns - fewer)}v{king}{'P' * fewer}" for fewer in range(pawns // 2 + 1)]
    return all_dependencies(targets, one_king=one_king)


def dependencies(target: str, *, one_king: bool = True) -> Iterator[str]:
    """The tables that one capture or promotion leads to."""
    white, black = target.split("v", 1)
    names = []
    for letter in _LETTERS[1:] if one_king else _LETTERS:
        changes = [("P", letter), (letter, "")] if letter != "P" else [(letter, "")]
        for (old, new), (side, other) in itertools.product(changes, [(white, black), (black, white)]):
            if old in side:
                names.append(normalize_tablename(f"{side.replace(old, new, 1)}v{other}"))
    return (name for name in dict.fromkeys(names) if is_tablename(name, one_king=one_king, piece_count=None))


def all_dependencies(targets: Iterable[str], *, one_king: bool = True) -> Iterator[str]:
    """The targets, and every table that play can lead to from them."""
    pending, seen = [*map(normalize_tablename, targets)], {"KvK"} if one_king else set()
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            yield name
            pending.extend(dependencies(name, one_king=one_king))
