"""Like workloads/churn.py, but through generators, coroutines, C, operators and exceptions.

Usage: tangle.py SECONDS
A function named PARENT_x is only ever called by the one named PARENT.
"""

import json
import sys
import time


def spin_a():
    for _ in spin_a_generator():
        pass


def spin_a_generator():
    yield from spin_a_generator_inner()


def spin_a_generator_inner():
    yield 1
    yield 2


def spin_b():
    return max(1, 2, key=spin_b_key)


def spin_b_key(x):
    return sum(map(spin_b_key_mapped, (x,)))


def spin_b_key_mapped(x):
    return x


def spin_c():
    try:
        spin_c_coroutine().send(None)
    except StopIteration:
        return


async def spin_c_coroutine():
    await spin_c_coroutine_awaited()


async def spin_c_coroutine_awaited():
    return 1


def spin_d_init(self):
    pass


def spin_d_item(self, index):
    return index


def spin_d_property(self):
    return 1


class Thing:
    __init__ = spin_d_init
    __getitem__ = spin_d_item
    value = property(spin_d_property)


def spin_d():
    thing = Thing()
    return thing[thing.value]


def spin_e():
    try:
        spin_e_passes()
    except KeyError:
        return


def spin_e_passes():
    spin_e_passes_raises()


def spin_e_passes_raises():
    raise KeyError


def spin(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for _ in range(100):
            spin_a()
            spin_b()
            spin_c()
            spin_d()
            spin_e()


spin(float(sys.argv[1]))
print(json.dumps({}))
