"""`solve flip` on a tree of bitmaps, and `flip.build_tree`."""

import json
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import clears, noise, repeated

from unstamp import InputError, OutputError, flip
from unstamp.flip.solver import Solver

ART = {"logo.png": noise(4, 4, 0), "16/logo.png": noise(4, 5, 1), "32/old/logo.png": noise(5, 5, 2)}
# What version 0.4.0 wrote for the board 10/01.
RELEASED = {
    "a.pbm.json": '{"rows": 2, "columns": 2, "count": 2, "lower_bound": 2, "optimal": true,'
    ' "rectangles": [[0, 0, 1, 1], [1, 1, 2, 2]], "proof": "corners",'
    ' "certificate": {"version": 1, "lower_bound": 2, "weights": [1, 1, 1, 1, 1, 1]},'
    ' "file": "icons/a.pbm", "dataset": 1}\n',
    "a.pbm.csv": "top,left,bottom,right\n0,0,1,1\n1,1,2,2\n",
    "a.pbm.count": "2\n",
}


def put(path, content):
    """Write a text, or a board as the bitmap that the name asks for."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        path.write_text(content)
    elif path.suffix == ".npy":
        np.save(path, content)
    else:
        Image.fromarray(~content).save(path)


def files(folder):
    return sorted(str(p.relative_to(folder)) for p in Path(folder).rglob("*") if p.is_file())


def stamps(folder):
    """For each file, what changes if it is written or replaced."""
    found = {name: Path(folder, name).stat() for name in files(folder)}
    return {name: (stat.st_ino, stat.st_mtime_ns) for name, stat in found.items()}


def is_proven(path, board):
    result = json.loads(Path(path).read_text())
    bound = flip.verify_certificate(board, result["certificate"])
    return clears(board, result["rectangles"]) and bound == len(result["rectangles"])


@pytest.fixture(autouse=True)
def art(folder):
    for name, board in ART.items():
        put(f"art/{name}", board)


@pytest.fixture
def build(run):
    return lambda *words: run("solve", "flip", "art", "--out", "build", *words)


def test_subfolders_are_mirrored_and_other_files_counted(build):
    for name in ("LICENSE", "16/board.txt", ".hidden.png", "__MACOSX/16/._logo.png"):
        put(f"art/{name}", "not a bitmap")
    os.symlink("..", "art/16/loop")
    put("more/single.txt", "10\n01")
    code, said = build("more/single.txt", "./art/logo.png", "art/")
    assert code == 0
    assert "4 boards: 0 kept, 4 solved" in said
    assert "2 other files not read" in said
    assert files("build") == sorted(f"{name}.json" for name in [*ART, "single.txt"])
    assert all(is_proven(f"build/{name}.json", board) for name, board in ART.items())


def test_every_kind_of_bitmap_is_found_in_any_letter_case(run):
    names = ["a.PNG", "b.Gif", "c.bmp", "d.TIFF", "e.pbm", "f.xbm", "g.npy", "h.jpeg", "i.webp"]
    for name in names:
        put(f"kinds/{name}", noise(8, 8, 0) & np.eye(8, dtype=bool))
    code, said = run("solve", "flip", "kinds", "--json")
    results = [json.loads(line) for line in said.splitlines() if line.startswith("{")]
    assert code == 0
    assert [result["file"] for result in results] == [f"kinds/{name}" for name in names]
    assert "9 boards" in said


def test_a_folder_with_no_bitmap_says_how_to_name_text_boards(run):
    put("boards/a.txt", "10\n01")
    code, said = run("solve", "flip", "boards")
    assert code == 2
    assert "boards/*.txt" in said
    code, said = run("solve", "flip", "boards", "boards/a.txt", "--keep-going")
    assert code == 2
    assert "myonmyon\n" in said


@pytest.mark.parametrize("inputs", [("art/16/logo.png", "art/32/old/logo.png"), ("art", "art/16")])
def test_two_inputs_for_one_place_get_advice_that_works(inputs, run):
    code, said = run("solve", "flip", *inputs, "--out", "build")
    assert code == 2
    assert "name their folder instead, such as art," in said
    assert not os.path.exists("build")


@pytest.mark.parametrize(("pattern", "advised"), [("art/16/*.png", "art/16"), ("art/*/*", "art")])
def test_a_pattern_that_no_shell_expanded_gets_the_folder_to_name(pattern, advised, run):
    code, said = run("solve", "flip", pattern)
    assert code == 2
    assert f"name the folder, {advised}," in said


@pytest.mark.parametrize("out", ["art", "art/build", "."])
def test_the_results_may_lie_among_the_bitmaps(out, run):
    words = "solve", "flip", "art", "--out", out, "--prune", "--output-format", "svg"
    run(*words)
    before = stamps(".")
    assert run(*words)[1].startswith("unstamp: 3 boards: 3 kept")
    assert "other file" not in run(*words)[1]
    assert stamps(".") == before


def test_results_whose_bitmap_is_gone_are_named_and_then_pruned(build):
    build("--output-format", "svg")
    build("--output-format", "count")
    os.mkdir("build/empty")
    shutil.rmtree("art/32")
    before = stamps("build")
    note, _ = build()[1].splitlines()
    assert "--prune would remove 1 result whose bitmap is gone: build/32/old/logo.png.json" in note
    assert stamps("build") == before
    assert build("--prune")[1].endswith("; 1 result removed\n")
    assert stamps("build") == {name: stamp for name, stamp in before.items() if "32" not in name}
    assert sorted(each.name for each in Path("build").iterdir() if each.is_dir()) == ["16", "empty"]


def test_pruning_spares_whatever_is_not_a_dead_result(build):
    put("board.txt", "10\n01")
    put("far/icon.png", noise(3, 3, 0))
    os.symlink("../far", "art/linked")
    build("board.txt")
    result = json.loads(Path("build/logo.png.json").read_text())
    put("art/logo.png", "\0 damaged")
    shutil.rmtree("far")
    put("build/empty.png.json", "")
    put("build/atlas.png.json", '{"frames": []}')
    put("build/later.png.json", json.dumps(result | {"certificate": {"version": 4}}))
    put("build/all.png.json", f"{json.dumps(result)}\n{json.dumps(result | {'file': 'b'})}")
    os.symlink("16", "build/latest")
    os.symlink("logo.png.json", "build/link.png.json")
    before = stamps("build")
    code, said = build("--prune", "--keep-going")
    assert code == 2
    assert "1 unreadable" in said
    assert stamps("build") == before


def fail_to_list(monkeypatch):
    scandir = os.scandir

    def guarded(path):
        if str(path).endswith("art/16"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)


def press_ctrl_c(monkeypatch):
    put("art/logo.png", np.ones((1, 1), bool))
    solution = flip.solve(["1"], certificate=True)

    def interrupted(*_):
        raise flip.Interrupted(solution)

    monkeypatch.setattr(Solver, "solve", interrupted)


@pytest.mark.parametrize(
    ("mishap", "words", "wanted"),
    [
        (fail_to_list, ["--keep-going"], 2),
        (lambda _: os.mkdir("none"), ["none", "--keep-going"], 2),
        (lambda _: [os.remove(each) for each in Path("art").rglob("*.png")], [], 2),
        (lambda _: put("art/logo.png", "\0"), [], 2),
        (press_ctrl_c, [], 3),
    ],
)
def test_nothing_is_pruned_after_a_mishap(mishap, words, wanted, build, monkeypatch):
    build()
    shutil.rmtree("art/32")
    mishap(monkeypatch)
    assert build("--prune", *words)[0] == wanted
    assert len(files("build")) == 3


@pytest.mark.parametrize("words", [("art/logo.png", "--out", "build"), ("art",), ()])
def test_pruning_needs_a_folder_and_out(words, run):
    code, said = run("solve", "flip", *words, "--prune")
    assert (code, said) == (2, "unstamp: --prune needs --out, and a folder among the inputs\n")


def test_a_file_where_a_subfolder_should_be_stops_only_its_inputs(build):
    put("build/32", "my notes")
    code, said = build("--keep-going")
    assert code == 2
    assert "build/32: is not a folder" in said
    assert files("build") == ["16/logo.png.json", "32", "logo.png.json"]


def test_grey_pixels_are_counted_after_a_few_notes_but_doubts_are_not(run):
    grey = Image.fromarray(np.array([[0, 100], [200, 255]], np.uint8))
    os.mkdir("grey")
    for number in range(40):
        grey.save(f"grey/{number}.png")
    for inputs in (["grey"], Path("grey").iterdir()):
        lines = run("solve", "flip", *inputs, "--out", "build")[1].splitlines()
        assert len(lines) == 5
        assert "37 more files" in lines[3]
    for number in range(40):
        grey.save(f"grey/{number}.png", save_all=True, append_images=[grey.rotate(90)])
    assert run("solve", "flip", "grey")[1].count("only the first of the image's 2 frames") == 40


def test_a_folder_that_a_release_wrote_is_kept_whole(run):
    put("icons/a.pbm", "P1 2 2 1 0 0 1")
    for name, text in RELEASED.items():
        put(f"build/{name}", text)
    before = stamps("build")
    for words in (["icons/a.pbm"], ["icons", "--prune"]):
        assert (
            "1 kept" in run("solve", "flip", *words, "--out", "build", "--output-format", "csv")[1]
        )
        assert stamps("build") == before


def test_the_library_yields_each_bitmap_as_it_is_ready():
    built = flip.build_tree("art", "build", output_format="csv", gap=0, threshold=100)
    path, (solution,) = next(built)
    assert path == Path("art/logo.png")
    assert clears(ART["logo.png"], solution.rectangles)
    assert files("build") == ["logo.png.csv", "logo.png.json"]
    assert [str(path) for path, _ in built] == ["art/16/logo.png", "art/32/old/logo.png"]

    os.remove("art/logo.png")
    next(flip.build_tree("art", "build", prune=True))
    assert "logo.png.json" in files("build")
    put("build/16/logo.png.json", "my notes")
    with pytest.raises(OutputError):
        list(flip.build_tree("art", "build", prune=True))
    notes = []
    built = flip.build_tree("art", "build", prune=True, keep_going=True, note=notes.append)
    assert len(list(built)) == len(notes) == 1
    assert sorted(os.listdir("build")) == ["16", "32"]
    for folder in ("build", "missing", "art/16/logo.png"):
        with pytest.raises(InputError, match=folder):
            list(flip.build_tree(folder, "other", keep_going=True))


@repeated(4, 60)
def test_the_results_follow_a_changing_tree(rounds, run):
    for seed in range(rounds):
        rng = random.Random(seed)
        source = Path(f"{seed}/art")
        out = rng.choice([source, source / "out", source.with_name("out")])
        bitmaps, strangers, changed = {}, {}, set()

        def place(rng=rng):
            return rng.choice(["", "a/", "a/b/", "c/"]) + rng.choice(["x.png", "y.png", "x.npy"])

        for _ in range(12):
            for _ in range(rng.randint(1, 3)):
                new, board = place(), noise(4, 5, rng.randrange(10**6))
                if len(bitmaps) > 1 and rng.random() < 0.5:
                    old = rng.choice(sorted(bitmaps))
                    (source / old).unlink()
                    board = bitmaps.pop(old)
                    if rng.random() < 0.5:  # It is removed. Otherwise it is renamed.
                        continue
                put(source / new, board)
                bitmaps[new] = board
                changed.add(new)
            stranger = place() + rng.choice(
                [".count", ".spell", ".txt", ".json.bak", "-2.png.json"]
            )
            strangers[stranger] = rng.choice(["77\n", "", '{"frames": []}'])
            put(out / stranger, strangers[stranger])
            before = stamps(out)

            words = "--out", out, "--prune", "--output-format", "csv"
            code, said = run("solve", "flip", source, *words)
            assert code == 0, said
            results = {f"{name}.{end}" for name in bitmaps for end in ("json", "csv")}
            after = stamps(out)
            inputs = set(bitmaps) if out == source else set()
            assert after.keys() == results | strangers.keys() | inputs
            assert all(is_proven(out / f"{name}.json", board) for name, board in bitmaps.items())
            for name in after.keys() - {f"{n}.{end}" for n in changed for end in ("json", "csv")}:
                assert after[name] == before[name], name
            assert {name: (out / name).read_text() for name in strangers} == strangers
            changed.clear()
