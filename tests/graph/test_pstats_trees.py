"""Trees that profcli rebuilds from the files of real profilers."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ROOT / "tests" / "targets"
FIXTURES = ROOT / "tests" / "fixtures"
ACCURACY = ROOT / "bench" / "accuracy"
REMAINDER = "[smaller calls]"
GRAPH_FILES = [
    path
    for pattern in ("*.prof", "*.pstats", "*.prof.gz")
    for path in sorted(FIXTURES.rglob(pattern))
    if path.name not in ("cut-short.prof", "empty.prof")
]


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def tree_nodes(profcli, *files):
    return json.loads(run(profcli, "tree", *files, "--min-percent", "0", "--json"))["nodes"]


def paths_of(nodes):
    paths = []
    for node in nodes:
        paths.append([*([] if node["parent"] is None else paths[node["parent"]]), node["name"]])
    return paths


def cprofile(tmp_path, *program):
    run(sys.executable, "-m", "cProfile", "-o", tmp_path / "run.prof", *program)
    return tmp_path / "run.prof"


def first_exact_tree(profcli, tmp_path, *program):
    """A run can be unprovable by bad luck: two equal sums, or a pause inside a dispatcher."""
    for _ in range(3):
        nodes = tree_nodes(profcli, cprofile(tmp_path, *program))
        if not any(node["estimated"] for node in nodes):
            return nodes
    pytest.fail(f"estimated: {[node['name'] for node in nodes if node['estimated']]}")


def test_dispatch_is_exact(profcli, tmp_path):
    nodes = first_exact_tree(profcli, tmp_path, TARGETS / "workloads" / "dispatch.py")
    jobs = {
        tuple(path[-3:]): node["calls"]
        for path, node in zip(paths_of(nodes), nodes)
        if path[-2:-1] == ["run"]
    }
    assert jobs == {("wants_cheap", "run", "cheap"): 5, ("wants_costly", "run", "costly"): 5}


@pytest.mark.parametrize(("shape", "jobs"), [("many", 20), ("two_jobs", 4), ("two_dispatchers", 2)])
def test_each_job_is_under_its_own_caller(profcli, tmp_path, shape, jobs):
    nodes = first_exact_tree(profcli, tmp_path, TARGETS / "graph" / "dispatchers.py", shape)
    job_paths = [path for path in paths_of(nodes) if path[-1].startswith("job_")]
    assert len(job_paths) == jobs
    for path in job_paths:
        caller = next(name for name in path if name.startswith("wants_"))
        assert path[-1].split("_")[1] in caller.split("_")


def test_summed_files_keep_their_proof(profcli):
    file = FIXTURES / "writers" / "cprofile-3.11.prof"
    once, twice = tree_nodes(profcli, file), tree_nodes(profcli, file, file)
    exact = [
        {tuple(path): node["total"] for path, node in zip(paths_of(n), n) if not node["estimated"]}
        for n in (once, twice)
    ]
    assert len(exact[1]) > 20
    assert exact[1] == pytest.approx({path: 2 * exact[0][path] for path in exact[1]}, rel=1e-3)


def test_exact_nodes_of_a_real_program_are_true(profcli, tmp_path):
    program = TARGETS / "workloads" / "stdlib_mix.py"
    run(sys.executable, ACCURACY / "true_stacks.py", tmp_path / "true", program)
    true_totals = Counter()
    for line in (tmp_path / "true.folded").read_text().splitlines():
        stack, weight = line.rsplit(" ", 1)
        frames = tuple(stack.split(";"))
        for depth in range(len(frames)):
            true_totals[frames[: depth + 1]] += int(weight)

    nodes = tree_nodes(profcli, tmp_path / "true.pstats")
    for node in nodes:
        node["name"] += f" ({node['file']}:{node['line']})" if node["file"] else ""
    exact = {
        tuple(path): round(node["total"] * 1e9)
        for path, node in zip(paths_of(nodes), nodes)
        if not node["estimated"]
    }
    assert len(exact) > 50
    assert exact == {path: true_totals[path] for path in exact}


@pytest.mark.parametrize("file", GRAPH_FILES, ids=lambda path: path.name)
def test_tree_keeps_each_functions_self_time(profcli, file):
    def self_times(rows):
        times = Counter()
        for row in rows:
            times[row["name"], row["file"], row["line"]] += row["self"]
        assert times.pop((REMAINDER, None, None), 0) == 0
        return times

    functions = json.loads(run(profcli, "top", file, "--limit", "0", "--json"))["functions"]
    in_tree = self_times(tree_nodes(profcli, file))
    assert dict(in_tree) == pytest.approx(dict(self_times(functions)), rel=1e-9, abs=1e-12)
