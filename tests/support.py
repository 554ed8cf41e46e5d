"""What many tests share: the command, the outside data, and oracles that use no product code."""

import importlib
import io
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import redirect_stdout
from functools import cache
from itertools import combinations
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(),
    reason="needs the maintainers' collection of third-party inputs, which a clone does not have",
)


def repeated(quick, full):
    """Give a test its number of `rounds`: a few in `make test`, and all in `make test-slow`."""
    return pytest.mark.parametrize("rounds", [quick, pytest.param(full, marks=pytest.mark.slow)])


UNSTAMP = [sys.executable, "-m", "unstamp"]


def unstamp(*words, stdin=b"", env=None, **options):
    """Run the command. Whatever happens, it must not show a traceback."""
    done = subprocess.run(
        [*UNSTAMP, *map(str, words)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=300,
        **options,
    )
    done.stdout, done.stderr = (
        text.decode(errors="replace") for text in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class OnFullDisk(type(Path())):
    """A path whose writing fails halfway."""

    def write_bytes(self, data):
        self.write_text("half")
        raise OSError(28, "No space left on device")


def program_output(problem, name, text):
    """Run one of the exported programs in this process."""
    program = importlib.import_module(f"unstamp.{problem}.contest.programs.{name}")
    with mock.patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as output:
        program.main()
    return output.getvalue()


@cache
def flip_distances(rows, columns):
    """Breadth-first search: the fewest flips for every board, indexed by its binary digits."""
    moves = [
        sum(1 << y * columns + x for y in range(*ys) for x in range(*xs))
        for ys in combinations(range(rows + 1), 2)
        for xs in combinations(range(columns + 1), 2)
    ]
    distance = np.full(1 << rows * columns, -1, np.int8)
    distance[0] = depth = 0
    while len(frontier := np.flatnonzero(distance == depth)):
        depth += 1
        for move in moves:
            reached = frontier ^ move
            distance[reached[distance[reached] < 0]] = depth
    return distance


def rows_of(number, rows, columns):
    digits = f"{number:0{rows * columns}b}"
    return [digits[y * columns : (y + 1) * columns] for y in range(rows)]


def clears(board, rectangles):
    cells = np.array([[int(cell) for cell in row] for row in board], bool)
    for top, left, bottom, right in rectangles:
        cells[top:bottom, left:right] ^= True
    return not cells.any()


def boxes(side, count, seed):
    rng, cells = np.random.default_rng(seed), np.zeros((side, side), bool)
    for _ in range(count):
        rows, columns = (slice(*sorted(rng.choice(side + 1, 2, replace=False))) for _ in "yx")
        cells[rows, columns] ^= True
    return cells


def noise(rows, columns, seed, density=0.5):
    return np.random.default_rng(seed).random((rows, columns)) < density


def grid_text(cells):
    return "".join("".join(str(int(cell)) for cell in row) + "\n" for row in cells)


JURY = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


def printed(lines, font=JURY):
    """The nine rows of a picture, segment by segment as the statement words it."""
    width = len(lines[0])
    across = [["0"] * width for _ in range(5)]
    down = [["0"] * (width + 1) for _ in range(4)]
    for i, line in enumerate(lines):
        for j, digit in enumerate(line):
            places = {
                "a": (across[i], j),
                "g": (across[i + 1], j),
                "d": (across[i + 2], j),
                "f": (down[i], j),
                "b": (down[i], j + 1),
                "e": (down[i + 1], j),
                "c": (down[i + 1], j + 1),
            }
            for segment in font[int(digit)]:
                row, index = places[segment]
                row[index] = "1"
    return tuple("".join((down if row % 2 else across)[row // 2]) for row in range(9))


def additions(width):
    """Every addition of a width, the smallest first."""
    return [
        tuple(f"{number:0{width}}" for number in (a, b, a + b))
        for a in range(10**width)
        for b in range(10**width - a)
    ]


@cache
def additions_by_picture(width, font=JURY):
    found = defaultdict(list)
    for lines in additions(width):
        found[printed(lines, font)].append(lines)
    return dict(found)


def changed(rows, rng, count, to=None):
    """The picture with some segments toggled, or set to a value."""
    rows = [list(row) for row in rows]
    for _ in range(count):
        row = rng.choice(rows)
        index = rng.randrange(len(row))
        row[index] = to or "10"[row[index] == "1"]
    return tuple(map("".join, rows))


def picture_text(rows):
    lines = [" " * (1 - row % 2) + " ".join(values) for row, values in enumerate(rows)]
    return "\n".join([str(len(rows[0])), *lines, ""])
