"""Games as trees of moves, read from and written as PGN."""

from rankfile._publish import publish_classes as _publish_classes
from rankfile.chess._arrow import Arrow as Arrow
from rankfile.chess.pgn._builders import BoardBuilder as BoardBuilder
from rankfile.chess.pgn._builders import GameBuilder as GameBuilder
from rankfile.chess.pgn._builders import GameT as GameT
from rankfile.chess.pgn._builders import HeadersBuilder as HeadersBuilder
from rankfile.chess.pgn._builders import HeadersT as HeadersT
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
from rankfile.chess.pgn._patterns import ARROWS_REGEX as ARROWS_REGEX
from rankfile.chess.pgn._patterns import CLOCK_REGEX as CLOCK_REGEX
from rankfile.chess.pgn._patterns import EMT_REGEX as EMT_REGEX
from rankfile.chess.pgn._patterns import EVAL_REGEX as EVAL_REGEX
from rankfile.chess.pgn._patterns import MOVETEXT_REGEX as MOVETEXT_REGEX
from rankfile.chess.pgn._patterns import SKIP_MOVETEXT_REGEX as SKIP_MOVETEXT_REGEX
from rankfile.chess.pgn._patterns import TAG_REGEX as TAG_REGEX
from rankfile.chess.pgn._reading import read_game as read_game
from rankfile.chess.pgn._reading import read_headers as read_headers
from rankfile.chess.pgn._reading import skip_game as skip_game
from rankfile.chess.pgn._time_control import TimeControl as TimeControl
from rankfile.chess.pgn._time_control import TimeControlPart as TimeControlPart
from rankfile.chess.pgn._time_control import TimeControlType as TimeControlType
from rankfile.chess.pgn._time_control import parse_time_control as parse_time_control
from rankfile.chess.pgn._visitor import LOGGER as LOGGER
from rankfile.chess.pgn._visitor import SKIP as SKIP
from rankfile.chess.pgn._visitor import BaseVisitor as BaseVisitor
from rankfile.chess.pgn._visitor import ResultT as ResultT
from rankfile.chess.pgn._visitor import SkipType as SkipType

_publish_classes(__name__, vars())
