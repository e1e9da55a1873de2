"""On a real cluster of worker processes, on loopback."""

import gzip
import os
import warnings

import distributed
import pandas
import pyarrow
import pytest

import rankfile
import rankfile.dask


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def files(pgn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    start = pgn.read_bytes().split(b'[Event "Round 0"]\n[White "R\xc3\xa9ti 300"]')[0]
    (folder / "1.pgn.gz").write_bytes(gzip.compress(start))
    (folder / "2.pgn").write_bytes(start.replace(b"\n", b"\r\n") + b'[Event "Open"]\n\n1. e4 {unclosed\n\n' + start)
    (folder / "3.pgn").write_text(start.decode(), encoding="utf-16")
    (folder / "4.pgn").write_bytes(b"")
    return [pgn, *sorted(folder.iterdir())]


def in_one_process(read, files, **options):
    return read(files, on_fault="ignore", **options).read_all().to_pandas(types_mapper=pandas.ArrowDtype)


def assert_same(frame, expected):
    assert len(expected) > 100
    pandas.testing.assert_frame_equal(frame.reset_index(drop=True), expected)


def test_the_result_is_that_of_one_process(client, files):
    frame = rankfile.dask.read_games(files, blocksize="70 kB", on_fault="ignore")
    assert frame.npartitions > 40
    assert_same(frame.compute(), in_one_process(rankfile.read_games, files))

    options = {"columns": ["game", "san", "clock", "white"], "result": "1-0"}
    frame = rankfile.dask.read_moves(files, blocksize=300_000, on_fault="ignore", **options)
    assert_same(frame.compute(), in_one_process(rankfile.read_moves, files, **options))


def in_frames(text: bytes, size: int) -> bytes:
    return b"".join(pyarrow.compress(text[at : at + size], "zstd", True) for at in range(0, len(text), size))


def test_an_archive_is_split_at_its_frames(client, pgn, tmp_path):
    archive = tmp_path / "frames.pgn.zst"
    archive.write_bytes(in_frames(pgn.read_bytes(), 100_003))
    frame = rankfile.dask.read_games(archive, blocksize="250 kB", on_fault="ignore")
    assert 5 < frame.npartitions < pgn.stat().st_size / 200_000
    assert_same(frame.compute(), in_one_process(rankfile.read_games, archive))

    with pytest.raises(rankfile.FaultError) as raised:
        rankfile.dask.read_games(archive, blocksize="250 kB", on_fault="raise").partitions[1:].compute()
    assert (raised.value.fault.line, raised.value.fault.offset) == (None, None)

    archive.write_bytes(archive.read_bytes()[:-9])
    last = rankfile.dask.read_games(archive, columns=["white"], check_moves=False, blocksize=1, on_fault="raise")
    with pytest.raises(rankfile.FaultError, match="damaged-archive"):
        last.partitions[-1].compute()


def test_also_when_a_worker_is_lost_midway(client, files, tmp_path):
    marker = tmp_path / "lost"

    def die_once(fault):
        if fault.offset > 1_500_000 and not marker.exists():
            marker.write_text(str(os.getpid()))
            os._exit(1)

    workers = set(client.run(os.getpid).values())
    frame = rankfile.dask.read_games(files, blocksize=200_000, on_fault=die_once).compute()
    assert int(marker.read_text()) in workers
    assert_same(frame, in_one_process(rankfile.read_games, files))


def test_faults_reach_the_client(client, pgn):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        rankfile.dask.read_games(pgn, columns=["plies"], blocksize=2_000_000).compute()
        client.run(lambda: None)
    messages = [str(warning.message) for warning in caught if warning.category is rankfile.FaultWarning]
    assert any("game 100, line 899" in message for message in messages)
    with pytest.raises(rankfile.FaultError) as raised:
        rankfile.dask.read_games(pgn, blocksize=2_000_000, on_fault="raise").partitions[1].compute()
    fault = raised.value.fault
    assert (fault.line, pgn.read_bytes()[fault.offset :][:3]) == (None, b"Ke2")


def test_dask_can_work_on_the_frame(client, pgn):
    frame = rankfile.dask.read_games(pgn, blocksize=500_000, on_fault="ignore")
    expected = in_one_process(rankfile.read_games, pgn).groupby("event").plies.sum()
    assert frame.groupby("event").plies.sum().compute().to_dict() == expected.to_dict()
    assert frame[frame.white_elo > 6990].white.compute().tolist() == [f"Réti {n}" for n in range(5991, 6000)]


def test_wrong_arguments_fail_at_once(pgn):
    with pytest.raises(TypeError, match="head"):
        rankfile.dask.read_games(pgn, limit=5)
    with pytest.raises(ValueError, match="KRPvKR"):
        rankfile.dask.read_games(pgn, material="K")
    assert len(rankfile.dask.read_games([]).compute(scheduler="sync")) == 0
