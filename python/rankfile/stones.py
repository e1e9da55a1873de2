"""The cells and errors of the games with stones. `X` is the first player's stone, and a1 is the top left."""

from rankfile._native import cell_name, parse_cell

__all__ = ["PlaceError", "StonesError", "cell_name", "parse_cell"]


class StonesError(ValueError):
    """A board's size or text is wrong."""


class PlaceError(ValueError):
    """A move is illegal or unreadable."""
