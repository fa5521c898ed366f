"""Records a program that keeps starting threads and processes and compiling new code.

Usage: soak.py [SECONDS] [PYTHON]
The sampler's memory and descriptors must stay bounded, and no function may get another's name.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import PROFCLI, TARGETS, Sampling, megabytes, next_message, read_stacks, started


def count_misnamed(recording: Path, threads: bool) -> tuple[int, int]:
    """Each generated function, its caller and their file share a number. Gives (wrong, all)."""
    wrong = seen = 0
    for stack in read_stacks(recording, threads=threads):
        generated = [frame for frame in stack.frames if re.match(r"(outer|inner)_\d", frame)]
        numbers = set(re.findall(r"_(\d+)", " ".join(generated)))
        # A job's thread bears its number too.
        numbers.update(re.findall(r"^job_(\d+)", stack.thread) if generated else [])
        seen += bool(generated)
        wrong += len(numbers) > 1
    return wrong, seen


def soak(seconds: float, python: str, output: Path) -> None:
    command = [PROFCLI, "record", "-o", output, "--", python, TARGETS / "restless.py", seconds]
    memory, descriptors = [], []
    with started(*command, stderr=subprocess.PIPE) as sampler:
        next_message(sampler)
        end = time.monotonic() + 0.95 * seconds
        while time.monotonic() < end:
            memory.append(megabytes(sampler.pid, "VmRSS"))
            descriptors.append(len(os.listdir(f"/proc/{sampler.pid}/fd")))
            time.sleep(seconds / 200)
        done = next_message(sampler)
        summary = sampler.communicate()[1]
        assert sampler.returncode == 0, summary

    wrong, seen = count_misnamed(output, threads=False)
    tenths = [max(memory[: len(memory) * part // 10 + 1]) for part in (1, 5, 10)]
    print(f"{done['jobs']} jobs and {done['processes']} processes: {Sampling.parse(summary)}")
    print("memory by a tenth, half and all of the run: {:.1f}, {:.1f}, {:.1f} MB".format(*tenths))
    print(f"descriptors: at most {max(descriptors)}; misnamed stacks: {wrong} of {seen}")
    assert seen > 0 and wrong == 0
    assert max(memory) < 20 and max(descriptors) < 100


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        soak(
            float(sys.argv[1]) if len(sys.argv) > 1 else 600,
            sys.argv[2] if len(sys.argv) > 2 else sys.executable,
            Path(folder) / "soak.profrec",
        )
