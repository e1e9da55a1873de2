import os
from pathlib import Path

import pytest


@pytest.fixture
def corpus():
    """The folder of public files."""
    if "RANKFILE_CORPUS" not in os.environ:
        pytest.skip("RANKFILE_CORPUS is not set")
    return Path(os.environ["RANKFILE_CORPUS"])
