"""Park threads in stacks of many shapes, and print those stacks as Python itself sees them.

One function is also stopped at each of its instructions, in a thread apiece, to test its line
table. The program ends when its input does.
"""

import asyncio
import dis
import enum
import json
import sys
import threading
import time

never = threading.Lock()
never.acquire()
parked = {}


def park():
    # The report is made on the line that blocks, so that both see the same line.
    never.acquire(parked.setdefault(threading.current_thread(), describe(sys._getframe())) != [])


def describe(frame):
    frames = []
    while frame:
        code = frame.f_code
        name = getattr(code, "co_qualname", code.co_name)
        line = frame.f_lineno
        if frame.f_trace and sys.version_info < (3, 10):  # f_lineno then lags behind
            line = [n for start, n in dis.findlinestarts(code) if start <= frame.f_lasti][-1]
        frames.append({"name": name, "file": code.co_filename, "line": line})
        frame = frame.f_back
    return frames[::-1]


class Outer:
    class Inner:
        def __init__(self, blocks):
            if blocks:
                park()

        @property
        def value(self):
            return park()


def construct():
    # Once this call is specialized, 3.13 and later put a shim frame under __init__.
    for count in range(200):
        Outer.Inner(count == 199)


def café():
    函数()


def 函数():
    𠮷()


def 𠮷():
    park()


def generate():
    yield park()


def delegate():
    yield from generate()


async def inner_coroutine():
    park()


async def outer_coroutine():
    await inner_coroutine()


def recurse(depth):
    return recurse(depth - 1) if depth else park()


LONG_JUMPS = (
    "def varied(items):\n"
    "    total = [\n        items,\n        1,\n    ]\n"
    + "\n" * 300
    + "    for item in items:\n"
    "        try:\n            total = 1 / item\n"
    "        except ZeroDivisionError:\n"
    + "\n" * 5000
    + "            total = (" + "item, " * 140 + ")\n"
    "    return total\n"
)  # fmt: skip
# 3.12 crashes when threads trace instructions.
STEP = "line" if sys.version_info[:2] == (3, 12) else "opcode"
scope = {}
exec(compile(LONG_JUMPS, "<varied ü>", "exec"), scope)


def stop_at_step(wanted):
    steps = []

    def trace(frame, event, argument):
        frame.f_trace_opcodes = STEP == "opcode"
        if event == STEP:
            steps.append(frame.f_lasti)
            if len(steps) == wanted:
                park()
        return trace

    sys.settrace(trace)
    scope["varied"]([1, 0])
    sys.settrace(None)
    return len(steps)


class Name(str, enum.Enum):
    __str__ = str.__str__
    ROLE = "named by an enum"


class Renamed(threading.Thread):
    def run(self):
        vars(self)["extra"] = 1  # makes a real dict of its attributes
        self.name = "renamed ✓"
        park()


def main():
    bodies = {
        "construct": construct,
        "property": lambda: Outer.Inner(False).value,
        "naïve 线程 🧵": café,
        "generator": lambda: list(delegate()),
        "coroutine": lambda: asyncio.run(outer_coroutine()),
        "through C": lambda: sorted([1], key=lambda _: list(map(lambda _: park(), [1]))),
        "deep": lambda: recurse(900),
        Name.ROLE: park,
    }
    threads = [threading.Thread(target=body, name=name) for name, body in bodies.items()]
    threads.append(Renamed())
    steps = stop_at_step(0)
    for step in (step for step in range(1, steps) if step < 35 or step > steps - 15):
        threads.append(threading.Thread(target=stop_at_step, args=(step,), name=f"step {step}"))
    for thread in threads:
        thread.daemon = True
        thread.start()
        while thread not in parked and thread.is_alive():
            time.sleep(0.001)
    print(json.dumps({str(thread.name): frames for thread, frames in parked.items()}), flush=True)
    sys.stdin.read()


main()
