"""`solve flip` on a tree of bitmaps, and `flip.build_tree`."""

import itertools
import json
import os
import random
import re
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import clears, noise, repeated
from trees import ART, fail_to_list, files, is_proven, point, put, stamps

from unstamp import InputError, InputWarning, OutputError, flip
from unstamp.flip.formats.answers import OUTPUT_FORMATS

# What version 0.4.0 wrote for the board 10/01.
RELEASED = {
    "a.pbm.json": '{"rows": 2, "columns": 2, "count": 2, "lower_bound": 2, "optimal": true,'
    ' "rectangles": [[0, 0, 1, 1], [1, 1, 2, 2]], "proof": "corners",'
    ' "certificate": {"version": 1, "lower_bound": 2, "weights": [1, 1, 1, 1, 1, 1]},'
    ' "file": "icons/a.pbm", "dataset": 1}\n',
    "a.pbm.csv": "top,left,bottom,right\n0,0,1,1\n1,1,2,2\n",
    "a.pbm.count": "2\n",
}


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


def test_an_unreadable_subfolder_stops_only_itself_with_keep_going(build, monkeypatch):
    fail_to_list(monkeypatch)
    assert build() == (2, "unstamp: art/16: cannot read: Permission denied\n")
    assert not os.path.exists("build")
    code, said = build("--keep-going")
    assert code == 2
    assert "1 unreadable" in said
    assert files("build") == ["32/old/logo.png.json", "logo.png.json"]
    notes = []
    assert len(list(flip.build_tree("art", "more", keep_going=True, note=notes.append))) == 2
    assert notes == ["art/16: cannot read: Permission denied"]


@pytest.mark.parametrize("damage", [os.remove, lambda path: os.truncate(path, 70)])
def test_a_format_that_is_out_of_date_is_named_by_each_build(damage, build):
    build("--output-format", "svg")
    old = Path("build/logo.png.svg").read_text()
    damage("build/logo.png.json")
    put("art/logo.png", np.eye(2, dtype=bool))
    put("build/logo.png.csv", "a stranger's")
    for _ in range(2):
        note, _ = build()[1].splitlines()
        assert "1 file is out of date" in note
        assert note.endswith(": build/logo.png.svg")
    assert Path("build/logo.png.svg").read_text() == old
    with pytest.warns(InputWarning, match="out of date"):
        flip.build("art/logo.png", "build")
    build(*re.search(r"--output-format \w+", note)[0].split())
    assert 'width="2"' in Path("build/logo.png.svg").read_text()
    assert "note" not in build()[1]


def test_ctrl_c_waits_until_an_inputs_files_are_all_written(build, monkeypatch):
    replace = Path.replace

    def pressing(draft, target):
        replace(draft, target)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "replace", pressing)
    assert build("--output-format", "svg")[0] == 130
    assert files("build") == ["logo.png.json", "logo.png.svg"]


def test_line_ends_make_no_difference(build):
    for format in OUTPUT_FORMATS:
        build("--output-format", format)
    for name in files("build"):
        Path("build", name).write_bytes(Path("build", name).read_bytes().replace(b"\n", b"\r\n"))
    before = stamps("build")
    assert build("--output-format", "csv")[1].startswith("unstamp: 3 boards: 3 kept")
    assert stamps("build") == before
    put("art/logo.png", np.eye(2, dtype=bool))
    shutil.rmtree("art/32")
    assert "note" not in build("--prune")[1]
    assert Path("build/logo.png.count").read_text() == "2\n"
    assert not os.path.exists("build/32")


@pytest.mark.parametrize(
    "wrapper",
    [
        '{"name": "hero", "mask": RESULT}',
        '{"rows": 4, "columns": 4, "mask":\nRESULT}',
        '{"name": "hero", "mask": RESULT',
        '{"rectangles": [], "mask": RESULT}',
        'RESULT{"name": "hero"}',
        "[RESULT]",
    ],
)
def test_a_file_that_only_holds_a_result_is_a_strangers(wrapper, build):
    build()
    text = wrapper.replace("RESULT", Path("build/logo.png.json").read_text())
    put("build/logo.png.json", text)
    code, said = build()
    assert code == 2
    assert "is not a result that unstamp wrote" in said
    assert Path("build/logo.png.json").read_text() == text


