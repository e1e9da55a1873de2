"""The root of a game's tree."""

from __future__ import annotations

import copyreg
import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from rankfile._native import GameRecord, Move
from rankfile.chess._board import Board
from rankfile.chess.pgn import _walk
from rankfile.chess.pgn._headers import Headers
from rankfile.chess.pgn._nodes import ChildNode, GameNode
from rankfile.chess.pgn._time_control import TimeControl
from rankfile.chess.pgn._visitor import SKIP, BaseVisitor, ResultT

if TYPE_CHECKING:
    from rankfile.chess.pgn._builders import GameBuilder


class Game(GameNode):
    """A game: its tags, and the position before its first move."""

    headers: Headers
    errors: list[Exception]
    """The faults that were found in reading it. Each cut short the line that it is in."""
    warnings: list[str]
    """Where the text broke the standard or contradicted itself, but could be read."""

    _record: GameRecord

    def __init__(self, headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None) -> None:
        super().__init__()
        self.headers = Headers(headers)
        self.errors = []
        self.warnings = []

    @classmethod
    def _of(cls, headers: Headers, record: GameRecord) -> Self:
        """A game whose nodes are not made until they are asked for, as many programs need only its moves."""
        game = cls.__new__(cls)
        game.headers, game.errors, game.warnings, game._record = headers, [], [], record
        for annotation in record.opening():
            if isinstance(annotation, int):
                game.nags.add(annotation)
            elif annotation:
                game.comments.append(annotation)
        return game

    @functools.cached_property
    def variations(self) -> list[ChildNode]:  # type: ignore[override]  # It can be assigned to all the same.
        return _grow(self, self._record.events())

    def _unbuilt_main_line(self) -> Iterator[Move] | None:
        return None if "variations" in self.__dict__ else self._record.main_line()

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The game of a board's move stack."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game with no tags at all."""
        return cls(headers={})

    @classmethod
    def builder(cls) -> GameBuilder[Self]:
        """A visitor with which `read_game` makes games of this class."""
        from rankfile.chess.pgn._builders import GameBuilder

        return GameBuilder(Game=cls)

    @property
    def parent(self) -> None:
        return None

    @property
    def move(self) -> None:
        return None

    def board(self) -> Board:
        return self.headers.board()

    def ply(self) -> int:
        return self.board().ply() if "FEN" in self.headers else 0

    def setup(self, board: Board | str) -> None:
        """Sets the `FEN`, `SetUp` and `Variant` tags for a board or a FEN."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        fen, kind = board.fen(), type(board)
        if fen == kind.starting_fen:
            self.headers.pop("FEN", None)
            self.headers.pop("SetUp", None)
        else:
            self.headers.update(FEN=fen, SetUp="1")
        if kind.aliases[0] != "Standard":
            self.headers.update(Variant=kind.aliases[0], FEN=fen)
        elif board.chess960:
            self.headers["Variant"] = "Chess960"
        else:
            self.headers.pop("Variant", None)

    def time_control(self) -> TimeControl | None:
        """The `TimeControl` tag, or `None` if it is missing or `?`."""
        text = self.headers.get("TimeControl", "?")
        return None if text in ("?", "") else TimeControl.from_pgn(text)

    def set_time_control(self, time_control: TimeControl | None) -> None:
        self.headers["TimeControl"] = "?" if time_control is None else time_control.pgn()

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        if visitor.begin_game() is not SKIP:
            for name, value in self.headers.items():
                visitor.visit_header(name, value)
            if visitor.end_headers() is not SKIP:
                board = self.board()
                visitor.visit_board(board)
                _walk.annotations_of(self, visitor)
                _walk.tree(self.variations, board, visitor)
                visitor.visit_result(self.headers.get("Result", "*"))
        visitor.end_game()
        return visitor.result()

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), variations=self.variations)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        # The tree goes as a flat list, since pickle and deepcopy would recurse once for each move.
        nodes: list[tuple[int, GameNode]] = [(0, self)]
        for index, (_, node) in enumerate(nodes):
            nodes.extend((index, child) for child in node.variations)
        links = ("variations", "_parent", "_record")
        state = [
            (parent, type(node), {name: value for name, value in vars(node).items() if name not in links})
            for parent, node in nodes
        ]
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: list[tuple[int, type[ChildNode], dict[str, Any]]]) -> None:
        vars(self).update(state[0][2], variations=[])
        nodes: list[GameNode] = [self]
        for parent, kind, attributes in state[1:]:
            node = kind.__new__(kind)
            vars(node).update(attributes, variations=[], _parent=nodes[parent])
            nodes[parent].variations.append(node)
            nodes.append(node)

    def __repr__(self) -> str:
        white, black, site = (self.headers.get(name, "?") for name in ("White", "Black", "Site"))
        faults = f", {len(self.errors)} errors" if self.errors else ""
        players = f"{white!r} vs. {black!r}, {self.headers.get('Date', '????.??.??')!r} at {site!r}"
        return f"<{type(self).__name__} at {id(self):#x} ({players}{faults})>"


def _grow(game: Game, events: list[Any]) -> list[ChildNode]:
    """The first moves of the tree that `events` describe. It does as `GameBuilder` would, with no board."""
    first_moves: list[ChildNode] = []
    node: Any = game
    children, suspended, new = first_moves, [], ChildNode.__new__
    # What stands before the first move of a variation.
    opening: list[Any] | None = None
    for event in events:
        kind = type(event)
        if kind is Move:
            child = new(ChildNode)
            children.append(child)
            child._parent, child._move = node, event
            child.variations = children = []
            node = child
            if opening:
                child.starting_comments = [item for item in opening if isinstance(item, str) and item]
                child.starting_nags = {item for item in opening if isinstance(item, int)}
            opening = None
        elif event is True:
            suspended.append(node)
            node, opening = node._parent, []
            children = first_moves if node is game else node.variations
        elif event is False:
            node, opening = suspended.pop(), None
            children = node.variations
        elif opening is not None:
            opening.append(event)
        elif kind is int:
            node.nags.add(event)
        elif event:
            node._comments = [*node._comments, event] if node._comments else [event]
    return first_moves
