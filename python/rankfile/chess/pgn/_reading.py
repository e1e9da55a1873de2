"""`read_game`, and its two quicker forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO, Any, overload

from rankfile._native import GameRecord, GameText, Move
from rankfile.chess._board import Board
from rankfile.chess._errors import AmbiguousMoveError, InvalidMoveError, illegal_move
from rankfile.chess.pgn import _unchecked
from rankfile.chess.pgn._builders import GameBuilder, record_error
from rankfile.chess.pgn._game import Game
from rankfile.chess.pgn._headers import ROSTER_DEFAULTS, Headers
from rankfile.chess.pgn._source import MOVES, NOTHING, TAGS, Place, take_game
from rankfile.chess.pgn._visitor import SKIP, BaseVisitor, ResultT


@overload
def read_game(handle: IO[Any], *, Visitor: None = None) -> Game | None: ...
@overload
def read_game(handle: IO[Any], *, Visitor: Callable[[], BaseVisitor[ResultT]]) -> ResultT | None: ...
def read_game(handle: IO[Any], *, Visitor: Any = None) -> Any:
    """The next game of an open file, or `None` at its end. With a `Visitor`, it is the result of a new one.

    A faulty game is returned as far as it is sound, with the faults in its `errors`. A file that
    is opened in binary mode may be UTF-8, Latin-1 or Windows-1252.
    """
    Visitor = Visitor or GameBuilder
    taken = take_game(handle, MOVES if Visitor is GameBuilder else TAGS)
    if taken is None:
        return None
    text, place = taken
    if Visitor is GameBuilder and not _unchecked.is_needed(record := text.record(), text.tags):
        return _build(text, record, place)
    return _visit(text, place, Visitor())


def read_headers(handle: IO[Any]) -> Headers | None:
    """The tags of the next game, or `None` at the end. The moves are passed over unchecked."""
    taken = take_game(handle, TAGS)
    return None if taken is None else Headers._of(taken[0].tags)


def skip_game(handle: IO[Any]) -> bool:
    """Passes over a game, and says whether there was one."""
    return take_game(handle, NOTHING) is not None


def _build(text: GameText, record: GameRecord, place: Place) -> Game:
    tags = ROSTER_DEFAULTS | text.tags
    if tags["Result"] == "*":
        tags["Result"] = record.marker or "*"
    game = Game._of(Headers._of(tags), record)
    if record.findings or place.warnings:
        game.warnings = _warnings(record, place)
        for error in _errors(record, place):
            record_error(game, error)
    return game


def _warnings(record: GameRecord, place: Place) -> list[str]:
    findings = record.findings
    return [*place.warnings] + [
        f"{message} ({place.describe(line, column)})"
        for is_error, _, message, line, column, _, _ in findings
        if not is_error
    ]


def _errors(record: GameRecord, place: Place) -> Iterator[Exception]:
    for is_error, code, message, line, column, written, fen in record.findings:
        if not is_error:
            continue
        where, cause = f"({place.describe(line, column)})", message.partition(": ")[2] or message
        if code == "illegal-move" and fen:
            error = illegal_move(f"illegal san: {written!r} in {fen}", cause)
            error.args = (f"{error} {where}",)
            yield error
        elif code == "ambiguous-move":
            yield AmbiguousMoveError(f"ambiguous san: {written!r} in {fen}: {cause} {where}")
        elif code in ("unreadable-move", "unknown-piece-letter"):
            yield InvalidMoveError(f"invalid san: {written!r}: {message} {where}")
        else:
            yield ValueError(f"{message} {where}")


def _visit(text: GameText, place: Place, visitor: BaseVisitor[ResultT]) -> ResultT:
    if visitor.begin_game() is not SKIP:
        tags = text.tags
        managed = visitor.begin_headers()
        for name, value in tags.items():
            visitor.visit_header(name, value)
        if visitor.end_headers() is not SKIP:
            _visit_movetext(text, place, managed if isinstance(managed, Headers) else Headers._of(tags), visitor)
    visitor.end_game()
    return visitor.result()


def _visit_movetext(text: GameText, place: Place, headers: Headers, visitor: BaseVisitor[Any]) -> None:
    record = text.record()
    errors = list(_errors(record, place))
    reads_moves = type(visitor).parse_san is not BaseVisitor.parse_san
    if not reads_moves and not _unchecked.is_needed(record, headers):
        _play([*record.opening(), *record.events()], errors, headers.board(), visitor)
    elif board := _unchecked.start(record, headers):
        events, errors = _unchecked.read(text.movetext(), board.copy(), visitor.parse_san)
        _play(events, errors, board, visitor)
    if isinstance(visitor, GameBuilder):
        visitor.game.warnings = _warnings(record, place)
    for error in errors:
        visitor.handle_error(error)
    if record.marker and all(code != "missing-result" for _, code, *_ in record.findings):
        visitor.visit_result(record.marker)


def _play(events: list[Any], errors: list[Exception], board: Board, visitor: BaseVisitor[Any]) -> None:
    """Shows `visitor` the events of a `GameRecord`, and takes the errors in variations from `errors`."""
    wants_san = type(visitor).begin_parse_san is not BaseVisitor.begin_parse_san
    # The visitor may skip moves, which leaves its board behind the one that names them.
    full_board = board.copy() if wants_san else board
    suspended: list[tuple[Board, Board]] = []
    skipped_depth = 0
    visitor.visit_board(board)
    for event in events:
        if event is None:
            error = errors.pop(0)
            if not skipped_depth:
                visitor.handle_error(error)
        elif skipped_depth:
            skipped_depth += (event is True) - (event is False)
            if not skipped_depth:
                visitor.end_variation()
        elif isinstance(event, Move):
            if not wants_san or visitor.begin_parse_san(board, full_board.san_and_push(event)) is not SKIP:
                visitor.visit_move(board, event)
                board.push(event)
            visitor.visit_board(board)
        elif event is True and visitor.begin_variation() is SKIP:
            skipped_depth = 1
        elif event is True:
            suspended.append((board, full_board))
            board = _before_last_move(board)
            full_board = _before_last_move(full_board) if wants_san else board
        elif event is False:
            visitor.end_variation()
            board, full_board = suspended.pop()
        elif isinstance(event, int):
            visitor.visit_nag(event)
        else:
            visitor.visit_comment(event)


def _before_last_move(board: Board) -> Board:
    earlier = board.copy()
    if earlier.move_stack:
        earlier.pop()
    return earlier