def test_a_result_that_a_tool_has_rewritten_is_still_ours(build):
    build()
    line = Path("build/logo.png.json").read_text()
    put("build/logo.png.json", json.dumps(json.loads(line), indent=2, sort_keys=True))
    assert "3 kept" in build()[1]
    put("build/logo.png.json", f"<<<<<<< HEAD\n{line}=======\n{line}>>>>>>> theirs\n")
    assert "2 kept, 1 solved" in build()[1]


def test_the_copy_of_another_inputs_result_is_solved_afresh(run):
    words = "solve", "flip", "art", "--out", "art", "--output-format", "count"
    run(*words)
    shutil.copytree("art/16", "art/48")
    put("art/48/logo.png", np.eye(2, dtype=bool))
    code, said = run(*words)
    assert (code, said.partition(";")[0]) == (0, "unstamp: 4 boards: 3 kept, 1 solved")
    assert is_proven("art/48/logo.png.json", np.eye(2))
    assert is_proven("art/16/logo.png.json", ART["16/logo.png"])


@pytest.mark.parametrize("removed", [["16"], ["16", "32"]])
@pytest.mark.parametrize("only_one", [False, True])
def test_a_new_namesake_starts_afresh(only_one, removed, run):
    if only_one:
        os.remove("art/logo.png")
        shutil.rmtree("art/32")
    put("all.json", run("solve", "flip", "art", "--json")[1].rpartition("unstamp:")[0])
    for name in removed:
        shutil.rmtree(f"art/{name}", ignore_errors=True)
    put("art/48/logo.png", np.eye(3, dtype=bool))
    assert run("solve", "flip", "art", "--start-from", "all.json")[0] == 0
    put("art/16/logo.png", np.eye(3, dtype=bool))
    assert run("solve", "flip", "./art", "--start-from", "all.json")[0] == 2  # These are its lines.


def test_lines_that_could_be_those_of_two_files_are_not_dropped_in_silence(run):
    put("all.json", run("solve", "flip", "art", "--json")[1].rpartition("unstamp:")[0])
    os.rename("art", "moved")
    for inputs, wanted in (("moved", 0), ("moved/logo.png", 2)):
        code, said = run("solve", "flip", inputs, "--start-from", "all.json")
        assert code == wanted
        assert "name the input as it was named then" in said


def test_a_path_is_the_same_however_it_is_spelt(run, folder):
    put("all.json", run("solve", "flip", "art", "--json")[1].rpartition("unstamp:")[0])
    for name in ("./art/logo.png", "art//16/logo.png", folder / "art/logo.png"):
        assert run("check", "flip", name, "all.json")[0] == 0


def test_a_file_that_is_named_beside_its_folder_is_counted_once(build):
    put("art/x11/star", "P1 1 1 1")
    put("art/LICENSE", "mine")
    said = build("art/x11/star")[1]
    assert "4 boards" in said
    assert "1 other file not read" in said


@pytest.mark.parametrize("option", [["--alpha"], ["--ones", "x"]])
def test_an_option_with_no_effect_is_noted_three_times_and_counted(option, run):
    for number in range(71):
        put(f"x11/{number}.xbm", noise(2, 2, number))
    *notes, count, _ = run("solve", "flip", "x11", "--out", "build", *option)[1].splitlines()
    assert len(notes) == 3
    assert "68 more files" in count


