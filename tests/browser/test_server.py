"""The server, as another program meets it."""

import http.client
import json
import subprocess
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

GAMES = Path(__file__).with_name("games.pgn")


def ask(url, path, body=None, headers=None):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    data = json.dumps(body) if isinstance(body, dict) else body
    headers = {"content-type": "application/json", **(headers or {})}
    connection.request("GET" if body is None else "POST", path, data, headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    return response.status, json.loads(text) if text.startswith("{") else text


def get(url, route, **query):
    status, answer = ask(url, f"/api/{route}?{urlencode(query)}")
    assert status == 200, answer
    return answer


@pytest.fixture(scope="module")
def database(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "games.rfdb"
    assert subprocess.run([command, "db", "import", path, GAMES], capture_output=True).returncode == 1
    return path


def test_the_explorer_answers_as_the_command_does(address, serve, database, json_lines):
    with serve(database) as stored:
        for play, query, flags in [
            ("e2e4", {}, []),
            ("e2e4,c7c5", {"player": "morphy", "color": "black"}, ["--black", "morphy"]),
            ("", {"since": "2000", "min-elo": 2000}, ["--since", "2000", "--min-elo", 2000]),
            ("", {"ratings": "1400,1600"}, ["--min-elo", 1400, "--max-elo", 1799]),
        ]:
            [wanted] = json_lines("explore", database, "--json", "--play", play, *flags)
            assert wanted["white"] + wanted["draws"] + wanted["black"] > 0
            for url in address, stored:
                assert get(url, "explorer", play=play, **query) == wanted


def test_a_client_of_lichess_is_understood(address):
    fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_-_0_1"
    query = {"variant": "standard", "fen": fen, "speeds": "blitz", "since": "0000-01", "moves": 1, "topGames": 0}
    answer = get(address, "explorer/lichess", **query)
    assert (answer["white"], answer["black"], len(answer["moves"]), answer["topGames"]) == (1, 1, 1, [])
    assert answer["ignored"] == ["speeds"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("fen=nonsense", "FEN"),
        ("play=e2e5", "e2e5"),
        ("min-elo=high", "min-elo"),
        ("positions=list.epd", "no parameter"),
        ("color=green", "white or black"),
        ("variant=xiangqi", "no games of xiangqi"),
    ],
)
def test_a_bad_question_gets_its_cause(address, query, cause):
    status, answer = ask(address, f"/api/explorer?{query}")
    assert status == 400 and cause in answer["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Host": "example.org@localhost"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(address, headers):
    assert [ask(address, path, headers=headers)[0] for path in ("/", "/api/explorer")] == [403, 403]


def test_its_own_names_are_taken_and_only_its_own_files_are_served(address):
    own = f"localhost:{urlsplit(address).port}"
    assert address.startswith("http://127.0.0.1:")
    assert ask(address, "/", headers={"Host": own, "Origin": f"http://{own}"})[0] == 200
    assert [ask(address, path)[0] for path in ("/../Cargo.toml", "/shapes/none", "/api/none")] == [404] * 3
    page = Path(__file__).parents[2] / "crates/rankfile-web/page"
    for file in page.glob("*.js"):
        assert ask(address, f"/{file.name}") == (200, file.read_text())


def test_requests_have_limits(address):
    status, answer = ask(address, "/api/position", {"rules": "chess", "moves": ["a"] * 20_001})
    assert status == 400 and "at most 20000" in answer["error"]
    assert ask(address, "/api/read", {"rules": "chess", "text": " " * (8 << 20)})[0] == 413
    assert ask(address, "/api/position", "[")[0] == 400
    assert ask(address, "/api/games?offset=1000001")[0] == 400


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"sort": "-number"}, "321"),
        ({"sort": "White"}, "231"),
        ({"sort": "-Black"}, "321"),
        ({"sort": "-date"}, "231"),
        ({"sort": "rating"}, "321"),
        ({"sort": "-rating", "offset": 1}, "31"),
        ({"sort": "-number", "player": "morphy"}, "21"),
    ],
)
def test_the_list_is_sorted_with_the_unknown_last(address, query, ids):
    assert "".join(game["id"] for game in get(address, "games", **query)["games"]) == ids


def test_databases_and_files_are_served_as_one(serve, database):
    with serve(GAMES, database) as url:
        assert get(url, "games")["total"] == 6
        assert get(url, "game", id=4)["game"]["parts"] == get(url, "game", id=1)["game"]["parts"]
        assert [ask(url, f"/api/game?id={wrong}")[0] for wrong in (0, 7, "apart-2")] == [404] * 3


def test_a_port_that_is_taken_and_a_missing_engine_end_the_command(command, address):
    for flags, cause in [
        (["--port", str(urlsplit(address).port)], "cannot listen"),
        (["--port", "0", "--engine", "no-such-engine"], "no-such-engine"),
    ]:
        done = subprocess.run([command, "serve", "--no-open", *flags], capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
