"""Run many mostly idle threads with deep stacks, and one busy main thread.

Usage: threads.py [SECONDS] [THREADS] [DEPTH]
The last line printed is JSON with the work the busy thread got done.
"""

import json
import os
import sys
import threading
import time


def descend(depth, started, stop):
    if depth > 1:
        descend(depth - 1, started, stop)
    else:
        started.release()
        while not stop.wait(1.0):  # wakes once a second
            pass


def busy(seconds):
    rounds = x = 0
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for i in range(200):
            x ^= i
        rounds += 1
    return rounds


def main(seconds, count, depth):
    started, stop = threading.Semaphore(0), threading.Event()
    for i in range(count):
        threading.Thread(
            target=descend, args=(depth, started, stop), name=f"idle-{i}", daemon=True
        ).start()
        started.acquire()
    print(json.dumps({"ready": os.getpid()}), flush=True)
    start = time.perf_counter()
    rounds = busy(seconds)
    print(json.dumps({"elapsed": time.perf_counter() - start, "rounds": rounds}), flush=True)
    stop.set()


if __name__ == "__main__":
    main(
        float(sys.argv[1]) if len(sys.argv) > 1 else 5.0,
        int(sys.argv[2]) if len(sys.argv) > 2 else 64,
        int(sys.argv[3]) if len(sys.argv) > 3 else 30,
    )
