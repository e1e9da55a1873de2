"""The manual's examples run, and all of python-chess is covered but for what it lists."""

import doctest
import importlib
import inspect
import pkgutil
import re
import types
import typing
from pathlib import Path

import chess as theirs
import pytest

import rankfile.chess as ours

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "python-chess.md").read_text(encoding="utf-8")
MODULES = ["chess", "chess.pgn", "chess.polyglot", "chess.svg", "chess.syzygy", "chess.variant"]


@pytest.mark.parametrize("name", ["python-chess.md", "python-games.md"])
def test_examples(name):
    text = (DOCS / name).read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    )
    assert results.attempted > 10 and results.failed == 0


def listed(heading):
    """The names in the table under a heading, each with what owns it."""
    section = PAGE.partition(f"\n### {heading}\n")[2].partition("\n#")[0]
    rows = [
        re.findall(r"`([\w.]+)`", "|".join(row.split("|")[1:3]))
        for row in section.splitlines()
        if row.startswith("| `")
    ]
    assert rows
    return {(owner, name) for owner, *names in rows for name in names}


def owner_in_ours(path):
    owner = ours
    for name in path.split(".")[1:]:
        owner = getattr(owner, name)
    return owner


def is_own(module, name, value):
    """Whether a name is part of the API, and no import or helper for type checkers."""
    home = getattr(value, "__module__", "chess")
    is_foreign = isinstance(value, types.ModuleType | typing.TypeVar) or home in (
        "typing",
        "collections.abc",
        "__future__",
    )
    is_imported = module is not theirs and vars(theirs).get(name) is value
    return not (name.startswith("_") or is_foreign or is_imported or name in ("override", "TracebackType"))


def public_names():
    """Each public name of python-chess with its owner. An inherited one belongs to the class that has it first."""
    for module in map(importlib.import_module, MODULES):
        for name, value in vars(module).items():
            if is_own(module, name, value):
                yield module.__name__, name, value
                if inspect.isclass(value) and value.__module__ == module.__name__:
                    for member in vars(value):
                        if not member.startswith("_") and not any(hasattr(base, member) for base in value.__bases__):
                            yield f"{module.__name__}.{name}", member, getattr(value, member)


def test_all_else_is_covered():
    missing = {(owner, name) for owner, name, _ in public_names() if not hasattr(owner_in_ours(owner), name)}
    assert missing == set()


def test_parameters_have_the_same_names():
    for owner, name, value in public_names():
        if inspect.isfunction(value) or inspect.ismethod(value):
            expected = set(inspect.signature(value).parameters)
            assert expected <= set(inspect.signature(getattr(owner_in_ours(owner), name)).parameters), (owner, name)


def test_the_names_kept_from_1_11_exist():
    assert all(hasattr(owner_in_ours(owner), name) for owner, name in listed("Kept from 1.11"))


def test_every_module_imports():
    for found in pkgutil.iter_modules(theirs.__path__):
        importlib.import_module(f"rankfile.chess.{found.name}")


@pytest.mark.parametrize("name", ["gaviota", "chesstb"])
def test_the_other_modules_have_only_their_errors(name):
    module, peer = importlib.import_module(f"rankfile.chess.{name}"), importlib.import_module(f"chess.{name}")
    for member, value in vars(peer).items():
        if member.startswith("_") or getattr(value, "__module__", None) != peer.__name__:
            continue
        if inspect.isclass(value) and issubclass(value, Exception):
            assert getattr(module, member).__bases__ == value.__bases__
            continue
        with pytest.raises(ours.NotCoveredError, match=f"chess.{name}.{member}"):
            getattr(module, member)
        with pytest.raises(ImportError, match=f"rankfile does not cover chess.{name}.{member} of python-chess: ."):
            exec(f"from rankfile.chess.{name} import {member}")
