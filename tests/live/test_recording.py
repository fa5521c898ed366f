"""Finding Python however it is installed, and what a recording holds."""

import json
import os
import pty
import shutil
import subprocess
import sys

import pytest
from accuracy import score_churn, score_split
from harness import PROFCLI, ROOT, TARGETS, WORKLOADS, checked, next_message, read_stacks, started

CHURN = WORKLOADS / "churn.py"


def weight_under(stacks, name):
    return sum(stack.weight for stack in stacks if name in stack.names)


def assert_attaches(pid, output):
    checked("record", "-o", output, "--duration", 0.3, "--pid", pid)
    assert weight_under(read_stacks(output), "spin") > 0


def test_shares_match_the_programs_own_clock(output):
    assert score_split(sys.executable, output, 2) < 2


def test_ptrace_gives_whole_stacks_too(output):
    assert score_churn(sys.executable, output, 0.5, ptrace=True).impossible == 0


def test_a_thread_on_a_core_that_we_may_not_use_is_still_sampled(output):
    ours, theirs = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
    with started("taskset", "-c", theirs, sys.executable, CHURN, 60) as target:
        next_message(target)
        arguments = ["record", "-o", output, "--duration", 0.3, "--pid", target.pid]
        checked(*arguments, preexec_fn=lambda: os.sched_setaffinity(0, {ours}))
        assert os.sched_getaffinity(target.pid) == {theirs}
    assert all(stack.names[:3] == ["<module>", "main", "spin"] for stack in read_stacks(output))


def test_a_virtualenv_behind_a_wrapper_script(tmp_path, output):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(f'#!/bin/sh\n"{tmp_path}/env/bin/python" "$@"\necho done\n')
    wrapper.chmod(0o755)
    with started(wrapper, CHURN, 60) as target:
        next_message(target)
        assert_attaches(target.pid, output)


@pytest.mark.parametrize("release", ["3.9", "3.13"])
def test_a_stripped_and_deleted_program(release, python_of, tmp_path, output):
    python, copy = python_of(release).resolve(), tmp_path / "renamed"
    subprocess.run(["strip", "-o", copy, python], check=True)
    home = python.parents[1]
    environment = {**os.environ, "PYTHONHOME": str(home), "LD_LIBRARY_PATH": str(home / "lib")}
    with started(copy, CHURN, 60, env=environment) as target:
        next_message(target)
        copy.unlink()
        assert_attaches(target.pid, output)


def test_a_deleted_shared_library_that_was_loaded_late(python_of, tmp_path, output):
    home = python_of("3.12").resolve().parents[1]
    libraries = list(home.glob("lib/**/libpython3.12.so.1.0"))
    if not libraries:
        pytest.skip("this Python 3.12 has no shared library")
    library = shutil.copy(libraries[0], tmp_path / "engine.so")
    subprocess.run(["cc", TARGETS / "embedder.c", "-ldl", "-o", tmp_path / "host"], check=True)
    environment = {**os.environ, "PYTHONHOME": str(home), "LD_LIBRARY_PATH": str(home / "lib")}
    checked("record", "-o", output, "--", tmp_path / "host", library, CHURN, 0.3, env=environment)
    assert not os.path.exists(library)
    assert weight_under(read_stacks(output), "spin") > 0


