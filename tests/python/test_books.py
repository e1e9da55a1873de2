"""Polyglot books: ours and those of python-chess and `polyglot`, each read by the others."""

import random
import shutil
import struct
import subprocess

import pytest
from peer import OURS, THEIRS, Twins

POLYGLOT = shutil.which("polyglot") or shutil.which("polyglot", path="/usr/games")


def test_keys_of_any_board():
    assert OURS.polyglot.POLYGLOT_RANDOM_ARRAY == THEIRS.polyglot.POLYGLOT_RANDOM_ARRAY
    twins, rng = Twins(), random.Random(1)
    twins.do("hasher = chess.polyglot.ZobristHasher(list(range(5, 3**8, 7)))")
    twins.check("chess.polyglot.zobrist_hash(chess.Board(None))")
    for variant in THEIRS.variant.VARIANTS:
        twins.do(f"board = chess.variant.find_variant({variant.aliases[0]!r})()")
        while (moves := twins.peek("[move.uci() for move in board.legal_moves]")) and twins.peek("board.ply()") < 80:
            passes = rng.random() < 0.05 and not twins.peek("board.is_check()")
            twins.do(f"board.push_uci({'0000' if passes else rng.choice(moves)!r})")
            twins.check("chess.polyglot.zobrist_hash(board), hasher(board)")


def test_odd_entries_and_files(tmp_path):
    fen = "4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1"
    key = THEIRS.polyglot.zobrist_hash(THEIRS.Board(fen))
    moves = [(0, 1), (0o21414, 1), (0o0407, 5), (0o0402, 5), (0o16171, 0), (0o46171, 9), (0o0477, 3)]
    (tmp_path / "book").write_bytes(b"".join(struct.pack(">QHHI", key, *move, 7) for move in moves))
    (tmp_path / "empty").write_bytes(b"")
    (tmp_path / "cut").write_bytes(bytes(17))
    twins = Twins()
    twins.do(f"book, empty = map(chess.polyglot.open_reader, {[str(tmp_path / name) for name in ('book', 'empty')]})")
    twins.check("list(book), book[-1], book[2] in book, len(empty), empty.get(chess.Board())")
    for target in (f"chess.Board({fen!r})", f"chess.Board({fen!r}, chess960=True)", key, "chess.Board()"):
        twins.check(f"list(book.find_all({target}, minimum_weight=0))")
        twins.check(f"book.find({target}, exclude_moves=[chess.Move.from_uci('b7b8q')])")
    with pytest.raises(OSError, match="invalid file size"):
        OURS.polyglot.open_reader(tmp_path / "cut")


def test_a_seeded_program_plays_the_same_book_moves(corpus):
    twins = Twins()
    twins.do(f"import random; book = chess.polyglot.open_reader({str(corpus / 'polyglot/performance.bin')!r})")
    for seed in range(20):
        twins.do(f"board, rng = chess.Board(), random.Random({seed})")
        while twins.check("list(book.find_all(board))"):
            twins.check("book.find(board), book.choice(board, random=rng)")
            twins.do("board.push(book.weighted_choice(board, random=rng).move)")
        assert twins.check("board.move_stack")


def test_python_chess_reads_our_book(rankfile, tmp_path):
    games = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O 1-0\n\n1. e4 c5 1/2-1/2\n"
    rankfile("book", "make", "-", "-o", tmp_path / "book.bin", stdin=games)
    board = THEIRS.Board()
    with THEIRS.polyglot.open_reader(tmp_path / "book.bin") as book:
        assert book.find(board).weight == 3
        for san in "e4 e5 Nf3 Nc6 Bc4 Nf6".split():
            board.push_san(san)
        assert board.san(book.find(board).move) == "O-O"


@pytest.mark.skipif(not POLYGLOT, reason="needs polyglot")
@pytest.mark.parametrize(("depth", "least"), [(1000, 1), (20, 3)])
def test_polyglot_makes_the_same_book(rankfile, json_lines, corpus, tmp_path, depth, least):
    def polyglot(*arguments):
        return subprocess.run([POLYGLOT, *map(str, arguments)], cwd=tmp_path, check=True, capture_output=True).stdout

    rankfile("convert", corpus / "pgn-otb/pgnmentor-carlsen.pgn", "--limit", 1500, "-o", tmp_path / "games.pgn")
    ours, theirs = tmp_path / "ours.bin", tmp_path / "theirs.bin"
    rankfile("book", "make", tmp_path / "games.pgn", "-o", ours, "--depth", depth, "--min-games", least)
    polyglot("make-book", "-pgn", "games.pgn", "-bin", theirs, "-max-ply", depth, "-min-game", least)
    entries = [sorted(struct.iter_unpack(">QHHI", book.read_bytes())) for book in (ours, theirs)]
    assert entries[0] == entries[1] and len(entries[0]) > 500
    assert json_lines("book", "show", theirs, "--json")[0]["moves"][0]["san"] in ("e4", "d4")
    if depth < 100:
        assert polyglot("info-book", "-bin", ours) == polyglot("info-book", "-bin", theirs)
