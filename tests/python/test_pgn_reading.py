"""Reading rightly or with an error, from every kind of file, and leaving the file between games."""

import copy
import gzip
import io
import json
import pickle
import random
from pathlib import Path

import pytest

import rankfile.chess as chess
from rankfile.chess import pgn

CASES = sorted((Path(__file__).parents[2] / "crates/rankfile-pgn/tests/cases").glob("*.pgn"))


def read(text, **options):
    return pgn.read_game(io.StringIO(text), **options)


def read_all(handle, reader=pgn.read_game):
    return list(iter(lambda: reader(handle), None))


def ucis(game):
    return " ".join(move.uci() for move in game.mainline_moves())


class Pipe:
    """A file that has only `readline`."""

    def __init__(self, text):
        self.readline = io.StringIO(text).readline


@pytest.mark.parametrize("through_visitor", [False, True])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_labelled_cases(path, through_visitor):
    case = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    expected, visitor = case["games"], pgn.Game.builder if through_visitor else pgn.GameBuilder
    encoding = "utf-16" if path.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff") else case.get("encoding")
    with path.open(encoding=encoding) if encoding else path.open("rb") as handle:
        games = read_all(handle, lambda handle: pgn.read_game(handle, Visitor=visitor))
    assert len(games) == len(expected)
    for game, right in zip(games, expected, strict=True):
        if "error" in right:
            assert f"line {right['error']['line']}," in str(game.errors[0])
        else:
            assert game.errors == []
            assert ucis(game) == right["uci"]
            assert game.end().board().fen() == right["fen"]
            assert right["tags"].items() <= dict(game.headers).items()


def collection(rng):
    """Games that are laid out in every way, and the moves of each."""
    text, lines = "", []
    for number in range(40):
        board = chess.Board()
        moves = [board.san_and_push(rng.choice(list(board.legal_moves))) for _ in range(rng.randint(1, 4))]
        moves.insert(1, rng.choice(["", "{ é }", "{ 1-0\n\n[so] }", "; 1-0\n", "\n\n"]))
        gap, result = rng.choice(["\n\n", "\n", " "]), rng.choice([" 1-0", " *", " 1/2-1/2", ""])
        after = rng.choice(["\n\n", "\n\n\n", "\n", " " if result else "\n"])
        text += f'[Round "{number}"]\n[White "Réti"]{gap}1. {" ".join(moves)}{result}{after}'
        lines.append(" ".join(move.uci() for move in board.move_stack))
    return text, lines


def file_of(encoding, newline):
    def opened(text, path):
        path.write_text(text, encoding=encoding, newline=newline)
        return path.open(encoding=encoding)

    return opened


def zipped(text, path):
    path.write_bytes(gzip.compress(text.encode()))
    return gzip.open(path, "rt", encoding="utf-8")


