"""Large boards: count, bound, time and memory, against the corner greedy and plain CP-SAT."""

import csv
import json
import sys

import numpy as np
from PIL import Image

from benchmarks import boards
from benchmarks.measure import HERE, SHARED, UNSTAMP, heading, measure, row
from unstamp import flip

COLUMNS = "board", "known", "count", "bound", "proof", "seconds", "MB", "greedy", "CP-SAT"
MOST_SIDE_FOR_CP_SAT = 40  # The model has a variable for each of about side**4 / 4 rectangles.


def run(folder, seed):
    """Print a table for each set of boards."""
    dice = np.random.default_rng(seed)
    flip.solve(dice.random((50, 50)) < 0.5)  # Compiles the kernels if need be.
    if SHARED.is_dir():
        heading("IOI 2002", *COLUMNS)
        for name, cells, known in _outside("ioi2002"):
            _report(folder, name, cells, known["optimum"])
            _report(folder, f"{name} shuffled", boards.shuffled(dice, cells), known["optimum"])
        heading("Reference boards", *COLUMNS)
        for name, cells, known in _outside("boards"):
            _report(
                folder, name, cells, "..".join(dict.fromkeys([known["at_least"], known["at_most"]]))
            )
    for title, family in (("Fresh boards", boards.families), ("Extremes", boards.extremes)):
        heading(title, *COLUMNS)
        for name, cells in family(dice):
            _report(folder, name, cells, "")


def _outside(place):
    with (SHARED / "flip" / place / "known.tsv").open() as file:
        for known in csv.DictReader(file, delimiter="\t"):
            (board,) = flip.read(SHARED / "flip" / place / known["file"])
            cells = np.array([np.frombuffer(line, np.uint8) for line in board.lines]) % 2 == 1
            yield known["file"].partition(".")[0], cells, known


def _report(folder, name, cells, known):
    source = folder / "board.pbm"
    Image.fromarray(~cells).save(source)
    ours = measure([UNSTAMP, "solve", "flip", "--json"], source)
    result = json.loads(ours.output)
    proof = result["proof"] if result["optimal"] else "open"
    greedy = _baseline("greedy", source)
    small = max(cells.shape) <= MOST_SIDE_FOR_CP_SAT and "shuffled" not in name
    general = _baseline("cp_sat", source) if small else ""
    figures = result["count"], result["lower_bound"], proof, f"{ours.seconds:.1f}"
    row(name, known, *figures, f"{ours.megabytes:.0f}", greedy, general)


def _baseline(name, source):
    run = measure([sys.executable, HERE / "baselines" / f"{name}.py"], source)
    return f"{run.output.decode().strip()} ({run.seconds:.1f} s, {run.megabytes:.0f} MB)"
