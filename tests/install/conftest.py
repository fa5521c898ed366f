import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def checkout():
    return ROOT


@pytest.fixture(scope="session")
def run():
    """Runs a command that must succeed, and returns what it printed."""

    def run_command(*command, cwd=None, **environment):
        environment = {name: str(value) for name, value in {**os.environ, **environment}.items()}
        result = subprocess.run(
            [str(word) for word in command],
            cwd=cwd,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run_command


@pytest.fixture(scope="session")
def packages(profcli, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "-B", folder, cwd=profcli.parent)
    return folder


@pytest.fixture(scope="session")
def deb(packages):
    (package,) = packages.glob("truestack_*.deb")
    return package


@pytest.fixture(scope="session")
def from_deb(deb, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("dpkg-deb", "--extract", deb, folder)
    return folder / "usr"


@pytest.fixture(scope="session")
def from_tarball(packages, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    (tarball,) = packages.glob("truestack-*.tar.gz")
    run("tar", "xzf", tarball, "--strip-components=1", cwd=folder)
    return folder
