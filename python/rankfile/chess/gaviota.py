"""Not covered: Gaviota tablebases. Any name here but the error raises `NotCoveredError`."""

from rankfile.chess import _missing


class MissingTableError(KeyError):
    """It is here for the programs that catch it, and is never raised."""


__getattr__ = _missing.module_getattr(__name__, "of tablebases it probes only Syzygy's, with chess.syzygy")
