"""Large boards: count, bound, time and memory, against the corner greedy and plain CP-SAT."""

import json
import sys

import numpy as np
from PIL import Image

from benchmarks import boards
from benchmarks.measure import HERE, UNSTAMP, heading, measure, row
from unstamp import flip

COLUMNS = "board", "count", "bound", "proof", "seconds", "MB", "proof kB", "check s"
MOST_SIDE_FOR_CP_SAT = 40  # The model has a variable for each of about side**4 / 4 rectangles.


def run(folder, seed):
    """Print a table for each set of boards. Generated ones stand in for missing outside data."""
    rng = np.random.default_rng(seed)
    flip.precompile()
    reference = list(boards.outside("boards")) if seed == 0 else []
    for title, family in (
        ("IOI 2002", list(boards.outside("ioi2002"))),
        ("Families", reference or boards.families(rng)),
        ("Extremes", boards.extremes(rng)),
    ):
        if family:
            heading(title, *COLUMNS, "greedy", "CP-SAT")
        for name, cells in family:
            source = saved(folder, cells)
            small = max(cells.shape) <= MOST_SIDE_FOR_CP_SAT
            general = _baseline("cp_sat", source) if small else ""
            row(name, *figures(source), _baseline("greedy", source), general)


def saved(folder, cells):
    """Write a board as a file, and return its path."""
    source = folder / "board.pbm"
    Image.fromarray(~cells).save(source)
    return source


def figures(source):
    """Solve a board with a certificate, check that without solving, and return the columns."""
    ours = measure([UNSTAMP, "solve", "flip", "--certificate"], source)
    result = json.loads(ours.output)
    answer = source.with_name("answer.json")
    answer.write_bytes(ours.output)
    check = measure([UNSTAMP, "check", "flip", "--no-solve", "-", answer], source)
    if check.output.startswith(b"accepted") != result["optimal"]:
        raise RuntimeError(f"the check says {check.output}")
    return (
        result["count"],
        result["lower_bound"],
        result["proof"] if result["optimal"] else "open",
        f"{ours.seconds:.1f}",
        f"{ours.megabytes:.0f}",
        f"{len(json.dumps(result['certificate'])) / 1000:.1f}",
        f"{check.seconds:.1f}",
    )


def _baseline(name, source):
    return (
        measure([sys.executable, HERE / "baselines" / f"{name}.py"], source).output.decode().strip()
    )
