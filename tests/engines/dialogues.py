"""Talks with an engine that is only a table of answers. Each runs on python-chess and on rankfile alike."""

import asyncio
import re

UCI_OPTIONS = [
    "id name Mock 1.0",
    "id author A. Nonymous",
    "option name Hash type spin default 16 min 1 max 1024",
    "option name Ponder type check default false",
    "option name MultiPV type spin default 1 min 1 max 5",
    "option name UCI_AnalyseMode type check default false",
    "option name UCI_Chess960 type check default false",
    "option name UCI_Variant type combo default chess var chess var atomic var crazyhouse var 3check var suicide",
    "option name UCI_Opponent type string",
    "option name Clear Hash type button",
    "option name Book  File type string default <empty>",
    "option name Style type combo default Very Solid var Very Solid var Wild",
    "uciok",
]
XBOARD_FEATURES = [
    'feature myname="Mock 1.0" ping=1 setboard=1 usermove=1 san=1 memory=1 smp=1 egt="syzygy,gaviota"',
    'feature variants="normal,atomic,fischerandom" nps=1 sigint=1 sigterm=1 name=1 reuse=1',
    'feature option="Bonus -spin 5 0 10" option="Style -combo Solid /// *Wild" option="Learn -check 1"',
    'feature option="Path -path /tmp" option="Clear -button" option="Note -string a" option="Keep -save"',
    'feature option="Book -file a.bin" option="Again -reset"',
    "feature done=1",
]
INFOS = [
    "info depth 1 seldepth 2 multipv 1 score cp 20 lowerbound nodes 30 nps 1000 time 15 pv e2e4 e7e5",
    "info string hello  there pv e2e4",
    "info depth 2 multipv 2 score mate -3 upperbound wdl 1 2 997 hashfull 3 tbhits 0 cpuload 9 ebf 1.5 pv d2d4",
    "info depth 2 multipv 1 score cp 25 pv g1f3 g8f6",
    "info currmove e2e4 currmovenumber 1",
    "info refutation e2e4 e7e5 g1f3",
    "info currline 1 e2e4 e7e5",
    "info depth x nodes 7 unknown 3 movesleft 4",
]


class Mock(asyncio.SubprocessTransport, asyncio.WriteTransport):
    """Answers each line by its first word, and writes all of it down."""

    def __init__(self, protocol, log, answers):
        super().__init__()
        self.protocol, self.log, self.answers = protocol, log, answers
        protocol.connection_made(self)

    def get_pipe_transport(self, fd):
        return self

    def get_pid(self):
        return 1

    def get_returncode(self):
        return 0

    def say(self, *lines):
        for line in lines:
            self.protocol.loop.call_soon(self.protocol.pipe_data_received, 1, line.encode() + b"\n")

    def write(self, data):
        for line in data.decode().splitlines():
            self.log.append(f"> {line}")
            word, _, rest = line.partition(" ")
            self.say(*([f"pong {rest}"] if word == "ping" else self.answers.get(word, [])))
            if word == "ping":
                self.log[-1] = "> ping"


class Talk:
    def __init__(self, chess):
        self.chess, self.module, self.log = chess, chess.engine, []
        self.Limit = chess.engine.Limit

    async def uci(self, options=UCI_OPTIONS):
        answers = {"uci": options, "isready": ["readyok"], "go": ["bestmove e2e4 ponder e7e5"]}
        return await self._start(self.module.UciProtocol(), answers)

    async def xboard(self, features=XBOARD_FEATURES):
        return await self._start(self.module.XBoardProtocol(), {"protover": features, "go": ["move e2e4"]})

    async def _start(self, engine, answers):
        self.mock, self.answers = Mock(engine, self.log, answers), answers
        await self.step(engine.initialize())
        return engine

    def board(self, moves="", fen=None, variant="chess", **arguments):
        board = self.chess.variant.find_variant(variant)(**arguments)
        if fen:
            board.set_fen(fen)
        for san in moves.split():
            board.push_san(san)
        return board

    def note(self, value):
        if isinstance(value, self.module.PlayResult):
            value = (value.move, value.ponder, value.info, value.draw_offered, value.resigned)
        elif isinstance(value, self.module.BestMove):
            value = (value.move, value.ponder)
        self.log.append(f"= {plain(value)!r}")

    async def step(self, call):
        try:
            result = await asyncio.wait_for(call, 2)
        except (Exception, asyncio.CancelledError) as error:
            result = None
            self.log.append(f"! {type(error).__name__}")
        if result is not None and not isinstance(result, self.module.AnalysisResult):
            self.note(result)
        await self.settle()
        return result

    async def settle(self):
        for _ in range(20):
            await asyncio.sleep(0)


