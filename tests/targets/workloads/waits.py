"""Run named threads that each wait in one way, next to three CPU-bound ones.

Usage: waits.py [SECONDS]
Each thread is named after its function. The first line printed is JSON with
the thread ids; the last has the CPU seconds that each thread really used.
"""

import asyncio
import json
import os
import queue
import selectors
import socket
import subprocess
import sys
import threading
import time

FOREVER = 86400
running = True


def queue_get_block():
    queue.Queue().get(block=True)


def queue_get():
    queue.Queue().get()


def simplequeue_get():
    queue.SimpleQueue().get()


def time_sleep():
    time.sleep(FOREVER)


def lock_acquire():
    lock = threading.Lock()
    lock.acquire()
    lock.acquire()


def event_wait():
    threading.Event().wait()


def socket_recv():
    ours, theirs = socket.socketpair()
    ours.recv(1)


def selector_select():
    ours, theirs = socket.socketpair()
    selector = selectors.DefaultSelector()
    selector.register(ours, selectors.EVENT_READ)
    selector.select()


def asyncio_idle():
    asyncio.new_event_loop().run_forever()


def subprocess_wait():
    # The child exits when its stdin closes, that is, when this process ends.
    subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL).wait()


def cpu_one():
    x = 0
    while running:
        x ^= 1


def cpu_two():
    x = 0
    while running:
        x ^= 1


def decoy():
    # Never blocks, but its hot line fools anything that guesses from source text.
    x = 0
    while running:
        x ^= len("q.get(block=True) or sleep(1)")


def main(seconds):
    bodies = [
        queue_get_block,
        queue_get,
        time_sleep,
        lock_acquire,
        event_wait,
        socket_recv,
        selector_select,
        asyncio_idle,
        subprocess_wait,
    ]
    if hasattr(queue, "SimpleQueue"):  # Python 3.7 and later
        bodies.append(simplequeue_get)
    threads = [
        threading.Thread(target=fn, name=fn.__name__, daemon=True)
        for fn in bodies + [cpu_one, cpu_two, decoy]
    ]
    for thread in threads:
        if thread.name == "cpu_one":
            time.sleep(0.1)  # let the waiters settle before the GIL gets busy
        thread.start()
    tids = {t.name: getattr(t, "native_id", None) for t in threads}
    print(json.dumps({"ready": os.getpid(), "tids": tids}), flush=True)
    start = time.perf_counter()
    time.sleep(seconds)
    cpu = {}
    if hasattr(time, "pthread_getcpuclockid"):
        cpu = {t.name: time.clock_gettime(time.pthread_getcpuclockid(t.ident)) for t in threads}
    print(json.dumps({"elapsed": time.perf_counter() - start, "cpu": cpu}), flush=True)
    global running
    running = False


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 5.0)
