"""Run Python in children of every kind, each in a function named for its kind, then exec."""

import multiprocessing
import os
import subprocess
import sys
import time


def work():
    end = time.process_time() + 0.12
    while time.process_time() < end:
        pass


def in_fork():
    work()


def in_spawn():
    work()


def in_subprocess():
    work()


def behind_shell():
    work()


def after_exec():
    work()


def main():
    children = [
        multiprocessing.get_context(method).Process(target=body)
        for method, body in (("fork", in_fork), ("spawn", in_spawn))
    ]
    for child in children:
        child.start()
    subprocess.run([sys.executable, __file__, "in_subprocess"])
    subprocess.run(["sh", "-c", 'sleep 0.03; "$0" "$1" behind_shell; :', sys.executable, __file__])
    for child in children:
        child.join()
    os.execv(sys.executable, [sys.executable, __file__, "after_exec"])


if __name__ == "__main__":
    globals()[sys.argv[1] if len(sys.argv) > 1 else "main"]()
