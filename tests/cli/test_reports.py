import gzip
import sys

import pytest

SHARED = """main (app.py:2);load (app.py:11);hash (app.py:31) 6
main (app.py:3);save (app.py:21);hash (app.py:31) 2
main (app.py:3);save (app.py:22) 1
"""


@pytest.fixture
def shared(write):
    return write("shared.folded", SHARED)


def test_top_has_the_promised_keys(cli, shared):
    top = cli.json("top", shared, "--limit", 1)
    assert (top["unit"], top["total"], top["warnings"]) == ("samples", 9, [])
    promised = {
        "name": "hash",
        "file": "app.py",
        "line": None,
        "self": 8,
        "total": 8,
        "calls": None,
    }
    assert [{key: row[key] for key in promised} for row in top["functions"]] == [promised]


def test_top_as_text_shows_counts_or_says_why_not(cli, shared, fixtures):
    counted = cli.run("top", fixtures / "writers/cprofile-2.7.prof", "--search", "^fib$", "--regex")
    assert "21,891/1" in counted.stdout
    assert "Matches cover 6.62 ms" in counted.stdout
    assert "--count-calls" in cli.run("top", shared).stdout


def test_tree_lists_parents_first_and_prunes(cli, shared):
    def rows(*flags):
        return [
            (n["parent"], n["name"], n["total"]) for n in cli.json("tree", shared, *flags)["nodes"]
        ]

    assert rows("--min-percent", 30) == [
        (None, "main", 9),
        (0, "load", 6),
        (1, "hash", 6),
        (0, "save", 3),
    ]
    assert rows("--callers", "--min-percent", 30) == [
        (None, "hash", 8),
        (0, "load", 6),
        (1, "main", 6),
    ]
    assert rows("--callers", "--function", "save") == [(None, "save", 3), (0, "main", 3)]
    assert rows("--focus", "save", "--hide", "hash") == [(None, "save", 3)]


def test_tree_marks_estimates_in_text_and_json(cli, fixtures):
    path = fixtures / "writers/profile-3.14.prof"
    text = cli.run("tree", path)
    assert "(estimated: " in text.stdout
    assert "~ marks an estimate" in text.stderr
    estimated = [node for node in cli.json("tree", path)["nodes"] if node["estimated"]]
    assert estimated
    assert all(node["lower"] <= node["total"] <= node["upper"] for node in estimated)


def test_stacks_have_calling_lines(cli, shared):
    stacks = cli.json("stacks", shared, "--line", "app.py:31")["stacks"]
    assert [(s["weight"], [f["line"] for f in s["frames"]]) for s in stacks] == [
        (6, [2, 11, 31]),
        (2, [3, 21, 31]),
    ]
    assert (
        "The other paths hold 2, 25.0%"
        in cli.run("stacks", shared, "--function", "hash", "--limit", 1).stdout
    )


def test_lines_and_info_read_a_recording(cli, fixtures):
    recording = fixtures / "released/v1.profrec"
    lines = cli.json("lines", recording, "--file", "orders.py", "--metric", "cpu")["lines"]
    assert "ord(character)" in max(lines, key=lambda line: line["self"])["source"]
    assert [t["name"] for t in cli.json("info", recording)["threads"]] == ["MainThread", "sender"]
    assert (
        cli.json("top", recording, "--thread", "sender")["functions"][0]["name"]
        == "[waiting: queue.get]"
    )
    assert cli.json("top", recording, "--thread", "MainThread", "--from", 0.3, "--to", 0.4)[
        "total"
    ] == pytest.approx(0.1, abs=0.01)


def test_reads_standard_input_and_joined_gzip_streams(cli, shared, write):
    assert '"total":9' in cli.run("top", "-", "--json", input=SHARED).stdout
    packed = write("twice", gzip.compress(SHARED.encode()) * 2)
    assert cli.json("top", packed, shared)["total"] == 27


def test_names_cannot_act_on_a_terminal(cli, fixtures):
    path = fixtures / "awkward/markup-names.speedscope.json"
    for command in (["top"], ["tree"], ["top", "--json"], ["diff", path]):
        output = cli.run(*command, path).stdout
        assert "31m" in output
        assert "\x1b" not in output
        assert "\u2028" not in output


def test_diff_finds_a_slower_function_that_moved(cli, write, tmp_path):
    program = """import time
def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end: pass
{padding}
def callee():
    end = time.monotonic() + {seconds}
    while time.monotonic() < end: pass
def caller():
    callee()
spin(0.2)
caller()
"""
    for name, padding, seconds in (("before", "", 0.3), ("after", "\n" * 30, 0.9)):
        (tmp_path / name).mkdir()
        script = write(f"{name}/app.py", program.format(padding=padding, seconds=seconds))
        cli.run("record", "-o", tmp_path / f"{name}.profrec", "--", sys.executable, script)
    rows = cli.json("diff", tmp_path / "before.profrec", tmp_path / "after.profrec")["functions"]
    assert rows[0]["name"] == "callee"
    assert 0 < rows[0]["self_before"] < rows[0]["self_after"]
    (caller,) = [row for row in rows if row["name"] == "caller"]
    assert caller["total_after"] - caller["total_before"] == pytest.approx(0.6, abs=0.25)
