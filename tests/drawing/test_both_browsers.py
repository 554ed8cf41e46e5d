"""Printing, zooming and finding, in Chromium and in Firefox."""

import math
import os
import re
import time

import numpy as np
import pypdfium2
import pytest
from browsers import CHROMIUM, FIREFOX, PAPERS, Chromium, Firefox, firefox
from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright
from support import ROOT, boxes, noise, printed

from unstamp import addition, contest, flip

pytestmark = pytest.mark.slow
SCANNED = 2376, 1728


@pytest.fixture(scope="module", params=["Chromium", "Firefox"])
def browser(request, tmp_path_factory):
    if not ({"Chromium": CHROMIUM, "Firefox": FIREFOX}[request.param] or os.environ.get("CI")):
        pytest.skip(f"no {request.param} on the PATH")
    if request.param == "Firefox":
        with firefox(tmp_path_factory.mktemp("firefox") / "profile") as ask:
            yield Firefox(ask)
    else:
        with sync_playwright() as playwright:
            yield Chromium(playwright.chromium.launch(executable_path=CHROMIUM).new_page())


@pytest.fixture
def visit(browser, folder):
    def visit(drawing, size=(1280, 800)):
        path = folder / f"{len(os.listdir(folder))}.html"
        drawing.save(path)
        browser.open(path, *size)

    return visit


def ink_on_paper(browser, thinnest):
    """Print the page. Return where it is dark, cut to the box around all that is not thin."""
    image = pypdfium2.PdfDocument(browser.pdf())[0].render(scale=2).to_pil().convert("L")
    solid = image.filter(ImageFilter.MaxFilter(thinnest)).point(lambda level: level < 100)
    assert solid.getbbox(), "the page is blank"
    left, top, right, bottom = np.add(solid.getbbox(), np.array([-1, -1, 1, 1]) * (thinnest // 2))
    return np.array(image)[top:bottom, left:right] < 128


@pytest.mark.parametrize("unsolved", [True, False])
def test_a_board_prints_with_its_cells(unsolved, browser, visit):
    board = np.array([[1, 1, 0, 1], [0, 1, 1, 0], [1, 1, 0, 0], [1, 0, 1, 1]], bool)
    visit(flip.draw(flip.solve(board), unsolved=unsolved))
    ink = ink_on_paper(browser, thinnest=35)
    ys, xs = (((np.arange(4) + 0.5) * side / 4).astype(int) for side in ink.shape)
    assert np.array_equal(ink[np.ix_(ys, xs)], board)


def test_a_picture_prints_with_its_segments(browser, visit):
    rows = printed(["817", "071", "888"])
    visit(addition.draw(rows, unsolved=True))
    ink = ink_on_paper(browser, thinnest=9)
    unit = ink.shape[0] - ink.shape[1]  # The picture is four segments high and three wide.
    edge = (ink.shape[1] - 3 * unit) / 2
    for row, segments in enumerate(rows):
        xs = edge + unit * (np.arange(len(segments)) + (0 if row % 2 else 0.5))
        seen = ink[int(edge + unit * row / 2), xs.astype(int)]
        assert "".join(map(str, seen.astype(int))) == segments


def press(browser, name):
    browser.run(f"document.getElementById('{name}').click()")


def view(browser):
    """The top, bottom, left and right of what is in view, or nothing if that is the whole board."""
    text = browser.run("return document.getElementById('view').textContent")
    return list(map(int, re.findall(r"\d+", text)))


def box(browser, name):
    script = f"return document.getElementById('{name}').getBoundingClientRect().toJSON()"
    return browser.run(script)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def is_shown(browser, rectangle):
    """Whether all of a rectangle is on the stage, and all of its outline on the screen."""
    top, left, bottom, right = rectangle
    seen, outline = view(browser), box(browser, "next-flip")
    is_on_stage = not seen or (
        seen[0] <= top < bottom <= seen[1] and seen[2] <= left < right <= seen[3]
    )
    height = browser.run("return innerHeight")
    return (
        is_on_stage
        and outline["height"] > 0
        and -1 < outline["top"] < outline["bottom"] < height + 1
    )


@pytest.mark.parametrize("size", [(1280, 800), (360, 600), (780, 330)])
@pytest.mark.parametrize("shape", [(14, 150), (150, 14), (150, 150)])
def test_find_shows_the_whole_flip_on_the_screen(shape, size, browser, visit):
    rectangles = [
        (0, 0, 12, 2),
        (0, 3, 1, 14),
        *flip.solve(boxes(150, 8, 0)[: shape[0], : shape[1]]).rectangles,
    ]
    visit(flip.draw(flip.render(*shape, rectangles), answer=rectangles), size)
    for rectangle in rectangles:
        browser.run("scrollTo(0, 0)")
        press(browser, "find")
        assert is_shown(browser, rectangle), rectangle
        press(browser, "next")


def test_find_left_over_goes_patch_by_patch(browser, visit):
    patches = [(100, 200, 367, 203), (110, 900, 112, 903), (2375, 1727, 2376, 1728)]
    visit(flip.draw(flip.render(*SCANNED, patches), answer=[]))
    for patch in [*patches, patches[0]]:
        press(browser, "find-left")
        assert view(browser)
        assert is_shown(browser, patch)


@pytest.mark.parametrize("key", ["Control", "Meta"])
def test_the_wheel_with_a_key_zooms_on_the_pointer_and_plus_goes_on_from_there(key, browser, visit):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(10, 10, 2300, 1700)]))))
    stage = box(browser, "stage")
    x, y = int(stage["x"] + 0.3 * stage["width"]), int(stage["y"] + 0.7 * stage["height"])
    browser.wheel(x, y, -200, key)
    wait_until(lambda: view(browser))
    top, bottom, left, right = view(browser)
    assert top + 0.7 * (bottom - top) == pytest.approx(0.7 * SCANNED[0], abs=12)
    press(browser, "zoom-in")
    after = view(browser)
    assert after[1] - after[0] == pytest.approx((bottom - top) / 2, abs=2)
    assert (after[0] + after[1], after[2] + after[3]) == pytest.approx(
        (top + bottom, left + right), abs=4
    )


