"""Runs the same calls on rankfile and on python-chess, as a black box, and compares what they give."""

import enum
import os
import re
from collections.abc import Iterator
from types import SimpleNamespace

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.svg
import chess.syzygy
import chess.variant

import rankfile.chess

OURS, THEIRS = rankfile.chess, chess
ROUNDS = int(os.environ.get("RANKFILE_PYTHON_ROUNDS", "1"))


def plain(value):
    """A value of either package as one that can be compared with the other's."""
    if isinstance(value, enum.Enum):
        return type(value).__name__, value.value
    if value is None or isinstance(value, bool | int | float | bytes):
        return value
    if isinstance(value, str):
        return re.sub(r" at 0x[0-9a-f]+", "", value)
    if isinstance(value, dict):
        return [(plain(key), plain(item)) for key, item in value.items()]
    if isinstance(value, set):
        return sorted(value)
    if isinstance(value, list | tuple | Iterator) or type(value).__name__ == "ByColorView":
        return [plain(item) for item in value]
    return plain(repr(value))


def attempt(code, names):
    try:
        return plain(eval(code, names))
    except (ValueError, LookupError, AssertionError) as error:
        return f"raises {type(error).__name__}"


class Twins:
    """Two namespaces, in which `chess` is rankfile.chess and python-chess."""

    def __init__(self):
        self.sides = SimpleNamespace(ours={"chess": OURS}, theirs={"chess": THEIRS})
        self.log = []

    def do(self, statement):
        self.log.append(statement)
        exec(statement, self.sides.ours)
        exec(statement, self.sides.theirs)

    def check(self, expression):
        """Asserts that both give the same value or the same kind of error, and returns it."""
        self.log.append(expression)
        code = compile(expression, "<call>", "eval")
        ours, theirs = attempt(code, self.sides.ours), attempt(code, self.sides.theirs)
        assert ours == theirs, f"{expression}\non {self.sides.theirs.get('board')!r}\nafter {self.log[-8:]}"
        return ours

    def peek(self, expression):
        return eval(expression, self.sides.theirs)
