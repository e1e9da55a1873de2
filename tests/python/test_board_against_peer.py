"""Seeded random sequences of calls on boards of every class, valid or not."""

import random

import pytest
from peer import ROUNDS, THEIRS, Twins

CLASSES = ["chess.Board"] + [f"chess.variant.{kind.__name__}" for kind in THEIRS.variant.VARIANTS[1:]]

QUESTIONS = """
list(board.legal_moves)
list(board.pseudo_legal_moves)
board.legal_moves.count(), bool(board.legal_moves), board.pseudo_legal_moves.count(), bool(board.pseudo_legal_moves)
board.generate_legal_moves({mask}, {other_mask})
board.generate_pseudo_legal_moves({mask}, {other_mask})
board.generate_legal_captures(), board.generate_pseudo_legal_captures({mask})
board.generate_legal_ep(), board.generate_pseudo_legal_ep()
board.generate_castling_moves(), board.generate_castling_moves(to_mask={mask})
board.fen(), board.shredder_fen(), board.epd(), board.board_fen(promoted=True), board
board.fen(en_passant="fen"), board.fen(en_passant="xfen", promoted=True)
str(board), board.unicode(borders={color}, orientation={other_color}, invert_color={color})
board.is_check(), board.checkers(), board.checkers_mask(), board.was_into_check()
board.is_checkmate(), board.is_stalemate()
board.is_variant_end(), board.is_variant_win(), board.is_variant_loss(), board.is_variant_draw()
board.is_fifty_moves(), board.can_claim_fifty_moves(), board.is_seventyfive_moves()
board.is_repetition(2), board.is_repetition(), board.can_claim_threefold_repetition(), board.is_fivefold_repetition()
board.status(), board.is_valid()
board.clean_castling_rights(), board.has_castling_rights({color}), board.has_chess960_castling_rights()
board.has_kingside_castling_rights({color}), board.has_queenside_castling_rights({color})
board.has_legal_en_passant(), board.has_pseudo_legal_en_passant(), board.ep_square
board.turn, board.ply(), board.halfmove_clock, board.fullmove_number, board.castling_rights, board.chess960
board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings, board.promoted
board.occupied, board.occupied_co, board.piece_count(), board.king({color})
board.piece_at({square}), board.piece_type_at({square}), board.color_at({square}), board.piece_map(mask={mask})
board.attacks({square}), board.attackers({color}, {square}), board.attackers_mask({color}, {square}, {mask})
board.is_attacked_by({color}, {square}), board.pieces({piece_type}, {color})
[(board.pin_mask({color}, square), board.is_pinned({color}, square)) for square in range(64)]
board.move_stack, board.root(), board.copy(stack=2).move_stack, board.copy(stack=1).root(), board == board.copy()
board.peek()
board.mirror(), board.transform(chess.flip_horizontal), board.chess960_pos()
board.pack(), board.pack(ignore_counters=True)
chess.variant.from_packed(board.pack(), chess960=board.chess960)
type(board)(board.fen(), chess960=board.chess960), type(board).from_epd(board.epd({{"c0": "a; b", "hmvc": 3}}))
board.is_legal({any_move}), board.is_pseudo_legal({any_move}), {any_move} in board.legal_moves
board.parse_uci({any_move}.uci())
board.find_move({any_move}.from_square, {any_move}.to_square)
board.parse_san({any_san!r})
""".strip().splitlines()

# On boards that are invalid in certain ways, the two judge material differently: see docs/python-chess.md.
MATERIAL_QUESTIONS = """
board.has_insufficient_material({color}), board.is_insufficient_material()
board.outcome(), board.result(), board.is_game_over(), board.outcome(claim_draw=True)
""".strip().splitlines()

MOVE_QUESTIONS = """
board.is_capture(move), board.is_en_passant(move), board.is_zeroing(move), board.is_irreversible(move)
board.is_castling(move), board.is_kingside_castling(move), board.is_queenside_castling(move)
board.gives_check(move), board.gives_checkmate(move)
move.drop or board.is_into_check(move), board.is_legal(move), board.is_pseudo_legal(move)
board.uci(move), board.uci(move, chess960={color}), board.xboard(move), move.pack()
board.parse_uci(board.uci(move, chess960={color}))
board.find_move(move.from_square, move.to_square)
""".strip().splitlines()

