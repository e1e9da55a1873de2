"""Random games against pyffish, which is Fairy-Stockfish as a library. It is only ever called.

Each call costs it milliseconds, so it checks all of a game's SAN in one call, and the moves and the FEN at every few
plies. FAIRY_GAMES and FAIRY_STRIDE ask for more games and for fewer plies between the checks.
"""

import os
import random

import pytest

from rankfile.fairy import DefinitionError, Definitions, FairyGame

pyffish = pytest.importorskip("pyffish")

GAMES = int(os.environ.get("FAIRY_GAMES", "1"))
STRIDE = int(os.environ.get("FAIRY_STRIDE", "25"))
# Its SAN has a + for a piece that would check from outside its region, and none for a king that checks by hopping.
WRONG_CHECK_SIGNS = {"crowdedxiangqi", "caught-in-a-snag"}


def random_game(game, seed):
    """Each position of a game, and its moves. Some games shuffle their way to a repetition."""
    rng, position, positions, moves = random.Random(seed), game.start(), [], []
    shuffles_from = rng.choice([30, 300, 300])
    while True:
        legal = {move.uci(): move for move in position.legal_moves()}
        positions.append((position.fen(), sorted(legal)))
        if position.outcome() or len(moves) == 250:
            return positions, moves, position
        earlier = position.moves[-2] if len(moves) > shuffles_from else None
        chosen = earlier and legal.get(f"{earlier.to_cell}{earlier.from_cell}") or rng.choice(list(legal.values()))
        san = position.san(chosen)
        assert position.parse_san(san) == chosen
        moves.append((chosen.uci(), san))
        position.play(chosen)


def compare(game, seed):
    name, start = game.name, pyffish.start_fen(game.name)
    positions, moves, last = random_game(game, f"{name} {seed}")
    uci = [move for move, _ in moves]
    for ply in {*range(seed % STRIDE, len(uci), STRIDE), len(uci)}:
        theirs = pyffish.get_fen(name, start, uci[:ply]), sorted(pyffish.legal_moves(name, start, uci[:ply]))
        assert positions[ply] == theirs, (name, uci[:ply])
    signs = "+#" if name in WRONG_CHECK_SIGNS else ""
    their_san = pyffish.get_san_moves(name, start, uci, False, pyffish.NOTATION_SAN)
    assert [san.rstrip(signs) for _, san in moves] == [san.rstrip(signs) for san in their_san], (name, uci)

    outcome = last.outcome()
    if outcome and outcome.reason == "insufficient-material":
        return
    has_ended, value = pyffish.is_optional_game_end(name, start, uci)
    if not positions[-1][1]:
        has_ended, value = True, pyffish.game_result(name, start, uci)
    winner = None if value == 0 else last.turn == (value > 0)
    assert (outcome and [outcome.winner]) == ([winner] if has_ended else None), (name, uci)


@pytest.mark.parametrize("name", FairyGame.BUILT_IN)
def test_a_built_in_game_agrees(name):
    for seed in range(3 * GAMES):
        compare(FairyGame(name), seed)


def test_each_shared_definition_agrees_or_is_refused_with_its_line(corpus):
    text = (corpus / "fairy/variants.ini").read_text()
    pyffish.load_variant_config(text)
    definitions, played = Definitions(text), 0
    for name in definitions.names():
        try:
            game = definitions.game(name)
        except DefinitionError as error:
            assert "not implemented" in str(error) and error.line, name
            continue
        played += 1
        for seed in range(GAMES):
            compare(game, seed)
    assert played >= 108