@pytest.mark.parametrize("zooms", [0, 2])
def test_the_wheel_alone_scrolls_the_page_from_over_the_board(zooms, browser, visit):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(0, 0, 9, 9)]))), (780, 500))
    browser.run("document.body.style.paddingBottom = '2000px'; scrollTo(0, 200)")
    for _ in range(zooms):
        press(browser, "zoom-in")
    browser.run("return new Promise((done) => requestAnimationFrame(() => done(0)))")
    stage, before = box(browser, "stage"), view(browser)
    browser.wheel(int(stage["x"] + 50), int(stage["top"] + 80), -60)
    wait_until(lambda: view(browser) != before or browser.run("return scrollY") < 200)
    assert view(browser) == before
    assert "Ctrl or Command" in browser.run("return document.body.innerText")


def test_entering_the_flip_box_pauses_and_what_is_typed_is_shown(browser, visit):
    visit(flip.draw(flip.solve(noise(40, 50, 0))))
    press(browser, "play")
    number = box(browser, "number")
    browser.click_and_type(int(number["x"] + 30), int(number["y"] + 20), "250")
    texts = browser.run(
        "return ['play', 'tag'].map((id) => document.getElementById(id).textContent)"
    )
    assert texts == ["Play", "flip 250"]


SCREENS = pytest.mark.parametrize("size", [(1280, 800), (390, 720)], ids=["desktop", "phone"])
# Presses some buttons, and after each gives what is in view and whether the outline is.
PRESSES = """
return %s.map((id) => {
  document.getElementById(id).click();
  const seen = document.getElementById("view").textContent.match(/\\d+/g) ?? [];
  return [seen.map(Number), !document.getElementById("next-flip").hidden];
});
"""
ZOOMING = [*["zoom-in"] * 6, *["zoom-out"] * 2]


