import json
import marshal
import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench" / "sampler"))

from harness import installations  # noqa: E402

PRINT_WITH_PSTATS = """
import json, pstats, sys
stats = pstats.Stats(sys.argv[1], stream=sys.stderr)
stats.sort_stats("cumulative").print_stats().print_callers().print_callees()
print(json.dumps([stats.total_tt, {key[2]: row[3] for key, row in stats.stats.items()}]))
"""


@pytest.mark.parametrize(
    "name", ["cprofile-3.11.prof", "cprofile-3.15.prof", "pyinstrument.pstats"]
)
def test_pstats_in_and_out_keeps_every_value(cli, fixtures, tmp_path, name):
    cli.run("convert", fixtures / "writers" / name, "-o", tmp_path / "out.pstats")
    original = marshal.loads((fixtures / "writers" / name).read_bytes())
    copy = marshal.loads((tmp_path / "out.pstats").read_bytes())
    assert copy.keys() == original.keys()
    for key, (*figures, callers) in original.items():
        assert list(copy[key][:4]) == pytest.approx(figures, rel=1e-14, abs=0)
        assert copy[key][4] == {c: pytest.approx(v, rel=1e-14, abs=0) for c, v in callers.items()}


@pytest.mark.parametrize("version", ["3.8", "3.15"])
@pytest.mark.parametrize(
    "name", ["writers/py-spy.speedscope.json", "released/v1.profrec", "writers/profile-3.14.prof"]
)
def test_pstats_reads_an_export(cli, fixtures, tmp_path, version, name):
    if not installations(version):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no Python {version}")
    cli.run("convert", fixtures / name, "-o", tmp_path / "out.pstats")
    command = [installations(version)[0], "-c", PRINT_WITH_PSTATS, tmp_path / "out.pstats"]
    total, inclusive = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    top = cli.json("top", fixtures / name)
    assert total == pytest.approx(top["total"])
    assert inclusive["main"] == pytest.approx(
        next(f["total"] for f in top["functions"] if f["name"] == "main")
    )


def test_gprof2dot_reads_an_export(cli, fixtures, tmp_path):
    path = fixtures / "writers/py-spy.speedscope.json"
    cli.run("convert", path, "-o", tmp_path / "out.pstats")
    graph = subprocess.check_output(
        ["gprof2dot", "-f", "pstats", tmp_path / "out.pstats"], text=True
    )
    total_share, self_share = re.search(r"shop:0:main\\n([\d.]+)%\\n\(([\d.]+)%\)", graph).groups()
    assert (float(total_share), float(self_share)) == pytest.approx(
        (100, 100 * 0.125 / 0.46), abs=0.01
    )


def test_an_svg_is_well_formed_whatever_the_names(cli, fixtures, tmp_path):
    cli.run("convert", fixtures / "awkward/markup-names.speedscope.json", "-o", tmp_path / "a.svg")
    picture = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert "</script><img src=x onerror=document.title=1>" in list(picture.itertext())


def test_view_prints_the_page_without_a_display(cli, fixtures, tmp_path):
    shown = cli.run("view", fixtures / "released/v1.profrec", env={"TMPDIR": str(tmp_path)})
    page = Path(shown.stdout.strip())
    assert tmp_path in page.parents
    assert cli.json("top", page) == cli.json("top", fixtures / "released/v1.profrec")


def test_view_hands_the_page_to_the_browser(cli, fixtures, tmp_path, write):
    browser = write("browser", f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    shown = cli.run(
        "view",
        fixtures / "awkward/two-roots.prof",
        "-o",
        tmp_path / "a.html",
        env={"BROWSER": str(browser)},
    )
    assert (tmp_path / "opened").read_text() == shown.stdout == f"{tmp_path}/a.html\n"


def test_a_failed_conversion_keeps_the_earlier_file(cli, write, tmp_path):
    earlier = write("out.pstats", "earlier")
    assert (
        "holds seconds" in cli.run("convert", write("a", "a 1\n"), "-o", earlier, status=1).stderr
    )
    assert earlier.read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "out.pstats"]


def test_an_input_is_never_overwritten(cli, write):
    path = write("a.folded", "a 1.5\n")
    assert "also an input" in cli.run("convert", path, "-o", path, status=2).stderr
    assert path.read_text() == "a 1.5\n"
