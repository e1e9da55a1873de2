"""What goes wrong with a database, beyond what `OSError` tells."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["not-a-database", "damaged", "later-version", "busy"]


class DatabaseError(Exception):
    """A database cannot be read or changed. `kind` says why, and `path` is the file."""

    def __init__(self, message: str, kind: Kind, path: str) -> None:
        super().__init__(message, kind, path)
        self.kind, self.path = kind, path

    def __str__(self) -> str:
        return str(self.args[0])
