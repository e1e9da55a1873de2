"""`chess.engine`, `analyze` and `annotate` against python-chess, as a black box."""

import inspect
import io
import json
import pickle

import chess
import chess.engine
import chess.pgn
import chess.variant
import dialogues
import pytest

import rankfile.chess

OURS, THEIRS = rankfile.chess, chess
GAME = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 O-O Nc6 h3 Bh5 Nxe5 Bxd1 Bxf7+ Ke7"


@pytest.mark.parametrize("name", dialogues.DIALOGUES)
def test_the_same_lines_are_sent_and_the_same_results_given(name):
    assert dialogues.transcript(OURS, name) == dialogues.transcript(THEIRS, name)


def test_every_name_is_there_with_the_same_parameters():
    def parameters(function):
        return [(it.name, it.kind) for it in inspect.signature(function).parameters.values()]

    for name, theirs in vars(THEIRS.engine).items():
        is_own = name.isupper() and len(name) > 1 or getattr(theirs, "__module__", None) == "chess.engine"
        if name.startswith("_") or name in ("F", "T", "override") or not is_own:
            continue
        ours = getattr(OURS.engine, name)
        members = vars(theirs).items() if inspect.isclass(theirs) else []
        pairs = [
            (getattr(ours, key), getattr(theirs, key))
            for key, _ in members
            if not key.startswith("_") and key not in ("cp", "moves", "relative", "turn")
        ]
        for mine, other in [(ours, theirs), *pairs]:
            if inspect.isfunction(other) or inspect.ismethod(other):
                assert parameters(mine) == parameters(other), other.__qualname__
                assert inspect.iscoroutinefunction(mine) == inspect.iscoroutinefunction(other)


@pytest.mark.parametrize("model", chess.engine.WdlModel.__args__)
def test_each_model_gives_the_same_wins_draws_and_losses(model):
    def table(engine):
        for stage in range(-1, 250):
            leads = [*range(stage % 11 - 1300, 1300, 11), 5000, -(10**5)]
            scores = [*map(engine.Cp, leads), *map(engine.Mate, range(-12, 13)), engine.MateGiven]
            yield [repr(score.wdl(model=model, ply=stage, material=stage % 90)) for score in scores]

    assert list(table(OURS.engine)) == list(table(THEIRS.engine))


@pytest.mark.parametrize(
    "expression",
    [
        "Limit(time=1, depth=2, clock_id=3)",
        "Limit(1) == Limit(time=1)",
        "(-Wdl(1, 2, 5), +Wdl(1, 2, 5), Wdl(1, 2, 5).expectation(), Wdl(1, 2, 5).losing_chance(), bool(Wdl(0, 0, 0)))",
        "(PovScore(Cp(50), False).wdl(), PovScore(Cp(50), False).wdl(model='sf12').white())",
        "len({PovScore(Cp(1), True), PovScore(Cp(-1), False)})",
        "(UciOptionMap(a=1), UciOptionMap(a=1)['A'], UciOptionMap(a=1) == UciOptionMap(A=1), UciOptionMap(a=1) == {})",
        "[Option('a', 'check', True, None, None, None).parse(it) for it in ('false', 'true', '', None, 2)]",
        "(Opponent('a', None, 1, True), INFO_SCORE | INFO_PV, list(CommandState), MANAGED_OPTIONS)",
        "pickle.loads(pickle.dumps([Wdl(1, 2, 3), Limit(2), PovScore(MateGiven, True), EngineError('x')]))",
    ],
)
def test_values_are_the_same(expression):
    def value(engine):
        return repr(eval(expression, {name: getattr(engine, name) for name in dir(engine)} | {"pickle": pickle}))

    assert value(OURS.engine) == value(THEIRS.engine)


def boards_of(package, variant="chess", moves=GAME):
    board = package.variant.find_variant(variant)()
    for san in moves.split():
        board.push_san(san)
        yield board.copy()


def steady(info):
    return dialogues.plain({key: repr(value) for key, value in info.items() if key not in ("time", "nps")})


@pytest.mark.parametrize(
    ("program", "variant", "moves"),
    [
        ("stockfish", "chess", GAME),
        *(("fairy-stockfish", name, "e4 d5 exd5 Qxd5") for name in ("crazyhouse", "3check", "giveaway")),
    ],
)
def test_searches_at_fixed_nodes_are_equal(installed, program, variant, moves):
    def results(package):
        limit = package.engine.Limit(nodes=5000)
        with package.engine.SimpleEngine.popen_uci(installed(program)) as engine:
            for board in boards_of(package, variant, moves):
                yield [steady(line) for line in engine.analyse(board, limit, multipv=2)]
                played = engine.play(board, limit, info=package.engine.INFO_ALL)
                yield str(played.move), str(played.ponder), steady(played.info)
                with engine.analysis(board, limit) as analysis:
                    yield [steady(info) for info in analysis], str(analysis.wait().move)

    assert list(results(OURS)) == list(results(THEIRS))


def test_the_commands_give_the_scores_and_moves_that_python_chess_gets(installed, rankfile, json_lines):
    program, limit = installed("stockfish"), chess.engine.Limit(nodes=5000)
    with chess.engine.SimpleEngine.popen_uci(program) as engine:

        def search(board):
            info = engine.analyse(board, limit, game=object())
            return info["score"].white().score(), info["score"].white().mate(), " ".join(map(str, info["pv"]))

        after_moves = [search(board) for board in boards_of(chess)]
        fens = [board.fen() for board in boards_of(chess)]
        of_fens = [search(chess.Board(fen)) for fen in fens]

    flags = ["--engine", program, "--nodes", 5000]
    answers = json_lines("analyze", "-", "--json", *flags, stdin="\n".join(fens))
    assert [(line["cp"], line["mate"], line["uci"]) for answer in answers for line in answer["lines"]] == of_fens

    pgn = chess.Board().variation_san([*boards_of(chess)][-1].move_stack) + " *"
    moves = json.loads(rankfile("annotate", "-", "--json", *flags, stdin=pgn))["moves"]
    assert [(move["cp"], move["mate"]) for move in moves] == [found[:2] for found in after_moves]
    assert [move["best"] for move in moves[1:]] == [found[2].split()[0] for found in after_moves[:-1]]
    game = chess.pgn.read_game(io.StringIO(rankfile("annotate", "-", *flags, stdin=pgn)))
    scores = [node.eval().white() for node in game.mainline()]
    assert [(score.score(), score.mate()) for score in scores] == [found[:2] for found in after_moves]


@pytest.mark.parametrize("command", [["fairy-stockfish"], ["fairymax"], ["phalanx", "-l-"]])
def test_xboard_engines_play_legal_games(installed, command, tmp_path):
    board, limit = OURS.Board(), OURS.engine.Limit(time=0.05)
    with OURS.engine.SimpleEngine.popen_xboard([installed(command[0]), *command[1:]], cwd=tmp_path) as engine:
        for _ in range(6):
            move = engine.play(board, limit).move
            assert move in board.legal_moves
            board.push(move)
        engine.quit()
