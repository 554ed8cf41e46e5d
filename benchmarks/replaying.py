"""How the cost of `stress --replay` grows with the number of tests and the size of the folder."""

import resource
import subprocess

from benchmarks.measure import UNSTAMP, heading, row, side_by_side, target

FILES = ["--input-file", "flip.in", "--output-file", "flip.out"]
# Whether it is run from inside the folder, its options, and a program for the shell.
WAYS = {
    "from outside": (False, [], "echo myon"),
    "from inside": (True, [], "echo myon"),
    "from inside, each test failing": (True, [], "exit 1"),
    "from inside, with files": (True, FILES, "echo myon > flip.out"),
}


def run(folder, seed):
    """Print the tables."""
    _many_tests(folder)
    _full_folder(folder)


def _many_tests(folder):
    heading("Replaying a folder", "way", "200 tests", "2,000 tests", "target")
    for count in (200, 2000):
        (folder / f"tests{count}").mkdir()
        for number in range(count):
            (folder / f"tests{count}" / f"{number}.in").write_text("1\n1\n0\n")
    for name, way in WAYS.items():
        few, many = (_cpu_seconds(folder / f"tests{count}", *way) for count in (200, 2000))
        goal = target(f"11x (is {many / few:.1f}x)", many <= 11 * few)
        row(name, f"{few:.2f}", f"{many:.2f}", goal)


def _full_folder(folder):
    heading("A start with files", "entries in the current folder", "seconds", "target")
    test = folder / "one.in"
    test.write_text("1\n1\n0\n")
    replay = [UNSTAMP, "stress", "flip", *FILES, "--replay", "-", "--"]
    jobs = {}
    for count in (0, 50_000):
        here = folder / f"entries{count}"
        here.mkdir()
        for number in range(count):
            (here / str(number)).touch()
        start = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', here]
        jobs[count] = [*start, *replay, "sh", "-c", "echo myon > flip.out"], test, (0,)
    empty, full = (each.seconds for each in side_by_side(jobs, 9).values())
    row(0, f"{empty:.3f}", "")
    row("50,000", f"{full:.3f}", target(f"1.5x (is {full / empty:.2f}x)", full <= 1.5 * empty))


def _cpu_seconds(tests, is_inside, options, program):
    """Return the CPU time of the command and of all that it starts."""
    words = [UNSTAMP, "stress", "flip", *options, "--replay", "." if is_inside else tests]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [*words, "--", "sh", "-c", program],
        cwd=tests if is_inside else tests.parent,
        capture_output=True,
    )
    if done.returncode != (program == "exit 1"):
        raise RuntimeError(f"{words} failed: {done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
