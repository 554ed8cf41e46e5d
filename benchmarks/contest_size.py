"""Start-up, many small boards and wide pictures, against bare Python and textbook C++."""

import shutil
import subprocess
import sys

from benchmarks.measure import HERE, UNSTAMP, heading, measure, row, side_by_side, target
from unstamp import contest

# Name: problem, size, datasets, the most time in starts of Python, the most megabytes.
CASES = {
    "one 5x5 board": ("flip", 5, 1, 3, None),
    "10,000 boards of 5x5": ("flip", 5, 10_000, 11, 32),
    "100,000 boards of 5x5": ("flip", 5, 100_000, None, None),
    "1,000 boards of 8x8": ("flip", 8, 1000, 20, None),
    "10,000 boards of 8x8": ("flip", 8, 10_000, None, None),
    "width 100": ("addition", 100, 1, 3, None),
    "width 1,000,000": ("addition", 10**6, 1, 35, 150),
    "width 10,000,000": ("addition", 10**7, 1, None, None),
}
CERTIFIED = "10,000 boards of 5x5"


def run(folder, seed):
    """Print the table. A case with no target of its own is ten times the one above it."""
    jobs = {}
    for number, (name, (problem, size, datasets, _, _)) in enumerate(CASES.items()):
        source = folder / f"contest-{number}"
        source.write_text(contest.generate(problem, size=size, datasets=datasets, seed=seed))
        jobs[name] = [UNSTAMP, "solve", problem], source
    command, boards = jobs[CERTIFIED]
    jobs["certified"] = [*command, "--certificate"], boards
    jobs["python"] = [sys.executable, "-c", "pass"], source
    results = side_by_side(jobs, rounds=9)
    bare = results["python"].seconds
    baselines = {"flip": _compiled("bfs", folder), "addition": _compiled("column_dp", folder)}

    heading(
        "Contest sizes", "input", "seconds", "x Python", "MB", "target", "C++ seconds", "C++ MB"
    )
    row("`python -c pass`", f"{bare:.3f}", "1.0", f"{results['python'].megabytes:.0f}", "", "", "")
    above = None
    for name, (problem, size, _, starts, megabytes) in CASES.items():
        ours = results[name]
        if starts:
            goals = [target(f"{starts}x", ours.seconds <= starts * bare)]
            goals += [target(f"{megabytes} MB", ours.megabytes < megabytes)] if megabytes else []
        else:
            growth = ours.seconds / above.seconds
            goals = [target(f"12x the row above (is {growth:.1f}x)", growth <= 12)]
        theirs = ["", ""]
        if baselines[problem] and (problem == "addition" or size == 5):
            baseline = measure([baselines[problem]], jobs[name][1])
            if baseline.output != ours.output:
                raise RuntimeError(f"{name}: the baseline gives another answer")
            theirs = [f"{baseline.seconds:.3f}", f"{baseline.megabytes:.0f}"]
        figures = f"{ours.seconds:.3f}", f"{ours.seconds / bare:.1f}", f"{ours.megabytes:.0f}"
        row(name, *figures, ", ".join(goals), *theirs)
        above = ours
    _certificates(results[CERTIFIED], results["certified"], boards)


def _certificates(plain, certified, boards):
    answer = boards.with_name("answer.json")
    answer.write_bytes(certified.output)
    check = measure([UNSTAMP, "check", "flip", "--no-solve", "-", answer], boards)
    if not check.output.startswith(b"accepted"):
        raise RuntimeError(f"the check says {check.output[:200]}")
    times = certified.seconds / plain.seconds
    goal = target(f"5x the plain run (is {times:.1f}x)", times <= 5)
    heading(f"Certificates for {CERTIFIED}", "seconds", "target", "output kB", "check s")
    row(f"{certified.seconds:.3f}", goal, len(certified.output) // 1000, f"{check.seconds:.2f}")


def _compiled(name, folder):
    compiler = shutil.which("c++")
    if not compiler:
        print(f"No C++ compiler: the baseline {name} is skipped.")
        return None
    source = HERE / "baselines" / f"{name}.cpp"
    subprocess.run([compiler, "-O2", "-std=c++17", "-o", folder / name, source], check=True)
    return folder / name
