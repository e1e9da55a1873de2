"""Keeps the names of private modules out of tracebacks, and out of the pickles that users store."""

from collections.abc import Mapping


def publish_classes(package: str, names: Mapping[str, object]) -> None:
    """Makes the classes that a package takes from its private modules say that they are its own."""
    for name, value in names.items():
        if isinstance(value, type) and value.__name__ == name and value.__module__.startswith(f"{package}._"):
            value.__module__ = package
