"""Kills the sampler at random moments: each file must open, and no target may be left stopped.

Usage: kills.py [COUNT]
Half of the runs use ptrace for every sample, since only ptrace ever stops a thread.
"""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

from harness import PROFCLI, WORKLOADS, checked, next_message, process_status, started


def assert_runs_free(pid: int) -> None:
    deadline = time.monotonic() + 5
    while any(
        status["State"][0] not in "RSD" or status["TracerPid"] != "0"
        for status in map(process_status, map(int, os.listdir(f"/proc/{pid}/task")))
    ):
        assert time.monotonic() < deadline, f"process {pid} was left stopped or traced"
        time.sleep(0.01)


def kill_once(target: int | None, output: Path, delay: float, ptrace: bool) -> float:
    """Launches a target if given none. Gives the seconds lost from the end of the recording."""
    source = ["--pid", target] if target else ["--", sys.executable, WORKLOADS / "churn.py", 60]
    environment = {**os.environ, "TRUESTACK_PTRACE": str(int(ptrace))}
    with started(PROFCLI, "record", "-o", output, *source, env=environment) as sampler:
        pid = target or next_message(sampler)["ready"]
        while not output.exists():
            assert sampler.poll() is None, "the sampler ended by itself"
            time.sleep(0.001)
        time.sleep(delay)
        sampler.kill()
        sampler.wait()
        assert_runs_free(pid)
    reply = json.loads(checked("top", output, "--json").stdout)
    assert reply["warnings"], "an unfinished file must say that it is"
    return max(delay - float(reply["total"]), 0)


def main(count: int) -> None:
    chance = random.Random(1)
    worst_loss = 0.0
    command = [sys.executable, WORKLOADS / "churn.py", 3600]
    with tempfile.TemporaryDirectory() as folder, started(*command) as target:
        next_message(target)
        for run in range(count):
            output = Path(folder) / f"{run}.profrec"
            delay = 1.5 * chance.random() ** 2
            loss = kill_once(target.pid if run & 2 else None, output, delay, ptrace=bool(run & 1))
            worst_loss = max(worst_loss, loss)
    assert worst_loss <= 1, f"{worst_loss:.2f} s were lost"
    print(f"{count} kills: every file opened, no target stopped, at most {worst_loss:.2f} s lost")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