@SCREENS
@pytest.mark.parametrize("shape", [SCANNED, (60, 1728), (2376, 60)])
def test_plus_and_minus_keep_some_of_any_flip_in_view(shape, size, browser, visit):
    rng, flips = np.random.default_rng(0), []
    for shares in [(0, 0.4), (0.4, 0), (0, 0.95), (0.95, 0), (0.01, 0.1), (0, 0), (0.5, 0.5)] * 2:
        sides = np.maximum(np.multiply(shares, shape), rng.integers(1, 4)).astype(int)
        start = rng.integers(np.subtract(shape, sides) + 1)
        flips.append(tuple(map(int, [*start, *(start + sides)])))
    visit(flip.draw(flip.render(*shape, flips), answer=flips), size)
    for top, left, bottom, right in flips:
        for seen, is_outlined in browser.run(PRESSES % ["find", *ZOOMING]):
            assert is_outlined, (top, left, bottom, right)
            assert not seen or (seen[0] < bottom and top < seen[1])
            assert not seen or (seen[2] < right and left < seen[3])
        press(browser, "next")


@SCREENS
@pytest.mark.parametrize(
    "patch",
    [
        [(2000, 100, 2001, 1500)],
        [(300, 300, 1300, 1300), (301, 301, 1299, 1299)],
        [(100, 100, 101, 900), (101, 899, 700, 900)],
    ],
    ids=["row", "frame", "hook"],
)
def test_plus_and_minus_keep_some_of_a_patch_in_view(patch, size, browser, visit):
    board = flip.render(*SCANNED, patch)
    visit(flip.draw(board, answer=[]), size)
    for seen, _ in browser.run(PRESSES % ["find-left", *ZOOMING]):
        assert not seen or np.asarray(board)[seen[0] : seen[1], seen[2] : seen[3]].any()


def test_the_wheel_over_the_flip_box_scrolls_the_page(browser, visit):
    visit(flip.draw(flip.solve(noise(40, 50, 0))), (780, 500))
    number = box(browser, "number")
    place = int(number["x"] + 30), int(number["y"] + 20)
    browser.click_and_type(*place, "250")
    browser.wheel(*place, 60)

    def tag():
        return browser.run("return document.getElementById('tag').textContent")

    wait_until(lambda: tag() != "flip 250" or browser.run("return scrollY"))
    assert tag() == "flip 250"


@pytest.mark.parametrize(
    ("turns", "least", "most"),
    [([-100 * math.log(2) / 12] * 12, 1.99, 2.01), ([-69.3], 1.99, 2.01), ([-120], 1.2, 1.6)],
    ids=["pinch", "quick pinch", "notch"],
)
def test_a_pinch_zooms_by_its_scale_and_a_notch_by_a_modest_step(
    turns, least, most, browser, visit
):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(0, 0, 9, 9)]))))
    browser.run(f"""
        for (const deltaY of {turns}) {{
          const wheel = new WheelEvent("wheel", {{ deltaY, ctrlKey: true, cancelable: true }});
          document.getElementById("stage").dispatchEvent(wheel);
        }}""")
    top, bottom, _, _ = view(browser)
    assert least < SCANNED[0] / (bottom - top) < most


@pytest.mark.parametrize("size", [(390, 720), (780, 330)])
def test_a_wrong_list_opens_with_its_left_over_cells_on_the_screen(size, browser, visit):
    patch = (2300, 200, 2303, 240)
    visit(flip.draw(flip.render(*SCANNED, [(0, 0, 9, 9), patch]), answer=[(0, 0, 9, 9)]), size)
    assert is_shown(browser, patch)


def wide_addition():
    return addition.draw(addition.nearest(contest.generate("addition", "near-miss", seed=7)))


def apart(browser):
    return browser.run("return document.getElementById('slider').valueAsNumber")


