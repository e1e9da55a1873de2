"""The exceptions."""


class InvalidMoveError(ValueError):
    """The text is not a move."""


class IllegalMoveError(ValueError):
    """The rules forbid the move."""

    reason: str | None = None
    """Why, in words. It is `None` on a board that is no valid position."""


class AmbiguousMoveError(ValueError):
    """Several legal moves fit the text."""


class NotCoveredError(AttributeError, NotImplementedError):
    """python-chess has this name, and rankfile does not."""


def illegal_move(message: str, reason: str | None) -> IllegalMoveError:
    error = IllegalMoveError(f"{message}: {reason}" if reason else message)
    error.reason = reason
    return error
