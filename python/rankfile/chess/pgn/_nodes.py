"""The nodes of a game's tree. Nothing here recurses, so a game may be of any length and depth."""

from __future__ import annotations

import abc
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rankfile._native import Move
from rankfile.chess._board import Board
from rankfile.chess._pieces import Color
from rankfile.chess.pgn import _walk
from rankfile.chess.pgn._annotated import Annotated, as_list
from rankfile.chess.pgn._exporters import StringExporter
from rankfile.chess.pgn._visitor import SKIP, BaseVisitor, ResultT

if TYPE_CHECKING:
    from rankfile.chess.pgn._game import Game

MainlineMapT = TypeVar("MainlineMapT")


class GameNode(Annotated):
    """A position in a game. The first of its `variations` goes on with the main line."""

    variations: list[ChildNode]

    def __init__(self, *, comment: str | list[str] = "", nags: Iterable[int] = ()) -> None:
        self.variations = []
        self._comments = as_list(comment) or None
        self._nags = set(nags) or None

    @property
    @abc.abstractmethod
    def parent(self) -> GameNode | None:
        """The node before this one."""

    @property
    @abc.abstractmethod
    def move(self) -> Move | None:
        """The move that leads here."""

    @abc.abstractmethod
    def board(self) -> Board:
        """A new board with the moves up to here."""

    @abc.abstractmethod
    def ply(self) -> int:
        """The halfmoves up to here, counting those before a set-up position."""

    @abc.abstractmethod
    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows this node and all after it to `visitor`, and returns its result."""

    def turn(self) -> Color:
        return self.ply() % 2 == 0

    def _ancestry(self) -> tuple[GameNode, list[ChildNode]]:
        """The root, and the nodes from this one back to it."""
        node, path = self, []
        while (parent := node.parent) is not None:
            path.append(node)
            node = parent
        return node, path  # type: ignore[return-value]  # What has a parent is a ChildNode.

    def root(self) -> GameNode:
        return self._ancestry()[0]

    def game(self) -> Game:
        return self.root()  # type: ignore[return-value]  # Only a Game has no parent.

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        node = self
        while node.variations:
            node = node.variations[0]
        return node

    def next(self) -> ChildNode | None:
        """The next node of the main line."""
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether this is its parent's first variation."""
        return self.parent is None or not self.parent.variations or self.parent.variations[0] is self

    def starts_variation(self) -> bool:
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether this is on the main line of the whole game."""
        return all(node.is_main_variation() for node in self._ancestry()[1])

    def __getitem__(self, move: int | Move | GameNode) -> ChildNode:
        if hasattr(move, "__index__"):
            return self.variations[move]
        for child in self.variations:
            if child is move or child.move == move:
                return child
        raise KeyError(move)

    def __contains__(self, move: int | Move | GameNode) -> bool:
        try:
            self[move]
        except LookupError:
            return False
        return True

    def variation(self, move: int | Move | GameNode) -> ChildNode:
        """The child with this index or move."""
        return self[move]

    def has_variation(self, move: int | Move | GameNode) -> bool:
        return move in self

    def _shift(self, move: int | Move | GameNode, places: int) -> None:
        index = self.variations.index(self[move])
        self.variations.insert(max(0, index + places), self.variations.pop(index))

    def promote_to_main(self, move: int | Move | GameNode) -> None:
        self._shift(move, -len(self.variations))

    def promote(self, move: int | Move | GameNode) -> None:
        """Moves a variation up by one."""
        self._shift(move, -1)

    def demote(self, move: int | Move | GameNode) -> None:
        """Moves a variation down by one."""
        self._shift(move, 1)

    def remove_variation(self, move: int | Move | GameNode) -> None:
        self.variations.remove(self[move])

    def add_variation(
        self,
        move: Move,
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a last child, and returns it."""
        return ChildNode(
            self, move, comment=comment, starting_comment=starting_comment, nags=nags, starting_nags=starting_nags
        )

    def add_main_variation(self, move: Move, *, comment: str | list[str] = "", nags: Iterable[int] = ()) -> ChildNode:
        """Adds a first child, and returns it."""
        child = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(child)
        return child

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds a chain of nodes, and returns the last, which gets `comment` and `nags`."""
        node = self
        for move in moves:
            node = node.add_variation(move, starting_comment=starting_comment, starting_nags=starting_nags)
            starting_comment, starting_nags = "", ()
        node.comments.extend(as_list(comment))
        node.nags.update(nags)
        return node

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the main line after this one."""
        return Mainline(self, _itself)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the main line after this node."""
        return Mainline(self, _move_of)

    def _unbuilt_main_line(self) -> Iterator[Move] | None:
        """The main line's moves, if they are known without any nodes."""
        return None

    def accept_subgame(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows `visitor` a game that starts from this node's position."""
        if visitor.begin_game() is not SKIP:
            game, board = self.game(), self.board()
            set_up = game.without_tag_roster()
            set_up.setup(board)
            visitor.begin_headers()
            for name, value in game.headers.items():
                if name not in set_up.headers:
                    visitor.visit_header(name, value)
            for name, value in set_up.headers.items():
                visitor.visit_header(name, value)
            if visitor.end_headers() is not SKIP:
                visitor.visit_board(board)
                _walk.tree(self.variations, board, visitor)
                visitor.visit_result(game.headers.get("Result", "*"))
        visitor.end_game()
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))


