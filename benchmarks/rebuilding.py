"""A folder of bitmaps as a build step: the first build, rebuilds, and a growing tree."""

import itertools
import json
import shutil
import sys

import numpy as np

from benchmarks import boards
from benchmarks.large_boards import saved
from benchmarks.measure import heading, measure, row, side_by_side, target
from unstamp import flip

# Runs the command, and then prints which of the two packages it imported.
TELLING = """
import sys
from unstamp.cli import main
code = main()
print(*{"numpy", "numba"} & set(sys.modules))
sys.exit(code)
"""


def run(folder, seed):
    """Print the tables. Without the outside data, generated pictures stand in."""
    rng = np.random.default_rng(seed)
    flip.precompile()
    (folder / "icons").mkdir()
    real = list(boards.outside("everyday")) if seed == 0 else []
    pictures = real or [*boards.small_pictures(rng), ("hard", boards.boxes(rng, 100, 300))]
    files = [
        saved(folder, cells).rename(folder / "icons" / f"{name}.pbm") for name, cells in pictures
    ]
    proven = _open_boards(folder, files)
    _rebuilds(folder, proven, rng)
    _growth(folder, rng)


def _nothing(folder):
    (folder / "nothing").touch()
    return folder / "nothing"


def _command(inputs, out):
    words = ["solve", "flip", *inputs, "--out", out, "--output-format", "svg"]
    return [sys.executable, "-c", TELLING, *words]


def _build(folder, files, out):
    """Return the measure of one build, and the names of the files that it wrote."""

    def stamps():
        return {(path.name, path.stat().st_mtime_ns) for path in (folder / out).rglob("*.*")}

    before = stamps()
    taken = measure(_command(files, folder / out), _nothing(folder), codes=[0])
    return taken, {name for name, _ in stamps() - before}


def _open_boards(folder, files):
    """Time a rebuild of a tree with open boards, and of one without. Return the proven files."""

    def job(tree):
        command = _command([folder / tree], folder / f"{tree}-out")
        return [*command, "--time-limit", "10"], _nothing(folder)

    measure(*job("icons"))
    results = (folder / "icons-out" / f"{file.name}.json" for file in files)
    optimal = [json.loads(result.read_text())["optimal"] for result in results]
    proven = list(itertools.compress(files, optimal))
    (folder / "proven").mkdir()
    for file in proven:
        shutil.copy(file, folder / "proven")
    measure(*job("proven"))
    whole, part = side_by_side({tree: job(tree) for tree in ("icons", "proven")}, 5).values()
    heading("Rebuilding a tree with open boards", "boards", "open", "seconds", "target")
    row(len(proven), 0, f"{part.seconds:.2f}", "")
    ratio = whole.seconds / part.seconds
    goal = target(f"1.2x the row above (is {ratio:.2f}x)", ratio <= 1.2)
    row(len(files), len(files) - len(proven), f"{whole.seconds:.2f}", goal)
    return proven


def _rebuilds(folder, files, rng):
    heading(
        f"Building {len(files)} files", "build", "seconds", "files written", "imports", "target"
    )
    first, written = _build(folder, files, "built")
    row("first", f"{first.seconds:.1f}", len(written), first.output.decode().strip(), "")
    again, written = _build(folder, files, "built")
    share = again.seconds / first.seconds
    is_met = share <= 0.25 and not written and not again.output.strip()
    goal = target(f"0.25x the first (is {share:.2f}x)", is_met)
    row("no change", f"{again.seconds:.1f}", len(written), again.output.decode().strip(), goal)
    shutil.copy(saved(folder, boards.code(rng)), files[0])
    changed, written = _build(folder, files, "built")
    goal = target("its two files", written == {f"{files[0].name}.{end}" for end in ("json", "svg")})
    row(
        "one changed", f"{changed.seconds:.1f}", len(written), changed.output.decode().strip(), goal
    )


def _growth(folder, rng):
    columns = "files", "first s", "rebuild s", "by name s", "most MB", "target"
    heading("A tree of noise 8x8, with 100 files in each subfolder", *columns)
    seconds = None
    for count in (500, 5000):
        tree = folder / f"tree{count}"
        files = [tree / str(number // 100) / f"{number}.pbm" for number in range(count)]
        for file in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            saved(folder, rng.random((8, 8)) < 0.5).rename(file)
        first, _ = _build(folder, [tree], f"mirrored{count}")
        _build(folder, files, f"flat{count}")
        jobs = {
            out: (_command(inputs, folder / f"{out}{count}"), _nothing(folder))
            for out, inputs in (("mirrored", [tree]), ("flat", files))
        }
        again, named = side_by_side(jobs, rounds=5).values()
        ratio, total = again.seconds / named.seconds, first.seconds + again.seconds
        goals = [target(f"1.1x by name (is {ratio:.2f}x)", ratio <= 1.1)]
        if seconds:
            growth = total / seconds
            goals.append(target(f"11x the row above (is {growth:.1f}x)", growth <= 11))
        megabytes, seconds = max(first.megabytes, again.megabytes), total
        times = (f"{each.seconds:.2f}" for each in (first, again, named))
        row(count, *times, f"{megabytes:.0f}", "; ".join(goals))
