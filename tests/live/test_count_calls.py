"""record --count-calls"""

import json
import subprocess
import sys

import harness
import pytest
from harness import WORKLOADS, checked, read_stacks

SELF_PORTRAIT = """import sys, time
time.sleep(0.03)
print(sys.argv, sys.path, __name__, globals().get("__file__"), sorted(globals()), sys.flags)
print(getattr(sys, "orig_argv", [""])[-2:], sys.modules["__main__"].__dict__ is globals())
sys.exit(9)
"""


def counted(output, *command, **options):
    return harness.profcli("record", "--count-calls", "-o", output, "--", *command, **options)


def calls(output):
    reply = json.loads(checked("top", output, "--json", "--limit", 0).stdout)
    return {function["name"]: function["calls"] for function in reply["functions"]}


def test_true_stacks_with_exact_counts(python, output):
    result = counted(output, python, WORKLOADS / "dispatch.py")
    assert result.returncode == 0
    assert "slowed the program" in result.stderr
    assert b"Calls were counted in" in output.read_bytes()
    assert [calls(output)[name] for name in ("run", "costly", "wants_cheap")] == [10, 5, 5]
    stacks = read_stacks(output)
    costly = {tuple(stack.names[:4]) for stack in stacks if "costly" in stack.names}
    assert costly == {("<module>", "wants_costly", "run", "costly")}
    assert not [frame for stack in stacks for frame in stack.frames if "launcher" in frame]
    assert not [stack for stack in stacks if "(<string>" in stack.frames[0]]


@pytest.mark.parametrize("release", ["3.8", "3.15"])
@pytest.mark.parametrize(
    "how",
    [
        ["app/__main__.py"],
        ["-I", "app"],
        ["-W", "ignore", "-um", "app"],
        ["-Xutf8", "-c", SELF_PORTRAIT],
    ],
    ids=["script", "folder", "module", "code"],
)
def test_the_program_sees_what_it_would_without_us(release, how, python_of, output, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / "__main__.py").write_text(SELF_PORTRAIT)
    command = [python_of(release), *how, "-m", "two words"]
    alone = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    result = counted(output, *command, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (9, alone.stdout)


def test_a_traceback_has_no_launcher_frames(output, tmp_path):
    script = tmp_path / "fails.py"
    script.write_text(
        "import time\ndef fail():\n    time.sleep(0.03)\n    raise KeyError(1)\nfail()\n"
    )
    alone = subprocess.run([sys.executable, script], capture_output=True, text=True)
    result = counted(output, sys.executable, script)
    assert result.returncode == 1
    assert result.stderr.startswith(alone.stderr)
    assert calls(output)["fail"] == 1


def test_counts_that_were_lost_are_unknown(output):
    result = counted(output, sys.executable, "-c", "import os, time; time.sleep(0.05); os._exit(0)")
    assert "No calls were counted" in result.stderr
    assert set(calls(output).values()) == {None}


def test_a_command_that_names_no_interpreter_is_refused(output):
    result = counted(output, "echo", "started")
    assert (result.returncode, result.stdout) == (1, "")
    assert "python -m" in result.stderr
