import os
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench" / "sampler"))

from harness import VERSIONS, installations  # noqa: E402


def require(version):
    if installations(version):
        return installations(version)[0]
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"Python {version} is not installed, so it was not tested")


@pytest.fixture(params=VERSIONS)
def version(request):
    require(request.param)
    return request.param


@pytest.fixture
def python(version):
    """Each supported interpreter in turn."""
    return require(version)


@pytest.fixture
def python_of():
    return require


@pytest.fixture
def output(tmp_path, profcli):
    return tmp_path / "run.profrec"


def pytest_terminal_summary(terminalreporter):
    if missing := [version for version in VERSIONS if not installations(version)]:
        terminalreporter.write_line(
            f"Not sampled, since not installed: Python {', '.join(missing)}"
        )
