"""How the CPU time of `stress --replay` grows with the number of tests."""

import resource
import subprocess

from benchmarks.measure import UNSTAMP, heading, row, target

FILES = ["--input-file", "flip.in", "--output-file", "flip.out"]
# Whether it is run from inside the folder, its options, and a program for the shell.
WAYS = {
    "from outside": (False, [], "echo myon"),
    "from inside": (True, [], "echo myon"),
    "from inside, each test failing": (True, [], "exit 1"),
    "from inside, with files": (True, FILES, "echo myon > flip.out"),
}


def run(folder, seed):
    """Print the table."""
    heading("Replaying a folder", "way", "200 tests", "2,000 tests", "target")
    for count in (200, 2000):
        (folder / f"tests{count}").mkdir()
        for number in range(count):
            (folder / f"tests{count}" / f"{number}.in").write_text("1\n1\n0\n")
    for name, way in WAYS.items():
        few, many = (_cpu_seconds(folder / f"tests{count}", *way) for count in (200, 2000))
        goal = target(f"11x (is {many / few:.1f}x)", many <= 11 * few)
        row(name, f"{few:.2f}", f"{many:.2f}", goal)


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
