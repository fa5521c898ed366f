"""Time profcli beside a bare read and beside Python's own parsers, then run the engine's cases.

Usage: compare.py [--engine-cases]
"""

from __future__ import annotations

import gzip
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROFCLI = ROOT / "build" / "profcli"
FIXTURES = ROOT / "tests" / "fixtures"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "truestack"
INPUTS = CACHE / "bench-inputs"
RUNS = 5
GENERATED = {
    "sampled": ["--kind", "sampled"],
    "evented": ["--kind", "evented"],
    "folded": ["--kind", "collapsed"],
    "rare-repeats": ["--kind", "sampled", "--rare-repeats"],
}
COPIED = {
    "recording": "released/v1.profrec",
    "trace-events": "writers/py-spy.trace.json",
    "pyinstrument": "writers/pyinstrument.pyisession",
    "scalene": "writers/scalene-2.3.json",
}
JSON_LOAD = "import json, sys; json.load(open(sys.argv[1]))"
SUM_FOLDED = """import collections, sys
sums = collections.Counter()
for line in open(sys.argv[1]):
    stack, weight = line.rsplit(" ", 1)
    sums[tuple(stack.split(";"))] += int(weight)"""
LOAD_PSTATS = "import pstats, sys; pstats.Stats(sys.argv[1]).sort_stats('time').print_stats(25)"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str | Path], runs: int = RUNS) -> Cost:
    """The fastest run's time, and its peak resident size."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        # A child of Python would count Python's own memory in its peak, so GNU time stands between.
        done = subprocess.run(
            ["time", "-f", "%M", *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
        costs.append(Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6))
    return min(costs)


def make_inputs() -> None:
    INPUTS.mkdir(parents=True, exist_ok=True)
    maker = [sys.executable, str(ROOT / "bench" / "make_large_profile.py"), "--megabytes", "100"]
    for name, flags in GENERATED.items():
        if not (INPUTS / name).exists():
            partial = CACHE / "bench-input.partial"
            subprocess.run(
                [*maker, "--seed", "1", *flags, str(partial)], check=True, stdout=subprocess.DEVNULL
            )
            partial.rename(INPUTS / name)
    for name, fixture in COPIED.items():
        shutil.copyfile(FIXTURES / fixture, INPUTS / name)
    (INPUTS / "pstats").write_bytes(
        gzip.decompress((FIXTURES / "large/sympy.prof.gz").read_bytes())
    )
    subprocess.run(
        [PROFCLI, "convert", INPUTS / "sampled", "-o", INPUTS / "sampled.profrec"], check=True
    )


def compare_readers() -> None:
    print("| File | profcli top | MB/s | Peak memory | Against a bare read | Against Python |")
    print("|---|---|---|---|---|---|")
    peers = {
        "sampled": JSON_LOAD,
        "rare-repeats": JSON_LOAD,
        "evented": JSON_LOAD,
        "folded": SUM_FOLDED,
        "pstats": LOAD_PSTATS,
    }
    for name, peer in peers.items():
        path = INPUTS / name
        ours = measure([PROFCLI, "top", path])
        bare = measure(["cat", path])
        python = measure([sys.executable, "-c", peer, path], runs=1)
        speed = path.stat().st_size / 1e6 / ours.seconds
        print(
            f"| {name} | {ours.seconds * 1e3:.0f} ms | {speed:.0f} | {ours.megabytes:.0f} MB "
            f"| {ours.seconds / bare.seconds:.0f}× as long "
            f"| {python.seconds / ours.seconds:.0f}× sooner, "
            f"in {ours.megabytes / python.megabytes:.2f}× the memory |"
        )


def compare_merges() -> None:
    for count in (10, 1000):
        cost = measure([PROFCLI, "top", *[INPUTS / "recording"] * count])
        print(f"Merging {count} recordings: {cost.seconds * 1e3:.0f} ms, {cost.megabytes:.1f} MB")


def main() -> None:
    make_inputs()
    compare_readers()
    compare_merges()
    if "--engine-cases" in sys.argv:
        sys.stdout.flush()
        subprocess.run([ROOT / "build" / "bench" / "engine_bench", INPUTS], check=True)


if __name__ == "__main__":
    main()
