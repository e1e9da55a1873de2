"""The errors for the parts of python-chess that rankfile does not have."""

from collections.abc import Callable, Mapping
from typing import NoReturn

from rankfile.chess._errors import NotCoveredError


def not_covered(name: str, advice: str) -> NotCoveredError:
    return NotCoveredError(f"rankfile does not cover {name} of python-chess: {advice}")


def module_getattr(module: str, advice: Mapping[str, str] | str) -> Callable[[str], NoReturn]:
    """A module's `__getattr__`, with advice for certain names or for every public one."""

    def refuse(name: str) -> NoReturn:
        if name.startswith("_") or not (isinstance(advice, str) or name in advice):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        raise not_covered(
            f"{module.removeprefix('rankfile.')}.{name}", advice if isinstance(advice, str) else advice[name]
        )

    return refuse


class Missing:
    """A class attribute that raises when it is read."""

    def __init__(self, advice: str) -> None:
        self._advice = advice

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = f"{owner.__name__}.{name}"

    def __get__(self, instance: object, owner: type | None = None) -> NoReturn:
        raise not_covered(self._name, self._advice)


TABLEBASES = "it has no tablebases"
