"""Measures the database beside Scid (`apt-get install scid`), and as it grows.

    python benches/database/run.py [--games 10000000] [--no-scid] [--no-build] [PGN]

PGN is a plain file of master games, by default pgn-large/masters-200k.pgn.zst in RANKFILE_CORPUS, which needs `zstd`.
With --games it also generates that many games and a tenth of that, which takes about 1 kB of disk for each.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parents[1] / "target/release"
RANKFILE, GENERATE, TIMINGS = RELEASE / "rankfile", RELEASE / "examples/generate", RELEASE / "examples/timings"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# So many are asked of a database that has just been opened, and then as many others.
POSITIONS = 2000
POSITIONS_FOR_SCID = 300
ROUNDS = 5


class Run(NamedTuple):
    output: str
    seconds: float
    cpu: float
    megabytes: float


def run(*command: object, stdin: Path = Path(os.devnull)) -> Run:
    with stdin.open() as given, tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=given, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0), errors.seek(0)
        # A few games of a public file may be faulty.
        if process.returncode not in (0, 1):
            raise SystemExit(f"{command} failed: {errors.read()}")
        return Run(output.read(), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def answers(lines: Iterable[str]) -> list[tuple[float, int]]:
    return [(float(line.split()[-2]), int(line.split()[-1])) for line in lines]


def timings(*arguments: object, stdin: Path = Path(os.devnull)) -> list[tuple[float, int]]:
    """The best of several runs, each in a new process and so with no page checked yet."""
    rounds = [answers(run(TIMINGS, *arguments, stdin=stdin).output.splitlines()) for _ in range(ROUNDS)]
    return [min(same) for same in zip(*rounds, strict=True)]


def sample_positions(pgn: Path, file: Path) -> None:
    """One position at a random ply of each of some games, and the start at both ends."""
    fens = run(RANKFILE, "convert", pgn, "--variant", "chess", "--limit", 2 * POSITIONS, "--to", "fen").output
    games, chooser = [[START, *game.splitlines()] for game in fens.split(START + "\n")[1:]], random.Random(1)
    file.write_text("\n".join([START, *map(chooser.choice, games), START]) + "\n")


def show(title: str, text: str) -> None:
    print(f"{title:<34} {text}", flush=True)


def show_lists(database: Path) -> None:
    """The first page of the list of games in `serve`."""
    with subprocess.Popen([RANKFILE, "serve", database, "--port=0", "--no-open"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        address, times = server.stdout.readline().decode().strip(), []
        for query in ["sort=number", "sort=-date", "sort=White", "player=carlsen"]:
            start = time.perf_counter()
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}api/games?{query}").read()
            times.append(f"{query}: {1e3 * (time.perf_counter() - start):.0f} ms")
        server.terminate()
    show("The page's list", ", ".join(times))


def measure(pgn: Path, database: Path, positions: Path) -> dict[str, float]:
    check, imported = run(RANKFILE, "check", pgn), run(RANKFILE, "db", "import", database, pgn)
    info = json.loads(run(RANKFILE, "db", "info", database, "--json").output)
    games = info["games"]
    print(f"\n{games:,} games in {info['segments']} segments")
    show(
        "Bytes a game",
        f"{(info['bytes'] - info['index_bytes']) / games:.0f}, with the index {info['bytes'] / games:.0f}",
    )
    show(
        "Import",
        f"{imported.seconds:.1f} s, {imported.seconds / check.seconds:.1f}x `check`; {imported.megabytes:.0f} MB",
    )
    show("Import, CPU time", f"{1e6 * imported.cpu / games:.1f} us a game, {imported.cpu / check.cpu:.1f}x `check`")
    *both, start = [seconds for seconds, _ in timings("explore", database, stdin=positions)[1:]]
    others, later = both[:POSITIONS], both[POSITIONS:]
    times = {
        "import": imported.cpu,
        "median": statistics.median(others),
        "99": statistics.quantiles(others, n=100)[98],
        "99 later": statistics.quantiles(later, n=100)[98],
        "start": start,
        "command": min(run(RANKFILE, "explore", database, "--play", "e4 c5").seconds for _ in range(ROUNDS)),
        "material": timings("material", database, "KRPvKR")[0][0],
    }
    show("Explorer", ", ".join(f"{name}: {1e6 * times[name]:.0f} us" for name in ("median", "99", "99 later", "start")))
    show("The whole `explore` command", f"{1e3 * times['command']:.1f} ms")
    filtered = run(RANKFILE, "explore", database, "--black", "Carlsen", "--since", "2020")
    show("The same for one player", f"{1e3 * filtered.seconds:.1f} ms")
    show("Material search", f"{1e3 * times['material']:.1f} ms")
    show_lists(database)
    return times


def beside_scid(tkscid: str, pgn: Path, database: Path, positions: Path, ours: dict[str, float]) -> None:
    base, some = database.with_name("scid"), positions.with_name("some.fen")
    some.write_text("".join(positions.read_text().splitlines(keepends=True)[: POSITIONS_FOR_SCID + 1]))
    imported = run(tkscid, HERE / "scid.tcl", "import", base, pgn)
    rounds = [answers(run(tkscid, HERE / "scid.tcl", "ask", base, some).output.splitlines()) for _ in range(3)]
    opening, start, *explored, material = [min(same) for same in zip(*rounds, strict=True)]
    own = timings("explore", database, stdin=some)[1:]
    # Scid takes no notice of castling rights and en passant.
    agreed = sum(theirs == games for (_, theirs), (_, games) in zip(explored, own, strict=True))
    if timings("material", database, "KRPvKR")[0][1] != material[1] or agreed < 0.97 * len(own):
        raise SystemExit(f"Scid finds other games: {material[1]} for KRPvKR, and the same for {agreed} positions")
    print(f"\nScid, which finds the same number of games for {agreed} of {len(own)} positions")
    show("Bytes a game", f"{sum(file.stat().st_size for file in base.parent.glob('scid.*')) / opening[1]:.0f}")
    median, own_median = (statistics.median(seconds for seconds, _ in times) for times in (explored, own))
    for title, theirs, mine in [
        ("Import, CPU time", imported.cpu, ours["import"]),
        ("Explorer, median", median, own_median),
        ("Explorer, the start", start[0], ours["start"]),
        ("Opening, against our whole command", opening[0], ours["command"]),
        ("Material search", material[0], ours["material"]),
    ]:
        show(title, f"{1e3 * theirs:.1f} ms, {theirs / mine:.1f}x our time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", nargs="?", type=Path)
    parser.add_argument("--games", type=int, default=0)
    parser.add_argument("--no-scid", action="store_true")
    parser.add_argument("--no-build", action="store_true")
    arguments = parser.parse_args()
    tkscid = shutil.which("tkscid", path=f"{os.environ['PATH']}:/usr/games")
    if not tkscid and not arguments.no_scid:
        raise SystemExit("tkscid is missing: install Scid, or give --no-scid")
    if not arguments.no_build:
        build = ["cargo", "build", "--release", "-p", "rankfile-db", "-p", "rankfile-cli", "--bins", "--examples"]
        subprocess.run(build, cwd=HERE, check=True)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pgn, database, positions = arguments.pgn or folder / "masters.pgn", folder / "a.rfdb", folder / "a.fen"
        if not arguments.pgn:
            packed = Path(os.environ["RANKFILE_CORPUS"], "pgn-large/masters-200k.pgn.zst")
            subprocess.run(["zstd", "-qd", packed, "-o", pgn], check=True)
        sample_positions(pgn, positions)
        ours = measure(pgn, database, positions)
        [(stored, first_sum)], [(text, second_sum)] = timings("replay", database), timings("replay", pgn)
        if first_sum != second_sum:
            raise SystemExit("the replays differ")
        show("Replaying every game", f"{1e3 * stored:.0f} ms, {text / stored:.1f}x as fast as from PGN")
        if tkscid and not arguments.no_scid:
            beside_scid(tkscid, pgn, database, positions, ours)

        slowest = []
        for games in [arguments.games // 10, arguments.games] if arguments.games else []:
            shutil.rmtree(database)
            with (folder / "generated.pgn").open("w") as generated:
                subprocess.run([GENERATE, pgn, str(games)], stdout=generated, check=True)
            sample_positions(Path(generated.name), positions)
            slowest.append(measure(Path(generated.name), database, positions))
        if slowest:
            first, later = (slowest[1][name] / slowest[0][name] for name in ("99", "99 later"))
            show("99 in 100, at ten times the games", f"{first:.1f}x the time, and {later:.1f}x for the next positions")


if __name__ == "__main__":
    main()
