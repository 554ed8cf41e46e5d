import io
import os
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor
from support import OnFullDisk, boxes, grid_text, noise, picture_text, printed, unstamp

from unstamp import InputError, OutputError, addition, cli, contest, flip
from unstamp.addition.views.shapes import LINE_COLORS
from unstamp.drawing.figure import BLUE, RED

MARKUP = """<img src=x onerror="alert(1)">&amp;$title]]>\x1b\udcff\u00e9"""
PICTURE = picture_text(printed(["37", "34", "71"]))
NO = PICTURE[:-2] + "1\n"

SOLUTIONS = {
    "small": lambda: flip.solve(["110", "101"]),
    "clear": lambda: flip.solve(["0"]),
    "large": lambda: flip.solve(boxes(400, 45, 0)),
    "many runs": lambda: flip.solve(np.indices((300, 300)).sum(0) % 2),
    "strip": lambda: flip.solve([[0, 1] * 3000]),
    "column": lambda: flip.solve([[0]] * 3000 + [[1]]),
    "solved": lambda: addition.solve(PICTURE),
    "unknown": lambda: addition.solve(PICTURE.replace("1", "?", 2)),
    "impossible": lambda: addition.solve(NO),
    "repaired": lambda: addition.nearest(NO),
    "wide": lambda: addition.solve(addition.render("12345" * 60, 1)),
}


def drawing(name, **options):
    solution = SOLUTIONS[name]()
    return (flip if isinstance(solution, flip.Solution) else addition).draw(solution, **options)


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


@pytest.mark.sample(2)
@pytest.mark.parametrize("name", SOLUTIONS)
def test_text_fits_the_terminal(name):
    shown = drawing(name, title=MARKUP)
    for width in (20, 41, 80, 200):
        plain = shown.text(width, unicode=False)
        assert plain.isascii()
        assert "\x1b" not in plain
        assert max(map(len, plain.splitlines())) <= width
        coloured = re.sub("\x1b\\[[0-9;]*m", "", shown.text(width, color=True, unicode=False))
        assert coloured.split() == plain.split()


@pytest.mark.sample(9)
@pytest.mark.parametrize("name", SOLUTIONS)
def test_svg_and_png_show_the_same_figure_and_titles_stay_text(name):
    shown = drawing(name, title=MARKUP)
    root = ElementTree.fromstring(shown.svg().encode())
    assert texts(shown.svg())[0].startswith("<img src=x")
    assert not any(node.tag.endswith("img") for node in root.iter())
    assert "<img" not in shown.html()
    image = Image.open(io.BytesIO(shown.png()))
    assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))
    fills = {node.get("fill") for node in root.iter() if node.tag.endswith("polygon")}
    seen = {colour for _, colour in image.getcolors(1 << 24)}
    assert all(ImageColor.getrgb(fill) in seen for fill in fills & set(LINE_COLORS))


def test_colour_tells_which_line_inked_a_segment():
    svg = drawing("solved").svg()
    for line, (digits, colour) in enumerate(zip(("37", "34", "71"), LINE_COLORS, strict=True)):
        inked = "".join(printed([digits])).count("1")
        clean = sum("".join(printed([digit])).count("1") for digit in digits)
        assert svg.count(f'fill="{colour}"') == inked + clean + 1, line  # And one in the legend.


def test_unknown_repaired_and_impossible_places_are_marked():
    assert RED not in drawing("solved").svg()
    assert texts(drawing("unknown").svg()).count("?") == 3  # Two, and one in the legend.
    assert texts(drawing("repaired").svg()).count("+") == 3  # With the legend and the sign.
    assert drawing("impossible").svg().count(f'fill="{RED}"') == 2
    assert "^^^" in drawing("impossible").text()


def test_a_wide_picture_is_drawn_around_its_fault():
    rows = [line.decode() for line in addition.render("1" * 900, "0" * 900).lines]
    rows[::2] = [row[:700] + "0" + row[701:] for row in rows[::2]]
    shown = addition.draw(addition.solve(rows))
    for form in (shown.text(500), shown.html()):
        assert all(words in form for words in ("columns 690 to 889 are drawn", "--start"))
    assert "All columns" not in shown.html()


@pytest.mark.parametrize("name", ["small", "solved"])
def test_results_show_in_jupyter(name):
    assert SOLUTIONS[name]()._repr_svg_() == drawing(name)._repr_svg_() == drawing(name).svg()