def plain(value):
    if isinstance(value, bool):
        return int(value)
    if type(value).__name__ == "Option":
        return plain(vars(value))
    if isinstance(value, dict):
        return sorted((str(key), plain(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.uci() if hasattr(value, "uci") else value


async def uci_options(t):
    engine = await t.uci()
    t.note([engine.id, list(engine.options.values()), dict(engine.config), dict(engine.target_config)])
    for options in [
        {"Hash": "32", "Style": "Wild", "Book  File": "a b"},
        {"Hash": 32, "Clear Hash": None},
        {"Hash": 0},
        {"Hash": "many"},
        {"Hash": 8.7},
        {"Hash": True},
        {"Nothing": 1},
        {"MultiPV": 2},
        {"Style": "wild"},
        {"UCI_AnalyseMode": "false"},
        {"UCI_AnalyseMode": 1},
        {"UCI_Opponent": "a\nquit"},
        {"UCI_Opponent": 5},
        {"UCI_Opponent": ""},
    ]:
        await t.step(engine.configure(options))
    t.note([engine.config["Hash"], engine.target_config["Style"]])
    engine.debug()
    engine.debug(False)
    await t.step(engine.ping())
    await t.step(engine.initialize())
    await t.step(engine.send_game_result(t.board()))


async def uci_limits(t):
    engine = await t.uci()
    for limit in [
        t.Limit(),
        t.Limit(time=0.0001, depth=0, nodes=0, mate=0),
        t.Limit(1.2346, 2, 3, 4, 5, 6.5, 0.7, 0, 9),
        t.Limit(white_clock=0, black_clock=-1, remaining_moves=0),
        t.Limit(nodes=1e4, depth=2.0),
    ]:
        await t.step(engine.play(t.board(), limit))
    limit, moves = t.Limit(depth=1), [t.chess.Move.from_uci(uci) for uci in ("e2e4", "d2d4")]
    await t.step(engine.play(t.board(), limit, root_moves=moves, game=1, options={"Hash": 64}))
    await t.step(engine.play(t.board(), limit, root_moves=[], game=1))
    await t.step(engine.play(t.board(), limit, game=1, options={"Ponder": True}))
    await t.step(engine.analyse(t.board(), limit, game=1, multipv=3))
    await t.step(engine.analyse(t.board(), limit, game=1, multipv=9))
    await t.step(engine.analyse(t.board(), limit, game=1, options={"UCI_AnalyseMode": False}))
    await t.step(engine.analyse(t.board(), limit, game=1))
    await t.step(engine.play(t.board(), limit, game=1))
    await t.step(engine.configure({"UCI_AnalyseMode": True}))
    await t.step(engine.play(t.board(), limit, game=1))


async def uci_boards(t):
    engine, limit = await t.uci(), t.Limit(depth=1)
    castle = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
    for board, answer in [
        (t.board("e4 e5"), "g1f3"),
        (t.board("e4 -- d4"), "e7e5"),
        (t.board(fen="4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1"), "e8e7 ponder (none)"),
        (t.board("O-O", castle), "e8c8"),
        (t.board("O-O", castle), "e8a8"),
        (t.board("O-O", castle, chess960=True), "e8a8 ponder a1a8"),
        (t.board(chess960=True), "e2e4"),
        (t.board("e4", variant="atomic"), "e7e5"),
        (t.board("e4 d5 exd5 Qxd5", variant="crazyhouse"), "P@e4"),
        (t.board(variant="3check"), "e2e4"),
        (t.board("e4 d5", variant="suicide"), "e4d5 ponder d8d5"),
        (t.board(variant="horde"), "e4e5"),
        (t.board(fen="8/8/8/8/8/8/8/R7 w - - 0 1"), "a1a2"),
        (t.board("f3 e5 g4 Qh4#"), "(none)"),
        (t.board("f3 e5 g4 Qh4#"), "0000"),
        (t.board(), "e2e4 ponder e2e4"),
    ]:
        t.answers["go"] = [f"bestmove {answer}"]
        await t.step(engine.play(board, limit))


async def uci_without_options(t):
    engine, limit = await t.uci(["uciok"]), t.Limit(depth=1)
    await t.step(engine.analyse(t.board(), limit, multipv=1))
    await t.step(engine.analyse(t.board(), limit, multipv=2))
    await t.step(engine.play(t.board(chess960=True), limit))
    await t.step(engine.play(t.board(variant="atomic"), limit))
    await t.step(engine.send_opponent_information(opponent=t.module.Opponent("Ann", None, None, None)))
    await t.step(engine.play(t.board(), limit))


async def uci_info(t):
    engine, limit = await t.uci(), t.Limit(depth=1)
    for info in (t.module.INFO_NONE, t.module.INFO_BASIC, t.module.INFO_SCORE, t.module.INFO_ALL):
        t.answers["go"] = [*(line for line in INFOS if "multipv 2" not in line), "bestmove e2e4"]
        await t.step(engine.play(t.board(), limit, info=info))
        t.answers["go"] = [*INFOS, "bestmove e2e4"]
        await t.step(engine.analyse(t.board(), limit, info=info, multipv=2))
    analysis = await t.step(engine.analysis(t.board(), limit))
    t.note([analysis.would_block(), analysis.empty(), [info async for info in analysis], analysis.empty()])
    await t.step(analysis.get())
    await t.step(analysis.next())
    await t.step(analysis.wait())


async def uci_stopping(t):
    engine = await t.uci()
    t.answers.update(go=INFOS[:1], stop=["bestmove d2d4"])
    with await t.step(engine.analysis(t.board())) as analysis:
        await t.step(analysis.get())
        t.note([analysis.would_block(), analysis.empty()])
    await t.step(analysis.wait())
    analysis = await t.step(engine.analysis(t.board(), t.Limit()))
    await t.step(engine.ping())
    await t.step(analysis.wait())
    playing = asyncio.ensure_future(engine.play(t.board(), t.Limit(depth=99)))
    await t.settle()
    await t.step(engine.ping())
    await t.step(playing)
    playing = asyncio.ensure_future(engine.play(t.board(), t.Limit(depth=99)))
    await t.settle()
    playing.cancel()
    await t.step(playing)
    await t.step(engine.ping())


async def uci_pondering(t):
    engine, limit = await t.uci(), t.Limit(white_clock=10, black_clock=20, white_inc=1, remaining_moves=5)
    t.answers.update(go=[], stop=["bestmove a2a3"], ponderhit=["bestmove g1f3 ponder b8c6"])

    async def play(moves, answer, **arguments):
        playing = asyncio.ensure_future(engine.play(t.board(moves), limit, **{"ponder": True, **arguments}))
        await t.settle()
        t.mock.say(*answer)
        await t.step(playing)

    await play("", ["bestmove e2e4 ponder e7e5"])
    await play("e4 e5", [])
    await play("e4 e5 Nf3 d6", ["bestmove d2d4 ponder e5d4"])
    await play("e4 e5 Nf3 d6 d4 exd4", ["bestmove f3d4 ponder g8f6"], game=2)
    await play("e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6", ["bestmove b1c3 ponder f8e7"], game=2, options={"Hash": 2})
    await play("e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6 Nc3 Be7", ["bestmove f1e2"], game=2, ponder=False)
    await play("", ["bestmove e2e4 ponder e7e5"])
    await t.step(engine.ping())
    # The time that the search took is taken off the clock, and differs from run to run.
    t.log[:] = [re.sub(r"wtime 10[1-9]\d\d", "wtime 11000", line) for line in t.log]


async def uci_opponents(t):
    engine, limit, Opponent = await t.uci(), t.Limit(depth=1), t.module.Opponent
    await t.step(engine.send_opponent_information(opponent=Opponent("Ann Lee", "GM", 2600, False), engine_rating=9))
    await t.step(engine.play(t.board(), limit))
    await t.step(engine.play(t.board(), limit, opponent=Opponent("Bot", None, None, True)))
    await t.step(engine.play(t.board(), limit, opponent=Opponent("Bot", None, None, True)))
    await t.step(engine.play(t.board(), limit))
    await t.step(engine.send_opponent_information(opponent=Opponent(None, None, 1, None)))


async def xboard_options(t):
    engine = await t.xboard()
    t.note([engine.id, engine.features, list(engine.options.values()), dict(engine.config), dict(engine.target_config)])
    for options in [
        {"memory": 64, "cores": 2, "egtpath syzygy": "/tb", "Bonus": 7, "Style": "Solid", "Learn": False},
        {"Clear": None, "Note": "c d", "random": True, "computer": True, "name": "Ann", "Keep": None},
        {"Bonus": 11},
        {"Nothing": 1},
        {"memory": 64},
    ]:
        await t.step(engine.configure(options))
    await t.step(engine.play(t.board(), t.Limit(depth=1)))
    await t.step(engine.ping())


async def xboard_lacking(t):
    await t.xboard(["feature setboard=1 done=1"])
    engine = await t.xboard(["feature ping=1 setboard=1 reuse=0 time=0 analyze=0 done=1"])
    t.note(list(engine.options.values()))
    engine = await t.xboard(["feature ping=1 setboard=1 done=1"])
    await t.step(engine.play(t.board(), t.Limit(nodes=5)))


async def xboard_limits(t):
    engine = await t.xboard()
    for limit in [
        t.Limit(time=1.5),
        t.Limit(mate=2),
        t.Limit(white_clock=65, black_clock=30.5, white_inc=2, black_inc=1, remaining_moves=9),
        t.Limit(white_clock=65, black_clock=30, white_inc=0.5, clock_id=1),
        t.Limit(white_clock=60, black_clock=30, clock_id=1),
        t.Limit(time=1, clock_id=1),
        t.Limit(black_clock=30),
        t.Limit(),
        t.Limit(time=2, depth=3),
    ]:
        await t.step(engine.play(t.board(), limit))
    await t.step(engine.play(t.board(), t.Limit(depth=1), root_moves=[t.chess.Move.from_uci("e2e4")]))


async def xboard_boards(t):
    engine, limit = await t.xboard(), t.Limit(depth=1)
    castle = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
    for board, answer in [
        (t.board(), ["move e4"]),
        (t.board("e4 e5"), ["move Nf3"]),
        (t.board("e4 c5"), ["offer draw", "move g1f3"]),
        (t.board("d4"), ["resign"]),
        (t.board("d4 d5"), ["1-0 {White mates}"]),
        (t.board("d4 d5"), ["0-1 {White resigns}"]),
        (t.board("d4 d5"), ["1/2-1/2 {draw}"]),
        (t.board("O-O", castle), ["move O-O-O"]),
        (t.board("e4", variant="atomic"), ["move e7e5"]),
        (t.board("O-O", castle, chess960=True), ["move O-O-O"]),
        (t.board("e4 -- d4"), ["move e7e5"]),
    ]:
        t.answers["go"] = answer
        await t.step(engine.play(board, limit))


async def xboard_thinking(t):
    engine, limit = await t.xboard(), t.Limit(depth=2)
    posts = ["1 20 5 100 e4 e5", "# a remark", "2 100003 10 200 4 2000 7\t1. d4 d5 2. c4", "3 -100002 10 300 g1f3 ?"]
    t.answers.update(go=[*posts[:3], "Hint: e5", "move e2e4"], analyze=posts)
    await t.step(engine.play(t.board(), limit, info=t.module.INFO_ALL, draw_offered=True))
    t.answers.update(go=["move e2e4", "Hint: e5"])
    await t.step(engine.play(t.board(), limit, ponder=True))
    await t.step(engine.analyse(t.board(), limit))
    await t.step(engine.analyse(t.board(), t.Limit(nodes=100), game=1))
    await t.step(engine.analyse(t.board(), t.Limit(mate=3), game=1))
    await t.step(engine.analyse(t.board(), t.Limit(time=0.01), game=1))
    await t.step(engine.analyse(t.board(), limit, multipv=2, game=1))
    await t.step(engine.analyse(t.board(), t.Limit(white_clock=1), game=1))
    with await t.step(engine.analysis(t.board(), game=1)) as analysis:
        await t.step(analysis.get())
    await t.step(analysis.wait())


async def xboard_opponents_and_results(t):
    engine, limit, Opponent = await t.xboard(), t.Limit(depth=1), t.module.Opponent
    await t.step(engine.send_opponent_information(opponent=Opponent("Ann", "GM", 2600, True), engine_rating=9))
    await t.step(engine.play(t.board(), limit))
    await t.step(engine.play(t.board(), limit, opponent=Opponent("Bo", None, None, False)))
    await t.step(engine.play(t.board(), limit, game=1))
    await t.step(engine.send_game_result(t.board("f3 e5 g4 Qh4#")))
    await t.step(engine.send_game_result(t.board("e4"), t.chess.WHITE))
    await t.step(engine.send_game_result(t.board("e4"), t.chess.BLACK, "Time forfeiture"))
    await t.step(engine.send_game_result(t.board("e4"), None, "agreed"))
    await t.step(engine.send_game_result(t.board("e4")))
    await t.step(engine.send_game_result(t.board("e4"), game_complete=False))
    await t.step(engine.send_game_result(t.board("e4"), None, "a}\nquit"))
    await t.step(engine.send_game_result(t.board(fen="7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")))
    await t.step(engine.send_game_result(t.board("Nf3 Nf6 Ng1 Ng8 " * 2)))


DIALOGUES = {name: value for name, value in dict(globals()).items() if name.startswith(("uci_", "xboard_"))}


def transcript(chess, name):
    talk = Talk(chess)
    asyncio.run(DIALOGUES[name](talk))
    return talk.log
