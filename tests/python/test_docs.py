"""The manual's examples run, and its list of what is not covered is exact."""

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
MODULES = ["chess", "chess.pgn", "chess.svg", "chess.variant"]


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
    return not (name.startswith("_") or is_foreign or is_imported or name == "override")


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
    assert missing == listed("Missing from 2.0")


def test_parameters_have_the_same_names():
    for owner, name, value in public_names():
        if inspect.isfunction(value) or inspect.ismethod(value):
            expected = set(inspect.signature(value).parameters)
            assert expected <= set(inspect.signature(getattr(owner_in_ours(owner), name)).parameters), (owner, name)


@pytest.mark.parametrize(("owner", "name"), sorted(listed("Missing from 2.0") | listed("Missing from 1.11")))
def test_a_missing_name_raises_a_clear_error(owner, name):
    with pytest.raises(ours.NotCoveredError, match=f"rankfile does not cover .*{name} of python-chess: ."):
        getattr(owner_in_ours(owner), name)


def test_the_names_kept_from_1_11_exist():
    assert all(hasattr(owner_in_ours(owner), name) for owner, name in listed("Kept from 1.11"))


@pytest.mark.parametrize(
    "name", [found.name for found in pkgutil.iter_modules(theirs.__path__) if f"chess.{found.name}" not in MODULES]
)
def test_the_other_modules_have_only_the_listed_names(name):
    module, peer = importlib.import_module(f"rankfile.chess.{name}"), importlib.import_module(f"chess.{name}")
    covered = {member for owner, member in listed("Other modules") if owner == peer.__name__}
    defined = [member for member, value in vars(peer).items() if getattr(value, "__module__", None) == peer.__name__]
    assert f"| `chess.{name}` |" in PAGE and covered <= set(defined)
    for member in defined:
        if member in covered:
            assert hasattr(module, member)
        elif not member.startswith("_"):
            with pytest.raises(ours.NotCoveredError, match=f"chess.{name}.{member}"):
                getattr(module, member)
