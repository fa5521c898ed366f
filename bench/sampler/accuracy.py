"""Scores recordings of the workloads whose true profile is known.

Usage: accuracy.py [--seconds S] [VERSION...]
"""

from __future__ import annotations

import argparse
import os
import re
import runpy
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import VERSIONS, WORKLOADS, Sampling, python_for, read_stacks, record

WAIT_OF_THREAD = {
    "queue_get_block": "queue.get",
    "queue_get": "queue.get",
    "simplequeue_get": "queue.get",
    "time_sleep": "sleep",
    "lock_acquire": "lock",
    "event_wait": "event",
    "socket_recv": "socket",
    "selector_select": "select",
    "asyncio_idle": "select",
    "subprocess_wait": "subprocess",
}
BUSY_THREADS = ("cpu_one", "cpu_two", "decoy")


@dataclass
class Churn:
    impossible: float  # shares of the time under spin()
    spin_self: float
    sampling: Sampling
    bytes_per_sample: float


def score_churn(python: Path, output: Path, seconds: float, ptrace: bool = False) -> Churn:
    script = WORKLOADS / "churn.py"
    is_possible = runpy.run_path(str(script))["is_possible"]
    environment = {**os.environ, "TRUESTACK_PTRACE": str(int(ptrace))}
    _, sampling = record(output, [python, script, seconds], env=environment)
    total = impossible = spin_self = 0
    for stack in read_stacks(output):
        names = [name for name in stack.names if not name.startswith("[waiting")]
        if "churn.py" in stack.frames[len(names) - 1] and names[-1] not in ("<module>", "main"):
            total += stack.weight
            spin_self += stack.weight * (names[-1] == "spin")
            whole = names[:3] == ["<module>", "main", "spin"] and is_possible(names[3:])
            impossible += stack.weight * (not whole)
    size = output.stat().st_size
    return Churn(impossible / total, spin_self / total, sampling, size / sampling.samples)


@dataclass
class Waits:
    right_share: dict[str, float]  # of all the samples of each blocked thread
    commonest_leaf: dict[str, str]
    decoy_waits: dict[str, float]  # each reason's share of the time in decoy()
    cpu_error: float  # the worst of the busy threads'
    waits_in_cpu: int


def score_waits(python: Path, output: Path, seconds: float) -> Waits:
    truth, _ = record(output, [python, WORKLOADS / "waits.py", seconds])
    wall, cpu = read_stacks(output), read_stacks(output, "cpu")
    right_share, commonest_leaf = {}, {}
    for thread, reason in WAIT_OF_THREAD.items():
        own = [stack for stack in wall if stack.thread == thread]
        right = sum(stack.weight for stack in own if stack.frames[-1] == f"[waiting: {reason}]")
        right_share[thread] = right / sum(stack.weight for stack in own)
        commonest_leaf[thread] = max(own, key=lambda stack: stack.weight).frames[-1]
    decoy = [stack for stack in wall if "decoy" in stack.names]
    decoy_total = sum(stack.weight for stack in decoy)
    decoy_waits: dict[str, float] = {}
    for stack in decoy:
        if wait := re.fullmatch(r"\[waiting: (.*)\]", stack.frames[-1]):
            decoy_waits[wait[1]] = decoy_waits.get(wait[1], 0) + stack.weight / decoy_total
    errors = [
        abs(sum(s.weight for s in cpu if s.thread == thread) / 1e9 / truth["cpu"][thread] - 1)
        for thread in BUSY_THREADS
    ]
    return Waits(
        right_share,
        commonest_leaf,
        decoy_waits,
        max(errors),
        sum(stack.weight for stack in cpu if stack.frames[-1].startswith("[waiting")),
    )


def score_split(python: Path, output: Path, seconds: float) -> float:
    """The largest error of any share, wall or cpu, in points."""
    truth, _ = record(output, [python, WORKLOADS / "split.py", seconds])
    errors: list[float] = []
    for metric in ("wall", "cpu"):
        shares, stacks = truth[f"{metric}_percent"], read_stacks(output, metric)
        weights = {name: sum(s.weight for s in stacks if name in s.names) for name in shares}
        errors += [abs(100 * weights[n] / sum(weights.values()) - shares[n]) for n in shares]
    return max(errors)


def report(versions: list[str], seconds: float) -> None:
    print("| Python | Impossible | Dropped | `spin()` self, stopped | Bytes a sample ", end="")
    print("| Right reason | `decoy` waits | cpu error | `split.py` error |")
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "run.profrec"
        for version in versions:
            python = python_for(version)
            churn = score_churn(python, output, seconds)
            stopped = score_churn(python, output, seconds, ptrace=True)
            waits = score_waits(python, output, seconds / 2)
            decoy = ", ".join(f"{why} {share:.1%}" for why, share in waits.decoy_waits.items())
            print(
                f"| {version} | {churn.impossible:.3%} | {churn.sampling.dropped_share:.2%} "
                f"| {churn.spin_self:.1%}, {stopped.spin_self:.1%} | {churn.bytes_per_sample:.1f} "
                f"| {min(waits.right_share.values()):.1%} | {decoy or 'none'} "
                f"| {waits.cpu_error:.1%} | {score_split(python, output, seconds / 2):.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", nargs="*", default=list(VERSIONS))
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    report(arguments.versions, arguments.seconds)
