"""The installed man page and completions, in the programs that read them."""

import os
import pty
import re
import subprocess

import pytest

# What is typed before Tab, and the arguments that the shell then runs profcli with.
COMPLETIONS = {
    "sta": "stacks",
    "--vers": "--version",
    "top --only": "top --only-mine",
    "top app.profrec --metric me": "top app.profrec --metric memory",
    "top --metric=me": "top --metric=memory",
    "top --sort per": "top --sort per-call",
    "diff --sort per": "diff --sort per",
    "top ap": "top app.profrec",
    "top app.profrec ap": "top app.profrec app.profrec",
    "top --search ap": "top --search ap",
    "stacks --func": "stacks --function",
    "convert -o ap": "convert -o app.profrec",
    "record --count": "record --count-calls",
    "record -- unusual-pyth": "record -- unusual-python",
    "record -- unusual-python ap": "record -- unusual-python app.profrec",
    "completion z": "completion zsh",
}


@pytest.fixture(scope="module")
def flags(profcli, run):
    """Each command, with the long flags that its help lists."""
    commands = re.findall(r"^  ([a-z]+)  ", run(profcli, "--help"), re.MULTILINE)
    assert {"record", "top", "view", "manual"} <= set(commands)
    flag = re.compile(r"^ +(?:-\w, ?)?(--[\w-]+)", re.MULTILINE)
    return {command: set(flag.findall(run(profcli, command, "--help"))) for command in commands}


@pytest.fixture
def home(tmp_path):
    (tmp_path / "app.profrec").touch()
    (tmp_path / "bin").mkdir()
    for name in ["unusual-python", "profcli"]:
        (tmp_path / "bin" / name).write_text('#!/bin/sh\necho "$*" >> "$HOME/log"\n')
        (tmp_path / "bin" / name).chmod(0o755)
    return tmp_path


def environment_in(home):
    return {"HOME": str(home), "PATH": f"{home}/bin:{os.environ['PATH']}", "TERM": "vt100"}


def type_lines(shell, lines, home):
    """Types each line at its prompt, since keys that come earlier can miss the line editor."""
    terminal, shell_end = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], shell_end)
    command = ["timeout", "--foreground", "--signal=KILL", "120", *shell]
    with subprocess.Popen(
        command, cwd=home, env=environment_in(home), start_new_session=True, **streams
    ):
        os.close(shell_end)
        for number, line in enumerate(lines):
            os.write(terminal, f"{line}\nPS1=prompt-$(({number}))-\n".encode())
            screen = b""
            while f"prompt-{number}-".encode() not in screen:
                screen += os.read(terminal, 4096)
        os.write(terminal, b"exit\n")
    os.close(terminal)


@pytest.mark.parametrize(
    ("shell", "setup"),
    [
        ("bash --norc", "source {}/bash-completion/completions/profcli"),
        ("zsh --no-rcs", "fpath+={}/zsh/vendor-completions; autoload compinit; compinit -u -D"),
    ],
    ids=["bash", "zsh"],
)
def test_tab_completes_commands_flags_values_and_files(shell, setup, from_deb, home):
    lines = [setup.format(from_deb / "share"), *(f"profcli {typed}\t" for typed in COMPLETIONS)]
    type_lines(shell.split(), lines, home)
    assert (home / "log").read_text().splitlines() == list(COMPLETIONS.values())


@pytest.fixture
def fish_offers(from_deb, home, run):
    def offers(typed):
        script = "source $argv[1]; complete --do-complete $argv[2]"
        rules = from_deb / "share/fish/vendor_completions.d/profcli.fish"
        command = ["fish", "--no-config", "-c", script, rules, f"profcli {typed}"]
        listed = run(*command, cwd=home, **environment_in(home))
        return [line.split("\t")[0] for line in listed.splitlines()]

    return offers


def test_fish_completes_commands_flags_values_and_files(fish_offers):
    for typed, completed in COMPLETIONS.items():
        assert fish_offers(typed) == ([] if typed == completed else completed.split()[-1:]), typed


def test_every_flag_of_every_command_is_offered(fish_offers, flags):
    assert {command: set(fish_offers(f"{command} --")) for command in flags} == flags


def test_the_man_page_has_every_flag_and_no_warning(from_deb, flags):
    command = ["man", "--warnings=w", "--manpath", from_deb / "share/man", "profcli"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stderr == ""
    sections = dict(re.findall(r"^(?:   )?(\w+)\n(.*?)(?=^(?:   )?\w)", result.stdout, re.M | re.S))
    for name, expected in flags.items():
        text = sections[name] + (sections["FILTERS"] if "FILTERS" in sections[name] else "")
        listed = re.findall(r"^ {7}(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
        assert {*listed, "--help"} == expected, name