@pytest.mark.parametrize(("alphas", "cell"), [([0, 89], "0"), ([0, 1], "0"), ([200, 255], "1")])
def test_each_faint_icon_is_given_a_threshold_that_works(alphas, cell, run):
    os.mkdir("faint")
    for number in range(5):
        Image.fromarray(np.array([[[0, each] for each in alphas]], np.uint8)).save(
            f"faint/{number}.png"
        )
    said = run("solve", "flip", "faint", "--alpha")[1]
    advised = re.findall(rf"faint/\d.png: every cell is {cell}, .*--threshold (\d+)", said)
    assert len(advised) == 5
    (board,) = flip.read("faint/0.png", alpha=True, threshold=int(advised[0]), note=print)
    assert str(board) == "01"


def test_a_git_lfs_pointer_is_named(build, run):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 210\n"
    put("art/logo.png", pointer)
    for code, said in (
        build(),
        build("--format", "image"),
        run("solve", "addition", "art/logo.png"),
    ):
        assert code == 2
        assert said.startswith("unstamp: art/logo.png: this is a Git LFS pointer")
        assert "git lfs pull" in said


def test_a_folder_that_a_release_wrote_is_kept_whole(run):
    put("icons/a.pbm", "P1 2 2 1 0 0 1")
    for name, text in RELEASED.items():
        put(f"build/{name}", text)
    old = stamps("build")
    assert "1 kept" in run("solve", "flip", "icons", "--out", "build", "--prune")[1]
    result = json.loads(Path("build/a.pbm.json").read_text())
    assert result == json.loads(RELEASED["a.pbm.json"]) | {"folder": "../icons"}
    new = stamps("build")
    assert [name for name in new if new[name] != old[name]] == ["a.pbm.json"]
    for words in (["icons/a.pbm"], ["icons", "--prune"]):
        said = run("solve", "flip", *words, "--out", "build", "--output-format", "csv")[1]
        assert "1 kept" in said
        assert stamps("build") == new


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
def test_the_results_follow_a_changing_tree(rounds, run, folder, monkeypatch):
    """Two folders share one `--out`. One changes, is renamed, and is built from anywhere.

    If its results are outside it, it is a link, which is pointed at one copy after another.
    """
    for seed in range(rounds):
        rng, project = random.Random(seed), folder / str(seed)
        source, more = project / "art", project / "more"
        below = [".", "../out", "out"][seed % 3]
        is_outside = below == "../out"
        bitmaps, strangers, changed, built_from = {}, {}, set(), {}
        others = {"m.png": noise(3, 3, seed), "a/m.png": noise(3, 4, seed)}
        for name, board in others.items():
            put(more / name, board)
        source.mkdir()
        if is_outside:
            point(source, source.rename(project / "first"))
        monkeypatch.chdir(project)
        run("solve", "flip", "more", "--out", f"art/{below}", "--output-format", "csv")

        def place(rng=rng):
            return rng.choice(["", "a/", "a/b/", "c/"]) + rng.choice(["x.png", "y.png", "x.npy"])

        for step in range(12):
            if rng.random() < 0.2:
                source = source.rename(project / f"art{step}")
            if is_outside and rng.random() < 0.3:
                point(source, shutil.copytree(source, project / f"v{step}"))
            out = (source / below).resolve()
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

            monkeypatch.chdir(rng.choice([project, project, source, folder]))
            named = list(map(os.path.relpath, rng.choice([[source], [source, more]])))
            words = "--out", os.path.relpath(out), "--prune", "--output-format", "csv"
            code, said = run("solve", "flip", *named, *words)
            assert code == 0, said
            after = stamps(out)
            # After a rename, a result outside the folder is written again, if it has a bitmap.
            changed |= {name for name in bitmaps if is_outside and built_from.get(name) != source}
            built_from |= dict.fromkeys(bitmaps, source)
            left = [name for name in built_from.keys() - bitmaps if f"{name}.json" in after]
            assert all(is_outside and built_from[name] != source for name in left)
            assert all(f"{name}.json" in said for name in left)
            living = bitmaps | others
            results = {f"{name}.{end}" for name in (*living, *left) for end in ("json", "csv")}
            inputs = set(bitmaps) if out == source else set()
            assert after.keys() == results | strangers.keys() | inputs, seed
            assert all(is_proven(out / f"{name}.json", board) for name, board in living.items())
            for name in after.keys() - {f"{n}.{end}" for n in changed for end in ("json", "csv")}:
                assert after[name] == before[name], name
            assert {name: (out / name).read_text() for name in strangers} == strangers
            changed.clear()


