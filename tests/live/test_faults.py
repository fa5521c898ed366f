"""Signals, exit statuses, outputs that cannot be written, and targets that cannot be sampled."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time

import harness
import pytest
from harness import PROFCLI, WORKLOADS, checked, next_message, process_status, read_stacks, started

CHURN = WORKLOADS / "churn.py"
BRIEF = "import time; time.sleep(0.05)"
COUNT_INTERRUPTS = """
import signal, time
seen = []
signal.signal(signal.SIGINT, lambda *_: seen.append(1))
print(0, flush=True)
while not seen: time.sleep(0.01)
time.sleep(0.3)
raise SystemExit(40 + len(seen))
"""


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_finished(output):
    reply = json.loads(checked("top", output, "--json").stdout)
    assert reply["total"] > 0
    assert not [warning for warning in reply["warnings"] if "finish" in warning]


def test_streams_and_status_are_the_childs(output):
    program = f"{BRIEF}; import sys; print(input()[::-1]); print('oops', file=sys.stderr); exit(7)"
    result = harness.profcli(
        "record", "-o", output, "--", sys.executable, "-c", program, input="abc\n"
    )
    assert (result.returncode, result.stdout) == (7, "cba\n")
    assert result.stderr.startswith("oops\n")
    assert_finished(output)


def test_the_child_inherits_nothing_of_ours(output):
    program = f"""{BRIEF}
import os, resource
print(os.listdir("/proc/self/fd"), os.sched_getaffinity(0))
print(resource.getrlimit(resource.RLIMIT_NOFILE))
print([line for line in open("/proc/self/status") if line.startswith(("SigIgn", "SigBlk"))])
print(open("/proc/self/timerslack_ns").read(), sorted(os.environ))"""
    alone = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert checked("record", "-o", output, "--", sys.executable, "-c", program).stdout == alone


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to us", "to the group"])
def test_the_child_gets_one_interrupt(send, output):
    with started(
        PROFCLI, "record", "-o", output, "--", sys.executable, "-c", COUNT_INTERRUPTS
    ) as run:
        next_message(run)
        wait_for(output.exists)
        send(run.pid, signal.SIGINT)
        assert run.wait() == 41
    assert_finished(output)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_finishes_the_file_and_ends_the_child(number, output):
    with started(PROFCLI, "record", "-o", output, "--", sys.executable, CHURN, 60) as run:
        next_message(run)
        wait_for(output.exists)
        run.send_signal(number)
        assert run.wait() == 128 + number
    assert_finished(output)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_finishes_the_file_and_an_attached_target_runs_on(number, output):
    with started(sys.executable, CHURN, 60) as target:
        with started(PROFCLI, "record", "-o", output, "--pid", target.pid) as run:
            wait_for(output.exists)
            run.send_signal(number)
            assert run.wait() == 0
        assert process_status(target.pid)["State"][0] in "RSD"
    assert_finished(output)


def test_recording_ends_with_an_attached_target(output):
    with started(sys.executable, "-c", "input()") as target:
        with started(PROFCLI, "record", "-o", output, "--pid", target.pid) as run:
            wait_for(output.exists)
            print(file=target.stdin, flush=True)
            assert run.wait(20) == 0  # while the target is a zombie
        assert target.wait() == 0
    assert_finished(output)


def test_a_child_outlives_the_duration(output):
    program = "import time; time.sleep(1); exit(3)"
    result = harness.profcli(
        "record", "-o", output, "--duration", 0.5, "--", sys.executable, "-c", program
    )
    assert result.returncode == 3
    assert 0 < sum(stack.weight for stack in read_stacks(output)) <= 0.501e9


def test_ptrace_loses_no_signal_and_no_status(output):
    program = """