HANDLES = {
    "text": lambda text, _: io.StringIO(text),
    "bytes": lambda text, _: io.BytesIO(text.encode()),
    "utf-8": file_of("utf-8", "\n"),
    "windows": file_of("utf-8-sig", "\r\n"),
    "latin-1": file_of("latin-1", "\n"),
    "utf-16": file_of("utf-16", "\r\n"),
    "gzip": zipped,
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", HANDLES)
def test_offsets_lead_back_to_each_game(kind, seed, tmp_path):
    rng = random.Random(seed)
    text, lines = collection(rng)
    with HANDLES[kind](text, tmp_path / "games") as handle:
        offsets = []
        for number in range(len(lines)):
            offsets.append(handle.tell())
            assert pgn.skip_game(handle) if number % 3 else pgn.read_headers(handle)["Round"] == str(number)
        assert pgn.read_game(handle) is None
        for number in rng.sample(range(len(lines)), len(lines)):
            handle.seek(offsets[number])
            game = pgn.read_game(handle)
            assert (game.headers["Round"], game.headers["White"], ucis(game)) == (str(number), "Réti", lines[number])


@pytest.mark.parametrize("seed", range(5))
def test_a_file_that_cannot_seek_loses_no_game(seed):
    text, lines = collection(random.Random(seed))
    assert list(map(ucis, read_all(Pipe(text)))) == lines


@pytest.mark.parametrize("separator", [" ", "\r"])
def test_many_games_on_one_line(separator):
    games = read_all(io.StringIO(separator.join(f'[Round "{number}"] 1. e4 e5 1-0' for number in range(4000))))
    assert [(game.headers["Round"], ucis(game)) for game in games] == [(str(n), "e2e4 e7e5") for n in range(4000)]


def test_an_illegal_move_has_its_place_and_reason(caplog):
    handle = io.StringIO("1. e4 *\n\n1. d4 d5\n2. Bc4 Nf6 1-0\n\n1. c4 *\n")
    _, faulty, last = read_all(handle)
    [error] = faulty.errors
    assert isinstance(error, chess.IllegalMoveError)
    assert error.reason == "the bishop on f1 is blocked by the pawn on e2"
    assert str(error).startswith("illegal san: 'Bc4' in ") and str(error).endswith("(line 4, column 4)")
    assert (ucis(faulty), faulty.headers["Result"], ucis(last)) == ("d2d4 d7d5", "1-0", "c2c4")
    assert error.reason in caplog.text


def test_after_a_seek_the_place_is_within_the_game():
    handle = io.StringIO("1. e4 *\n\n1. e5 *\n")
    handle.seek(9)
    assert str(pgn.read_game(handle).errors[0]).endswith("(line 1, column 4 of the game)")


def test_a_faulty_variation_costs_only_itself():
    game = read("1. e4 e5 (1... c5 2. Ke3 d6) 2. Nf3 *")
    assert (str(game.next()), len(game.errors)) == ("1. e4 e5 ( 1... c5 ) 2. Nf3", 1)


def test_a_visitor_raises_errors_by_default():
    with pytest.raises(chess.InvalidMoveError, match="line 1, column 7"):
        read("1. e4 hello *", Visitor=pgn.BoardBuilder)


def test_games_of_tags_alone_are_not_merged():
    games = read_all(io.StringIO('[Event "a"]\n[Round "1"]\n\n[Event "a"]\n[Round "2"]\n\n'))
    assert [game.headers["Round"] for game in games] == ["1", "2"]


def test_giveaway_has_castling():
    game = read('[Variant "Giveaway"]\n\n1. e3 h6 2. Nf3 h5 3. Be2 a6 4. O-O *')
    assert (game.errors, game.end().uci()) == ([], "e1g1")


def test_doubts_are_warnings():
    game = read('[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 0-1')
    assert game.errors == [] and "line 3" in game.warnings[0]


def test_a_visitor_can_skip_each_move():
    class Sans(pgn.BaseVisitor):
        def __init__(self):
            self.sans = []

        def begin_parse_san(self, board, san):
            self.sans.append(san)
            return pgn.SKIP

        def result(self):
            return self.sans

    assert read("1. e4 (1. d4 d5) e5 2. Nf3 *", Visitor=Sans) == ["e4", "d4", "d5", "e5", "Nf3"]


def test_text_after_the_last_game_is_no_game(caplog):
    assert len(read_all(io.StringIO("1. e4 *\n\nDownloaded today\n"))) == 1
    assert "line 3" in caplog.text
    assert "holds no game" in str(read("Dear diary\n").errors[0])


def test_wrong_kinds_of_file_get_advice():
    with pytest.raises(TypeError, match="open file"):
        pgn.read_game("games.pgn")
    with pytest.raises(ValueError, match="utf-16"):
        pgn.read_game(io.BytesIO("1. e4 *".encode("utf-16")))


def test_long_and_deep_games_need_no_recursion():
    long = read("Nf3 Nf6 Ng1 Ng8 " * 3000 + "*")
    deep = read("1. e4 *")
    node = deep.next()
    for _ in range(600):
        for uci in ("g8f6", "g1f3", "f6g8", "f3g1"):
            node.add_variation(chess.Move.null())
            node = node.add_variation(chess.Move.from_uci(uci))
    for game, end in ((long, long.end()), (deep, node)):
        assert str(pickle.loads(pickle.dumps(game))) == str(copy.deepcopy(game)) == str(game)
        assert pickle.loads(pickle.dumps(end)).board() == end.board()
    assert long.end().ply() == 12000
    assert "nested more than 1000 deep" in str(read(str(deep)).errors[0])


def test_moves_follow_edits_to_a_game_that_was_read():
    game = read("{ first } 1. e4 (1. d4 d5) e5 *")
    assert ucis(game) == "e2e4 e7e5"
    game.promote_to_main(1)
    assert (ucis(game), game.comment) == ("d2d4 d7d5", "first")


def test_text_stays_text():
    game = pgn.Game()
    game.headers["White"] = 'a"] [Black "b\\'
    game.add_variation(chess.Move.from_uci("e2e4"), comment="} e5 { so")
    again = read(str(game))
    assert (again.headers, ucis(again), again.next().comment) == (game.headers, "e2e4", " e5  so")


@pytest.mark.parametrize("seed", range(4))
def test_damaged_text_never_raises(seed):
    rng = random.Random(seed)
    for _ in range(300):
        data = bytearray(rng.choice(CASES).read_bytes().replace(b"\0", b"").lstrip(b"\xff\xfe"))
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(data))
            data[at : at + rng.randrange(3)] = rng.choice([b"(", b")", b"{", b"}", b'"', b"[", b"\n\n", b"\xe9", b"--"])
        for game in read_all(io.BytesIO(data)):
            board = game.board() if not game.errors or game.variations else None
            for move in game.mainline_moves():
                assert not move or board.is_legal(move), data
                board.push(move)
