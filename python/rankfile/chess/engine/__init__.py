"""Runs UCI and XBoard engines, under the names that python-chess has.

>>> from rankfile.chess import engine
>>> engine.Cp(150).wdl(model="lichess").expectation()
0.635
"""

import importlib as _importlib
import re as _re
import typing as _typing

from rankfile._publish import publish_classes as _publish_classes
from rankfile.chess._pieces import Color as Color
from rankfile.chess.engine._scores import Cp, Mate, MateGiven, MateGivenType, PovScore, Score
from rankfile.chess.engine._values import (
    INFO_ALL,
    INFO_BASIC,
    INFO_CURRLINE,
    INFO_NONE,
    INFO_PV,
    INFO_REFUTATION,
    INFO_SCORE,
    MANAGED_OPTIONS,
    AnalysisComplete,
    BestMove,
    ConfigMapping,
    ConfigValue,
    EngineError,
    EngineTerminatedError,
    EngineTimeoutError,
    Info,
    InfoDict,
    Limit,
    Opponent,
    Option,
    PlayResult,
    UciOptionMap,
)
from rankfile.chess.engine._wdl import PovWdl, Wdl, WdlModel

UCI_REGEX = _re.compile(r"^[a-h][1-8][a-h][1-8][pnbrqk]?|[PNBRQK]@[a-h][1-8]|0000\Z")
XBOARD_ERROR_REGEX = _re.compile(r"^\s*(Error|Illegal move)(\s*\([^()]+\))?\s*:")

__all__ = [
    "AnalysisComplete", "AnalysisResult", "BaseCommand", "BestMove", "CommandState", "ConfigMapping", "ConfigValue",
    "Cp", "EngineError", "EngineTerminatedError", "EngineTimeoutError", "INFO_ALL", "INFO_BASIC", "INFO_CURRLINE",
    "INFO_NONE", "INFO_PV", "INFO_REFUTATION", "INFO_SCORE", "Info", "InfoDict", "LOGGER", "Limit", "MANAGED_OPTIONS",
    "Mate", "MateGiven", "MateGivenType", "MockTransport", "Opponent", "Option", "PlayResult", "PovScore", "PovWdl",
    "Protocol", "Score", "SimpleAnalysisResult", "SimpleEngine", "UCI_REGEX", "UciOptionMap", "UciProtocol", "Wdl",
    "WdlModel", "XBOARD_ERROR_REGEX", "XBoardProtocol", "popen_uci", "popen_xboard", "run_in_background",
]  # fmt: skip

# Reading PGN needs the scores, and should not pay for importing asyncio. So these wait until they are used.
_LATE = {
    "_analysis": ["AnalysisResult"],
    "_client": ["_parse_uci_info"],
    "_command": ["BaseCommand", "CommandState"],
    "_protocol": ["LOGGER", "Protocol", "UciProtocol", "XBoardProtocol", "popen_uci", "popen_xboard"],
    "_simple": ["SimpleEngine"],
    "_simple_analysis": ["SimpleAnalysisResult"],
    "_transports": ["MockTransport", "run_in_background"],
}

if _typing.TYPE_CHECKING:
    from rankfile.chess.engine._analysis import AnalysisResult
    from rankfile.chess.engine._command import BaseCommand, CommandState
    from rankfile.chess.engine._protocol import LOGGER, Protocol, UciProtocol, XBoardProtocol, popen_uci, popen_xboard
    from rankfile.chess.engine._simple import SimpleEngine
    from rankfile.chess.engine._simple_analysis import SimpleAnalysisResult
    from rankfile.chess.engine._transports import MockTransport, run_in_background
else:

    def __getattr__(name: str) -> object:
        if not any(name in names for names in _LATE.values()):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        for module, names in _LATE.items():
            found = vars(_importlib.import_module(f"{__name__}.{module}"))
            for late in names:
                globals().setdefault(late, found[late])
        _publish_classes(__name__, globals())
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_publish_classes(__name__, vars())
