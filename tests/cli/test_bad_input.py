import gzip
import marshal
import random
import resource
import subprocess
import zlib

import pytest


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["frobnicate"],
        ["top"],
        ["top", "a", "--limit", "-1"],
        ["top", "a", "--metric", "heat"],
        ["tree", "a", "--min-percent", "nan"],
        ["stacks", "a"],
        ["stacks", "a", "--line", "app.py"],
        ["stacks", "a", "--line", "app.py:1", "--function", "f"],
        ["diff", "a"],
        ["diff", "a", "b", "c"],
        ["convert", "a", "-o", "out.png"],
        ["convert", "a", "-o", "out.profrec", "--only-mine"],
        ["record"],
        ["record", "--rate", "0", "--", "python"],
    ],
    ids=" ".join,
)
def test_wrong_usage_is_status_2(cli, arguments):
    done = cli.run(*arguments, status=2)
    assert done.stdout == ""
    assert done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["top", "missing"], "No such file"),
        (["top", "."], "Is a directory"),
        (["tree", "a", "--json", "--metric", "gpu"], "no gpu metric"),
        (["top", "a", "--thread", "x"], "profcli info"),
        (["top", "a", "--search", "(", "--regex"], "no matching )"),
        (["stacks", "a", "--function", "lo"], "Close ones: 'load'"),
        (["stacks", "a", "--line", "app.py:99"], "No sample has the line"),
        (["convert", "a", "-o", "missing/out.svg"], "Create its folder"),
    ],
)
def test_a_failure_is_status_1_and_says_why(cli, write, tmp_path, arguments, message):
    write("a", "load (app.py:1) 1\n")
    done = cli.run(*arguments, status=1, cwd=tmp_path)
    assert done.stdout == ""
    assert message in done.stderr


def test_a_full_output_is_reported(profcli, write):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [profcli, "top", write("a", "a 1\n")], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 1
    assert b"No space left" in done.stderr


def test_damaged_gzip_opens_with_a_warning(cli, write):
    packed = gzip.compress("".join(f"f{i} 1\n" for i in range(20000)).encode())
    cut = cli.json("top", write("cut", packed[: len(packed) // 2]))
    assert 0 < cut["total"] < 20000
    assert "cut short" in " ".join(cut["warnings"])
    wrong_sum = cli.json("top", write("sum", packed[:-8] + bytes(4) + packed[-4:]))
    assert "damaged" in " ".join(wrong_sum["warnings"])


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"", b"\0"),
        (b"", b"a;b 1\n"),
        (b"", b"a"),
        (b'{"x":"', b"a"),
        (b'{"profiles":[{"weights":[', b"0,"),
    ],
)
def test_a_gzip_bomb_is_refused(cli, write, start, filler):
    # Streams in a row are one file to gzip, so a bomb of 20 GB costs a megabyte's work to make.
    block = zlib.compress(filler * ((1 << 20) // len(filler)), 9, wbits=31)
    bomb = write("bomb", gzip.compress(start) + block * 20_000)
    done = cli.run("top", bomb, status=1, preexec_fn=cap_memory_and_time)
    assert "limit" in done.stderr or "binary" in done.stderr


def test_a_dense_cyclic_call_graph_is_drawn(cli, write):
    rng = random.Random(1)
    keys = [("app.py", line, f"f{line}") for line in range(1, 301)]
    stats = {}
    for key in keys:
        callers = {caller: (3, 1, rng.random() / 300, rng.random()) for caller in keys}
        stats[key] = (1, 900, sum(edge[2] for edge in callers.values()), 150.0, callers)
    path = write("dense.prof", marshal.dumps(stats))
    done = cli.run(
        "convert", path, "-o", path.with_suffix(".folded"), preexec_fn=cap_memory_and_time
    )
    assert "estimated" in done.stderr
    lines = path.with_suffix(".folded").read_text().splitlines()
    assert sum(int(line.rpartition(" ")[2]) for line in lines) == pytest.approx(
        1e9 * sum(row[2] for row in stats.values()), rel=1e-5
    )


def test_a_pattern_that_would_backtrack_is_answered(cli, write):
    path = write("a", "a" * 5000 + "! 1\n")
    done = cli.run(
        "top", path, "--json", "--regex", "--search", "^(a+)+$", preexec_fn=cap_memory_and_time
    )
    assert '"functions":[]' in done.stdout


def test_every_corpus_file_cut_or_flipped_gives_a_result_or_an_error(profcli, fixtures, write):
    rng = random.Random(1)
    for original in sorted([*fixtures.glob("writers/*"), *fixtures.glob("awkward/*")]):
        whole = original.read_bytes()
        for _ in range(12):
            damaged = bytearray(whole[: rng.randrange(len(whole))] if rng.random() < 0.5 else whole)
            for _ in range(rng.randrange(4) if damaged else 0):
                damaged[rng.randrange(len(damaged))] = rng.randrange(256)
            command = [
                profcli,
                "tree",
                "--min-percent",
                "60",
                "--callers",
                write("damaged", bytes(damaged)),
            ]
            done = subprocess.run(command, capture_output=True, preexec_fn=cap_memory_and_time)
            assert done.returncode == 0 or (done.returncode == 1 and b"damaged: " in done.stderr), (
                original
            )
