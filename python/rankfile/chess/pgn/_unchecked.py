"""The moves of a game whose start the native reader refuses, but a `Board` can hold.

Those are lessons without kings, Suicide, Giveaway and the variants of a program's own. A visitor
with its own `parse_san` is served here too. Only standard movetext is taken, and anything else is an error.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from rankfile._native import GameRecord, Move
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
    # The native reader takes Giveaway and Suicide as Antichess, which has no castling.
    return not record.has_started or tags.get("Variant", "").lower().startswith(("give", "suicide"))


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


def read(movetext: str, board: Board, parse: Callable[[Board, str], Move]) -> tuple[list[Any], list[Exception]]:
    """The events as a `GameRecord` has them, and the faults. Each fault ends the line that it is in."""
    events: list[Any] = []
    errors: list[Exception] = []
    suspended: list[Board] = []
    # How many variations are open from the one on that a fault has ended.
    abandoned = 0
    for token in _TOKEN.finditer(movetext):
        if abandoned:
            abandoned += (token.lastgroup == "open") - (token.lastgroup == "close")
            if abandoned:
                continue
        try:
            match token.lastgroup:
                case "word":
                    events.append(parse(board, token[0]))
                    board.push(events[-1])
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
        except ValueError as error:
            errors.append(error)
            if not suspended:
                break
            events.append(None)
            abandoned = 1 + (token.lastgroup == "open")
    if suspended:
        errors.append(ValueError("a variation is not closed"))
    return events + [False] * len(suspended), errors
