"""Make very short calls through distinct chains, to expose torn stack reads.

Usage: churn.py [SECONDS]
Below spin(), a real stack is always a prefix of one of CHAINS. Anything else
(a1 -> b2, or c1 -> dispatch -> d2) never existed. The c and d chains share
dispatch(), so checking caller/callee pairs alone does not catch every tear.
"""

import json
import os
import sys
import time

CHAINS = (
    ("a1", "a2", "a3"),
    ("b1", "b2", "b3"),
    ("c1", "dispatch", "c2", "dispatch", "c3"),
    ("d1", "dispatch", "d2", "dispatch", "d3"),
)


def is_possible(names):
    """Whether these function names, outermost first, can be seen below spin()."""
    return any(tuple(names) == chain[: len(names)] for chain in CHAINS)


def dispatch(fn, x):
    return fn(x)


def a1(x):
    return a2(x)


def a2(x):
    return a3(x)


def a3(x):
    return x + 1


def b1(x):
    return b2(x)


def b2(x):
    return b3(x)


def b3(x):
    return x + 2


def c1(x):
    return dispatch(c2, x)


def c2(x):
    return dispatch(c3, x)


def c3(x):
    return x + 3


def d1(x):
    return dispatch(d2, x)


def d2(x):
    return dispatch(d3, x)


def d3(x):
    return x + 4


def spin(seconds):
    rounds = 0
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for _ in range(1000):
            a1(0)
            b1(0)
            c1(0)
            d1(0)
        rounds += 1000
    return rounds


def main(seconds):
    print(json.dumps({"ready": os.getpid()}), flush=True)
    start = time.perf_counter()
    rounds = spin(seconds)
    print(json.dumps({"elapsed": time.perf_counter() - start, "rounds": rounds}), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 5.0)
