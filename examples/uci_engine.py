"""A small UCI engine, to be changed and then tested: rankfile match --engine python --first-arg uci_engine.py …"""

import sys

import rankfile.chess as chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
MATE = 30_000
DEPTH = 3


def material(board: chess.Board, color: chess.Color) -> int:
    return sum(value * len(board.pieces(role, color)) for role, value in VALUES.items())


def search(board: chess.Board, depth: int, alpha: int, beta: int) -> tuple[int, chess.Move | None]:
    """The score for the side to move, and the move that gets it."""
    moves = sorted(board.legal_moves, key=board.is_capture, reverse=True)
    if not moves:
        return -MATE - depth if board.is_check() else 0, None
    if depth == 0:
        return material(board, board.turn) - material(board, not board.turn), None
    best = moves[0]
    for move in moves:
        board.push(move)
        score = -search(board, depth - 1, -beta, -alpha)[0]
        board.pop()
        if score > alpha:
            alpha, best = score, move
        if alpha >= beta:
            break
    return alpha, best


def main() -> None:
    board = chess.Board()
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name example\nuciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", kind, *_]:
                start, _, moves = line.partition(" moves ")
                board = chess.Board(start.partition(" fen ")[2].strip()) if kind == "fen" else chess.Board()
                for uci in moves.split():
                    board.push_uci(uci)
            case ["go", *_]:
                score, best = search(board, DEPTH, -2 * MATE, 2 * MATE)
                print(f"info depth {DEPTH} score cp {score}\nbestmove {best or '0000'}", flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