@pytest.mark.slow
def test_the_command_follows_the_terminal():
    def draw(**env):
        env = {"NO_COLOR": "", "FORCE_COLOR": "", "LC_ALL": "C.UTF-8"} | env
        return unstamp("draw", "flip", stdin=grid_text(boxes(30, 3, 0)), env=env).stdout

    assert "\x1b[" in draw(FORCE_COLOR="1")
    assert "\x1b[" not in draw(FORCE_COLOR="1", NO_COLOR="1") + draw()
    assert not draw().isascii()
    assert draw(PYTHONIOENCODING="latin-1").isascii()
    assert draw(LC_ALL="C").isascii()
    assert max(map(len, draw(COLUMNS="25").splitlines())) <= 25


@pytest.mark.sample(3)
@pytest.mark.parametrize("ending", ["svg", "png", "html"])
def test_the_command_writes_files_but_never_over_its_input(ending, folder):
    Path(f"in.{ending}").write_text(PICTURE)
    os.symlink(f"in.{ending}", f"link.{ending}")
    os.link(f"in.{ending}", f"twin.{ending}")
    for name in ("in", "link", "twin", "missing/out"):
        assert unstamp("draw", "addition", f"in.{ending}", "-o", f"{name}.{ending}").returncode == 2
    assert Path(f"in.{ending}").read_text() == PICTURE
    Path(f"out.{ending}").write_text("old")
    assert unstamp("draw", "addition", f"in.{ending}", "-o", f"out.{ending}").returncode == 0
    assert Path(f"out.{ending}").stat().st_size > 1000


def test_a_failed_write_leaves_the_old_file_whole(folder, monkeypatch):
    Path("out.svg").write_text("old")

    monkeypatch.setattr("unstamp._util.files.Path", OnFullDisk)
    with pytest.raises(OutputError, match="No space left"):
        drawing("small").save("out.svg")
    assert (os.listdir(), Path("out.svg").read_text()) == (["out.svg"], "old")


def test_a_wide_repair_is_named_in_every_form():
    shown = addition.draw(addition.nearest(contest.generate("addition", "near-miss", seed=7)))
    for form in (shown.text(), " ".join(texts(shown.svg()))):
        assert "make horizontal segment (2, 96) black" in form
        assert "must be black" in form
        assert "must be white" not in form


@pytest.mark.parametrize("name", ["large", "many runs", "strip", "column"])
def test_many_flips_or_a_large_board_fit_one_screen(name):
    assert len(drawing(name, title="a title").text(80).splitlines()) <= 24


def test_many_flips_are_drawn_as_stages():
    shown = drawing("large")
    assert texts(shown.svg())[1:] == [
        "the board",
        *(f"after {n} flips" for n in (9, 18, 27, 36)),
        "clear",
    ]
    assert RED not in shown.svg()
    square = [line.split()[0] for line in drawing("many runs").text(80).splitlines()[3:-3]]
    assert len(square[0]) == 2 * len(square)  # A character is twice as tall as it is wide.


def test_a_single_cell_shows_in_a_large_figure_and_in_the_terminal():
    shown = flip.draw(flip.render(2000, 2000, [(700, 900, 701, 901)]), answer=[])
    panel = np.array(Image.open(io.BytesIO(shown.png())).convert("L"))[-500:-100, 100:500]
    assert panel.min() < 220
    assert shown.text(80).count("░") == 2  # And one in the legend.


def test_a_saved_answer_is_drawn_without_solving(folder):
    Path("board").write_text("110\n011\n")
    for answer, code, words in [
        ("1\n1 3 1 1\n", 0, "3 cells left over, from row 0, column 2"),
        ("[[0, 0, 1, 2], [1, 1, 2, 3]]", 0, "as given: the board is cleared"),
        ("myonmyon", 2, "answer: a spell shows no rectangles"),
        ("1\n1 9 1 1\n", 2, "answer: answer 1: '1 9 1 1' is not a rectangle"),
    ]:
        Path("answer").write_text(answer)
        done = unstamp("draw", "flip", "board", "--answer", "answer", env={"COLUMNS": "200"})
        assert words in done.stdout + done.stderr
        assert done.returncode == code


