"""Public collections, as python-chess reads them."""

import io

import chess.pgn


def read_games(text):
    # python-chess refuses this one spelling, which rankfile reads.
    text = text.replace('"chess-960"', '"chess 960"')
    # It also merges games that are only tags into one, unless something stands between them.
    stream = io.StringIO(text.replace('"]\n\n[Event ', '"]\n\n*\n\n[Event '))
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def decoded(path):
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        return path.read_text(encoding="cp1252")


def annotations(game):
    """Every move of the tree with its glyphs, and every word of every comment."""
    moves, words, nodes = [], [], [game]
    while nodes:
        node = nodes.pop()
        moves.append((node.move, node.nags))
        words += " ".join(getattr(node, "starting_comments", []) + node.comments).split()
        nodes += node.variations
    return moves, words


def test_games_and_last_positions_agree(corpus, rankfile, json_lines):
    paths = sorted(corpus.glob("pgn-*/*.pgn"))
    assert len(paths) >= 18
    for path in paths:
        theirs = read_games(decoded(path))
        rewritten = rankfile("convert", path)
        assert rankfile("convert", "-", stdin=rewritten) == rewritten, path
        ours = json_lines("convert", path, "--to", "jsonl")
        for line, game, again in zip(ours, theirs, read_games(rewritten), strict=True):
            place = f"{path.name}, game {line['game']}"
            assert not game.errors, place
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
            assert line["fen"] == board.fen(), place
            assert line["uci"] == " ".join(move.uci() for move in board.move_stack), place
            assert annotations(again) == annotations(game), place
            mended = {"FEN": "", "SetUp": ""}
            assert {**again.headers, **mended} == {**game.headers, **mended}, place
