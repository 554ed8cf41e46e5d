"""Several folders share one `--out`, and each result records whose it is."""

import json
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import noise, repeated
from trees import files, is_proven, point, put, stamps

from unstamp import OutputError, flip

ONE, OTHER, THIRD = (noise(4, 4, seed) for seed in (10, 11, 12))


@pytest.fixture
def solve(run, folder):
    """Build into `out`, from a working folder."""

    def solve(*words, inside="."):
        os.chdir(folder / inside)
        outcome = run("solve", "flip", *words, "--out", os.path.relpath(folder / "out"))
        os.chdir(folder)
        return outcome

    return solve


def saved(place):
    return json.loads(Path(f"out/{place}.json").read_text())


def as_an_earlier_release(place):
    result = saved(place)
    del result["folder"]
    Path(f"out/{place}.json").write_text(json.dumps(result) + "\n")


def test_the_folder_is_the_way_from_where_the_results_really_are_to_the_typed_name(run):
    put("disk/a/16/x.pbm", ONE)
    os.makedirs("disk/out")
    point("a", "disk/a")
    point("out", "disk/out")
    run("solve", "flip", "a", "a/16/x.pbm", "--out", "out")
    assert (saved("16/x.pbm")["folder"], saved("x.pbm")["folder"]) == ("../../a", "../../a/16")


@pytest.mark.parametrize("first", ["deps/icons", "v1"], ids=["new", "with the real path"])
@pytest.mark.parametrize("typed", ["deps/icons", "{}/deps/icons"])
def test_results_follow_a_link_that_is_pointed_elsewhere(typed, first, solve, folder):
    for name, board in {"x": ONE, "y": OTHER, "z": THIRD}.items():
        put(f"v1/{name}.pbm", board)
    put("v2/x.pbm", OTHER)
    put("v2/z.pbm", THIRD)
    point("deps/icons", "../v1")
    solve(first)
    assert "3 kept" in solve(typed.format(folder))[1]
    before = stamps("out")

    point("deps/icons", "../v2")
    code, said = solve(typed.format(folder), "--prune")
    assert code == 0, said
    assert is_proven("out/x.pbm.json", OTHER)
    assert files("out") == ["x.pbm.json", "z.pbm.json"]
    assert stamps("out")["z.pbm.json"] == before["z.pbm.json"]


def test_the_folder_does_not_show_the_target_of_a_link(solve, folder):
    put("home/me/icons/x.pbm", ONE)
    point("deps/icons", folder / "home/me/icons")
    solve("deps/icons")
    assert saved("x.pbm")["folder"] == "../deps/icons"


@pytest.mark.parametrize("typed", [".", "x.pbm"])
def test_a_folder_that_is_reached_by_another_name_is_recorded_by_that(typed, solve):
    put("v1/x.pbm", ONE)
    point("deps/icons", "../v1")
    solve("deps/icons")
    assert "1 kept" in solve(typed, inside="v1")[1]
    assert saved("x.pbm")["folder"] == "../v1"


def test_a_project_that_is_reached_through_a_link_can_be_copied(run, folder):
    put("disk/project/v1/x.pbm", ONE)
    point("disk/project/art", "v1")
    point("home", "disk")
    os.chdir("home/project")
    run("solve", "flip", folder / "home/project/art", "--out", "out")
    assert saved("x.pbm")["folder"] == "../art"
    os.chdir(shutil.copytree(".", folder / "copy", symlinks=True))
    put("art/x.pbm", OTHER)
    assert run("solve", "flip", "art", "--out", "out")[0] == 0
    assert is_proven("out/x.pbm.json", OTHER)


def test_two_dots_after_a_link_lead_where_the_system_goes(solve):
    put("v1/x.pbm", ONE)
    put("a/y.pbm", OTHER)
    os.makedirs("lib/bin")
    point("lib/a", "../v1")
    point("bin", "lib/bin")
    solve("bin/../a")
    assert saved("x.pbm")["folder"] == "../lib/a"
    solve("a", "--prune")
    assert files("out") == ["x.pbm.json", "y.pbm.json"]