@pytest.mark.parametrize("format", ["rectangles", "ioi"])
def test_a_list_that_lost_a_flip_is_drawn_and_a_missing_count_is_named(format, run, folder):
    Path("board").write_text("100\n010\n001\n")
    lines = run("solve", "flip", "board", "--output-format", format)[1].splitlines(keepends=True)
    Path("answer").write_text("".join(lines[:-1]))
    miscount = "the count is 3, but the list has 2"
    code, said = run("draw", "flip", "board", "--answer", "answer")
    assert (code, "2 flips on 3x3, as given: not clear" in said) == (0, True)
    assert f"note: answer: answer 1: {miscount}" in said
    code, said = run("check", "flip", "board", "answer")
    assert (code, miscount in said) == (1, True)
    assert run("solve", "flip", "board", "--start-from", "answer")[0] == 2
    Path("answer").write_text("".join(lines[-3:-1]))
    code, said = run("draw", "flip", "board", "--answer", "answer")
    assert code == 2
    assert re.search("answer: line 1: the count.* is missing", said)


def test_a_title_loses_only_what_would_act_or_is_forbidden(run, folder):
    kept = "a\xa0b\u3000c \U0001f469\u200d\U0001f4bb \u0645\u06cc\u200c\u0631 \xad\ue000"
    shown = drawing("small", title=f"{kept}\t\x85\u202e\u2067\u200f\uffff\udcff.")
    title = f"{kept}???????."
    assert texts(shown.svg())[0] == shown.text().splitlines()[0] == title
    assert f"<h1>{title}</h1>" in shown.html()
    Path(kept).write_text("10\n01")
    run("draw", "flip", kept, "-o", "out.svg")
    assert texts(Path("out.svg").read_text())[0] == kept


def test_a_handout_has_no_advice_and_other_pages_name_the_command(run, folder):
    Path("wide").write_text(contest.generate("addition", size=300))
    assert "--start" in run("draw", "addition", "wide", "--unsolved", "-o", "handout.html")[1]
    assert "--start" not in Path("handout.html").read_text()
    assert "--start" in drawing("wide").html()
    assert "solve --certificate" in flip.draw(flip.solve(np.tri(40)), explain=True).html()


@pytest.mark.parametrize("name", ["small", "clear", "large", "strip"])
def test_an_explained_drawing_fits_and_says_why(name):
    shown = drawing(name, explain=True)
    words = "clear already" if name == "clear" else "odd corners"
    for width in (20, 41, 80):
        assert max(map(len, shown.text(width).splitlines())) <= width
    assert all(words in form for form in (shown.text(500), shown.svg(), shown.html()))
    assert Image.open(io.BytesIO(shown.png())).width > 0


def test_each_odd_corner_of_a_small_board_has_its_cycles_letter():
    letters = texts(flip.draw(flip.solve(["111", "101", "111"]), explain=True).svg())
    assert (letters.count("A"), letters.count("B"), letters.count("C")) == (4, 4, 0)


def test_a_puzzle_is_not_solved_and_gives_nothing_away(folder, monkeypatch):
    for name in ("addition.solve", "addition.views.scene.explain", "flip.solve"):
        monkeypatch.setattr(f"unstamp.{name}", None)
    for picture in (PICTURE, NO):
        shown = addition.draw(picture, unsolved=True)
        assert addition.as_picture(shown.text()) == addition.as_picture(picture)
        assert texts(shown.svg()) == ["An overprinted addition of width 2", "0", "1"]
        assert not any(color in shown.svg() for color in (*LINE_COLORS, RED))
        assert not any(color in shown.html() for color in LINE_COLORS)
    for board in (["110", "101"], ["0"], boxes(400, 45, 0)):
        shown = flip.draw(board, unsolved=True)
        assert not re.search(
            "flip|clear|left", shown.text() + " ".join(filter(None, texts(shown.svg())))
        )
        assert RED not in shown.svg()
    for problem, text in {"flip": "10\n01", "addition": PICTURE}.items():
        Path("in").write_text(text)
        assert cli.main(["draw", problem, "in", "--unsolved", "-o", "out.png"]) == 0


def test_options_that_contradict_are_refused():
    with pytest.raises(InputError, match="only one"):
        flip.draw(["1"], answer=[], unsolved=True)
    assert unstamp("draw", "addition", "--unsolved", "--nearest", stdin=PICTURE).returncode == 2


def test_a_pngs_title_is_spelled_in_letters_that_its_font_has():
    for title, spelled in {"Größe": "Grosse", "Доска": "Doska"}.items():
        assert drawing("small", title=title).png() == drawing("small", title=spelled).png()
        assert texts(drawing("small", title=title).svg())[0] == title


