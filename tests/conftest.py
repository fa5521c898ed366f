import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def profcli():
    path = Path(os.environ.get("PROFCLI", ROOT / "build" / "profcli"))
    assert path.is_file(), f"{path} is missing: run scripts/build"
    return path
