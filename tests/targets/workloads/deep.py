"""Do a fixed amount of work in a hot loop at the bottom of a deep stack.

Usage: deep.py [ITERATIONS] [DEPTH]
The last line printed is JSON with the elapsed time. Compare it with an
unprofiled run to get the slowdown.
"""

import json
import os
import sys
import time


def step(x):
    return (x + 1) & 127


def hot(iterations):
    # Mostly plain bytecode, with one call per 20 steps, so that profilers
    # that hook calls and returns also get a chance to take samples.
    x = 0
    for _ in range(iterations):
        for i in range(20):
            x ^= i
        x = step(x)


def descend(depth, iterations):
    if depth > 1:
        descend(depth - 1, iterations)
    else:
        hot(iterations)


def main(iterations, depth):
    sys.setrecursionlimit(max(1000, depth + 100))
    print(json.dumps({"ready": os.getpid()}), flush=True)
    wall, cpu = time.perf_counter(), time.process_time()
    descend(depth, iterations)
    print(
        json.dumps({"elapsed": time.perf_counter() - wall, "cpu": time.process_time() - cpu}),
        flush=True,
    )


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if len(sys.argv) > 1 else 5000000,
        int(sys.argv[2]) if len(sys.argv) > 2 else 50,
    )
