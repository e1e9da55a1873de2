import pytest


def game(number):
    """Every hundredth is faulty, and the others have 1 to 7 plies."""
    moves = ["e4 {[%clk 0:03:00]}", "e5", "Nf3", "Nc6", "Bb5", "a6", "O-O"][: number % 7 + 1]
    return (
        f'[Event "Round {number % 3}"]\n[White "Réti {number}"]\n[Date "{2000 + number % 20}.01.02"]\n'
        f'[WhiteElo "{1000 + number}"]\n[BlackElo "2000"]\n[Note "{"x" * (number % 600)}"]\n\n'
        f"1. {'Ke2' if number % 100 == 0 else ' '.join(moves)} {['1-0', '0-1', '1/2-1/2', '*'][number % 4]}\n\n"
    )


@pytest.fixture(scope="session")
def pgn(tmp_path_factory):
    """A file of 6,000 games, which is more than two batches."""
    path = tmp_path_factory.mktemp("games") / "a.pgn"
    path.write_text("".join(map(game, range(1, 6001))), encoding="utf-8")
    return path
