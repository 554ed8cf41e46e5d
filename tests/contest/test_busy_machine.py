"""Waiting for a processor is not charged to a program."""

import sys
from pathlib import Path

import pytest

from unstamp import contest
from unstamp._util.processes import Stopwatch

LIMIT = 2


def charged(wall_times, waited):
    """Return the readings at some wall times, and the wall times at which `waited` was asked."""
    now, looks = 0, []
    stopwatch = Stopwatch(LIMIT, lambda: 100 + now, lambda: looks.append(now) or waited(now))
    readings = []
    for wall_time in wall_times:
        now = wall_time
        readings.append(stopwatch.seconds())
    return readings, looks


def test_a_program_with_an_eighth_of_a_processor_is_charged_an_eighth():
    assert charged([1, 2, 4, 8, 24], lambda now: now * 7 / 8) == ([1, 2, 0.5, 1, 3], [4, 8, 24])


def test_a_program_that_sleeps_is_charged_in_full():
    assert charged([2.5], lambda _: 0)[0] == [2.5]


def test_the_wait_of_a_process_that_has_ended_still_counts():
    assert charged([3, 4], lambda now: 2.5 if now == 3 else 0)[0] == [0.5, 1.5]


def test_looks_are_seldom_but_no_overrun_is_told_without_one():
    steps = [2 + step / 1000 for step in range(1, 1001)]
    assert len(charged(steps, lambda now: now - 1)[1]) <= 21
    assert max(charged(steps, lambda now: now - 1.999)[0]) <= LIMIT


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/schedstat").exists(), reason="only Linux tells the wait")
@pytest.mark.parametrize("start", [[], ["sh", "-c", '"$0" "$@"; exit']])
def test_the_wait_is_seen_in_a_thread_and_behind_a_shell(start, folder):
    """The program's thread yields to a rival, and ends once it has waited twice the limit."""
    program = """
import os, threading
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
if os.fork() == 0:
    while True: pass
def work():
    os.nice(10)
    while int(open("/proc/thread-self/schedstat").read().split()[1]) < 4e9: pass
    print("myon")
threading.Thread(target=work).start()
"""
    command = [*start, sys.executable, "-S", "-c", program]
    report = contest.stress("flip", command, replay=b"1\n1\n0\n", timeout=LIMIT)
    assert report.verdict == "ok"
    assert report.seconds <= LIMIT
