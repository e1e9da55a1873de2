"""Chess one board at a time, under the names that python-chess has.

>>> import rankfile.chess as chess
>>> board = chess.Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
>>> board.legal_moves.count()
20
"""

import dataclasses as _dataclasses
import importlib as _importlib
import typing as _typing

from rankfile._native import LegalMoveGenerator as LegalMoveGenerator
from rankfile._native import Move as Move
from rankfile._native import SquareSet as SquareSet
from rankfile._native import between as between
from rankfile._native import ray as ray
from rankfile._native import scan_forward as scan_forward
from rankfile._native import scan_reversed as scan_reversed
from rankfile._publish import publish_classes as _publish_classes
from rankfile.chess._base_board import STARTING_BOARD_FEN as STARTING_BOARD_FEN
from rankfile.chess._base_board import BaseBoard as BaseBoard
from rankfile.chess._bitboards import *  # noqa: F403
from rankfile.chess._board import Board as Board
from rankfile.chess._board import EnPassantSpec as EnPassantSpec
from rankfile.chess._errors import AmbiguousMoveError as AmbiguousMoveError
from rankfile.chess._errors import IllegalMoveError as IllegalMoveError
from rankfile.chess._errors import InvalidMoveError as InvalidMoveError
from rankfile.chess._errors import NotCoveredError as NotCoveredError
from rankfile.chess._fen import FEN_CASTLING_REGEX as FEN_CASTLING_REGEX
from rankfile.chess._fen import STARTING_FEN as STARTING_FEN
from rankfile.chess._outcome import Outcome as Outcome
from rankfile.chess._outcome import Termination as Termination
from rankfile.chess._pieces import *  # noqa: F403
from rankfile.chess._pseudo_legal import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from rankfile.chess._san import SAN_REGEX as SAN_REGEX
from rankfile.chess._squares import *  # noqa: F403
from rankfile.chess._status import *  # noqa: F403

__version__ = "2.0.0"
"""The version of python-chess whose API this is. The package's own is `rankfile.__version__`."""

BaseBoardT = _typing.TypeVar("BaseBoardT", bound=BaseBoard)
BoardT = _typing.TypeVar("BoardT", bound=Board)

_SUBMODULES = ("chesstb", "engine", "gaviota", "pgn", "polyglot", "svg", "syzygy", "variant")

if not _typing.TYPE_CHECKING:
    # In python-chess a move is a dataclass, so programs use `dataclasses.replace` and `asdict` on it.
    Move.__dataclass_fields__ = _dataclasses.make_dataclass("Move", Move.__match_args__).__dataclass_fields__

    def __getattr__(name: str) -> object:
        if name not in _SUBMODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(f"{__name__}.{name}")


_publish_classes(__name__, vars())