def test_other_mount_and_pid_namespaces(tmp_path, output):
    unshare = ["unshare", "--user", "--map-root-user", "--mount", "--pid", "--fork"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine does not allow user namespaces")
    inside = tmp_path / "inside"
    inside.mkdir()
    script = 'mount -t tmpfs none "$0" && cp "$2" "$0" && exec "$1" "$0/threads.py" 0.3 2 2'
    command = [*unshare, "sh", "-c", script, inside, sys.executable, WORKLOADS / "threads.py"]
    checked("record", "-o", output, "--", *command)
    assert {stack.thread for stack in read_stacks(output)} >= {"MainThread", "idle-0", "idle-1"}
    assert b"mostly idle threads" in output.read_bytes()


def test_only_the_programs_own_source_is_stored(output):
    checked("record", "-o", output, "--", sys.executable, WORKLOADS / "threads.py", 0.1, 2, 2)
    assert b"mostly idle threads" in output.read_bytes()
    assert b"class Semaphore" not in output.read_bytes()
    checked(
        "record", "-o", output, "--no-source", "--", sys.executable, WORKLOADS / "threads.py", 0.1
    )
    assert b"mostly idle threads" not in output.read_bytes()


def test_memory_growth_goes_to_the_function_that_grew(output):
    program = (
        "def grow(): return [bytes([1]) * 100_000 for _ in range(1000)]\n"
        "def spin():\n  for _ in range(3_000_000): pass\n"
        "spin(); kept = grow(); spin()"
    )
    checked("record", "-o", output, "--", sys.executable, "-c", program)
    assert weight_under(read_stacks(output, "memory"), "grow") == pytest.approx(100e6, rel=0.25)


def test_a_sleeper_among_many_is_seen_when_it_wakes(output):
    program = (
        "import threading, time\n"
        "def burst():\n  end = time.thread_time() + 0.002\n  while time.thread_time() < end: pass\n"
        "for _ in range(20): threading.Thread(target=time.sleep, args=(60,), daemon=True).start()\n"
        "for _ in range(50): time.sleep(0.01); burst()"
    )
    checked("record", "-o", output, "--", sys.executable, "-c", program)
    assert weight_under(read_stacks(output, "cpu"), "burst") == pytest.approx(0.1e9, rel=0.3)


def test_a_native_thread_that_enters_python_late(output):
    program = (
        "import ctypes, time\n"
        "def callback(_): time.sleep(0.3)\n"
        "entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(callback)\n"
        f"ctypes.CDLL({str(output.with_suffix('.so'))!r}).call_late(entry)"
    )
    build = ["cc", "-shared", "-fPIC", "-pthread", TARGETS / "native_thread.c"]
    subprocess.run([*build, "-o", output.with_suffix(".so")], check=True)
    checked("record", "-o", output, "--", sys.executable, "-c", program)
    assert weight_under(read_stacks(output), "callback") == pytest.approx(0.3e9, rel=0.4)


def test_a_thread_that_is_renamed_and_then_sleeps_for_good(output):
    program = (
        "import threading, time\n"
        "def work():\n"
        "  for _ in range(70): time.sleep(0.001)\n"
        "  threading.current_thread().name = 'late'; time.sleep(60)\n"
        "thread = threading.Thread(target=work, daemon=True); thread.start()\n"
        "while thread.name != 'late': time.sleep(0.01)\n"
        "time.sleep(1.1)"
    )
    checked("record", "-o", output, "--", sys.executable, "-c", program)
    assert {stack.thread for stack in read_stacks(output)} == {"MainThread", "late"}


def test_a_stack_past_the_depth_limit_says_so(python_of, output):
    checked("record", "-o", output, "--", python_of("3.12"), WORKLOADS / "deep.py", 300_000, 9000)
    deepest = max(read_stacks(output), key=lambda stack: len(stack.frames))
    assert deepest.frames[0] == "[outer frames left out]"


def test_a_high_rate_says_what_it_costs(output):
    result = checked("record", "-o", output, "--rate", 20000, "--", sys.executable, CHURN, 0.2)
    assert "may mix two call paths" in result.stderr
    assert max(read_stacks(output), key=lambda stack: stack.weight).names[:2] == [
        "<module>",
        "main",
    ]
    warnings = json.loads(checked("top", output, "--json").stdout)["warnings"]
    assert any("may mix two call paths" in warning for warning in warnings)


def test_other_endings_are_converted_and_nothing_else_is_left(tmp_path, profcli):
    result = checked("record", "-o", "a b.folded", "--", sys.executable, CHURN, 0.2, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a b.folded"]
    assert ";spin (" in (tmp_path / "a b.folded").read_text()
    assert "spin" in result.stderr
    assert "profcli view 'a b.folded'" in result.stderr
    assert "\033" not in result.stderr


def test_a_terminal_gets_a_status_line_and_is_put_back(output):
    ours, theirs = pty.openpty()
    command = [PROFCLI, "record", "-o", output, "--", sys.executable, CHURN, 0.3]
    with started(*command, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as sampler:
        assert sampler.wait() == 0
    shown = b""
    while b"profcli view" not in shown:
        shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"Recording " in shown
    assert shown.rindex(b"\033[r") > shown.rindex(b"Recording 0.")


def test_dump_escapes_what_the_target_chose(profcli):
    program = (
        "import threading; threading.main_thread().name = '\\033[2J'; print(1, flush=True); input()"
    )
    with started(sys.executable, "-c", program) as target:
        next_message(target)
        text = checked("dump", "--pid", target.pid).stdout
    assert "<module> (<string>:1)" in text
    assert "[2J" in text
    assert "\033" not in text


@pytest.mark.parametrize("script", [["soak.py", "2"], ["kills.py", "8"]], ids=["soak", "kills"])
def test_a_short_endurance_run(script, profcli):
    subprocess.run([sys.executable, *script], cwd=ROOT / "bench" / "sampler", check=True)


def test_a_sleeping_thread_gets_a_name_that_could_not_be_read_at_first(python_of, output):
    program = """if True:
        import _thread, threading, time
        ident = _thread.start_new_thread(lambda: time.sleep(60), ())
        time.sleep(0.1)
        threading._active[ident] = threading.Thread(name="late")
        time.sleep(0.7)
    """
    checked("record", "-o", output, "--", python_of("3.13"), "-c", program)
    assert {stack.thread for stack in read_stacks(output)} == {"MainThread", "late"}
