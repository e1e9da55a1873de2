"""The constants, the square helpers, `SquareSet`, and the readers of FEN, EPD and UCI."""

import random

import pytest
from peer import OURS, THEIRS, Twins


def test_constants():
    names = [name for name in vars(THEIRS) if name.isupper() and not name.endswith("REGEX") and hasattr(OURS, name)]
    assert len(names) > 200
    for name in names:
        assert getattr(OURS, name) == getattr(THEIRS, name), name


def test_square_and_bitboard_helpers():
    twins, rng = Twins(), random.Random(1)
    twins.do(f"masks = {[0, 2**64 - 1] + [rng.getrandbits(64) for _ in range(50)]}")
    for name in vars(THEIRS):
        if name.endswith("distance") or name in ("ray", "between"):
            twins.check(f"[chess.{name}(a, b) for a in chess.SQUARES for b in chess.SQUARES]")
        elif name.startswith("square_"):
            twins.check(f"map(chess.{name}, chess.SQUARES)")
        elif name.startswith(("flip_", "rotate_", "shift_", "scan_", "lsb", "msb", "popcount")):
            twins.check(f"map(chess.{name}, masks)")


SET_CALLS = """
a | b, a & b, a - b, a ^ b, ~a, a << 9, a >> 9, a << 64, a == b, a == int(a), a == "a", a != list(a)
a.union(b), a.intersection(b), a.difference(b), a.symmetric_difference(b), a.mirror(), a.copy()
a.isdisjoint(b), a.issubset(b), a.issuperset(b), square in a
len(a), bool(a), int(a), hex(a), str(a), list(a), reversed(a), a.tolist(), a.mask
(a & 0x0F0F).carry_rippler(), chess.SquareSet.ray(square, 27), chess.SquareSet.between(square, 27)
a.add(square), a.update(b, chess.SquareSet.from_square(1))
a.discard(square), a.intersection_update(b)
a.remove(square)
a.pop()
a.difference_update(b), a.symmetric_difference_update(b)
a.__ior__(b), a.__ilshift__(3), a.__ixor__(b), a.__irshift__(1), a.__isub__([square]), a.__iand__(-2)
a.clear()
""".strip().splitlines()


def test_square_sets():
    twins, rng = Twins(), random.Random(2)
    twins.do("a = chess.SquareSet()")
    for _ in range(1000):
        mask, squares = rng.getrandbits(64), rng.sample(range(64), 3)
        twins.do(f"square, b = {squares[0]}, {rng.choice([mask, squares, f'chess.SquareSet({mask})'])}")
        twins.check(f"{rng.choice(SET_CALLS)}, a")


@pytest.mark.parametrize(
    ("call", "text"),
    [
        ("chess.Board(text)", "r3k2r/1P6/8/3pP3/8/8/P6p/R3K2R w KQkq d6 4 31"),
        ("chess.Board(text, chess960=True).castling_rights", "1r2k1rr/8/8/8/8/8/8/RR2K1R1 b KBgq - 0 1"),
        ("chess.BaseBoard(text).board_fen(promoted=True)", "4k3/8/8/8/8/8/8/Q~3K3"),
        ("chess.Board.from_epd(text)", 'k7/8/8/8/8/8/8/KR6 w - - bm Rb2 Rb3; id "a\\"b"; ce -1.5; noop;'),
        ("chess.Move.from_uci(text)", "e7e8q"),
        ("chess.Move.from_uci(text)", "N@f3"),
        ("chess.Board('r3k3/1P6/8/3pP3/8/8/8/RN2KN1R w KQq d6').parse_san(text)", "bxa8=Q+"),
        ("chess.Board('r3k3/1P6/8/3pP3/8/8/8/RN2KN1R w KQq d6').parse_san(text)", "Nbd2"),
        ("chess.Board('r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQq d6').parse_san(text)", "O-O-O"),
    ],
)
def test_damaged_text_is_read_or_refused_alike(call, text):
    twins, rng = Twins(), random.Random(text)
    for _ in range(400):
        at = rng.randint(0, len(text))
        damaged = text[:at] + rng.choice(["", *" -/~018KQkqbdwx+="]) + text[at + rng.randrange(3) :]
        twins.do(f"text = {damaged!r}")
        twins.check(call)


def test_polyglot_keys():
    twins = Twins()
    twins.do("board = chess.Board()")
    for san in "e4 d5 e5 f5 Ke2 Kf7".split():
        twins.check(f"board.push_san({san!r}), chess.polyglot.zobrist_hash(board)")
