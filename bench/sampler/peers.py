"""How to run each sampler, and how to count the samples that it got."""

from __future__ import annotations

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from harness import CACHE, PROFCLI, Sampling, python_for


@dataclass
class Sampler:
    name: str
    version: str  # of the Python that it samples
    # From (output file without an ending, rate, seconds, pid) to a command.
    attach: Callable[[Path, int, int, int], list[object]]
    # From (output file, what it printed, seconds) to stacks of the busy thread a second.
    rate: Callable[[Path, str, int], float]


def install(program: str, *packages: str) -> Path:
    prefix = CACHE / "peers" / program
    if not (prefix / "bin" / program).exists():
        if not shutil.which("micromamba"):
            raise SystemExit(f"micromamba is needed to install {program} from conda-forge")
        create = ["micromamba", "create", "-q", "-y", "-p", str(prefix), "-c", "conda-forge"]
        subprocess.run([*create, *packages], check=True)
    return prefix / "bin" / program


def busy_lines(output: Path) -> list[str]:
    text = output.read_text(errors="replace")
    return [line for line in text.splitlines() if re.search(r"\b(hot|busy)\b", line)]


def rate_of_folded(output: Path, printed: str, seconds: int) -> float:
    return sum(int(line.rsplit(" ", 1)[1]) for line in busy_lines(output)) / seconds


def rate_of_truestack(output: Path, printed: str, seconds: int) -> float:
    sampling = Sampling.parse(printed)
    return sampling.rate - sampling.dropped / sampling.seconds


def truestack(version: str) -> Sampler:
    def attach(output: Path, rate: int, seconds: int, pid: int) -> list[object]:
        flags = f"--rate {rate} --duration {seconds} --pid {pid}"
        return [PROFCLI, "record", "-o", f"{output}.profrec", *flags.split()]

    return Sampler("profcli", version, attach, rate_of_truestack)


def builtin() -> Sampler:
    def attach(output: Path, rate: int, seconds: int, pid: int) -> list[object]:
        flags = f"-m profiling.sampling attach -a -r {rate} -d {seconds} --collapsed"
        return [python_for("3.15"), *flags.split(), "-o", output, pid]

    return Sampler("profiling.sampling", "3.15", attach, rate_of_folded)


def austin() -> Sampler:
    program = install("austin", "austin", "python=3.13")

    def attach(output: Path, rate: int, seconds: int, pid: int) -> list[object]:
        return [program, "-i", 1_000_000 // rate, "-x", seconds, "-o", output, "-p", pid]

    return Sampler("Austin", "3.13", attach, lambda out, _, seconds: len(busy_lines(out)) / seconds)


def py_spy(*extra: str) -> Sampler:
    program = install("py-spy", "py-spy")

    def attach(output: Path, rate: int, seconds: int, pid: int) -> list[object]:
        # It stops after rate * seconds samples, however long they take, so it is interrupted.
        flags = f"record -f raw --idle -r {min(rate, 10_000)} -p {pid}"
        return ["timeout", "-s", "INT", seconds, program, *flags.split(), *extra, "-o", output]

    return Sampler(" ".join(["py-spy", *extra]), "3.13", attach, rate_of_folded)


def bare_wake_up() -> Sampler:
    """The least that taking the target's core can cost: it wakes there, and reads nothing."""
    program = CACHE / "peers" / "wake_up"
    subprocess.run(["cc", "-O2", Path(__file__).with_name("wake_up.c"), "-o", program], check=True)
    return Sampler(
        "a bare wake-up", "3.13", lambda _, rate, __, pid: [program, pid, rate], lambda *_: 0
    )


def all_samplers() -> list[Sampler]:
    ours = [truestack("3.15"), truestack("3.13")]
    return [ours[0], builtin(), ours[1], austin(), py_spy(), py_spy("--nonblocking")]
