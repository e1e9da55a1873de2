"""The moves of a game whose start the native reader refuses, but a `Board` can hold.

Those are lessons without kings, Suicide, Giveaway and the variants of a program's own. Only
standard movetext is taken, and anything else is an error.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rankfile._native import GameRecord
from rankfile.chess._board import Board
from rankfile.chess.pgn._headers import Headers

_TOKEN = re.compile(
    r"""
    \{\ ?(?P<comment>[^}]*?)\ ?\} | ;(?P<remark>.*) | (?m:^%.*) | \$(?P<nag>\d{1,3}) | (?P<sign>[!?]{1,2})
    | (?P<open>\() | (?P<close>\)) | 1-0 | 0-1 | 1/2-1/2 | \* | \d+\.+ | (?P<word>\S[^\s(){$!?;]*)
    """,
    re.VERBOSE,
)
_SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"]


def is_needed(record: GameRecord, tags: Mapping[str, str]) -> bool:
    # The native reader takes Giveaway as Antichess, which has no castling.
    return not record.has_started or tags.get("Variant", "").lower().startswith("give")


def start(record: GameRecord, headers: Headers) -> Board | None:
    """The board to read the moves on, if the only fault is a start that can be played from."""
    codes = {code for is_error, code, *_ in record.findings if is_error}
    if not record.has_started and not codes <= {"invalid-fen", "unknown-variant"}:
        return None
    try:
        board = headers.board()
    except ValueError:
        return None
    return None if board.was_into_check() else board


def read(movetext: str, board: Board) -> tuple[list[Any], list[Exception]]:
    """The events up to the first fault, as a `GameRecord` has them, and that fault."""
    events: list[Any] = []
    suspended: list[Board] = []
    try:
        for token in _TOKEN.finditer(movetext):
            match token.lastgroup:
                case "word":
                    events.append(board.push_san(token[0]))
                case "comment" | "remark":
                    events.append(token[token.lastgroup])
                case "nag" | "sign":
                    events.append(int(token["nag"]) if token["nag"] else _SIGNS.index(token[0]))
                case "open" if board.move_stack:
                    suspended.append(board)
                    board = board.copy(stack=1)
                    board.pop()
                    events.append(True)
                case "close" if suspended:
                    board = suspended.pop()
                    events.append(False)
                case "open" | "close":
                    raise ValueError(f"misplaced {token[0]!r} in {board.fen()}")
        if suspended:
            raise ValueError("a variation is not closed")
    except ValueError as error:
        return events + [False] * len(suspended), [error]
    return events, []
