"""The operations of an EPD line, as Python values."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from rankfile._native import Move

if TYPE_CHECKING:
    from rankfile.chess._board import Board

Operand: TypeAlias = str | int | float | Move | list[Move] | None

_MOVE_LISTS = ("am", "bm", "pv")
_OPERATION = re.compile(r'(?P<opcode>[^\s;]+)\s*(?:"(?P<string>(?:\\.|[^"\\])*)"?|(?P<bare>[^;]*))', re.DOTALL)
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\t": "\\t", "\r": "\\r", "\n": "\\n"}


def _check(opcode: str) -> None:
    if not opcode[:1].isalpha():
        raise ValueError(f"expected epd opcode to start with a letter, got: {opcode!r}")
    if stray := re.search(r"[\s;]", opcode):
        raise ValueError(f"invalid character {stray[0]!r} in epd opcode: {opcode!r}")


def read(board: Board, text: str) -> dict[str, Operand]:
    """The operations in `text`, with their moves read on `board`."""
    operations: dict[str, Operand] = {}
    for found in _OPERATION.finditer(text):
        opcode = found["opcode"]
        if opcode == "-":
            operations |= read(board, found["bare"] or "")
            continue
        _check(opcode)
        if found["string"] is None:
            operations[opcode] = _read_bare(board, opcode, found["bare"].strip())
        else:
            operations[opcode] = re.sub(r"\\(.)", _unescape, found["string"], flags=re.DOTALL)
    return operations


def _unescape(escape: re.Match[str]) -> str:
    return {"t": "\t", "r": "\r", "n": "\n"}.get(escape[1], escape[1])


def _read_bare(board: Board, opcode: str, text: str) -> Operand:
    if not text:
        return [] if opcode in _MOVE_LISTS else None
    if text[0] in "+-.0123456789" and not text.startswith("--") and opcode not in _MOVE_LISTS:
        number = float(text) if re.search("[.eE]", text) else int(text)
        if not math.isfinite(number):
            raise ValueError(f"invalid numeric operand for epd operation {opcode!r}: {text!r}")
        return number
    if opcode == "pv":
        line = board.copy(stack=False)
        return [line.push_xboard(san) for san in text.split()]
    return [board.parse_xboard(san) for san in text.split()] if opcode in _MOVE_LISTS else board.parse_xboard(text)


def write(board: Board, operations: Mapping[str, Any]) -> list[str]:
    """Each operation with its semicolon."""
    for opcode in operations:
        _check(opcode)
    return [" ".join([opcode, *_operands(board, opcode, value)]) + ";" for opcode, value in operations.items()]


def _operands(board: Board, opcode: str, value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, Move):
        return [board.san(value)]
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"expected numeric epd operand to be finite, got: {value}")
    if isinstance(value, int | float):
        return [str(value)]
    if opcode in _MOVE_LISTS and isinstance(value, Iterable) and not isinstance(value, str):
        if opcode == "pv":
            return list(map(board.copy(stack=False).san_and_push, value))
        return sorted(map(board.san, value))
    return ['"' + str(value).translate(str.maketrans(_ESCAPES)) + '"']
