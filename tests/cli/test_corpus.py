import json
import subprocess
import sys
from pathlib import Path

import pytest
from check_corpus import fault

ROOT = Path(__file__).resolve().parents[2]
EXPECTED = {
    f"{listing.parent.name}/{name}": wanted
    for listing in sorted(ROOT.glob("tests/fixtures/*/expected.json"))
    for name, wanted in json.loads(listing.read_text("utf-8")).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_gives_the_expected_totals(profcli, fixtures, name):
    assert fault(str(profcli), fixtures / name, EXPECTED[name]) is None


@pytest.mark.parametrize("kind", ["sampled", "evented", "collapsed"])
def test_a_generated_profile_has_its_true_totals(cli, tmp_path, kind):
    path = tmp_path / "large"
    maker = [sys.executable, ROOT / "bench" / "make_large_profile.py"]
    truth = json.loads(subprocess.check_output([*maker, "--kind", kind, "--megabytes", "4", path]))
    scale = 1 if kind == "collapsed" else 1e-6
    top = cli.json("top", path, "--limit", 5)
    assert top["warnings"] == []
    assert top["total"] == pytest.approx(truth["total_weight"] * scale, rel=1e-12)
    assert [row["self"] for row in top["functions"]] == pytest.approx(
        [row["self"] * scale for row in truth["top_functions"]], rel=1e-12
    )
