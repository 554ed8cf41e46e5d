"""The memory that it takes to judge the output of a program that is caught in a loop."""

from benchmarks.measure import UNSTAMP, heading, measure, row, target
from unstamp import contest

LINES = 3_000_000  # Of one spell, that is just within the output that `stress` allows.
OUTPUTS = [
    ("flip", "", "myon"),
    ("flip", "", "0"),
    ("flip", f"{LINES}\n", "1 1 1 1"),
    ("addition", "", "1"),
]


def run(folder, seed):
    """Print the table."""
    heading(
        f"Judging {LINES:,} lines", "problem", "each line", "seconds", "MB", "replay MB", "target"
    )
    for problem, head, line in OUTPUTS:
        (folder / "test").write_text(contest.generate(problem, seed=seed))
        (folder / "lines").write_text(head + f"{line}\n" * LINES)
        command = [UNSTAMP, "check", problem, folder / "test", "-"]
        taken = measure(command, folder / "lines", codes=(1, 2))
        replay = [UNSTAMP, "stress", problem, "--replay", "-", "--", "cat", folder / "lines"]
        replayed = measure(replay, folder / "test", codes=(1,))
        megabytes = [each.megabytes for each in (taken, replayed)]
        goal = target("400 MB; replay 200 MB", megabytes[0] < 400 and megabytes[1] <= 200)
        row(problem, f"`{line}`", f"{taken.seconds:.1f}", *map(round, megabytes), goal)
