#!/usr/bin/env python3
"""Score the call trees that profcli rebuilds from pstats against the stacks that really ran."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from score_stacks import score

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORKLOADS = ROOT / "tests" / "targets" / "workloads"
PROGRAMS = {
    path.stem: path
    for path in [
        WORKLOADS / "dispatch.py",
        WORKLOADS / "stdlib_mix.py",
        *sorted((HERE / "programs").glob("*.py")),
    ]
}
PACKAGES = ["python=3.11", "pandas=3.0", "sympy=1.14", "docutils"]


class Result(NamedTuple):
    false: float
    overlap: float
    exact: float


def interpreter() -> Path:
    """A Python with the libraries that the programs use, installed on first use."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = cache / "truestack" / "accuracy"
    python = prefix / "bin" / "python"
    if not python.exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba is needed to install pandas and sympy; or pass --python")
        print(f"Installing into {prefix}: {' '.join(PACKAGES)}", file=sys.stderr)
        create = ["micromamba", "create", "-q", "-y", "-p", str(prefix), "-c", "conda-forge"]
        subprocess.run([*create, *PACKAGES], check=True)
    return python


def run(*command: str | Path) -> str:
    environment = {**os.environ, "PYTHONHASHSEED": "0"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def measure(program: Path, python: Path, profcli: Path) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        stats, rebuilt = folder / "true.pstats", folder / "rebuilt.folded"
        run(python, HERE / "true_stacks.py", folder / "true", program)
        run(profcli, "convert", stats, "-o", rebuilt)
        tree = json.loads(run(profcli, "tree", stats, "--min-percent", "0", "--json"))
        exact = sum(node["self"] for node in tree["nodes"] if not node["estimated"])
        return Result(*score(folder / "true.folded", rebuilt), 100 * exact / tree["total"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help=f"scripts, or any of: {', '.join(PROGRAMS)}")
    parser.add_argument("--runs", type=int, default=3, help="runs of each; the median is shown")
    parser.add_argument("--profcli", type=Path, default=ROOT / "build" / "profcli")
    parser.add_argument("--python", type=Path, help="the interpreter that runs the programs")
    options = parser.parse_args()
    if not options.profcli.is_file():
        parser.error(f"{options.profcli} is missing: run scripts/build")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    python = options.python or interpreter()

    print("| Program | False % | Overlap % | Exact % |\n|---|--:|--:|--:|")
    for name in options.programs or PROGRAMS:
        program = PROGRAMS.get(name, Path(name))
        run(python, program)  # so that no traced run has to compile its imports
        results = [measure(program, python, options.profcli) for _ in range(options.runs)]
        figures = " | ".join(f"{median(column):.1f}" for column in zip(*results))
        print(f"| `{program.stem}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
