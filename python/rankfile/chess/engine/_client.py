"""Turns python-chess's arguments into commands of the native client, for blocking and asyncio callers alike."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable

from rankfile._native import EngineBoard, EngineSession, EngineTask, Move
from rankfile.chess._board import Board
from rankfile.chess._pieces import WHITE, Color
from rankfile.chess.engine._values import (
    INFO_ALL,
    BestMove,
    ConfigMapping,
    ConfigValue,
    EngineError,
    Info,
    InfoDict,
    Limit,
    Opponent,
    Option,
    PlayResult,
    UciOptionMap,
)

# The boards whose rules the native client has, by their names in UCI.
_NATIVE = {"chess", "atomic", "crazyhouse", "antichess", "horde", "racingkings", "3check", "kingofthehill"}


class Client:
    """One engine's session, and what Python remembers about it. No method waits."""

    def __init__(self, session: EngineSession, is_xboard: bool) -> None:
        self.session, self.is_xboard = session, is_xboard
        self.options: UciOptionMap[Option] = UciOptionMap()
        self._games, self._clocks = _Changes(), _Changes()

    def learn_options(self) -> None:
        for name, kind, default, least, most, choices in self.session.options():
            self.options[name] = Option(name, kind, default, least, most, choices or (None if self.is_xboard else []))

    def configure(self, options: ConfigMapping) -> EngineTask:
        return self.session.configure(self._fitted(options))

    def play(
        self,
        board: Board,
        limit: Limit,
        game: object,
        info: Info,
        ponder: bool,
        draw_offered: bool,
        root_moves: Iterable[Move] | None,
        options: ConfigMapping,
        opponent: Opponent | None,
    ) -> tuple[EngineTask, Callable[[], PlayResult | None]]:
        """The search, and what gives its result once it is done: `None` if it was cut short."""
        clock = None if limit is None or limit.clock_id is None else self._clocks.count(limit.clock_id)
        play = bool(ponder), bool(draw_offered), opponent, clock
        moves, fitted = self._written(board, root_moves), self._fitted(options)
        task = self.session.search(
            describe(board, self.is_xboard), limit, self._games.count(game), info, moves, fitted, play=play
        )
        before = board.copy(stack=False) if self.is_xboard else None

        def result() -> PlayResult | None:
            moves, (offers_draw, resigns, was_stopped, is_null) = task.result()
            if was_stopped:
                return None
            best, reply = _pair(moves)
            if before is not None:
                task.played(before.xboard(best) if best else None, None)
            elif ponder and best and reply:
                task.played(best.uci(), reply.uci())
            thinking = task.lines()[0] if info else {}
            return PlayResult(
                Move.null() if is_null else best, reply, thinking, draw_offered=offers_draw, resigned=resigns
            )

        return task, result

    def analyse(
        self,
        board: Board,
        limit: Limit | None,
        multipv: int | None,
        game: object,
        info: Info,
        root_moves: Iterable[Move] | None,
        options: ConfigMapping,
        streams: bool,
    ) -> EngineTask:
        moves, fitted, lines = self._written(board, root_moves), self._fitted(options), max(int(multipv or 1), 1)
        return self.session.search(
            describe(board, self.is_xboard),
            limit,
            self._games.count(game),
            info,
            moves,
            fitted,
            lines=lines,
            streams=streams,
        )

    def send_result(self, board: Board, winner: Color | None, game_ending: str | None, is_complete: bool) -> EngineTask:
        if not self.is_xboard:
            return self.session.settle()
        if game_ending and set(game_ending) & set("{}\n\r"):
            raise EngineError(f"a game's ending cannot hold braces or line breaks: {game_ending!r}")
        outcome = board.outcome(claim_draw=True)
        if not is_complete:
            result, why = "*", None
        elif winner is not None or game_ending:
            result, why = "1/2-1/2" if winner is None else "1-0" if winner == WHITE else "0-1", game_ending
        elif outcome is None:
            result, why = "*", None
        elif outcome.winner is None:
            result, why = outcome.result(), outcome.termination.name.capitalize().replace("_", " ")
        else:
            side = "White" if outcome.winner == WHITE else "Black"
            result, why = outcome.result(), f"{side} {'mates' if board.is_checkmate() else 'variant win'}"
        return self.session.result(describe(board, True), f"{result} {{{why}}}" if why else result)

    def _fitted(self, options: ConfigMapping) -> dict[str, ConfigValue]:
        fitted = {}
        for name, value in options.items():
            # The native client refuses a name that is unknown.
            option = self.options.get(name)
            parsed = option.parse(value) if option else value
            fitted[name] = bool(parsed) if option and option.type == "check" else parsed
        return fitted

    def _written(self, board: Board, moves: Iterable[Move] | None) -> list[str] | None:
        return None if moves is None else list(map(board.xboard if self.is_xboard else Move.uci, moves))


class _Changes:
    """Numbers a user's keys, so that the native client can tell when one differs from the last."""

    def __init__(self) -> None:
        self._last: object = None
        self._count = 0

    def count(self, key: object) -> int:
        if key is not self._last and key != self._last:
            self._last, self._count = key, self._count + 1
        return self._count


def best_move(task: EngineTask) -> BestMove:
    """The end of an analysis. An XBoard engine names no move, so its last line gives one."""
    moves, _ = task.result()
    return BestMove(*_pair(moves or task.lines()[0].get("pv", [])))


def _pair(moves: list[Move]) -> tuple[Move | None, Move | None]:
    return moves[0] if moves else None, moves[1] if len(moves) > 1 else None


def describe(board: Board, is_xboard: bool) -> EngineBoard:
    """The game on a board as it is now."""
    variant, is_960 = board.xboard_variant if is_xboard else board.uci_variant, bool(board.chess960)
    if variant is None:
        raise EngineError(f"engines have no name for the rules of {type(board).__name__}")
    first = last = board.fen(shredder=is_960, en_passant="fen")
    moves: list[str] = []
    # Few UCI engines can read a null move.
    if board.move_stack and (is_xboard or all(board.move_stack)):
        root = board.root()
        first = root.fen(shredder=is_960, en_passant="fen")
        if is_xboard:
            for move in board.move_stack:
                moves.append(root.xboard(move))
                root.push(move)
        else:
            moves.extend(map(Move.uci, board.move_stack))
    is_native = board.uci_variant in _NATIVE and not board._has_own_rules
    return EngineBoard(
        (variant, is_960, first, " ".join(moves), bool(board.turn)),
        (str(board.uci_variant), last) if is_native else None,
        lambda: functools.partial(_read_line, board.copy(stack=False)),
    )


def _read_line(start: Board, words: list[str]) -> list[Move]:
    board = start.copy(stack=False)
    for word in words:
        try:
            move = (
                board.parse_uci(word)
                if word[:1].islower() and word[1:2].isdigit() and word[3:4].isdigit()
                else board.parse_san(word)
            )
        except ValueError:
            break
        if not move:
            break
        board.push(move)
    return list(board.move_stack)


def _parse_uci_info(arg: str, root_board: Board, selector: Info = INFO_ALL) -> InfoDict:
    # It is private in python-chess too, but programs read logs of engines with it.
    return describe(root_board, False).read_info(arg, selector)
