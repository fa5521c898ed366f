"""Runs profcli beside py-spy, Austin and Python 3.15's sampler, and prints figures and ratios.

Usage: compare.py [PART...], where a part is rates, slowdown, memory or accuracy (default: all)
Missing peers are installed from conda-forge. Run it on an otherwise idle machine.
"""

from __future__ import annotations

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import accuracy
from harness import PROFCLI, VERSIONS, WORKLOADS, megabytes, next_message, python_for, started
from peers import Sampler, all_samplers, bare_wake_up

SECONDS = 2
FLAT_OUT = 1_000_000
ENDLESS = {"deep.py": 10**10, "threads.py": 3600, "churn.py": 3600}


def processes_under(pid: int) -> list[int]:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *map(int, children)]


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, in all their threads."""
    files = [f for p in processes_under(pid) for f in Path(f"/proc/{p}/task").glob("*/schedstat")]
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


@dataclass
class Run:
    rate: float
    core_share: float  # in the middle of the run, so without starting up or writing out


def attach(sampler: Sampler, workload: str, rate: int, output: Path) -> Run:
    with started(python_for(sampler.version), WORKLOADS / workload, ENDLESS[workload]) as target:
        next_message(target)
        command = sampler.attach(output, rate, SECONDS, target.pid)
        with open(f"{output}.log", "w+") as log, started(*command, stdout=log, stderr=log) as run:
            time.sleep(0.35 * SECONDS)
            cpu, clock = cpu_seconds(run.pid), time.monotonic()
            time.sleep(0.55 * SECONDS)
            share = (cpu_seconds(run.pid) - cpu) / (time.monotonic() - clock)
            run.wait()
            log.seek(0)
            return Run(sampler.rate(output, log.read(), SECONDS), share)


def compare_rates(output: Path) -> None:
    print("| Sampler | Python | `deep.py` top rate | CPU a sample at 1 kHz ", end="")
    print("| `threads.py` top rate | `threads.py` at 1 kHz |")
    print("|---" * 6 + "|")
    rows = []
    for sampler in all_samplers():
        deep_top, deep, threads_top, threads = (
            attach(sampler, workload, rate, output)
            for workload in ("deep.py", "threads.py")
            for rate in (FLAT_OUT, 1000)
        )
        cost = 1e6 * deep.core_share / deep.rate
        rows.append((sampler, deep_top.rate, cost, threads_top.rate))
        print(
            f"| {sampler.name} | {sampler.version} | {deep_top.rate:,.0f} Hz | {cost:,.0f} µs "
            f"| {threads_top.rate:,.0f} Hz | {threads.rate:,.0f} Hz, "
            f"{threads.core_share:.0%} of a core |",
            flush=True,
        )
    ours = {row[0].version: row for row in rows if row[0].name == "profcli"}
    for sampler, deep_rate, cost, threads_rate in rows:
        if sampler.name != "profcli":
            _, our_deep_rate, our_cost, our_threads_rate = ours[sampler.version]
            print(
                f"Against {sampler.name}: "
                f"{our_deep_rate / deep_rate:.1f}x its top rate on deep.py, "
                f"{our_threads_rate / threads_rate:.0f}x on threads.py, "
                f"{our_cost / cost:.2f}x its CPU a sample"
            )


def slowdown(sampler: Sampler, output: Path, rounds: int = 60) -> tuple[float, float, float]:
    """The quartiles of (time with the sampler) / (time without), over short alternating turns.

    A shared machine's speed drifts by more than the effect, so one process repeats deep.py's work
    while the sampler is suspended and resumed.
    """
    repeat = "import deep\nwhile True: deep.main(int(input()), 50)"
    with started(python_for(sampler.version), "-Bc", repeat, cwd=WORKLOADS) as target:

        def turn(iterations: int = 100_000) -> float:
            print(iterations, file=target.stdin, flush=True)
            next_message(target)
            return float(next_message(target)["elapsed"])

        turn()
        command = sampler.attach(output, 1000, 3600, target.pid)
        quiet = subprocess.DEVNULL
        with started(*command, stdout=quiet, stderr=quiet) as run:
            time.sleep(1)
            ratios = []
            for _ in range(rounds):
                turn()  # it first makes up for the samples that it missed
                sampled = turn()
                os.killpg(run.pid, signal.SIGSTOP)
                alone = turn()
                os.killpg(run.pid, signal.SIGCONT)
                ratios.append(sampled / alone)
            assert run.poll() is None, f"{sampler.name} ended early"
    low, median, high = statistics.quantiles(ratios, n=4)
    return low, median, high


def compare_slowdown(output: Path) -> None:
    print("| Sampler | Python | Time of `deep.py` at 1 kHz (quartiles) |\n|---|---|---|")
    for sampler in [*all_samplers(), bare_wake_up()]:
        # Suspending this one would leave its target stopped.
        if sampler.name == "py-spy":
            continue
        low, median, high = slowdown(sampler, output)
        figure = f"{median:.3f}x ({low:.2f} to {high:.2f})"
        print(f"| {sampler.name} | {sampler.version} | {figure} |", flush=True)


def measure_memory(output: Path) -> None:
    for workload in ("churn.py", "threads.py"):
        program = [python_for("3.15"), WORKLOADS / workload, 3600]
        with started(PROFCLI, "record", "-o", f"{output}.profrec", "--", *program) as run:
            time.sleep(2)
            early = megabytes(run.pid, "VmHWM")
            time.sleep(18)
            late = megabytes(run.pid, "VmHWM")
        print(f"Peak memory on {workload}: {early:.1f} MB after 2 s, {late:.1f} MB after 20 s")


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        "rates": compare_rates,
        "slowdown": compare_slowdown,
        "memory": measure_memory,
        "accuracy": lambda _: accuracy.report(list(VERSIONS), 10),
    }
    if not set(sys.argv[1:]) <= set(parts):
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder) / "output")
            print()


if __name__ == "__main__":
    main()
