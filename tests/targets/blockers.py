"""Block threads in the ways that workloads/waits.py leaves out, until the input ends.

Each thread is named "REASON: HOW".
"""

import json
import multiprocessing
import os
import queue
import select
import socket
import subprocess
import sys
import threading

FOREVER = 86400
context = multiprocessing.get_context("fork")
keep_open = []


def connected_socket(timeout=None):
    ours, theirs = socket.socketpair()
    keep_open.extend([ours, theirs])
    ours.settimeout(timeout)
    return ours


def held_lock():
    lock = threading.Lock()
    lock.acquire()
    return lock


def bound_get():
    get = queue.SimpleQueue().get
    get()


def lock_after_queue():
    # The queue is still a local, and is left behind among the frame's operands.
    jobs = queue.SimpleQueue()
    jobs.put(1)
    lock = held_lock()
    max(1, 2, jobs.get())
    with lock:
        pass


def full_queue():
    jobs = queue.Queue(1)
    jobs.put(1)
    jobs.put(2)


def condition():
    with (waited := threading.Condition()):
        waited.wait()


class Jobs(queue.SimpleQueue):
    pass


def main():
    child = context.Process(target=lambda: threading.Event().wait(60), daemon=True)
    child.start()
    shared = context.Queue()
    bodies = {
        "queue.get: with a timeout": lambda: queue.Queue().get(timeout=FOREVER),
        "queue.get: PriorityQueue": lambda: queue.PriorityQueue().get(),
        "queue.get: bound method": bound_get,
        "queue.get: SimpleQueue with a timeout": lambda: queue.SimpleQueue().get(timeout=FOREVER),
        "queue.get: SimpleQueue subclass": lambda: Jobs().get(),
        "queue.get: iter": lambda: [job for job in iter(queue.SimpleQueue().get, None)],
        "queue.get: multiprocessing": lambda: shared.get(),
        "queue.get: multiprocessing, second reader": lambda: shared.get(),
        "queue.get: multiprocessing with a timeout": lambda: context.Queue().get(timeout=FOREVER),
        "queue.get: multiprocessing SimpleQueue": lambda: context.SimpleQueue().get(),
        "lock: after a queue": lock_after_queue,
        "lock: put": full_queue,
        "lock: condition": condition,
        "lock: semaphore": lambda: threading.Semaphore(0).acquire(),
        "lock: join": lambda: threading.main_thread().join(),
        "event: with a timeout": lambda: threading.Event().wait(FOREVER),
        "event: multiprocessing": lambda: context.Event().wait(),
        "socket: with a timeout": lambda: connected_socket(FOREVER).recv(1),
        "socket: read": lambda: os.read(connected_socket().fileno(), 1),
        "file: pipe": lambda: os.read(os.pipe()[0], 1),
        "select: select": lambda: select.select([connected_socket()], [], []),
        "subprocess: output": lambda: subprocess.run(["cat"], capture_output=True),
        "subprocess: join": child.join,
    }
    for name, body in bodies.items():
        threading.Thread(target=body, name=name, daemon=True).start()
    print(json.dumps(list(bodies)), flush=True)
    sys.stdin.read()


main()
