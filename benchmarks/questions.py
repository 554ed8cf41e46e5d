"""The other questions about an addition, on easy and on awkward pictures."""

import random

from benchmarks.measure import UNSTAMP, heading, row, side_by_side, target
from unstamp import addition, contest

OPTIONS = ["", "--count", "--explain", "--nearest", "--all --limit 10"]
# Name: the values that a horizontal and a vertical segment are drawn from, = for its own.
KINDS = {
    "clean": ("=", "="),
    "30% unknown": ("=======???", "=======???"),
    "all unknown": ("?", "?"),
    "black edges, unknown inside": ("1???", "1"),
    "2% damaged": ("=" * 48 + "01", "=" * 48 + "01"),
    "noise": ("01?", "01?"),
}


def run(folder, seed):
    """Print the table."""
    rng = random.Random(seed)
    names = [f"`{option}`" if option else "plain" for option in OPTIONS]
    heading("Addition: seconds for each option", "width", "picture", *names, "most MB", "target")
    for width, most, rounds in ((100, 0.2, 5), (100_000, 10, 1)):
        clean = addition.as_picture(contest.generate("addition", size=width, seed=seed))
        for kind, choices in KINDS.items():
            lines = [
                "".join(rng.choice(choices[number % 2]).replace("=", own) for own in line.decode())
                for number, line in enumerate(clean.lines)
            ]
            source = folder / "picture"
            source.write_text(str(addition.as_picture(lines)))
            jobs = {
                each: ([UNSTAMP, "solve", "addition", *each.split()], source) for each in OPTIONS
            }
            results = side_by_side(jobs, rounds).values()
            megabytes = max(each.megabytes for each in results)
            met = max(results).seconds < most and megabytes < 1000
            times = (f"{each.seconds:.2f}" for each in results)
            row(f"{width:,}", kind, *times, f"{megabytes:.0f}", target(f"{most} s", met))
