"""Shows a tree of nodes to a visitor, in the order of PGN."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rankfile.chess._board import Board
from rankfile.chess.pgn._visitor import SKIP, BaseVisitor

if TYPE_CHECKING:
    from rankfile.chess.pgn._nodes import ChildNode, GameNode


def annotations_of(node: GameNode, visitor: BaseVisitor[Any]) -> None:
    for nag in sorted(node._nags or ()):
        visitor.visit_nag(nag)
    if node._comments:
        visitor.visit_comment(node._comments)


def play(node: ChildNode, board: Board, visitor: BaseVisitor[Any]) -> None:
    """Shows one node, and leaves its move on the board."""
    if node._starting_comments:
        visitor.visit_comment(node._starting_comments)
    for nag in sorted(node._starting_nags or ()):
        visitor.visit_nag(nag)
    visitor.visit_move(board, node._move)
    board.push(node._move)
    visitor.visit_board(board)
    annotations_of(node, visitor)


def tree(children: Sequence[ChildNode], board: Board, visitor: BaseVisitor[Any]) -> None:
    """Shows the first of `children`, then the others as its variations, then all that follows the first."""
    # For each variation that is open: the siblings that it is among, the next of them, and its moves so far.
    waiting: list[tuple[Sequence[ChildNode], int, int]] = []
    index = played = 0
    while children or waiting:
        if not children:
            for _ in range(played):
                board.pop()
            visitor.end_variation()
            children, index, played = waiting.pop()
            board.push(children[0]._move)
        elif index == 0:
            play(children[0], board, visitor)
            index, played = 1, played + 1
        elif index == len(children):
            children, index = children[0].variations, 0
        elif visitor.begin_variation() is SKIP:
            visitor.end_variation()
            index += 1
        else:
            board.pop()
            waiting.append((children, index + 1, played))
            children, index, played = [children[index]], 0, 0
