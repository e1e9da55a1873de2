"""Whether a side can still mate by any series of legal moves."""

from dataclasses import dataclass

from rankfile import _native, chess

__all__ = ["Winnability", "winnability"]


@dataclass(frozen=True)
class Winnability:
    """For each side, whether it can mate, or `None` if time ran out; and if it can, moves that do it."""

    white: bool | None
    black: bool | None
    white_line: list[chess.Move] | None
    black_line: list[chess.Move] | None

    @property
    def is_dead(self) -> bool:
        """Whether it is proved that neither side can mate."""
        return self.white is False and self.black is False


def winnability(position: chess.Board | str, *, time: float = 10.0) -> Winnability:
    """Searches for up to `time` seconds from a board or a FEN of chess or Chess960."""
    if not isinstance(position, str) and position.uci_variant != "chess":
        raise ValueError(f"winnability is for chess and Chess960, not {position.uci_variant}")
    fen, is_chess960 = (position, False) if isinstance(position, str) else (position.fen(), position.chess960)
    answers = _native.winnability(fen, is_chess960, time)
    lines = [None if line is None else [chess.Move.from_uci(uci) for uci in line] for _, line in answers]
    return Winnability(answers[0][0], answers[1][0], lines[0], lines[1])