LEGAL_MOVE_QUESTIONS = """
board.san(move), board.lan(move), board.variation_san([move])
board.parse_san(board.san(move)), board.parse_san(board.lan(move)), board.parse_xboard(board.xboard(move))
board.parse_san(board.san(move).replace("x", "").rstrip("+#"))
board.chess960 or type(board).from_epd(board.epd({{"bm": [move], "pv": [move], "sm": move}}))
""".strip().splitlines()

EDITS = """
board.remove_piece_at({square})
board.remove_piece_at(board.king({color}) or 0)
board.set_piece_at({square}, chess.Piece({piece_type}, {color}))
board.set_piece_at({square}, chess.Piece({piece_type}, {color}), promoted=True)
board.set_piece_map(board.piece_map(mask={mask} | board.kings))
board.set_piece_map(board.piece_map(mask={mask} & {other_mask} & ~board.pawns | board.kings))
board.clear_stack(); board.turn = not board.turn; board.ep_square = None
board.clear_stack(); board.halfmove_clock = {clock}
board.set_castling_fen({castling!r})
board = board.mirror()
board = board.copy(stack=False)
""".strip().splitlines()


def fill(template, rng):
    square = rng.randrange(64)
    target = THEIRS.SQUARE_NAMES[rng.randrange(64)]
    return template.format(
        square=square,
        color=rng.random() < 0.5,
        other_color=rng.random() < 0.5,
        piece_type=rng.randint(1, 6),
        mask=rng.getrandbits(64),
        other_mask=rng.getrandbits(64),
        clock=rng.choice([98, 99, 100, 149, 150]),
        castling=rng.choice(["-", "KQkq", "Kq", "HAha", "Bg"]),
        any_move=f"chess.Move({square}, {(square + rng.choice([1, 2, 7, 8, 9, 16, 17, -1, -2, -8, -16])) % 64})",
        any_san=rng.choice(["", "", "N", "B", "R", "Q", "K", "ax", "Nb", "R1", "n", "N@"]) + target,
    )


def has_comparable_material(board):
    if board.uci_variant == "chess":
        return not board.status() & (THEIRS.STATUS_MISSING_KING | THEIRS.STATUS_TOO_MANY_KINGS)
    return board.is_valid() and not (board.uci_variant == "horde" and board.pieces(THEIRS.KING, THEIRS.WHITE))


def step(twins, rng):
    """Asks about one move, then goes forwards, backwards, or to and fro."""
    legal, pseudo_legal = twins.peek("list(board.legal_moves), list(board.pseudo_legal_moves)")
    if pseudo_legal:
        twins.do(f"move = chess.Move.from_uci({rng.choice(pseudo_legal).uci()!r})")
        twins.check(fill(rng.choice(MOVE_QUESTIONS), rng))
    roll = rng.random()
    if roll < 0.04 or not legal:
        twins.check("board.pop()")
        return
    stack = twins.peek("board.move_stack")
    back = [move for move in legal if stack[-2:-1] and move.to_square == stack[-2].from_square]
    rare = [move for move in legal if twins.sides.theirs["board"].is_castling(move) or move.promotion]
    rare += twins.peek("list(board.generate_legal_ep())")
    chosen = rng.choice(rare if rare and roll < 0.6 else back if back and roll < 0.3 else legal)
    twins.do(f"move = chess.Move.from_uci({chosen.uci()!r})")
    twins.check(fill(rng.choice(MOVE_QUESTIONS), rng))
    twins.check(fill(rng.choice(LEGAL_MOVE_QUESTIONS), rng))
    twins.check("board.push(move), board.fen(en_passant='fen', promoted=True), board.castling_rights")


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("kind", CLASSES)
def test_random_calls(kind, is_edited, seed):
    rng, twins = random.Random(f"{kind} {is_edited} {seed}"), Twins()
    twins.do(f"board = {kind}()")
    if seed % 2 and twins.peek("board.castling_rights and board.piece_count() == 32"):
        twins.do(f"board.set_chess960_pos({rng.randrange(960)})")
    for _ in range(250 if kind == "chess.Board" else 100):
        for question in rng.sample(QUESTIONS, 6):
            twins.check(fill(question, rng))
        if has_comparable_material(twins.peek("board")):
            twins.check(fill(rng.choice(MATERIAL_QUESTIONS), rng))
        if is_edited and rng.random() < 0.15:
            twins.do(fill(rng.choice(EDITS), rng))
        else:
            step(twins, rng)
