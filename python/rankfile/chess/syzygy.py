"""Not covered: Syzygy tablebases. Using any name here raises `NotCoveredError`."""

from rankfile.chess import _missing

__getattr__ = _missing.module_getattr(__name__, _missing.TABLEBASES)
