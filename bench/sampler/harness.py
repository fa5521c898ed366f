"""What the sampler's benchmarks and live tests share: interpreters, targets and recordings."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Sequence

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ROOT / "tests" / "targets"
WORKLOADS = TARGETS / "workloads"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "truestack"
PROFCLI = Path(os.environ.get("PROFCLI", ROOT / "build" / "profcli")).resolve()
VERSIONS = ("3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.14t", "3.15")


@functools.lru_cache(maxsize=None)
def installations(version: str) -> list[Path]:
    """Every working interpreter of that version: the cached one, then PATH's, then pyenv's."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [CACHE / "pythons" / version / "bin" / "python"]
    candidates += map(Path, filter(None, [shutil.which(f"python{version}")]))
    candidates += sorted(pyenv.glob(f"versions/*/bin/python{version}"))
    ask = "import sys; print('%d.%d' % sys.version_info[:2] + 't' * ('t' in sys.abiflags))"
    found = []
    for path in candidates:
        if path.exists() and "shims" not in path.parts:
            answer = subprocess.run([path, "-Sc", ask], capture_output=True, text=True)
            if answer.stdout.strip() == version:
                found.append(path)
    return found


def python_for(version: str) -> Path:
    if not installations(version):
        raise SystemExit(f"Python {version} is missing: scripts/test installs it")
    return installations(version)[0]


def allow_any_tracer() -> None:
    """Lets a sibling attach where Yama would allow only a parent."""
    set_ptracer, anyone = 0x59616D61, ctypes.c_ulong(-1)
    ctypes.CDLL(None).prctl(set_ptracer, anyone, 0, 0, 0)


@contextlib.contextmanager
def started(*command: object, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """Runs a command in a process group of its own, and ends that group afterwards."""
    process = subprocess.Popen(
        list(map(str, command)),
        **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **options},
        text=True,
        start_new_session=True,
        preexec_fn=allow_any_tracer,
    )
    with process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, 9)


def next_message(process: subprocess.Popen[str]) -> Any:
    """Targets report in lines of JSON."""
    assert process.stdout
    return json.loads(process.stdout.readline())


def profcli(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [str(PROFCLI), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **{"timeout": 120, **options})


def checked(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    result = profcli(*arguments, **options)
    if result.returncode != 0:
        raise RuntimeError(f"profcli {arguments} gave {result.returncode}: {result.stderr}")
    return result


@dataclass
class Sampling:
    """The figures in the summary that `profcli record` prints."""

    seconds: float
    rate: float
    samples: int
    dropped: int

    @staticmethod
    def parse(summary: str) -> Sampling:
        found = re.search(
            r"for ([\d.]+) s at ([\d.]+) Hz .*: (\d+) samples, (\d+) dropped", summary
        )
        assert found, summary
        return Sampling(float(found[1]), float(found[2]), int(found[3]), int(found[4]))

    @property
    def dropped_share(self) -> float:
        return self.dropped / (self.samples + self.dropped)


@dataclass
class Stack:
    thread: str
    frames: list[str]  # as folded output spells them
    weight: int

    @property
    def names(self) -> list[str]:
        return [frame.rsplit(" (", 1)[0] for frame in self.frames]


def read_stacks(recording: Path, metric: str = "wall", threads: bool = True) -> list[Stack]:
    folded = recording.with_suffix(".folded")
    flags = ["--metric", metric, *["--threads"] * threads]
    checked("convert", recording, "-o", folded, *flags)
    stacks = []
    for line in folded.read_text(encoding="utf-8").splitlines():
        path, weight = line.rsplit(" ", 1)
        thread, *frames = (path if threads else f";{path}").split(";")
        stacks.append(Stack(thread, frames, int(weight)))
    return stacks


def record(output: Path, command: Sequence[object], **options: Any) -> tuple[Any, Sampling]:
    """Gives the last line of JSON that the program printed, and the sampler's figures."""
    result = checked("record", "-o", output, "--", *command, **options)
    return json.loads(result.stdout.splitlines()[-1]), Sampling.parse(result.stderr)


def process_status(pid: int) -> dict[str, str]:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return {key: value.strip() for key, value in (line.split(":", 1) for line in lines)}


def megabytes(pid: int, field: str) -> float:
    return int(process_status(pid)[field].split()[0]) / 1024
