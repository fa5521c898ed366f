"""Keep starting threads and processes, and compiling code that takes the last code's addresses.

Usage: restless.py SECONDS
Job N runs outer_N and inner_N from the file <job_N>, in a thread named job_N.
"""

import json
import os
import subprocess
import sys
import threading
import time

TEMPLATE = """
def inner_{0}():
    for i in range(20000):
        pass
def outer_{0}():
    inner_{0}()
outer_{0}()
"""


def job(number):
    scope = {}
    exec(compile(TEMPLATE.format(number), f"<job_{number}>", "exec"), scope)
    scope.clear()


def start_process(number):
    if number % 3 == 0:
        subprocess.run(["sleep", "0.01"])
    elif number % 3 == 1:
        subprocess.run([sys.executable, "-Sc", "sum(range(500000))"])
    elif pid := os.fork():
        os.waitpid(pid, 0)
    else:
        for offset in range(30):
            job(900000000 + offset)
        os._exit(0)


def main(seconds):
    print(json.dumps({"ready": os.getpid()}), flush=True)
    end = time.monotonic() + seconds
    jobs = processes = 0
    while time.monotonic() < end:
        for _ in range(20):
            jobs += 1
            number = 100000000 + jobs  # names of one length are the likeliest to be confused
            thread = threading.Thread(target=job, args=(number,), name=f"job_{number}")
            thread.start()
            thread.join()
        start_process(processes)
        processes += 1
    print(json.dumps({"jobs": jobs, "processes": processes}), flush=True)


main(float(sys.argv[1]))
