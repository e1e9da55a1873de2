# One stub for each folder of crates/rankfile-python/src.
# ruff: noqa: F403

from ._chess import *
from ._collections import *
from ._database import *
from ._engines import *
from ._fairy import *
from ._games import *
from ._openings import *

__version__: str
