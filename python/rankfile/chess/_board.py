"""`Board`: setting up, copying, and reading and writing positions and moves."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Literal, Self, TypeAlias

from rankfile._native import Move
from rankfile.chess import _epd, _fen, _packing, _san, _validity
from rankfile.chess._base_board import BaseBoard
from rankfile.chess._bitboards import BB_BACKRANKS, BB_SQUARES, Bitboard, msb
from rankfile.chess._game_state import GameState
from rankfile.chess._pieces import QUEEN, WHITE, Piece, PieceType
from rankfile.chess._pseudo_legal import PseudoLegalMoveGenerator
from rankfile.chess._squares import SQUARE_NAMES, Square
from rankfile.chess._status import Status

EnPassantSpec: TypeAlias = Literal["legal"] | Literal["fen"] | Literal["xfen"]


class Board(GameState):
    """A position, valid or not, and the moves that led to it. `None` gives an empty board.

    Whatever sets up a position also clears the move stack.
    """

    aliases: ClassVar[list[str]] = ["Standard", "Chess", "Classical", "Normal", "Illegal", "From Position"]
    uci_variant: ClassVar[str | None] = "chess"
    xboard_variant: ClassVar[str | None] = "normal"
    packed_variants: ClassVar[list[int]] = [0, 2, 3]
    starting_fen: ClassVar[str] = _fen.STARTING_FEN
    connected_kings: ClassVar[bool] = False
    one_king: ClassVar[bool] = True
    captures_compulsory: ClassVar[bool] = False

    # How the Syzygy tables of these rules are named and how they start. `syzygy` probes only those of chess.
    tbw_suffix: ClassVar[str | None] = ".rtbw"
    tbz_suffix: ClassVar[str | None] = ".rtbz"
    tbw_magic: ClassVar[bytes | None] = bytes.fromhex("71e8235d")
    tbz_magic: ClassVar[bytes | None] = bytes.fromhex("d7660ca5")
    pawnless_tbw_suffix: ClassVar[str | None] = None
    pawnless_tbz_suffix: ClassVar[str | None] = None
    pawnless_tbw_magic: ClassVar[bytes | None] = None
    pawnless_tbz_magic: ClassVar[bytes | None] = None

    def __init__(self, fen: str | None = _fen.STARTING_FEN, *, chess960: bool = False) -> None:
        self.chess960 = chess960
        if fen is None:
            self.clear()
        elif fen == self.starting_fen:
            self.reset()
        else:
            self.set_fen(fen)

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        return cls(None, chess960=chess960)

    @classmethod
    def from_epd(cls, epd: str, *, chess960: bool = False) -> tuple[Self, dict[str, _epd.Operand]]:
        """The board of an EPD line, and its operations."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    @classmethod
    def from_packed(cls, packed: bytes, *, chess960: bool = False) -> Self:
        """The board that `pack` wrote."""
        board = cls.empty(chess960=chess960)
        board.unpack(packed)
        return board

    @property
    def pseudo_legal_moves(self) -> PseudoLegalMoveGenerator:
        """The moves that would be legal if check did not matter, as a view that follows the board."""
        return PseudoLegalMoveGenerator(self)

    # Setting up

    def reset(self) -> None:
        """Sets up the start of a game."""
        self._reset_fields(True)
        self.clear_stack()

    def clear(self) -> None:
        """Sets up an empty board with White to move."""
        self._reset_fields(False)
        self.clear_stack()

    def reset_board(self) -> None:
        super().reset_board()
        self.clear_stack()

    def clear_board(self) -> None:
        super().clear_board()
        self.clear_stack()

    def remove_piece_at(self, square: Square) -> Piece | None:
        self.clear_stack()
        return super().remove_piece_at(square)

    def set_piece_at(self, square: Square, piece: Piece | None, promoted: bool = False) -> None:
        super().set_piece_at(square, piece, promoted)
        self.clear_stack()

    def set_board_fen(self, fen: str) -> None:
        super().set_board_fen(fen)
        self.clear_stack()

    def set_piece_map(self, pieces: Mapping[Square, Piece]) -> None:
        super().set_piece_map(pieces)
        self.clear_stack()

    def set_castling_fen(self, castling_fen: str) -> None:
        """Sets the castling rights from a field such as `KQkq`."""
        self.castling_rights = _fen.castling_rights(self, castling_fen)
        self.clear_stack()

    def set_chess960_pos(self, scharnagl: int) -> None:
        super().set_chess960_pos(scharnagl)
        self.chess960, self.turn, self.castling_rights, self.ep_square = True, WHITE, self.rooks, None
        self.halfmove_clock, self.fullmove_number = 0, 1
        self.clear_stack()

    def chess960_pos(
        self, *, ignore_turn: bool = False, ignore_castling: bool = False, ignore_counters: bool = True
    ) -> int | None:
        is_start = (
            not self.ep_square
            and (ignore_turn or self.turn == WHITE)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return super().chess960_pos() if is_start else None

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        super().apply_transform(f)
        self.clear_stack()
        self.castling_rights = f(self.castling_rights)
        if self.ep_square is not None:
            moved = f(BB_SQUARES[self.ep_square])
            self.ep_square = msb(moved) if moved else None

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self.turn = not self.turn

    def status(self) -> Status:
        """All that is wrong with the position. That there is nothing does not prove that a game can reach it."""
        return _validity.status(self)

    def is_valid(self) -> bool:
        return self.status() == Status.VALID

    # Positions as text and bytes

    def set_fen(self, fen: str) -> None:
        """Sets up a FEN, X-FEN or Shredder-FEN. The position need not be valid."""
        if not self._read_usual_fen(fen):
            _fen.read(self, fen)
        self.clear_stack()

    def fen(self, *, shredder: bool = False, en_passant: EnPassantSpec = "legal", promoted: bool | None = None) -> str:
        """The FEN. It has the en passant square if a capture is `legal`, pseudo-legal (`xfen`), or always (`fen`)."""
        return f"{self._position_fields(shredder, en_passant, promoted)} {self.halfmove_clock} {self.fullmove_number}"

    def shredder_fen(self, *, en_passant: EnPassantSpec = "legal", promoted: bool | None = None) -> str:
        """The FEN with each castling right as its rook's file."""
        return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)

    def _position_fields(self, shredder: bool, en_passant: str, promoted: bool | None) -> str:
        return self._fen_fields(shredder, en_passant, promoted, "")

    def epd(
        self,
        operations: Mapping[str, Any] | None = None,
        *,
        shredder: bool = False,
        en_passant: EnPassantSpec = "legal",
        promoted: bool | None = None,
        **more_operations: Any,
    ) -> str:
        """The FEN without its counters, and operations whose values are text, numbers, moves or `None`."""
        fields = self._position_fields(shredder, en_passant, promoted)
        if not operations and not more_operations:
            return fields
        return " ".join([fields, *_epd.write(self, {**(operations or {}), **more_operations})])

    def set_epd(self, epd: str) -> dict[str, _epd.Operand]:
        """Sets up an EPD line and returns its operations. `hmvc` and `fmvn` set the counters."""
        return self._set_epd(epd, 4)

    def _set_epd(self, epd: str, field_count: int) -> dict[str, _epd.Operand]:
        fields = epd.strip().rstrip(";").split(None, field_count)
        position = " ".join(fields[:field_count])
        if len(fields) <= field_count:
            self.set_fen(position)
            return {}
        operations = _epd.read(type(self)(position, chess960=self.chess960), fields[-1])
        self.set_fen(f"{position} {operations.get('hmvc', 0)} {operations.get('fmvn', 1)}")
        return operations

    def pack(self, *, en_passant: EnPassantSpec = "legal", ignore_counters: bool = False) -> bytes:
        """The position in about 25 bytes, as the binary FEN of Lichess."""
        return _packing.pack(self, en_passant, ignore_counters)

    def unpack(self, packed: bytes) -> None:
        """Sets up the position that `pack` wrote."""
        _packing.unpack(self, _packing.split(packed))

    def _packed_extras(self) -> bytes:
        return b""

    def _unpack_extras(self, extras: bytes) -> None:
        pass

    # Moves as text

    def san(self, move: Move) -> str:
        """A legal move in standard algebraic notation: `Nf3`."""
        return self._usual_san(move) or _san.write(self, move, is_long=False)

    def lan(self, move: Move) -> str:
        """A legal move in long algebraic notation: `Ng1-f3`."""
        return _san.write(self, move, is_long=True)

    def uci(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move in UCI, with castling spelled as this board or as `chess960` says."""
        return self._respell(move, self.chess960 if chess960 is None else chess960).uci()

    def xboard(self, move: Move, chess960: bool | None = None) -> str:
        """A move as the XBoard protocol has it."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    def san_and_push(self, move: Move) -> str:
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable[Move]) -> str:
        """Legal moves from this position, with their numbers: `1. e4 e5 2. Nf3`."""
        board, words = self.copy(stack=False), list[str]()
        for move in variation:
            if not board.is_legal(move):
                raise _san.refusal(board, f"illegal move {move} in position", move.uci())
            number = f"{board.fullmove_number}. " if board.turn else "" if words else f"{board.fullmove_number}... "
            words.append(number + board.san_and_push(move))
        return " ".join(words)

    def parse_san(self, san: str) -> Move:
        """The legal or null move that `san` names.

        Raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
        """
        return self._parse_usual_san(san) or _san.parse(self, san)

    def parse_uci(self, uci: str) -> Move:
        """The legal or null move that `uci` names. Raises `InvalidMoveError` or `IllegalMoveError`."""
        move = self._respell(Move.from_uci(uci), self.chess960)
        if move and not self.is_legal(move):
            raise _san.refusal(self, f"illegal uci: {uci!r} in", uci)
        return move

    def parse_xboard(self, xboard: str) -> Move:
        return self.parse_san(xboard)

    def push_san(self, san: str) -> Move:
        move = self.parse_san(san)
        self.push(move)
        return move

    def push_uci(self, uci: str) -> Move:
        move = self.parse_uci(uci)
        self.push(move)
        return move

    def push_xboard(self, san: str) -> Move:
        return self.push_san(san)

    def find_move(self, from_square: Square, to_square: Square, promotion: PieceType | None = None) -> Move:
        """The legal move between two squares. A pawn becomes a queen unless `promotion` says otherwise."""
        if promotion is None and self.pawns & BB_SQUARES[from_square] and BB_BACKRANKS & BB_SQUARES[to_square]:
            promotion = QUEEN
        move = Move(from_square, to_square, promotion)
        if not self.chess960 and self.is_castling(move):
            move = self._respell(move, False)
        if not self.is_legal(move):
            squares = f"{SQUARE_NAMES[from_square]} -> {SQUARE_NAMES[to_square]}"
            raise _san.refusal(self, f"no matching legal move for {move} ({squares}) in", move.uci())
        return move

    # Copies and comparison

    def copy(self, *, stack: bool | int = True) -> Self:
        """A copy with all of the move stack, none of it, or so many of its last moves."""
        board = type(self)(None)
        board._copy_from(self, sys.maxsize if stack is True else max(0, stack or 0))
        return board

    def root(self) -> Self:
        """A copy of the position before the first move on the stack."""
        board = type(self)(None, chess960=self.chess960)
        board._copy_root_from(self)
        return board

    def _transposition_key(self) -> tuple[object, ...]:
        # It is private in python-chess too, but many engines key their tables by it.
        return (
            *(self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.kings, self._effective_promoted()),
            *(self.occupied_co[WHITE], self.occupied_co[not WHITE], self.turn, self.clean_castling_rights()),
            self.ep_square if self.has_legal_en_passant() else None,
        )

    def __eq__(self, board: object) -> bool:
        if not isinstance(board, Board):
            return NotImplemented
        return self.uci_variant == board.uci_variant and self._has_same_position(board)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "chess960": self.chess960, "_snapshots": self._snapshots()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._restore(*state["_snapshots"])
        BaseBoard.__setstate__(self, {name: value for name, value in state.items() if name != "_snapshots"})

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

    def _repr_svg_(self) -> str:
        from rankfile.chess import svg

        last_move = self.peek() if self.move_stack else None
        return svg.board(self, size=390, lastmove=last_move, check=self.king(self.turn) if self.is_check() else None)
