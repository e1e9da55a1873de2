"""Trees, comments, visitors and exporters, on seeded random games and on public files."""

import io
import random

import pytest
from peer import OURS, ROUNDS, THEIRS, Twins

# A visitor that writes down all that it is shown, and skips what it is told to.
RECORDER = """
import io

class Recorder(chess.pgn.BaseVisitor):
    def __init__(self, skipped=""):
        self.skipped, self.calls = skipped, []

    def result(self):
        return self.calls

def recording(name):
    def method(self, *arguments):
        shown = [(each.fen(), len(each.move_stack)) if isinstance(each, chess.Board) else each for each in arguments]
        self.calls.append((name, shown))
        return chess.pgn.SKIP if name == self.skipped else None
    return method

for name in dir(chess.pgn.BaseVisitor):
    if name.startswith(("begin_", "visit_", "end_")) and name != "begin_parse_san":
        setattr(Recorder, name, recording(name))

def describe(game):
    nodes = [game]
    for node in nodes:
        nodes.extend(node.variations)
    openings = [(node.starting_comments, node.starting_nags) for node in nodes[1:]]
    return dict(game.headers), [(node.move, node.comments, node.nags, len(node.variations)) for node in nodes], openings

def read(text, **options):
    return chess.pgn.read_game(io.StringIO(text), **options)
"""

EDITS = """
node.comments.append({text!r})
node.nags.add({small})
node.set_clock({seconds})
node.set_emt({seconds})
node.set_eval(chess.engine.PovScore(chess.engine.Cp({small} * 37 - 100), {color}), {depth})
node.set_eval(chess.engine.PovScore(chess.engine.Mate({small} - 3), {color}))
node.set_eval(None)
node.set_arrows([({small}, {small}), chess.pgn.Arrow({small}, 60, color="red")][:{small}])
node.variations and node.promote(len(node.variations) - 1)
node.variations and node.demote(0)
node.variations and node.promote_to_main(node.variations[-1].move)
len(node.variations) > 1 and node.remove_variation(node.variations[1])
game.headers["Annotator"] = {text!r}
""".strip().splitlines()

QUESTIONS = """
node, str(node), node.comments, node.nags
node.board(), node.ply(), node.turn(), node.move, node.parent, node.end(), node.next(), node.root(), node.game()
node.is_end(), node.is_mainline(), node.is_main_variation(), node.starts_variation()
node.parent and (node.san(), node.uci(), node.move in node.parent, node.parent[node.move])
node.clock(), node.emt(), node.eval(), node.eval_depth(), node.arrows()
[chess.pgn.Comment.from_pgn(comment, turn=node.turn()) for comment in node.comments]
[chess.pgn.Comment.from_pgn(comment, turn=node.turn()).pgn() for comment in node.comments]
node.mainline_moves(), str(node.mainline()), list(node.mainline_moves())
reversed(node.mainline()), bool(node.mainline())
node.has_variation({small}), node.variation({small})
game.accept(chess.pgn.StringExporter(columns={columns}, headers={color}, comments={small} > 1, variations={small} % 3))
game.accept(chess.pgn.FileExporter(io.StringIO(), columns={columns}))
node.accept(Recorder({skipped!r}))
node.accept_subgame(Recorder({skipped!r}))
node.mainline().accept(Recorder())
read(str(game), Visitor=lambda: Recorder({skipped!r}))
describe(read(str(game))), read(str(game)).errors
describe(read(str(game), Visitor=chess.pgn.Game.builder))
read(str(game), Visitor=chess.pgn.BoardBuilder), read(str(game), Visitor=chess.pgn.HeadersBuilder)
str(chess.pgn.Game.from_board(node.board()))
""".strip().splitlines()

