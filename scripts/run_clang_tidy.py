"""Run clang-tidy on all C++ code, passing over what has not changed since it was last clean.

Usage: run_clang_tidy.py BUILD_FOLDER

The build's unity batches are checked, so that each library header is analysed once for many files.
"""

from __future__ import annotations

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CLEAN_MARKS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "truestack" / "tidy"
PARSING_FLAGS = ("-I", "-D", "-std=")


class Unit(NamedTuple):
    source: str
    flags: list[str]
    preprocessor: str = "c++"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, errors="replace").stdout


def built_units(build: Path) -> list[Unit]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return [
        Unit(e["file"], [w for w in shlex.split(e["command"]) if w.startswith(PARSING_FLAGS)])
        for e in entries
    ]


def other_units() -> list[Unit]:
    """What the native build does not compile: the bindings and the examples."""
    engine = ["-std=c++20", f"-I{ROOT / 'engine'}"]
    for_browser = [*engine, "-isystem", str(ROOT / "build" / "wasm" / "third_party")]
    sysroot = Path(output_of("em-config", "CACHE").strip()) / "sysroot"
    for_browser += ["--target=wasm32-unknown-emscripten", f"--sysroot={sysroot}"]
    for_browser += ["-isystem", str(sysroot / "include" / "c++" / "v1")]
    for_browser += ["-isystem", str(sysroot / "include" / "compat")]
    units = [Unit(str(path), for_browser, "em++") for path in (ROOT / "wasm").glob("*.cpp")]
    return units + [Unit(str(path), engine) for path in (ROOT / "docs").rglob("*.cpp")]


def findings(unit: Unit, settings: str) -> str:
    code = output_of(unit.preprocessor, "-E", "-C", *unit.flags, unit.source)
    digest = hashlib.sha256((settings + code.replace(str(ROOT), "")).encode()).hexdigest()
    if (CLEAN_MARKS / digest).exists():
        return ""
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit.source]
    run = subprocess.run([*command, "--", *unit.flags], capture_output=True, errors="replace")
    if run.returncode != 0:
        return run.stdout or run.stderr or f"clang-tidy failed on {unit.source}\n"
    (CLEAN_MARKS / digest).touch()
    return ""


def main() -> int:
    CLEAN_MARKS.mkdir(parents=True, exist_ok=True)
    settings = output_of("clang-tidy", "--version") + (ROOT / ".clang-tidy").read_text()
    units = built_units(Path(sys.argv[1])) + other_units()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(lambda unit: findings(unit, settings), units))
    print(report, end="")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
