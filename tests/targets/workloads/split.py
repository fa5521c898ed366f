"""Spend 50 %, 30 % and 20 % of the CPU time in three functions.

Usage: split.py [SECONDS]
The last line printed is JSON with the shares this run really had.
"""

import json
import os
import random
import sys
import time


def fifty(n):
    x = 0
    for i in range(n):
        x ^= i & 7


def thirty(n):
    x = 0
    for i in range(n):
        x ^= i & 7


def twenty(n):
    x = 0
    for i in range(n):
        x ^= i & 7


def main(seconds):
    parts = ((fifty, 5), (thirty, 3), (twenty, 2))
    wall = {fn.__name__: 0.0 for fn, _ in parts}
    cpu = dict(wall)
    rng = random.Random(1)
    print(json.dumps({"ready": os.getpid()}), flush=True)
    start = time.perf_counter()
    while time.perf_counter() - start < seconds:
        # Vary the length of a round so that it cannot lock onto the sampler's period.
        unit = rng.randrange(20000, 60000)
        for fn, weight in parts:
            w, c = time.perf_counter(), time.process_time()
            fn(unit * weight)
            cpu[fn.__name__] += time.process_time() - c
            wall[fn.__name__] += time.perf_counter() - w
    print(
        json.dumps(
            {
                "elapsed": time.perf_counter() - start,
                "cpu_percent": {k: 100 * v / sum(cpu.values()) for k, v in cpu.items()},
                "wall_percent": {k: 100 * v / sum(wall.values()) for k, v in wall.items()},
            }
        ),
        flush=True,
    )


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 5.0)