@pytest.mark.parametrize("key", ["Space", "Home", "End"])
def test_keys_scroll_a_wide_addition_that_is_not_in_use(key, browser, visit):
    visit(wide_addition())
    browser.run("document.getElementById('slider').value = 30; scrollTo(0, 300)")
    browser.key(key)
    wait_until(lambda: apart(browser) != 30 or browser.run("return scrollY") != 300)
    assert apart(browser) == 30


def test_an_arrow_puts_a_wide_addition_in_use_and_a_narrow_one_starts_so(browser, visit):
    visit(wide_addition())
    browser.key("ArrowRight")
    assert (apart(browser), browser.run("return scrollY")) == (10, 0)
    browser.key("End")
    assert apart(browser) == 100
    visit(addition.draw(addition.solve(addition.render(37, 34))))
    browser.key("End")
    assert apart(browser) == 100


def sheets(browser, *paper):
    pages = pypdfium2.PdfDocument(browser.pdf(*paper))
    return [page.get_textpage().get_text_range() for page in pages]


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("paper", PAPERS)
def test_a_wide_addition_prints_its_numbers_together_and_no_heading_alone(
    paper, landscape, browser, visit
):
    visit(wide_addition())
    printed = sheets(browser, paper, landscape)
    (numbers,) = (sheet for sheet in printed if "The numbers" in sheet)
    assert re.search(r"first line[\d\s]+second line[\d\s]+sum", numbers)
    assert len("".join(re.findall(r"\d+", numbers.rpartition("sum")[2]))) >= 100
    (bands,) = (sheet for sheet in printed if "Columns 0 to 99" in sheet)
    assert re.search(r"\b0\s+1\s+2\s+3\b", bands)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_small_explanation_prints_on_one_sheet_and_a_heading_stays_with_its_board(
    paper, browser, visit
):
    (board,) = flip.read(ROOT / "examples/board.txt")
    visit(flip.draw(flip.solve(board), explain=True, title="examples/board.txt"))
    assert len(sheets(browser, paper)) == 1
    browser.run("document.getElementById('explanation').style.minHeight = '21cm'")
    first, second = sheets(browser, paper)
    assert "The flips" not in first
    assert "The flips" in second
    assert "flip 1" in second


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("shape", [(650, 650), SCANNED, (300, 2000)])
def test_a_board_from_a_large_window_prints_on_one_sheet(shape, paper, landscape, browser, visit):
    board = flip.render(*shape, [(10, 10, 200, 300), (250, 400, *shape)])
    visit(flip.draw(flip.solve(board), title="The title"), (2560, 1300))
    (sheet,) = sheets(browser, paper, landscape)
    assert "The title" in sheet


@pytest.mark.parametrize("window", [900, 1280, 1600])
def test_zooming_widens_a_tall_board_to_the_window(window, browser, visit):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(0, 0, 9, 9)]))), (window, 800))
    narrow = box(browser, "stage")
    room = browser.run("return document.documentElement.offsetWidth") - 32
    for _ in range(3):
        press(browser, "zoom-in")
    assert [box(browser, "stage")[key] for key in ("x", "width")] == pytest.approx(
        [16, room], abs=1
    )
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    top, bottom, left, right = view(browser)
    assert (right - left) / (bottom - top) == pytest.approx(room / narrow["height"], rel=0.01)
    for _ in range(2):
        press(browser, "zoom-out")
    browser.wheel(int(room - 20), int(narrow["y"] + 50), 200, "Control")
    wait_until(lambda: not view(browser))
    assert box(browser, "stage")["width"] == narrow["width"] < room / 2


