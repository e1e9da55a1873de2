"""The rules of chess and other grid games."""

from rankfile._annotate import AnnotationReader, annotate
from rankfile._collections.faults import Fault, FaultError, FaultWarning
from rankfile._collections.tables import TableReader, read_games, read_moves
from rankfile._database.database import Database
from rankfile._database.errors import DatabaseError
from rankfile._database.importing import Imported
from rankfile._database.reports import ExplorerTable
from rankfile._native import __version__
from rankfile._publish import publish_classes as _publish_classes

__all__ = [
    "AnnotationReader",
    "Database",
    "DatabaseError",
    "ExplorerTable",
    "Fault",
    "FaultError",
    "FaultWarning",
    "Imported",
    "TableReader",
    "__version__",
    "annotate",
    "read_games",
    "read_moves",
]

_publish_classes(__name__, vars())