import os, signal
seen = []
signal.signal(signal.SIGUSR1, lambda *_: seen.append(1))
for _ in range(100000): os.kill(os.getpid(), signal.SIGUSR1)
exit(5 if len(seen) == 100000 else 6)"""
    arguments = ["record", "-o", output, "--rate", 5000, "--", sys.executable, "-c", program]
    assert harness.profcli(*arguments, env={**os.environ, "TRUESTACK_PTRACE": "1"}).returncode == 5


@pytest.mark.parametrize("name", ["missing/run.profrec", "missing/run.folded", "folder.profrec"])
def test_an_unwritable_output_fails_before_anything_starts(name, tmp_path, profcli):
    (tmp_path / "folder.profrec").mkdir()
    result = harness.profcli(
        "record", "-o", tmp_path / name, "--", sys.executable, "-c", "print(1)"
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert "Cannot write" in result.stderr


@pytest.mark.parametrize(
    "target, status, message",
    [
        (["--", "no-such-program"], 1, "Cannot run 'no-such-program'"),
        (["--", "sleep", "0.05"], 1, "not Python"),
        (["--", "sh", "-c", "exit 4"], 4, "not Python"),
        (["--pid", 2**31 - 1], 1, "No such process"),
    ],
)
def test_a_failed_run_leaves_the_earlier_file(target, status, message, output):
    output.write_text("earlier")
    result = harness.profcli("record", "-o", output, *target)
    assert result.returncode == status
    assert message in result.stderr
    assert list(output.parent.iterdir()) == [output]
    assert output.read_text() == "earlier"


def test_running_out_of_room_is_reported_and_both_recordings_survive(output):
    output.write_text("earlier")
    result = harness.profcli(
        *[
            "record",
            "-o",
            output,
            "--no-source",
            "--rate",
            5000,
            "--",
            sys.executable,
            "-B",
            CHURN,
            1,
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert result.returncode == 1
    assert "elapsed" in result.stdout
    assert "Free some space" in result.stderr
    assert output.read_text() == "earlier"
    (partial,) = set(output.parent.iterdir()) - {output}
    assert str(partial) in result.stderr
    checked("top", partial)


@pytest.mark.parametrize("command", ["record", "dump"])
def test_a_process_that_is_not_python(command, tmp_path, profcli):
    with started("sleep", 60) as target:
        result = harness.profcli(command, "--pid", target.pid, cwd=tmp_path)
    assert result.returncode == 1
    assert "(sleep 60) is not Python" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "number, name",
    [("0x031000F0", "Python 3.16.0"), ("0x030F00A1", "an alpha or beta of Python 3.15.0")],
)
def test_an_unknown_version_is_refused(number, name, tmp_path, profcli):
    # It exports nothing, so its symbols have to be found in its file.
    source = f"char _PyRuntime[4096]; long Py_Version = {number};"
    source += 'int main() { write(1, "0\\n", 2); getchar(); usleep(100000); }'
    compile_it = ["cc", "-std=gnu89", "-w", "-xc", "-", "-o", tmp_path / "future"]
    subprocess.run(compile_it, input=source, text=True, check=True)
    with started(tmp_path / "future") as target:
        next_message(target)
        dumped = harness.profcli("dump", "--pid", target.pid)
    launched = harness.profcli("record", "--", tmp_path / "future", cwd=tmp_path, input="")
    for result in (dumped, launched):
        assert result.returncode == 1
        assert f"{name} is not supported. Use CPython 3.8 to 3.15" in result.stderr


def test_no_permission(profcli):
    # It makes itself not dumpable, which shuts out even its own user.
    program = "import ctypes; ctypes.CDLL(None).prctl(4, 0); print(0, flush=True); input()"
    with started(sys.executable, "-c", program) as target, tempfile.TemporaryDirectory() as folder:
        next_message(target)
        os.chmod(folder, 0o755)
        result = subprocess.run(
            [shutil.copy(profcli, folder), "dump", "--pid", str(target.pid)],
            preexec_fn=lambda: os.setuid(os.getuid() or 65534),
            capture_output=True,
            text=True,
        )
    assert result.returncode == 1
    assert "No permission" in result.stderr
    assert "sudo" in result.stderr
