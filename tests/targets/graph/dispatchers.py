"""Callers that reach their own jobs through shared functions.

    dispatchers.py many | two_jobs | two_dispatchers

A caller named `wants_X_Y` runs only `job_X` and `job_Y`.
"""

import sys

JOB = """
def job_{0}():
    total = 0
    for i in range({1}):
        total += i * i
"""
CALLER = """
def wants_{0}():
    for job in [{1}]:
        {2}(job)
"""


def run(job):
    job()


def relay(job):
    run(job)


# Each caller's dispatcher, and the sizes of its jobs.
SHAPES = {
    "many": ("run", [[20_000 + 3_000 * n] for n in range(20)]),
    "two_jobs": ("run", [[30_000, 70_000], [50_000], [120_000]]),
    "two_dispatchers": ("relay", [[40_000], [200_000]]),
}

dispatcher, callers = SHAPES[sys.argv[1]]
source = ""
names = ["_".join(map(str, sizes)) for sizes in callers]
for name, sizes in zip(names, callers):
    source += "".join(JOB.format(size, size) for size in sizes)
    source += CALLER.format(name, ", ".join(f"job_{size}" for size in sizes), dispatcher)
exec(compile(source, "generated.py", "exec"))
for _ in range(5):
    for name in names:
        globals()[f"wants_{name}"]()
