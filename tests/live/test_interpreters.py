"""What must hold on every supported interpreter."""

import json
import subprocess
import time

import pytest
from accuracy import WAIT_OF_THREAD, score_churn, score_waits
from harness import ROOT, TARGETS, checked, installations, next_message, read_stacks, started
from soak import count_misnamed


def dump_until(pid, settled):
    """Threads take a moment to reach the call in which they block."""
    deadline = time.monotonic() + 10
    while True:
        reply = json.loads(checked("dump", "--pid", pid, "--json").stdout)
        threads = {thread["name"]: thread for thread in reply["threads"]}
        if settled(threads) or time.monotonic() > deadline:
            return threads
        time.sleep(0.05)


def test_committed_offsets_are_those_of_the_headers(version, tmp_path):
    known = "".join((ROOT / "native_cli/cpython/known_offsets.inc").read_text().split())
    python = installations(version)[0]
    ask = "import sysconfig; print(sysconfig.get_path('include'))"
    include = subprocess.check_output([python, "-c", ask], text=True).strip()
    probe = tmp_path / "probe"
    subprocess.run(["cc", "-w", "-I", include, TARGETS / "layout_probe.c", "-o", probe], check=True)
    assert "".join(subprocess.check_output([probe], text=True).split()) in known


def test_names_and_lines_are_those_that_python_gives(version):
    for python in installations(version):
        with started(python, TARGETS / "shapes.py") as target:
            expected = next_message(target)
            threads = dump_until(
                target.pid,
                lambda found: sum(t["reason"] == "lock" for t in found.values()) + 1 == len(found),
            )
        assert len(expected) > 15
        assert threads.pop("MainThread")["frames"][-1]["name"] == "main"
        assert {name: thread["frames"] for name, thread in threads.items()} == expected


def test_each_way_of_blocking_gets_its_reason(python):
    with started(python, TARGETS / "blockers.py") as target:
        expected = {name: name.split(":")[0] for name in next_message(target)}

        def reasons(threads):
            return {name: threads.get(name, {}).get("reason") for name in expected}

        assert reasons(dump_until(target.pid, lambda found: reasons(found) == expected)) == expected


def test_stacks_are_never_torn(python, output):
    churn = score_churn(python, output, 1)
    assert churn.impossible == 0
    assert churn.sampling.dropped_share < 0.01
    # Samplers that retry torn reads give 42% or more. bench/sampler measures it to the point.
    assert 0.08 < churn.spin_self < 0.36


def test_stacks_through_generators_and_c_are_never_torn(python, output):
    checked("record", "-o", output, "--rate", 5000, "--", python, TARGETS / "tangle.py", 0.4)
    paths = [[f.split()[0] for f in s.frames if "tangle.py" in f] for s in read_stacks(output)]
    paths = [path for path in paths if any(name.startswith("spin") for name in path)]
    assert len(paths) > 5
    for path in paths:
        assert path[:2] == ["<module>", "spin"]
        assert [name.rsplit("_", 1)[0] for name in path[2:]] == path[1:-1]


def test_waits_are_in_wall_and_not_in_cpu(version, python, output):
    # The threads run on for a moment after their clocks are read, which would swamp a shorter run.
    waits = score_waits(python, output, 2)
    assert waits.commonest_leaf == {
        name: f"[waiting: {why}]" for name, why in WAIT_OF_THREAD.items()
    }
    # Any thread can be caught in a page fault. Without a GIL, it can be paused for a collection.
    assert waits.decoy_waits.pop("other", 0) < 0.02
    assert set(waits.decoy_waits) <= {"lock" if version.endswith("t") else "GIL"}
    assert waits.waits_in_cpu == 0
    assert waits.cpu_error < 0.2


def test_children_and_exec_are_followed(python, output):
    checked("record", "-o", output, "--", python, TARGETS / "family.py")
    stacks = read_stacks(output, "cpu")
    for name in ("in_fork", "in_spawn", "in_subprocess", "behind_shell", "after_exec"):
        seconds = sum(stack.weight for stack in stacks if name in stack.names) / 1e9
        assert seconds == pytest.approx(0.12, abs=0.06), name


def test_code_at_a_reused_address_keeps_its_own_name(python, output):
    checked("record", "-o", output, "--", python, TARGETS / "restless.py", 0.5)
    wrong, seen = count_misnamed(output, threads=True)
    assert seen > 0
    assert wrong == 0
