"""Answers `import chess` with `rankfile.chess`.

Every child process runs this as it starts, so rankfile is not imported until `chess` is.
"""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import os
import sys
from types import ModuleType

_LOGGERS = ("chess", "chess.engine", "chess.pgn")


def _is_chess(name: str) -> bool:
    return name.partition(".")[0] == "chess"


class RankfileAsChess:
    """Finds and loads each module of `chess` as the very module that rankfile has."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        # A child may be another Python, which has no rankfile.
        if not _is_chess(name) or not importlib.util.find_spec("rankfile"):
            return None
        ours = importlib.util.find_spec(f"rankfile.{name}")
        if ours is None:
            return None
        spec = importlib.machinery.ModuleSpec(name, self, origin=ours.origin)  # type: ignore[arg-type]  # It loads.
        spec.submodule_search_locations = ours.submodule_search_locations
        return spec

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _share_loggers()
        # An import gives whatever stands in sys.modules afterwards.
        sys.modules[module.__name__] = importlib.import_module(f"rankfile.{module.__name__}")


def _share_loggers() -> None:
    """Programs silence or follow python-chess by the names of its loggers."""
    import logging

    for name in _LOGGERS:
        theirs = logging.getLogger(name)
        ours = logging.root.manager.loggerDict.setdefault(f"rankfile.{name}", theirs)
        if isinstance(ours, logging.Logger) and ours is not theirs:
            ours.parent = theirs


def install() -> None:
    # This file may run twice, under two names, so the class is known by its name.
    if any(type(finder).__name__ == RankfileAsChess.__name__ for finder in sys.meta_path):
        return
    sys.meta_path.insert(0, RankfileAsChess())
    if imported := list(filter(_is_chess, sys.modules)):
        import warnings

        warnings.warn("chess was imported before rankfile.as_chess: what has it already keeps it", stacklevel=3)
        for name in imported:
            del sys.modules[name]


def _run_hidden_sitecustomize() -> None:
    """Runs the one that the system or the user has, which this one stands in front of."""
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [path for path in sys.path if os.path.abspath(path) != folder]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize")
    if spec and spec.loader:
        sys.modules["sitecustomize"] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


if __name__ == "sitecustomize":
    install()
    _run_hidden_sitecustomize()
