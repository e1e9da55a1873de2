"""The errors for the parts of python-chess that rankfile does not have."""

import opcode
import sys
from collections.abc import Callable
from typing import NoReturn

from rankfile.chess._errors import NotCoveredError


def not_covered(name: str, advice: str) -> NotCoveredError:
    return NotCoveredError(f"rankfile does not cover {name} of python-chess: {advice}")


def module_getattr(module: str, advice: str) -> Callable[[str], NoReturn]:
    """A module's `__getattr__`, which gives this advice for every public name."""

    def refuse(name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        error = not_covered(f"{module.removeprefix('rankfile.')}.{name}", advice)
        # `from module import name` would swap an AttributeError for a message that does not say why.
        caller = sys._getframe(1)
        if caller.f_code.co_code[caller.f_lasti] == opcode.opmap["IMPORT_FROM"]:
            raise ImportError(str(error), name=module) from None
        raise error

    return refuse