def test_on_another_drive_the_folder_is_its_whole_path(solve, folder, monkeypatch):
    def relpath(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    put("a/x.pbm", ONE)
    monkeypatch.setattr(os.path, "relpath", relpath)
    flip.build("a/x.pbm", "out")
    assert saved("x.pbm")["folder"] == str(folder / "a")


@pytest.mark.parametrize(("first", "second", "inside"), [("a", ".", "b"), ("{}/a", "b", ".")])
def test_a_namesakes_result_is_not_replaced_however_it_was_typed(
    first, second, inside, solve, folder
):
    put("a/x.pbm", ONE)
    put("b/x.pbm", OTHER)
    solve(first.format(folder))
    before = stamps("out")
    code, said = solve(second, inside=inside)
    assert code == 2
    assert f"holds the results of {os.path.relpath('a/x.pbm', inside)}, another input" in said
    os.chdir("b")
    with pytest.raises(OutputError, match="another input"):
        flip.build("x.pbm", "../out")
    with pytest.raises(OutputError, match="another input"):
        list(flip.build_tree(".", "../out"))
    assert stamps("../out") == before


def test_a_namesake_with_only_the_first_boards_does_not_shorten_the_result(solve):
    put("a/x.in", "1\n1\n2\n1 0\n0 1\n0\n")
    put("b/x.in", "1\n1\n0\n")
    solve("a/x.in")
    assert "another input of that name" in solve("b/x.in")[1]


def test_a_result_is_replaced_if_this_run_keeps_its_bitmap_at_another_place(solve):
    put("a/16/x.pbm", ONE)
    solve("a/16")
    put("a/x.pbm", OTHER)
    assert solve("a")[0] == 0
    assert is_proven("out/x.pbm.json", OTHER)
    assert is_proven("out/16/x.pbm.json", ONE)


def test_a_link_to_the_recorded_bitmap_is_no_other_input(solve):
    put("a/x.pbm", ONE)
    os.symlink("a/x.pbm", "x.pbm")
    solve("a")
    put("a/x.pbm", OTHER)
    flip.build("x.pbm", "out")
    assert is_proven("out/x.pbm.json", OTHER)


def test_a_result_is_not_replaced_while_its_bitmap_is_behind_a_broken_link(solve):
    put("drive/x.pbm", ONE)
    put("b/16/x.pbm", OTHER)
    os.mkdir("a")
    os.symlink("../drive", "a/16")
    solve("a")
    os.rename("drive", "unmounted")
    assert "another input of that name" in solve("b")[1]


def test_folders_that_are_typed_alike_keep_their_results(solve):
    put("a/x.pbm", ONE)
    put("b/y.pbm", OTHER)
    solve(".", inside="a")
    assert "1 result for other inputs" in solve(".", "--prune", inside="b")[1]
    assert files("out") == ["x.pbm.json", "y.pbm.json"]


def test_a_copy_of_a_bitmap_neither_takes_its_result_nor_brings_its_folder_along(solve):
    for name, board in {"a/x.pbm": ONE, "a/y.pbm": OTHER, "b/x.pbm": ONE}.items():
        put(name, board)
    solve(".", inside="a")
    before = stamps("out")
    assert "1 kept" in solve("b", "--prune")[1]
    assert stamps("out") == before


def test_the_result_of_a_bitmap_that_was_moved_follows_it(solve):
    put("a/x.pbm", ONE)
    put("a/y.pbm", OTHER)
    solve("a")
    os.renames("a/x.pbm", "b/x.pbm")
    assert "1 kept" in solve("b")[1]
    assert "removed" not in solve("a", "--prune")[1]
    assert (saved("x.pbm")["file"], saved("x.pbm")["folder"]) == ("b/x.pbm", "../b")


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_to_another_folders_bitmap_does_not_take_over_from_its_result(link, solve, folder):
    put("a/x.pbm", ONE)
    os.mkdir("b")
    link(folder / "a/x.pbm", "b/alias.pbm")
    solve("a")
    solve("b", "--prune")
    assert files("out") == ["alias.pbm.json", "x.pbm.json"]


def test_an_earlier_releases_result_is_guarded_by_its_file(solve):
    put("a/x.pbm", ONE)
    put("b/x.pbm", OTHER)
    solve("a")
    as_an_earlier_release("x.pbm")
    assert "holds the results of a/x.pbm" in solve("b")[1]
    put("a/x.pbm", THIRD)
    assert solve("a")[0] == 0
    assert is_proven("out/x.pbm.json", THIRD)


def test_an_earlier_releases_result_is_kept_for_a_copy_of_its_bitmap(solve):
    put("a/x.pbm", ONE)
    put("b/x.pbm", ONE)
    solve("a")
    as_an_earlier_release("x.pbm")
    assert "1 kept" in solve("b")[1]
    assert saved("x.pbm")["folder"] == "../b"


def test_the_result_of_a_text_board_is_never_pruned(solve):
    put("a/x.pbm", ONE)
    put("a/board.txt", "10\n01")
    solve("a/board.txt")
    os.remove("a/board.txt")
    solve("a", "--prune")
    assert "board.txt.json" in files("out")


def test_an_earlier_releases_result_is_named_and_never_pruned(solve):
    for name, board in {"a/x.pbm": ONE, "a/16/y.pbm": OTHER}.items():
        put(name, board)
    solve("a")
    as_an_earlier_release("x.pbm")
    as_an_earlier_release("16/y.pbm")
    os.remove("a/x.pbm")
    said = solve("a", "--prune")[1]
    assert "1 result of an earlier release (remove by hand" in said
    assert "out/x.pbm.json" in said
    assert (files("out"), saved("16/y.pbm")["folder"]) == (["16/y.pbm.json", "x.pbm.json"], "../a")


@pytest.mark.parametrize("target", ["x.pbm.svg", "../store/3f"])
def test_a_link_among_the_results_is_replaced_and_not_written_through(target, solve):
    put("a/w.pbm", ONE)
    put("a/x.pbm", ONE)
    solve("a", "--output-format", "svg")
    os.renames("out/w.pbm.svg", "store/3f")
    os.chmod("store/3f", 0o444)
    os.symlink(target, "out/w.pbm.svg")
    os.rename("out/w.pbm.json", "store/7c")
    os.symlink("../store/7c", "out/w.pbm.json")
    before = stamps("store"), stamps("out")["x.pbm.svg"]
    put("a/w.pbm", np.eye(2, dtype=bool))
    assert solve("a", "--output-format", "svg")[0] == 0
    assert (stamps("store"), stamps("out")["x.pbm.svg"]) == before
    assert 'width="2"' in Path("out/w.pbm.svg").read_text()
    assert os.lstat("out/w.pbm.svg").st_mode == os.lstat("out/x.pbm.svg").st_mode


def test_a_link_to_a_folder_is_followed_and_so_is_one_that_the_user_names(solve, run):
    put("a/16/x.pbm", ONE)
    os.makedirs("far")
    os.makedirs("out")
    os.symlink("../far", "out/16")
    os.symlink("far/drawn.svg", "drawn.svg")
    solve("a")
    run("draw", "flip", "a/16/x.pbm", "-o", "drawn.svg")
    assert files("far") == ["drawn.svg", "x.pbm.json"]


LINK = "deep/c"
FOLDERS, PLACES = ["a", "b", LINK], ["x.pbm", "y.pbm", "z.pbm", "16/x.pbm", "16/w.pbm"]


def change(rng, project, bitmaps):
    """Add or edit, copy, move or remove a bitmap. `bitmaps` has a seed by folder and place."""
    step = rng.choice(["put", "put", "copy", "move", "remove"]) if bitmaps else "put"
    new, seed = (rng.choice(FOLDERS), rng.choice(PLACES)), rng.randrange(10**6)
    if step != "put":
        old = rng.choice(sorted(bitmaps))
        new, seed = (new[0], rng.choice([old[1], old[1], new[1]])), bitmaps[old]
        if step != "copy":
            project.joinpath(*old).unlink()
            del bitmaps[old]
    if step != "remove":
        put(project.joinpath(*new), noise(5, 5, seed))
        bitmaps[new] = seed


def built(owners, bitmaps, named, prune):
    """The model. `owners` has each result's folder and seed. Return them after a run."""
    inputs = [(folder, place) for folder, place in bitmaps if folder in named]
    if len({place for _, place in inputs}) < len(inputs):
        return owners  # Two inputs have one place, so nothing is done.
    after = dict(owners)
    for folder, place in inputs:
        owner = owners[place][0] if place in owners else folder
        if owner == folder or (owner, place) not in bitmaps:
            after[place] = folder, bitmaps[folder, place]
    if prune and {folder for folder, _ in inputs} == set(named):
        for place, (owner, _) in list(after.items()):
            if owner in named and (owner, place) not in bitmaps:
                del after[place]
    return after


@repeated(12, 200)
def test_each_result_stays_with_its_own_bitmap(rounds, run, folder, monkeypatch):
    for seed in range(rounds):
        rng, project = random.Random(seed), folder / str(seed)
        below, bitmaps, owners = rng.choice(["out", "a/out", "deep/er/out"]), {}, {}
        for name in ("a", "b", "deep/first"):
            (project / name).mkdir(parents=True)
        point(project / LINK, "first")
        for step in range(25):
            if rng.random() < 0.15:
                project = Path(shutil.move(project, folder / f"moved{seed}" / str(step)))
            if rng.random() < 0.3:  # An upgrade, which leaves the old version where it is.
                shutil.copytree(project / LINK, project / f"deep/v{step}")
                point(project / LINK, f"v{step}")
            for _ in range(rng.randint(1, 3)):
                change(rng, project, bitmaps)
            out, named = project / below, rng.sample(FOLDERS, rng.choice([1, 1, 2]))
            before, prune = stamps(out), rng.random() < 0.6

            monkeypatch.chdir(rng.choice([folder, project, *(project / each for each in FOLDERS)]))
            paths = (project / name for name in [*named, below])
            *inputs, typed = (rng.choice([os.path.relpath, str])(path) for path in paths)
            options = ["--keep-going", "--output-format", "csv", *["--prune"] * prune]
            said = run("solve", "flip", *inputs, "--out", typed, *options)[1]

            after, expected = stamps(out), built(owners, bitmaps, named, prune)
            for place, (owner, _) in owners.items():
                if owner not in named and (owner, place) in bitmaps:
                    for name in (f"{place}.json", f"{place}.csv"):
                        assert after.get(name) == before[name], (seed, step, said)
            owners = expected
            assert after.keys() == {f"{p}.{end}" for p in owners for end in ("json", "csv")}, seed
            for place, (owner, board) in owners.items():
                result = out / f"{place}.json"
                assert is_proven(result, noise(5, 5, board)), (seed, step)
                assert (out / json.loads(result.read_text())["folder"]).samefile(project / owner)
