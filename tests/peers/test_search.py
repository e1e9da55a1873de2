"""`find` against plain loops over python-chess's boards."""

import chess
import chess.pgn
import pytest

FILE = "pgn-otb/morphy-bom.pgn"


def material(board, color):
    return "".join(letter * len(board.pieces(chess.PIECE_SYMBOLS.index(letter), color)) for letter in "kqrbnp")


def has_isolated_queen_pawn(board):
    pawns = board.pieces_mask(chess.PAWN, chess.WHITE)
    return pawns & chess.BB_D4 and not pawns & (chess.BB_FILE_C | chess.BB_FILE_E)


def has_rooks_and_pawns(board):
    return all(material(board, color).rstrip("p") == "kr" for color in chess.COLORS)


def has_rook_on_seventh(board):
    return board.pieces_mask(chess.ROOK, chess.WHITE) & chess.BB_RANK_7 and not board.queens


EVANS = "r1bqk1nr/pppp1ppp/2n5/b3p3/2B1P3/2P2N2/P2P1PPP/RNBQK2R w"


@pytest.fixture(scope="module")
def boards(corpus):
    games = []
    with open(corpus / FILE, encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            games.append([board.copy(stack=False)])
            for move in game.mainline_moves():
                board.push(move)
                games[-1].append(board.copy(stack=False))
    return games


@pytest.mark.parametrize(
    ("filters", "shows"),
    [
        (["--pattern", "Pd4 !Pc* !Pe*"], has_isolated_queen_pawn),
        (["--pattern", "R*7 !Q** !q**"], has_rook_on_seventh),
        (
            ["--pattern", "R*7 !Q** !q**", "--either-color"],
            lambda board: has_rook_on_seventh(board) or has_rook_on_seventh(board.mirror()),
        ),
        (["--material", "KRP*vKRP*"], has_rooks_and_pawns),
        (["--position", EVANS], lambda board: board.fen().startswith(EVANS)),
        (["--ends", "checkmate"], chess.Board.is_checkmate),
    ],
)
def test_the_same_games_are_found(json_lines, corpus, boards, filters, shows):
    expected = [number for number, game in enumerate(boards, 1) if any(map(shows, game))]
    assert expected
    assert [game["game"] for game in json_lines("convert", corpus / FILE, "--to", "jsonl", *filters)] == expected
