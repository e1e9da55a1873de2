import concurrent.futures
import random

import pytest
from peer import OURS, ROUNDS, THEIRS, Twins

from rankfile.chess import Board, syzygy


def random_fen(name, rng):
    while True:
        white, black = name.split("v")
        pieces = map(OURS.Piece.from_symbol, white + black.lower())
        board = Board(None)
        board.set_piece_map(dict(zip(rng.sample(range(64), len(name) - 1), pieces, strict=True)))
        board.turn = rng.random() < 0.5
        if board.is_valid():
            # A move first brings en passant, mates and stalemates about.
            if rng.random() < 0.5 and (moves := list(board.legal_moves)):
                board.push(rng.choice(moves))
            return (board.mirror() if rng.random() < 0.5 else board).fen()


def test_samples_agree_with_python_chess(corpus):
    twins, rng = Twins(), random.Random(1)
    twins.do(f"tables = chess.syzygy.open_tablebase({str(corpus / 'syzygy')!r})")
    for name in [*syzygy.tablenames(piece_count=4), *["KPvKP", "KBNvKN"] * 10]:
        for _ in range(40 * ROUNDS):
            twins.do(f"board = chess.Board({random_fen(name, rng)!r})")
            twins.check("tables.probe_wdl(board), tables.get_dtz(board)")
    for fen in ["4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/K6R w - e6", "4k3/8/8/8/8/8/8/RR2K2R w - -"]:
        twins.check(f"tables.probe_dtz(chess.Board({fen!r}))")
    twins.check("tables.probe_wdl(chess.Board())")
    twins.check("tables.probe_wdl(chess.variant.AtomicBoard('4k3/8/8/8/8/8/8/K6R w - -'))")
    twins.check(f"chess.syzygy.Tablebase().add_directory({str(corpus / 'syzygy')!r}, load_dtz=False)")


def test_threads_share_the_tables(corpus):
    rng = random.Random(2)
    boards = [Board(random_fen("KBNvKN", rng)) for _ in range(2000)]
    with syzygy.open_tablebase(corpus / "syzygy") as tables, concurrent.futures.ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tables.probe_wdl, boards)) == list(map(tables.probe_wdl, boards))
    assert tables.get_wdl(boards[0], 9) == 9


def test_faults(tmp_path):
    (tmp_path / "KRvK.rtbw").write_bytes(Board.tbw_magic)
    tables = syzygy.open_tablebase(tmp_path)
    with pytest.raises(OSError, match="KRvK.rtbw is damaged: it is cut off"):
        tables.get_wdl(Board("k7/8/8/8/8/8/8/1R5K w"))
    with pytest.raises(syzygy.MissingTableError, match="KQvK.rtbw"):
        tables.probe_wdl(Board("k7/8/8/8/8/8/8/2Q4K w"))
    with pytest.raises(KeyError, match="invalid position"):
        tables.probe_wdl(Board("k7/8/8/8/8/8/8/R6K w"))
    with pytest.raises(OURS.NotCoveredError, match="atomic"):
        syzygy.Tablebase(VariantBoard=OURS.variant.AtomicBoard)


@pytest.mark.parametrize("one_king", [True, False])
def test_names_of_tables(one_king):
    twins = Twins()
    for count in range(1, 8 if one_king else 5):
        twins.check(f"sorted(chess.syzygy.tablenames(one_king={one_king}, piece_count={count}))")
    for name in [*THEIRS.syzygy.tablenames(piece_count=5), "KvK", "KvKQ", "PKvKR", "KKvK", "QvK", "KQQQvKQQQ"]:
        twins.check(f"[chess.syzygy.normalize_tablename({name!r}, mirror=mirror) for mirror in (False, True)]")
        twins.check(f"[chess.syzygy.is_tablename({name!r}, one_king={one_king}, normalized=n) for n in (False, True)]")
        if THEIRS.syzygy.is_tablename(name) and "KK" not in name:
            twins.check(f"set(chess.syzygy.dependencies({name!r}, one_king={one_king}))")
    twins.check("chess.syzygy.calc_key(chess.Board('8/8/8/8/8/k7/p7/KQ6 w'), mirror=True)")
    twins.check("[(kind.tbw_suffix, kind.tbz_magic, kind.pawnless_tbw_magic) for kind in chess.variant.VARIANTS]")
