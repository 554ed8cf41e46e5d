"""Which results `--prune` removes, and what a build says of those that no input has."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import noise
from trees import fail_to_list, files, put, stamps

from unstamp import flip
from unstamp.flip.solver import Solver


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
    os.remove("board.txt")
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


@pytest.mark.parametrize("name", ["icnos", "icnos/", "unmounted", "icons/*.png"])
def test_nothing_is_pruned_if_a_named_input_is_missing(name, build):
    put("icons/star.png", noise(3, 3, 0))
    os.symlink("nowhere", "unmounted")
    build("icons")
    shutil.rmtree("icons")
    before = stamps("build")
    code, said = build(name, "--prune", "--keep-going")
    assert code == 2
    assert "nothing was pruned" in said
    assert stamps("build") == before


@pytest.mark.parametrize("flags", [[], ["--prune"]])
def test_the_results_of_other_inputs_stay(flags, build, run):
    os.remove("art/logo.png")
    build()
    other = Path("build/32/old/logo.png.json")
    code, said = run("solve", "flip", "art/16", "--out", "build", *flags)
    assert code == 0
    assert f"1 result for other inputs: {other}\n" in said
    assert "gone" not in said
    assert ("at another place: build/16/logo.png.json\n" in said) == (not flags)
    kept_twice = [] if flags else ["16/logo.png.json"]
    assert files("build") == [*kept_twice, "32/old/logo.png.json", "logo.png.json"]


def test_a_result_stays_if_its_input_failed_at_its_new_place(build, run):
    build()
    os.remove("art/logo.png")
    put("build/logo.png.json", "my notes")
    assert run("solve", "flip", "art/16", "--out", "build", "--prune", "--keep-going")[0] == 2
    assert "16/logo.png.json" in files("build")


def test_a_result_stays_if_its_input_may_be_in_a_closed_folder(build, monkeypatch):
    build()
    os.remove("art/16/logo.png")
    monkeypatch.setattr(os, "access", lambda path, mode: not str(path).endswith("art/16"))
    assert "left alone 1 result" in build("--prune")[1]
    assert "16/logo.png.json" in files("build")


def test_a_file_that_this_run_kept_is_not_removed_under_another_name(build):
    build("--output-format", "svg")
    os.rename("art/16", "art/new")
    os.symlink("16", "build/new")  # As if the disk took the two names for one.
    before = stamps("build")
    assert build("--prune")[1].startswith("unstamp: 3 boards: 3 kept")
    assert stamps("build") == before


def test_a_junction_is_a_link(build, run, monkeypatch):
    put("icons/star.png", noise(3, 3, 0))
    run("solve", "flip", "icons", "--out", "elsewhere")
    shutil.rmtree("icons")
    build()
    os.symlink("../elsewhere", "build/junction")
    monkeypatch.setattr(os.path, "islink", lambda path: False)  # As Windows says of one.
    build("--prune")
    assert files("elsewhere") == ["star.png.json"]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("logo.png.svg", lambda path: put(path, "<svg>my drawing</svg>")),
        ("logo.png.svg", lambda path: put(path, "")),
        ("logo.png.svg", lambda path: os.symlink("../drawn.svg", path)),
        ("logo.png.csv", lambda path: put(path, "top,left,bottom,right\n0,0,9,9\n")),
    ],
)
def test_only_a_dead_results_own_files_go_with_it(name, make, build):
    build("--output-format", "svg")
    os.rename("build/logo.png.svg", "drawn.svg")
    make(f"build/{name}")
    os.remove("art/logo.png")
    said = build("--prune", "--output-format", "svg")[1]
    assert [each for each in os.listdir("build") if "logo" in each] == [name]
    assert (f"no result to match: build/{name}" in said) == name.endswith("csv")


@pytest.mark.parametrize("damage", [os.remove, lambda path: os.truncate(path, 70)])
def test_files_that_name_no_input_stay_and_are_named(damage, build):
    build("--output-format", "svg")
    damage("build/logo.png.json")
    os.remove("art/logo.png")
    before = stamps("build")
    assert "no result to match: build/logo.png.svg" in build("--prune")[1]
    assert stamps("build") == before


def test_a_result_stays_if_the_walk_leaves_its_bitmap_out(build):
    put("art/16/star.png", noise(3, 3, 0))
    build()
    os.rename("art/16/star.png", "star.png")
    shutil.rmtree("art/16")
    os.symlink("..", "art/16")  # It loops, so the walk does not enter it.
    build("--prune")
    assert [name for name in files("build") if "16" in name] == ["16/star.png.json"]


def test_from_another_working_folder_only_the_named_folders_dead_results_go(build, run):
    put("more/star.png", noise(3, 3, 0))
    put("more/moon.png", noise(3, 3, 1))  # To name this file is not to name its folder.
    build("more")
    os.remove("art/logo.png")
    os.rename("more", "far")
    os.chdir("art")
    said = run("solve", "flip", ".", "../far/moon.png", "--out", "../build", "--prune")[1]
    note = "1 result whose folder is not there (remove by hand if the bitmap is gone)"
    assert f"{note}: ../build/star.png.json" in said
    kept = ["16/logo.png.json", "32/old/logo.png.json", "moon.png.json", "star.png.json"]
    assert files("../build") == kept


def test_a_result_whose_folder_is_not_there_stays_and_the_note_says_what_to_do(build, run):
    build()
    os.rename("art", "icons")
    os.remove("icons/logo.png")
    note, _ = run("solve", "flip", "icons", "--out", "build", "--prune")[1].splitlines()
    assert "1 result whose folder is not there (remove by hand" in note
    assert note.endswith(": build/logo.png.json")
    assert "logo.png.json" in files("build")


def test_after_a_rename_a_subfolders_build_leaves_the_other_results(build, run):
    build()
    os.rename("art", "icons")
    run("solve", "flip", "icons", "--out", "build")
    os.remove("icons/logo.png")
    assert "1 result removed" in run("solve", "flip", "icons", "--out", "build", "--prune")[1]
    run("solve", "flip", "icons/16", "--out", "build", "--prune")
    assert "32/old/logo.png.json" in files("build")


@pytest.mark.parametrize("spelling", ["./art/", "{}/art"])
def test_a_folder_is_known_as_typed_and_in_full(spelling, build, run, folder):
    run("solve", "flip", spelling.format(folder), "--out", "build")
    shutil.rmtree("art")
    put("art/star.png", noise(3, 3, 0))
    build("--prune")
    assert files("build") == ["star.png.json"]


def test_a_bitmap_that_was_moved_in_does_not_bring_its_old_folder_along(build, run):
    put("more/star.png", noise(3, 3, 0))
    put("more/moon.png", noise(3, 3, 1))
    build("more")
    os.rename("more/moon.png", "art/moon.png")
    os.chdir("art")
    assert run("solve", "flip", ".", "--out", "../build", "--prune")[0] == 0
    assert "star.png.json" in files("../build")


def test_a_stale_file_in_the_asked_format_goes_with_its_dead_result(build):
    build("--output-format", "count")
    put("build/logo.png.count", "77\n")
    os.remove("art/logo.png")
    build("--prune", "--output-format", "count")
    assert not [name for name in os.listdir("build") if "logo" in name]


def test_files_with_no_number_are_told_apart(build, run, monkeypatch):
    def stat(path, stat=os.stat, **options):
        status = stat(path, **options)
        return os.stat_result((status.st_mode, 0, *status[2:]))

    put("more/star.png", noise(3, 3, 0))
    put("other/logo.png", noise(3, 3, 1))
    build("more")
    os.remove("art/16/logo.png")
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", stat)
        assert build("--prune")[1].endswith("1 result removed\n")
        assert "another input of that name" in run("solve", "flip", "other", "--out", "build")[1]
        assert [run("draw", "flip", "art/logo.png", "-o", "a.svg")[0] for _ in "12"] == [0, 0]
        put("board.svg", "10\n01")
        assert "is the input" in run("draw", "flip", "board.svg", "-o", "./board.svg")[1]
    assert files("build") == ["32/old/logo.png.json", "logo.png.json", "star.png.json"]


def test_the_folder_itself_stays_when_it_is_emptied(build):
    build()
    shutil.rmtree("art")
    put("art/damaged.png", "\0")
    assert build("--prune", "--keep-going")[1].endswith("3 results removed\n")
    assert os.listdir("build") == []
