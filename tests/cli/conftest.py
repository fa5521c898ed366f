import json
import subprocess
from pathlib import Path

import pytest


class Cli:
    def __init__(self, path):
        self.path = path

    def run(self, *arguments, status=0, **options):
        command = [self.path, *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=120, **options
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)


@pytest.fixture
def cli(profcli):
    return Cli(profcli)


@pytest.fixture
def fixtures():
    return Path(__file__).resolve().parent.parent / "fixtures"


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file
