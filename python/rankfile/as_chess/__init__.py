"""Importing this makes `chess` and its modules rankfile's, here and in the Python processes that start from here.

`python -m rankfile.as_chess script.py` does the same for a program without any edit.
"""

import os as _os

from rankfile.as_chess._startup import sitecustomize as _startup

_startup.install()

_folder = _os.path.dirname(_os.path.abspath(_startup.__file__))
_others = [path for path in _os.environ.get("PYTHONPATH", "").split(_os.pathsep) if path != _folder]
_os.environ["PYTHONPATH"] = _os.pathsep.join([_folder, *_others] if any(_others) else [_folder])
