"""What a release offered, and every later one must still offer. `names.txt` is only ever added to.

Each line has a module, a name in it, and for a function its parameters.
"""

import functools
import importlib
import inspect
from pathlib import Path

from rankfile._collections.options import Options

LINES = Path(__file__).with_name("names.txt").read_text().splitlines()


def test_names_and_parameters_are_still_there():
    assert len(LINES) > 100
    for line in LINES:
        module, path, *promised = line.split()
        value = functools.reduce(getattr, path.split("."), importlib.import_module(module))
        if promised:
            parameters = inspect.signature(value).parameters
            takes_options = "options" in parameters and parameters["options"].kind == inspect.Parameter.VAR_KEYWORD
            found = [*parameters, *(Options.__annotations__ if takes_options else [])]
            assert [name for name in found if name in promised] == promised, line
