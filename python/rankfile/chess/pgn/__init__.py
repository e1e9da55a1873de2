"""Games as trees of moves, read from and written as PGN."""

import typing as _typing

from rankfile._publish import publish_classes as _publish_classes
from rankfile.chess import _missing
from rankfile.chess._arrow import Arrow as Arrow
from rankfile.chess.pgn._builders import BoardBuilder as BoardBuilder
from rankfile.chess.pgn._builders import GameBuilder as GameBuilder
from rankfile.chess.pgn._builders import HeadersBuilder as HeadersBuilder
from rankfile.chess.pgn._builders import SkipVisitor as SkipVisitor
from rankfile.chess.pgn._comments import Comment as Comment
from rankfile.chess.pgn._exporters import FileExporter as FileExporter
from rankfile.chess.pgn._exporters import StringExporter as StringExporter
from rankfile.chess.pgn._exporters import StringExporterMixin as StringExporterMixin
from rankfile.chess.pgn._game import Game as Game
from rankfile.chess.pgn._headers import TAG_NAME_REGEX as TAG_NAME_REGEX
from rankfile.chess.pgn._headers import TAG_ROSTER as TAG_ROSTER
from rankfile.chess.pgn._headers import Headers as Headers
from rankfile.chess.pgn._nags import *  # noqa: F403
from rankfile.chess.pgn._nodes import ChildNode as ChildNode
from rankfile.chess.pgn._nodes import GameNode as GameNode
from rankfile.chess.pgn._nodes import Mainline as Mainline
from rankfile.chess.pgn._reading import read_game as read_game
from rankfile.chess.pgn._reading import read_headers as read_headers
from rankfile.chess.pgn._reading import skip_game as skip_game
from rankfile.chess.pgn._time_control import TimeControl as TimeControl
from rankfile.chess.pgn._time_control import TimeControlPart as TimeControlPart
from rankfile.chess.pgn._visitor import LOGGER as LOGGER
from rankfile.chess.pgn._visitor import SKIP as SKIP
from rankfile.chess.pgn._visitor import BaseVisitor as BaseVisitor
from rankfile.chess.pgn._visitor import SkipType as SkipType

if not _typing.TYPE_CHECKING:
    __getattr__ = _missing.module_getattr(
        __name__,
        dict.fromkeys(["TAG_REGEX", "MOVETEXT_REGEX", "SKIP_MOVETEXT_REGEX"], "use read_game with a visitor")
        | dict.fromkeys(["CLOCK_REGEX", "EMT_REGEX", "EVAL_REGEX", "ARROWS_REGEX"], "use Comment.from_pgn")
        | dict.fromkeys(["TimeControlType", "parse_time_control"], "use TimeControl.from_pgn, as in version 2.0"),
    )

_publish_classes(__name__, vars())