STARTS = [
    "chess.Board()",
    "chess.Board.from_chess960_pos(707)",
    "chess.Board('r3k2r/1P6/8/3pP3/8/8/P6p/R3K2R b KQkq - 4 31')",
    "chess.Board('8/8/2n5/8/8/5B2/P7/R7 w - - 0 1')",
    *(f"chess.variant.{kind.__name__}()" for kind in THEIRS.variant.VARIANTS[1:]),
]


def fill(template, rng):
    return template.format(
        text=rng.choice(["good", 'a "quoted" \\ word', "naïve ♞", "(so) [it] 1-0 ; goes"]),
        small=rng.randrange(7),
        seconds=rng.choice([None, 0, 59.5, 3723]),
        depth=rng.choice([None, 20]),
        color=rng.random() < 0.5,
        columns=rng.choice([None, 30, 80]),
        skipped=rng.choice(["", "", "", "begin_variation", "end_headers", "begin_game"]),
    )


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("start", STARTS)
def test_random_trees(start, seed):
    rng, twins = random.Random(f"{start} {seed}"), Twins()
    twins.do(RECORDER)
    twins.do(f"node = game = chess.pgn.Game(); game.setup({start})")
    for _ in range(70):
        legal = twins.peek("list(node.board().legal_moves)")
        if legal and rng.random() < 0.75:
            move = f"chess.Move.from_uci({rng.choice(legal).uci()!r})"
            is_side_line = twins.peek("bool(node.variations)")
            options = ", starting_comment='or', starting_nags=[140]" if is_side_line and rng.random() < 0.5 else ""
            twins.do(f"node = node.add_variation({move}{options})")
        else:
            twins.do("node = node.parent or game")
        twins.do(fill(rng.choice(EDITS), rng))
        twins.check(fill(rng.choice(QUESTIONS), rng))


@pytest.mark.parametrize("value", ["-", "?", "60", "300+2", "300+2d", "40/7200+1.5:3600", "60:40/60", "*180", "soon"])
def test_time_controls(value):
    twins = Twins()
    twins.check(f"chess.pgn.Game({{'TimeControl': {value!r}}}).time_control()")
    twins.check(f"str(chess.pgn.TimeControl.from_pgn({value!r}))")


def test_scores():
    twins = Twins()
    twins.do("e = chess.engine; scores = [e.Mate(3), e.Cp(0), e.Mate(0), e.MateGiven, e.Cp(-7), e.Mate(-2), e.Mate(1)]")
    twins.check("sorted(scores), [a == b for a in scores for b in scores]")
    twins.check("[(str(s), -s, abs(s), s.mate(), s.is_mate(), s.score(), s.score(mate_score=999)) for s in scores]")
    twins.check("[(p, p.white(), p.black(), p.is_mate()) for p in [e.PovScore(s, chess.BLACK) for s in scores]]")


PUBLIC_FILES = [
    "pgn-annotated/linares-2002.pgn",
    "pgn-chess960/tcec-s16-frc-superfinal.pgn",
    "pgn-engine/tcec-s1-division1.pgn",
    "pgn-lichess/lichess-analysed.pgn",
    "pgn-lichess/lichess-db-999.pgn",
    "pgn-lichess/study-small.pgn",
    "pgn-otb/club-cup-2018-clocks.pgn",
    "pgn-otb/pgnmentor-carlsen.pgn",
    "pgn-variants/antichess-lichess.pgn",
    "pgn-variants/crazyhouse-fics.pgn",
    "pgn-variants/horde.pgn",
]


@pytest.mark.parametrize("name", PUBLIC_FILES)
def test_public_files(corpus, name):
    text = (corpus / name).read_text(encoding="utf-8", errors="replace")

    def games(chess):
        handle = io.StringIO(text)
        for _ in range(15 * ROUNDS):
            if game := chess.pgn.read_game(handle):
                yield str(game), game.end().board().fen(), game.end().clock(), len(game.errors), handle.tell()

    for ours, theirs in zip(games(OURS), games(THEIRS), strict=True):
        assert ours == theirs
