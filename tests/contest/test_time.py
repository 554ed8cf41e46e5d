"""A run fails if it is too slow by the clock and by CPU time, or if it is merely waiting."""

import math
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import unstamp

from unstamp import contest
from unstamp._util.processes import Look, Stopwatch, look_at_descendants

LIMIT = 2
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows the processes")


def timed(ends_at, cores, is_ready=lambda look: True, can_look=True):
    """Watch a program that has so many cores. Return its end, its time, and when it was seen."""
    now, looks = 0, []

    def look():
        looks.append(now)
        return Look(cores * now, is_ready(len(looks)))

    stopwatch = Stopwatch(LIMIT, lambda: 100 + now, look if can_look else None)
    while now < ends_at and not stopwatch.must_stop():
        now += 1 / 1024
    return now, stopwatch.charged(now, cores * now, was_stopped=now < ends_at), looks


@pytest.mark.parametrize("cores", [0, 1, 8])
def test_within_the_limit_the_clock_counts_and_nothing_is_looked_at(cores):
    assert timed(1.5, cores) == (1.5, 1.5, [])


def test_on_a_busy_machine_a_run_may_end_late_and_has_its_cpu_time():
    assert timed(12, cores=1 / 8)[:2] == (12, 1.5)


@pytest.mark.parametrize(("cores", "stopped_at"), [(1, 2), (2, 2), (1 / 8, 16)])
def test_a_run_is_stopped_once_it_is_past_the_limit_both_ways(cores, stopped_at):
    end, seconds, _ = timed(math.inf, cores)
    assert stopped_at < end < stopped_at + 0.06
    assert seconds == min(end, cores * end) > LIMIT


def test_a_run_that_waits_is_stopped_at_the_third_look_and_has_the_limit():
    end, seconds, looks = timed(math.inf, 0, is_ready=lambda _: False)
    assert looks == pytest.approx([2, 2.05, 2.1], abs=0.005)
    assert (end, seconds) == (looks[-1], LIMIT)


def test_the_three_looks_must_come_in_a_row():
    assert timed(12, 1 / 8, is_ready=lambda look: look % 3 == 0)[:2] == (12, 1.5)


def test_with_no_look_the_clock_alone_decides():
    end, seconds, _ = timed(12, 1 / 8, can_look=False)
    assert LIMIT < seconds == end < LIMIT + 0.002


def python(text):
    return [sys.executable, "-S", "-c", f"import hashlib, os, threading, time\n{text}"]


def replay(command, timeout):
    return contest.stress("flip", command, replay=b"1\n1\n0\n", timeout=timeout)


WORK = """
def work(seconds):
    data = bytes(2**16)
    while time.thread_time() < seconds:
        hashlib.sha256(data)  # This lets other threads run.
"""
ONE_CORE = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
THREADS = f"""{WORK}{ONE_CORE}
threads = [threading.Thread(target=work, args=[SECONDS]) for _ in range(8)]
for thread in threads: thread.start()
for thread in threads: thread.join()
print("myon")
"""


@linux
@pytest.mark.parametrize("seconds", ["0.15", "1e9"])
def test_the_cpu_time_of_all_threads_counts(seconds):
    report = replay(python(THREADS.replace("SECONDS", seconds)), timeout=0.5)
    assert report.verdict == "timeout"
    # All the threads share one limit, and do not get one each.
    assert 0.5 <= float(re.search(r"used (\S+) s of CPU", report.reason)[1]) < 1.25


@linux
def test_a_run_that_ends_unseen_past_the_limit_is_judged_by_its_cpu_time(supervisor_after):
    program = python(f"{WORK}work(0.2); print('myon')")
    supervisor_after("import os; wait4 = os.wait4; os.wait4 = lambda process, _: wait4(process, 0)")
    assert replay(program, timeout=0.1).verdict == "timeout"


@linux
@pytest.mark.parametrize("start", [[], ["sh", "-c", '"$0" "$@"; exit']])
def test_a_program_whose_steps_wait_for_a_processor_is_in_time(start):
    """Each step is a thread that shares a core with six rivals, and ends before the next starts."""
    steps = f"""{WORK}{ONE_CORE}
for _ in range(8):
    thread = threading.Thread(target=work, args=[0.05]); thread.start(); thread.join()
print("myon")
"""
    with ExitStack() as stack:
        for _ in range(6):
            rival = subprocess.Popen(python(f"{ONE_CORE}while True: pass"), start_new_session=True)
            stack.callback(stack.enter_context(rival).kill)
        report = replay([*start, *python(steps)], timeout=1)
    assert report.verdict == "ok"
    assert report.seconds <= 1


@linux
def test_a_look_has_the_cpu_time_of_processes_that_have_ended():
    program = python(f"{WORK}os.wait() if os.fork() else os._exit(work(0.5) or 0)\ninput('ended')")
    before = look_at_descendants().cpu_seconds
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(5) == b"ended"
        used = look_at_descendants().cpu_seconds - before
        process.kill()
    assert used >= 0.45


@linux
def test_a_loop_of_short_processes_is_a_timeout():
    forks = f"{WORK}while True:\n    os.wait() if os.fork() else os._exit(work(0.02) or 0)"
    report = replay(python(forks), timeout=0.3)
    assert report.verdict == "timeout"
    assert "waiting" not in report.reason


def test_a_timeout_of_zero_gives_a_verdict(folder):
    assert unstamp("stress", "flip", "--timeout", 0, "--", "echo", "myon").returncode == 1