def polygons(svg, **attributes):
    for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}polygon"):
        if all(node.get(name.replace("_", "-")) == value for name, value in attributes.items()):
            yield np.array([point.split(",") for point in node.get("points").split()], float)


def test_no_edge_of_a_cycle_hides_another():
    shared = 0
    for board in [np.tri(4), *(noise(6, 6, seed) for seed in range(30))]:
        svg = flip.draw(flip.solve(board), explain=True).svg()
        outlines = list(polygons(svg, stroke_width="2.5"))
        edges = [
            np.sort(pair, 0)
            for each in outlines
            for pair in zip(each, np.roll(each, 1, 0), strict=True)
        ]
        for one, other in combinations(edges, 2):
            overlap = np.minimum(one[1], other[1]) - np.maximum(one[0], other[0])
            if overlap.max() > 12 and overlap.min() > -12:  # They run along one line.
                shared += 1
                assert overlap.min() < -2.5
    assert shared > 30


def test_corners_without_letters_stay_apart():
    shown = flip.draw(flip.solve((np.indices((11, 11)) % 2 == 0).all(0)), explain=True)
    dots = list(polygons(shown.svg(), fill=BLUE))
    assert len(dots) == 144
    assert dots[0][:, 0].max() < min(
        dot[:, 0].min() for dot in dots if dot[:, 0].min() > dots[0][:, 0].min()
    )
    assert shown.text().count("o " * 11 + "o") == 12


@pytest.mark.parametrize(
    ("problem", "text", "words", "advice"),
    [
        ("addition", str(addition.render(16, 14, font="tailless-6")), [], ["--font", "--nearest"]),
        (
            "addition",
            picture_text([f"{0:0{300 + row % 2}}" for row in range(9)]),
            ["--nearest"],
            ["--start", "--nearest"],
        ),
        ("flip", grid_text(np.tri(40)), ["--explain"], ["--certificate"]),
    ],
    ids=["a NO", "many repairs", "a long proof"],
)
def test_advice_about_options_goes_to_the_terminal(problem, text, words, advice, folder):
    done = unstamp("draw", problem, *words, "-o", "slide.svg", stdin=text)
    assert "--" not in " ".join(filter(None, texts(Path("slide.svg").read_text())))
    assert all(option in done.stderr for option in advice)


def test_an_empty_title_leaves_no_title(folder):
    for words, is_named in ([], True), (["--title", ""], False):
        unstamp("draw", "flip", *words, "-o", "slide.svg", stdin="2 1 0 0 1 2 1 1 1 1 0")
        assert ("dataset 1" in Path("slide.svg").read_text()) == is_named


def test_a_given_title_is_used_as_it_is_for_one_board(run, folder):
    Path("two").write_text("2 1 0 0 1 2 1 1 1 1 0")
    words = "draw", "flip", "two", "--unsolved", "--title", "Puzzle A"
    run(*words, "--dataset", 2, "-o", "handout.svg")
    assert "Puzzle A" in texts(Path("handout.svg").read_text())
    assert "dataset" not in Path("handout.svg").read_text() + run(*words, "--dataset", 2)[1]
    assert "Puzzle A, dataset 2" in run(*words)[1]  # Here the boards must be told apart.


def ringed_bands(drawing):
    """The band of each ring on the page. The figure has as many rings."""
    ring = f'stroke="{RED}"'
    bands = drawing.html().partition('<div id="bands"')[2].split("<svg")[1:]
    found = [number for number, band in enumerate(bands) for _ in range(band.count(ring))]
    assert drawing.svg().count(ring) == len(found)
    return found


# A 1 inks only its right side, and a 0 both. From column 20 on, the 1 of column 19 is not drawn.
@pytest.mark.parametrize(
    ("digit", "place", "start", "band"),
    [("1", 7, 0, 0), ("1", 20, 0, 1), ("0", 20, 0, 2), ("0", 40, 0, 3), ("1", 20, 20, 0)],
)
def test_a_repair_is_ringed_once_in_the_band_of_the_digit_that_inks_it(digit, place, start, band):
    rows = [list(line.decode()) for line in addition.render(digit * 40, "1" * 40).lines]
    rows[1][place] = "0"
    solution = addition.nearest(list(map("".join, rows)))
    assert [(repair.kind, repair.index) for repair in solution.repairs] == [("vertical", place)]
    assert ringed_bands(addition.draw(solution, start=start)) == [band]
