"""The visitors that write PGN."""

from __future__ import annotations

from typing import TextIO

from rankfile._native import Move
from rankfile.chess._board import Board
from rankfile.chess.pgn._annotated import as_list
from rankfile.chess.pgn._headers import tag_line
from rankfile.chess.pgn._visitor import SKIP, BaseVisitor, SkipType


class StringExporterMixin:
    """Lays out a game in lines of at most `columns` characters. A longer tag or comment is not broken."""

    def __init__(
        self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True
    ) -> None:
        self.columns = columns
        self.headers = headers
        self.comments = comments
        self.variations = variations
        self.found_headers = False
        self.force_movenumber = True
        self.lines: list[str] = []
        self.current_line = ""
        self.variation_depth = 0

    def _emit(self, line: str) -> None:
        self.lines.append(line)

    def flush_current_line(self) -> None:
        if self.current_line:
            self._emit(self.current_line.rstrip())
        self.current_line = ""

    def write_token(self, token: str) -> None:
        if self.columns is not None and len(self.current_line) + len(token) > self.columns:
            self.flush_current_line()
        self.current_line += token

    def write_line(self, line: str = "") -> None:
        self.flush_current_line()
        self._emit(line.rstrip())

    def begin_headers(self) -> None:
        self.found_headers = False

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            self.found_headers = True
            self.write_line(tag_line(tagname, tagvalue))

    def end_headers(self) -> None:
        if self.found_headers:
            self.write_line()

    def _is_in_written_line(self) -> bool:
        return self.variations or not self.variation_depth

    def begin_variation(self) -> SkipType | None:
        self.variation_depth += 1
        if not self.variations:
            return SKIP
        self.write_token("( ")
        self.force_movenumber = True
        return None

    def end_variation(self) -> None:
        self.variation_depth -= 1
        if self.variations:
            self.write_token(") ")
            self.force_movenumber = True

    def visit_comment(self, comment: str | list[str]) -> None:
        if self.comments and self._is_in_written_line():
            # PGN has no escape for a brace in a comment.
            texts = (text.replace("{", "").replace("}", "") for text in as_list(comment))
            self.write_token("".join(f"{{ {text} }} " for text in texts))
            self.force_movenumber = True

    def visit_nag(self, nag: int) -> None:
        if self.comments and self._is_in_written_line():
            self.write_token(f"${nag} ")

    def visit_move(self, board: Board, move: Move) -> None:
        if self._is_in_written_line():
            if board.turn or self.force_movenumber:
                self.write_token(f"{board.fullmove_number}{'.' if board.turn else '...'} ")
            self.write_token(board.san(move) + " ")
            self.force_movenumber = False

    def visit_result(self, result: str) -> None:
        self.write_token(result + " ")

    def end_game(self) -> None:
        self.write_line()
        self.force_movenumber = True


class StringExporter(StringExporterMixin, BaseVisitor[str]):
    """Writes PGN to a string."""

    def result(self) -> str:
        return "\n".join([*self.lines, self.current_line]).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(StringExporterMixin, BaseVisitor[int]):
    """Writes PGN to a text file, with a blank line after each game. Its result is the characters written."""

    def __init__(
        self,
        handle: TextIO,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle
        self.written = 0

    def begin_game(self) -> None:
        self.written = 0

    def _emit(self, line: str) -> None:
        self.handle.write(line + "\n")
        self.written += len(line) + 1

    def result(self) -> int:
        self.flush_current_line()
        return self.written

    def __repr__(self) -> str:
        return f"<FileExporter at {id(self):#x}>"

    def __str__(self) -> str:
        return repr(self)