def test_the_grid_lines_print(browser, visit):
    board = np.ones((6, 6), bool)
    board[1:5, 1:5] = False
    visit(flip.draw(board, unsolved=True))
    image = np.array(pypdfium2.PdfDocument(browser.pdf())[0].render(scale=2).to_pil().convert("L"))
    solid = np.array(Image.fromarray(image).filter(ImageFilter.MaxFilter(35))) < 100
    ys, xs = np.nonzero(solid)
    height, width = np.ptp(ys), np.ptp(xs)
    # Along the middle of row 2, from within the first white cell to within the last.
    across = image[ys.min() + height * 5 // 12, xs.min() + width // 4 : xs.max() - width // 4]
    assert np.count_nonzero(np.diff((across < 248).astype(int)) == 1) == 3


@pytest.mark.parametrize("shape", [(9, 9), (14, 88), (300, 400), SCANNED])
def test_the_paper_alone_decides_how_a_board_prints(shape, browser, visit):
    dots = np.random.default_rng(0).integers(shape, size=(40, 2)).tolist()
    flips, prints = [(y, x, y + 1, x + 1) for y, x in dots], []
    for size in [(500, 500), (2000, 1300)]:
        visit(flip.draw(flip.render(*shape, flips), answer=flips), size)
        on_screen = box(browser, "stage")
        (sheet,) = pypdfium2.PdfDocument(browser.pdf())
        prints.append(np.array(sheet.render(scale=2).to_pil()))
        assert box(browser, "stage") == on_screen
    assert np.array_equal(*prints)


def test_a_zoomed_board_prints_what_is_in_view(browser, visit):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(900, 900, 909, 909)]))), (1600, 900))
    press(browser, "find")
    seen = view(browser)
    (sheet,) = sheets(browser)
    assert "In view: rows {}:{}, columns {}:{}".format(*seen) in sheet
    assert view(browser) == seen


def is_tag_shown(browser):
    """Whether the tag is there. If so, all of it is on the stage, and none on the outline."""
    stage, outline, tag = (box(browser, name) for name in ("stage", "next-flip", "tag"))
    if not tag["height"]:
        return False
    assert stage["top"] - 1 < tag["top"] < tag["bottom"] < stage["bottom"] + 1
    assert stage["left"] - 1 < tag["left"] < tag["right"] < stage["right"] + 1
    assert tag["bottom"] <= outline["top"] or tag["top"] >= outline["bottom"]
    return True


@pytest.mark.parametrize("is_left_over", [False, True])
@pytest.mark.parametrize(
    ("top", "bottom", "has_room"), [(0, 12, False), (2, 14, False), (0, 2, True), (11, 14, True)]
)
def test_a_tag_is_beside_what_it_names_or_is_left_out(
    top, bottom, has_room, is_left_over, browser, visit
):
    flips = [(top, 85, bottom, 88)]
    visit(flip.draw(flip.render(14, 88, flips), answer=[] if is_left_over else flips), (390, 720))
    assert is_tag_shown(browser) == has_room
    assert f"rows {top}:{bottom}, columns 85:88" in browser.run("return document.body.innerText")


@pytest.mark.parametrize(("top", "has_room"), [(3, False), (10, True)])
def test_a_tag_stays_off_its_flip_where_printing_shrinks_the_board(top, has_room, browser, visit):
    flips = [(top, 0, 100, 100)] * 2
    visit(flip.draw(np.zeros((100, 100), bool), answer=flips))
    image = np.array(pypdfium2.PdfDocument(browser.pdf("A4", True))[0].render(scale=2).to_pil())

    def rows_of(colour):
        is_near = np.abs(image[..., :3].astype(int) - colour).max(axis=2) < 4
        return np.flatnonzero(is_near.sum(axis=1) > 30)

    tag, outline = rows_of([0xB4, 0x4F, 0]), rows_of([0xD5, 0x5E, 0])
    assert bool(len(tag)) == has_room
    assert np.all(tag <= outline[0])


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_wheel_beside_the_board_zooms_as_plus_does(side, browser, visit):
    visit(flip.draw(flip.solve(flip.render(*SCANNED, [(20, 830, 23, 840)]))), (1600, 900))
    stage = box(browser, "stage")
    press(browser, "zoom-in")
    expected = view(browser), box(browser, "stage")
    press(browser, "fit")
    x = stage[side] + (20 if side == "right" else -20)
    browser.wheel(int(x), int(stage["y"] + 200), -200, "Control")
    wait_until(lambda: view(browser))
    assert (view(browser), box(browser, "stage")) == expected
