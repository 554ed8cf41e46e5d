"""What checking a certificate costs: for noise beside solving, and for proofs that are slow."""

import json

import numpy as np

from benchmarks.large_boards import saved
from benchmarks.measure import UNSTAMP, heading, measure, row, side_by_side, target
from unstamp import flip

CHECK = [UNSTAMP, "check", "flip", "--no-solve", "-"]
VERDICT_CODES = 0, 1, 3


def run(folder, seed):
    """Print the tables."""
    flip.precompile()
    _noise(folder, np.random.default_rng(seed))
    heading("Slow certificates", "certificate", "verdict", "seconds", "MB")
    for name, (cells, certificate) in {
        "a true one, for a strip of 3x60,000": _strip(30_000),
        "one that lacks branches, for 100 groups of dots": _groups(100),
    }.items():
        dots = [[y, x, y + 1, x + 1] for y, x in np.argwhere(cells).tolist()]
        answer = folder / "answer.json"
        answer.write_text(json.dumps({"rectangles": dots, "certificate": certificate}))
        check = measure([*CHECK, answer], saved(folder, cells), VERDICT_CODES)
        verdict = check.output.decode().split(":")[0]
        row(name, verdict, f"{check.seconds:.1f}", f"{check.megabytes:.0f}")


def _noise(folder, rng):
    source, answer = saved(folder, rng.random((1500, 1500)) < 0.5), folder / "answer.json"
    solve = [UNSTAMP, "solve", "flip", "--certificate"]
    answer.write_bytes(measure(solve, source).output)
    jobs = {"solve": (solve, source), "check": ([*CHECK, answer], source)}
    solving, checking = side_by_side(jobs, rounds=3).values()
    if not checking.output.startswith(b"accepted"):
        raise RuntimeError(f"the check says {checking.output}")
    times = checking.seconds / solving.seconds, checking.megabytes / solving.megabytes
    goal = target(f"1.5x solving (is {times[0]:.1f}x and {times[1]:.1f}x)", max(times) <= 1.5)
    heading("Noise of 1500x1500", "command", "seconds", "MB", "target")
    row("`solve --certificate`", f"{solving.seconds:.1f}", f"{solving.megabytes:.0f}", "")
    row("`check --no-solve`", f"{checking.seconds:.1f}", f"{checking.megabytes:.0f}", goal)


def _strip(dots):
    """Return two rows of dots. One light corner makes the verifier search for cycles."""
    cells = np.zeros((3, 2 * dots), bool)
    cells[::2, ::2] = True
    weights = [9] + [10] * (8 * dots - 1)
    bound = 4 * dots - sum(weights) // 39
    return cells, {"version": 1, "lower_bound": bound, "weights": weights}


def _groups(count):
    """Return groups of 3x3 dots, with a proof whose slack lets all their cycles take part."""
    group = np.zeros((6, 6), bool)
    group[::2, ::2] = True
    cells = np.kron(np.eye(count, dtype=bool), group)
    dots = np.argwhere(cells).tolist()
    proof = {"piece": None, "rule": "cycles", "flips": len(dots), "lightest": 1, "branches": dots}
    weights = [1] * 4 * len(dots)
    return cells, {"version": 2, "lower_bound": len(dots), "weights": weights, "proofs": [proof]}