def shows(path, format, board):
    """Whether a file in a format is that of a board."""
    text = path.read_text()
    if format == "count":
        return int(text) == flip.solve(board).count
    if format == "csv":
        rectangles = [tuple(map(int, line.split(","))) for line in text.splitlines()[1:]]
    else:
        steps = re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)", text)
        rectangles = [
            (int(top), int(left), int(bottom), int(right)) for left, top, right, bottom in steps
        ]
    return clears(board, rectangles)


def test_a_broken_link_is_named_as_that(build, run):
    os.symlink("gone.png", "art/star.png")
    cause = "unstamp: art/star.png: cannot read: it is a broken link, to gone.png"
    assert build() == (2, f"{cause}; use --keep-going to go on without it\n")
    assert build("--keep-going")[1].startswith(f"{cause}\n")
    assert len(files("build")) == 3
    assert run("solve", "flip", "art/star.png") == (2, f"{cause}\n")


@repeated(6, 120)
def test_no_living_result_is_removed_and_nothing_is_stale_in_silence(rounds, run):
    """Each name is used once, so a bitmap's results are the files that start with its name."""
    for seed in range(rounds):
        rng, bitmaps = random.Random(seed), {}
        source = Path(f"{seed}/art")
        out = rng.choice([source / "out", source.with_name("out")])
        names = (f"{rng.choice(['', 'a/', 'a/b/', 'c/'])}{n}.png" for n in itertools.count())
        for _ in range(14):
            results = [out / name for name in files(out)]
            for step in rng.choices(["add", "edit", "remove", "line ends", "no JSON"], k=3):
                if step == "add" or not bitmaps or step == "edit":
                    name = (
                        rng.choice(sorted(bitmaps)) if step == "edit" and bitmaps else next(names)
                    )
                    bitmaps[name] = noise(4, 5, rng.randrange(10**6))
                    put(source / name, bitmaps[name])
                elif step == "remove":
                    (source / (name := rng.choice(sorted(bitmaps)))).unlink()
                    del bitmaps[name]
                elif step == "line ends":
                    for path in filter(Path.exists, results):
                        path.write_bytes(path.read_text().replace("\n", "\r\n").encode())
                elif saved := [path for path in results if path.suffix == ".json"]:
                    rng.choice(saved).unlink(missing_ok=True)
            top = rng.choice(["", "", "", "a/", "a/b/", "c/"])
            named = [source / top, *rng.choice([[], [], [], ["missing"]])]
            format = rng.choice(["json", "json", "csv", "svg", "count"])
            before = {Path(name).name for name in files(out)}

            words = "--out", out, "--prune", "--keep-going", "--output-format", format
            code, said = run("solve", "flip", *named, *words)
            inputs = {name.removeprefix(top): name for name in bitmaps if name.startswith(top)}
            assert code == (0 if inputs and len(named) == 1 else 2), (seed, said)
            after = {Path(name).name for name in files(out)}
            for name in bitmaps:
                result = f"{Path(name).name}.json"
                assert result in after or result not in before, (seed, name)
            for file in files(out):
                place, _, ending = file.rpartition(".")
                if place in inputs:
                    board = bitmaps[inputs[place]]
                    is_json = ending == "json"
                    is_fresh = (
                        is_proven(out / file, board)
                        if is_json
                        else shows(out / file, ending, board)
                    )
                    assert is_fresh or (not is_json and f"{out / file}" in said), (seed, file)
                elif code == 0:
                    is_named = f"{out / file}" in said or f"{out / place}.json" in said
                    assert is_named or " more" in said, (seed, file, said)
