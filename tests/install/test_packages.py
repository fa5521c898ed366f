"""Each way to install, used outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import time
def spin():
    end = time.monotonic() + 1
    while time.monotonic() < end:
        pass
spin()
"""


@pytest.fixture(scope="session")
def clone(checkout, run, tmp_path_factory):
    """A clone of the working tree as it stands, so that changes are tested before their commit."""
    folder = tmp_path_factory.mktemp("git")
    origin = folder / "origin.git"
    run("git", "init", "--quiet", "--bare", origin)
    git = ["git", f"--git-dir={origin}", f"--work-tree={checkout}"]
    run(*git, "add", "--all", cwd=checkout)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run(*git, *author, "commit", "--quiet", "--no-gpg-sign", "--message=Snapshot")
    run("git", "clone", "--quiet", origin.as_uri(), folder / "truestack")
    run("scripts/build", cwd=folder / "truestack")
    return folder / "truestack"


@pytest.fixture(scope="session")
def from_git(clone, run, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", "build", "--prefix", prefix, cwd=clone)
    return prefix


@pytest.mark.parametrize("source", ["from_deb", "from_tarball", "from_git"])
def test_profcli_alone_records_a_program_and_writes_a_page_that_draws(
    source, request, run, tmp_path
):
    shutil.copy(request.getfixturevalue(source) / "bin/profcli", tmp_path)
    (tmp_path / "app.py").write_text(PROGRAM)
    run("./profcli", "record", "-o", "report.html", "--", sys.executable, "app.py", cwd=tmp_path)
    reader = Path(__file__).with_name("read-page.mjs")
    assert run("node", reader, tmp_path / "report.html", "spin") == "<module>;spin\n"


def test_profcli_needs_only_the_c_library(from_deb, deb, run):
    dynamic_section = run("readelf", "--dynamic", from_deb / "bin/profcli", LC_ALL="C")
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic_section)
    assert "libc.so.6" in needed
    assert [name for name in needed if not re.match(r"(libc|libm|ld-linux.*)\.so", name)] == []
    assert re.fullmatch(r"libc6 \(>= [\d.]+\)\n", run("dpkg-deb", "--field", deb, "Depends"))


def test_the_deb_has_the_version_of_profcli_and_its_files_where_debian_looks(
    from_deb, deb, checkout, run
):
    version = run("dpkg-deb", "--field", deb, "Version")
    assert run(from_deb / "bin/profcli", "--version") == f"profcli {version}"
    assert json.loads((checkout / "web/package.json").read_text())["version"] == version.strip()
    share = from_deb / "share"
    assert (share / "doc/truestack/copyright").read_text() == (checkout / "LICENSE").read_text()
    for path in [
        "doc/truestack/third-party/libelf-dev",
        "doc/truestack/third-party/lit",
        "doc/truestack/install.md",
        "man/man1/profcli.1",
        "bash-completion/completions/profcli",
        "zsh/vendor-completions/_profcli",
        "fish/vendor_completions.d/profcli.fish",
    ]:
        assert (share / path).stat().st_size > 0


def test_the_manifest_lists_all_that_was_installed(from_git, clone):
    listed = (clone / "build/install_manifest.txt").read_text().splitlines()
    assert set(map(Path, listed)) == {path for path in from_git.rglob("*") if path.is_file()}


def test_a_build_without_the_viewer_reads_profiles_but_cannot_be_packed(from_git, clone, run):
    # Only one file differs in this build, so it reuses the clone once that has been installed.
    build = clone / "build"
    run("cmake", "-DTRUESTACK_VIEWER=", build)
    run("cmake", "--build", build, CCACHE_BASEDIR=clone, CCACHE_NOHASHDIR=1)
    assert "checksum" in run(build / "profcli", "top", clone / "web/site/example.profrec")
    result = subprocess.run(["cpack"], cwd=build, capture_output=True, text=True)
    assert result.returncode != 0
    assert "Run scripts/build" in result.stderr
    assert list(build.glob("truestack[-_]*")) == []


def test_the_example_builds_against_the_installed_engine(from_tarball, run, tmp_path):
    example = from_tarball / "share/doc/truestack/examples/hottest"
    run("cmake", "-S", example, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={from_tarball}")
    run("cmake", "--build", tmp_path)
    (tmp_path / "app.folded").write_text("main;load;parse 5\nmain;report 6\nmain;parse 2\n")
    assert run("./hottest", "app.folded", cwd=tmp_path) == '"parse": 7.0 of 13.0 samples\n'
