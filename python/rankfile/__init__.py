"""The rules of chess and other grid games."""

from rankfile._native import __version__

__all__ = ["__version__"]