class ChildNode(GameNode):
    """A node that a move leads to. Making one adds it to its parent."""

    _starting_comments: list[str] | None = None
    _starting_nags: set[int] | None = None

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: str | list[str] = "",
        starting_comment: str | list[str] = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> None:
        super().__init__(comment=comment, nags=nags)
        self._parent, self._move = parent, move
        self._starting_comments = as_list(starting_comment) or None
        self._starting_nags = set(starting_nags) or None
        parent.variations.append(self)

    @property
    def parent(self) -> GameNode:
        return self._parent

    @property
    def move(self) -> Move:
        return self._move

    @move.setter
    def move(self, move: Move) -> None:
        self._move = move

    @property
    def starting_comments(self) -> list[str]:
        """The comments before the move, at the start of a variation."""
        if self._starting_comments is None:
            self._starting_comments = []
        return self._starting_comments

    @starting_comments.setter
    def starting_comments(self, comments: str | list[str]) -> None:
        self._starting_comments = comments if isinstance(comments, list) else as_list(comments)

    @property
    def starting_comment(self) -> str:
        """All of `starting_comments` as one text."""
        return " ".join(self._starting_comments or ())

    @starting_comment.setter
    def starting_comment(self, comment: str) -> None:
        self._starting_comments = as_list(comment)

    @property
    def starting_nags(self) -> set[int]:
        """The glyphs before the move, at the start of a variation."""
        if self._starting_nags is None:
            self._starting_nags = set()
        return self._starting_nags

    @starting_nags.setter
    def starting_nags(self, nags: set[int]) -> None:
        self._starting_nags = nags

    def board(self) -> Board:
        root, path = self._ancestry()
        board = root.board()
        for node in reversed(path):
            board.push(node._move)
        return board

    def ply(self) -> int:
        root, path = self._ancestry()
        return root.ply() + len(path)

    def san(self) -> str:
        """The move in SAN."""
        return self.parent.board().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """The move in UCI."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        _walk.tree([self], self.parent.board(), visitor)
        return visitor.result()

    def __reduce__(self) -> tuple[Any, ...]:
        root, path = self._ancestry()
        return _descend, (root, [node.parent.variations.index(node) for node in reversed(path)])

    def __copy__(self) -> ChildNode:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __repr__(self) -> str:
        try:
            board = self.parent.board()
            label = f"{board.fullmove_number}{'.' if board.turn else '...'} {board.san(self.move)} ..."
        except (ValueError, AssertionError):
            label = f"dangling: {self.move}"
        return f"<{type(self).__name__} at {id(self):#x} ({label})>"


def _descend(node: GameNode, indices: list[int]) -> GameNode:
    for index in indices:
        node = node.variations[index]
    return node


def _itself(node: ChildNode) -> ChildNode:
    return node


def _move_of(node: ChildNode) -> Move:
    return node._move


class Mainline(Generic[MainlineMapT]):
    """What `f` makes of each node of the main line after `start`."""

    def __init__(self, start: GameNode, f: Callable[[ChildNode], MainlineMapT]) -> None:
        self.start = start
        self.f = f

    def _nodes(self) -> Iterator[ChildNode]:
        children = self.start.variations
        while children:
            node = children[0]
            yield node
            children = node.variations

    def __bool__(self) -> bool:
        return bool(self.start.variations)

    def __iter__(self) -> Iterator[MainlineMapT]:
        if self.f is _move_of and (moves := self.start._unbuilt_main_line()) is not None:
            return moves  # type: ignore[return-value]  # With that `f`, the items are moves.
        return map(self.f, self._nodes())

    def __reversed__(self) -> Iterator[MainlineMapT]:
        return reversed(list(self))

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows the line to `visitor`, without its variations."""
        board = self.start.board()
        for node in self._nodes():
            _walk.play(node, board, visitor)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __repr__(self) -> str:
        return f"<Mainline at {id(self):#x} ({self.accept(StringExporter(columns=None, comments=False))})>"
