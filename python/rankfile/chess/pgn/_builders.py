"""The visitors that make something of a game as it is read."""

from __future__ import annotations

from typing import Any, Generic, Literal, TypeVar

from rankfile._native import Move
from rankfile.chess._board import Board
from rankfile.chess.pgn import _game, _headers
from rankfile.chess.pgn._annotated import as_list
from rankfile.chess.pgn._nodes import GameNode
from rankfile.chess.pgn._visitor import LOGGER, SKIP, BaseVisitor, SkipType

GameT = TypeVar("GameT", bound=_game.Game)
HeadersT = TypeVar("HeadersT", bound=_headers.Headers)


def record_error(game: _game.Game, error: Exception) -> None:
    game.errors.append(error)
    LOGGER.error("%s while parsing %r", error, game)


class GameBuilder(BaseVisitor[GameT], Generic[GameT]):
    """Makes a `Game`. Faults are logged, and kept in its `errors`."""

    def __init__(self, *, Game: type[Any] = _game.Game) -> None:
        self.Game: type[GameT] = Game

    def begin_game(self) -> None:
        self.game = self.Game()
        self.variation_stack: list[GameNode] = [self.game]
        # The comments and glyphs before the first move of a variation.
        self._opening: tuple[list[str], list[int]] | None = None

    def begin_headers(self) -> _headers.Headers:
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers[tagname] = tagvalue

    def visit_move(self, board: Board, move: Move) -> None:
        self.variation_stack[-1] = node = self.variation_stack[-1].add_variation(move)
        if self._opening:
            node.starting_comments, node.starting_nags = self._opening[0], set(self._opening[1])
        self._opening = None

    def visit_comment(self, comment: str | list[str]) -> None:
        (self._opening[0] if self._opening else self.variation_stack[-1].comments).extend(as_list(comment))

    def visit_nag(self, nag: int) -> None:
        if self._opening:
            self._opening[1].append(nag)
        else:
            self.variation_stack[-1].nags.add(nag)

    def begin_variation(self) -> SkipType | None:
        self.variation_stack.append(self.variation_stack[-1].parent or self.game)
        self._opening = [], []
        return None

    def end_variation(self) -> None:
        self.variation_stack.pop()
        self._opening = None

    def visit_result(self, result: str) -> None:
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        record_error(self.game, error)

    def result(self) -> GameT:
        return self.game


class HeadersBuilder(BaseVisitor[HeadersT], Generic[HeadersT]):
    """Collects the tags, and skips the moves."""

    def __init__(self, *, Headers: type[Any] = _headers.Headers) -> None:
        self.Headers: type[HeadersT] = Headers

    def begin_headers(self) -> HeadersT:
        self.headers = self.Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> HeadersT:
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Gives the board at the end of the main line."""

    def begin_variation(self) -> SkipType:
        return SKIP

    def visit_board(self, board: Board) -> None:
        self.board = board

    def result(self) -> Board:
        return self.board


class SkipVisitor(BaseVisitor[Literal[True]]):
    """Skips a game."""

    def begin_game(self) -> SkipType:
        return SKIP

    def end_headers(self) -> SkipType:
        return SKIP

    def begin_variation(self) -> SkipType:
        return SKIP

    def result(self) -> Literal[True]:
        return True
