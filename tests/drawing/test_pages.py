"""The pages, in real headless Chromium."""

import base64
import io
import os
import re
from pathlib import Path

import numpy as np
import pytest
from browsers import CHROMIUM, FIREFOX, firefox
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import noise, picture_text, printed, unstamp

from unstamp import addition, contest, flip
from unstamp.drawing.figure import RED

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no chromium on the PATH"),
]
SIZES = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}
PICTURE = contest.generate("addition", "near-miss", seed=7)
ON_BOTH_SCREENS = pytest.mark.parametrize("screen", SIZES)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, folder):
    """Open a drawing as a page. It must raise no error and ask for nothing else."""
    pages, trouble = [], []

    def visit(drawing=None, screen="phone", **options):
        if drawing:
            drawing.save("page.html")
        page = browser.new_page(viewport=SIZES[screen], **options)
        pages.append(page)
        page.on(
            "request", lambda request: request.url.startswith("file:") or trouble.append(request)
        )
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda happening: trouble.append(happening))
        page.goto((folder / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[screen]["width"]
        return page

    yield visit
    for page in pages:
        page.close()
    assert trouble == []


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)).convert("L"))


def canvas(page):
    url = page.evaluate("document.getElementById('board').toDataURL()")
    return pixels(base64.b64decode(url.partition(",")[2]))


def cells_in_view(page, rows, columns):
    """The colour in the middle of each cell of a board that is shown whole."""
    shown = canvas(page)
    ys, xs = (
        (np.arange(n) + 0.5) * size // n
        for n, size in zip((rows, columns), shown.shape, strict=True)
    )
    return shown[np.ix_(ys.astype(int), xs.astype(int))] < 128


def dots(rows, columns, places):
    return flip.draw(
        flip.solve(flip.render(rows, columns, [(y, x, y + 1, x + 1) for y, x in places]))
    )


@ON_BOTH_SCREENS
def test_each_step_shows_the_board_and_numbers_the_next_flip(screen, visit):
    board = noise(40, 50, 0)
    solution = flip.solve(board)
    page = visit(flip.draw(solution), screen)

    def expect_step(step):
        expect(page.locator("#status")).to_contain_text(f"{step} of {solution.count} flips made")
        cells = board.copy()
        for top, left, bottom, right in solution.rectangles[:step]:
            cells[top:bottom, left:right] ^= True
        assert np.array_equal(cells_in_view(page, 40, 50), cells)
        assert page.is_disabled("#back") == (step == 0)
        assert page.is_disabled("#next") == (step == solution.count)
        if step < solution.count:
            assert (
                page.inner_text("#tag")
                == f"flip {step + 1}"
                == f"flip {page.input_value('#number')}"
            )
            stage, outline = (
                page.locator(name).bounding_box() for name in ("#stage", "#next-flip")
            )
            top, left, bottom, right = np.multiply(solution.rectangles[step], stage["width"] / 50)
            place = {"x": stage["x"] + left, "y": stage["y"] + top}
            assert outline == pytest.approx(
                place | {"width": right - left, "height": bottom - top}, abs=1
            )

    expect_step(0)
    for key, step in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", solution.count), ("Home", 0)]:
        page.keyboard.press(key)
        expect_step(step)
    page.locator("#slider").fill("250")
    page.keyboard.press("ArrowRight")
    page.click("#next")
    page.click("#back")
    expect_step(251)
    page.fill("#number", "77")
    expect_step(76)
    assert "count from 0" in page.inner_text("body")


def test_space_plays_and_only_the_stop_is_announced(visit):
    page = visit(dots(9, 9, [(n, n) for n in (0, 2, 4, 6)]))
    page.clock.install()
    page.keyboard.press("ArrowRight")
    page.keyboard.press(" ")
    page.clock.run_for(800)
    expect(page.locator("#play")).to_have_text("Pause")
    assert page.inner_text("#announcement").startswith("1 of 4")
    assert not page.inner_text("#status").startswith("1 of 4")
    page.clock.run_for(3000)
    expect(page.locator("#announcement")).to_contain_text("The board is clear")
    expect(page.locator("#play")).to_have_text("Play")
    assert page.inner_text("#legend").split() == ["zero"]


def test_space_presses_the_focused_button_even_once_that_is_disabled(visit):
    page = visit(dots(9, 9, [(0, 0), (2, 2)]))
    page.focus("#next")
    for made in (1, 2, 2):
        page.keyboard.press(" ")
        assert page.inner_text("#status").startswith(f"{made} of 2")
        assert page.evaluate("document.activeElement.id") == "next"
    assert (page.is_disabled("#next"), page.inner_text("#play")) == (True, "Play")


def test_a_number_being_typed_is_not_overwritten(visit):
    page = visit(dots(40, 40, [(n, n) for n in range(0, 40, 2)]))
    page.clock.install()
    page.click("#play")
    page.focus("#number")
    page.keyboard.press("Control+A")
    page.keyboard.press("Delete")
    page.clock.run_for(3000)
    assert page.input_value("#number") == ""
    page.keyboard.type("12")
    assert (page.input_value("#number"), page.inner_text("#tag")) == ("12", "flip 12")


SCANNED = 2376, 1728
SPECKS = [(200, 1500), (1200, 300), (2300, 1700)]


def cell_at(page, x, y):
    """The cell under a point of the window, by what the page says is in view."""
    box = page.locator("#stage").bounding_box()
    numbers = list(map(int, re.findall(r"\d+", page.inner_text("#view"))))
    top, bottom, left, right = numbers or (0, SCANNED[0], 0, SCANNED[1])
    row = top + (y - box["y"]) / box["height"] * (bottom - top)
    return row, left + (x - box["x"]) / box["width"] * (right - left)


@ON_BOTH_SCREENS
@pytest.mark.parametrize("gesture", ["wheel", "pinch"])
def test_zooming_from_fit_keeps_the_cell_under_the_pointer(gesture, screen, visit):
    page = visit(dots(*SCANNED, SPECKS), screen, has_touch=True)
    page.locator("#stage").scroll_into_view_if_needed()
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    for across, down in [(0.3, 0.2), (0.75, 0.6), (0.5, 0.9), (0.1, 0.5)]:
        page.evaluate("document.getElementById('fit').click()")
        box, buttons = (page.locator(name).bounding_box() for name in ("#stage", "#zoom-in"))
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])
        before = cell_at(page, x, y)
        page.mouse.move(x, y)
        for _ in range(3):
            view = page.inner_text("#view")
            if gesture == "wheel":
                page.keyboard.down("Control")
                page.mouse.wheel(0, -200)
                page.keyboard.up("Control")
            else:
                touch("touchStart", (x - 20, y), (x + 20, y))
                for reach in range(22, 42, 2):
                    touch("touchMove", (x - reach, y), (x + reach, y))
                touch("touchEnd")
            expect(page.locator("#view")).not_to_have_text(view)
        top, bottom, _, _ = map(int, re.findall(r"\d+", page.inner_text("#view")))
        assert bottom - top < SCANNED[0] / 4
        assert cell_at(page, x, y) == pytest.approx(before, abs=2)
        zoomed = page.locator("#stage").bounding_box()
        assert (zoomed["y"], zoomed["height"]) == (box["y"], box["height"])
        assert zoomed["width"] >= min(2 * box["width"], SIZES[screen]["width"] - 50)
        assert page.locator("#zoom-in").bounding_box() == buttons


def test_plus_and_pause_keep_the_flip_in_view(visit):
    page = visit(dots(*SCANNED, SPECKS), "desktop")
    while page.is_enabled("#zoom-in"):
        page.click("#zoom-in")
        assert page.is_visible("#next-flip")
    page.clock.install()
    page.click("#play")
    page.clock.run_for(800)
    page.click("#play")
    assert page.is_visible("#next-flip")
    assert page.inner_text("#tag") != "flip 1"


def test_each_left_over_cell_is_marked_and_can_be_found(visit):
    board = flip.render(*SCANNED, [(y, x, y + 1, x + 1) for y, x in SPECKS])
    page = visit(flip.draw(board, answer=[(200, 1500, 201, 1501)]), "desktop")
    page.keyboard.press("End")
    assert (page.inner_text("#tag"), page.is_visible("#next-flip")) == ("left over", True)
    for y, x in [*SPECKS[1:], SPECKS[1]]:
        page.click("#find-left")
        top, bottom, left, right = map(int, re.findall(r"\d+", page.inner_text("#view")))
        assert top <= y < bottom < top + 40
        assert left <= x < right
        assert f"row {y}, column {x}" in page.inner_text("#status")


def test_a_puzzles_page_has_no_controls(visit):
    page = visit(flip.draw(["110", "011"], unsolved=True))
    assert cells_in_view(page, 2, 3).tolist() == [[True, True, False], [False, True, True]]
    assert not re.search("flip |left|Play", page.inner_text("body"))


def test_one_flip_is_singular(visit):
    page = visit(flip.draw(flip.solve(["1"])))
    assert "0 of 1 flip made" in page.inner_text("body")
    assert page.is_hidden("#zoom")


@ON_BOTH_SCREENS
@pytest.mark.parametrize("shape", [(2000, 2000), (3, 10_000)])
def test_no_single_cell_vanishes(shape, screen, visit):
    places = [(shape[0] * n // 20, shape[1] * n // 20 + n) for n in range(19)]
    page = visit(dots(*shape, [*places, (shape[0] - 1, shape[1] - 1)]), screen)
    assert np.count_nonzero(canvas(page).min(axis=0) < 200) == 20


@ON_BOTH_SCREENS
def test_zoom_and_pan_show_the_cells_that_they_say(screen, visit):
    board = noise(300, 300, 0)
    page = visit(flip.draw(flip.solve(board)), screen)
    while page.is_enabled("#zoom-in"):
        page.click("#zoom-in")
    page.locator("#stage").scroll_into_view_if_needed()
    box = page.locator("#stage").bounding_box()
    before = page.inner_text("#view")
    page.mouse.move(box["x"] + 150, box["y"] + 120)
    page.mouse.down()
    page.mouse.move(box["x"] + 22, box["y"] + 24)
    page.mouse.up()
    assert page.inner_text("#view") != before
    top, bottom, left, right = map(int, re.findall(r"\d+", page.inner_text("#view")))
    ys = [0, *range(32, int(box["height"]), 32)]
    xs = [0, *range(32, int(box["width"]), 32)]
    assert np.array_equal(
        canvas(page)[np.ix_(ys, xs)] < 128, board[top:bottom, left:right][: len(ys), : len(xs)]
    )
    page.keyboard.press("ArrowRight")
    assert page.is_visible("#tag")  # The view has followed the flip.
    page.click("#fit")
    assert page.is_disabled("#zoom-out")


def test_a_wrong_answer_ends_with_what_it_leaves(visit):
    page = visit(flip.draw(["110", "011"], answer=[(0, 0, 1, 3)]))
    page.keyboard.press("End")
    assert "left over" in page.inner_text("#status")
    assert cells_in_view(page, 2, 3).tolist() == [[False, False, True], [False, True, True]]


def test_the_svg_output_renders_as_the_board(browser):
    board, page = noise(37, 53, 0), browser.new_page()
    page.set_content(f"<body style='margin:0'>{flip.format_solution(flip.solve(board), 'svg')}")
    shown = pixels(page.screenshot(clip={"x": 0, "y": 0, "width": 53, "height": 37}))
    assert np.array_equal(shown, np.where(board, 0, 255))


@ON_BOTH_SCREENS
def test_a_repair_is_named_and_stays_in_view_when_pulled_apart(screen, visit):
    solution = addition.nearest(PICTURE)
    page = visit(addition.draw(solution), screen)
    page.keyboard.press("ArrowLeft")  # So that Home and End pull, and do not scroll.
    assert "make horizontal segment (2, 96) black" in page.inner_text("#advice")
    assert "must be white" not in page.inner_text("#legend")
    assert page.locator("#numbers dd").all_inner_texts() == str(solution).split()

    def gap():
        upper, lower = (page.locator(".digit").nth(n).bounding_box() for n in (1, 11))
        return lower["y"] - upper["y"] - upper["height"]

    for key, is_apart in [("Home", False), ("End", True)]:
        page.keyboard.press(key)
        assert (gap() > 0) == is_apart
        badge, number = (page.locator("#close-up text", has_text=text) for text in ("+", "96"))
        expect(badge).to_be_in_viewport(ratio=1)
        expect(number).to_be_in_viewport(ratio=1)
        assert badge.bounding_box()["x"] == pytest.approx(number.bounding_box()["x"], abs=8)
        for band in page.locator("#bands svg").all():
            box = band.bounding_box()
            assert box["x"] + box["width"] <= SIZES[screen]["width"]
    page.focus("#pull")
    page.keyboard.press(" ")
    expect(page.locator("#slider")).to_have_value("0", timeout=30_000)


@ON_BOTH_SCREENS
def test_a_no_opens_at_its_conflict_and_says_what_helps(screen, visit):
    page = visit(addition.draw(addition.solve(PICTURE)), screen)
    expect(page.locator(f"#close-up polygon[fill='{RED}']")).to_be_in_viewport(ratio=1)
    assert all(option in page.inner_text("#advice") for option in ("--font", "--nearest"))


def both_pages():
    return flip.draw(flip.solve(noise(6, 6, 0))), addition.draw(
        addition.solve(addition.render(37, 34))
    )


def test_the_dark_theme_keeps_the_picture_black_on_white(visit):
    for drawing in both_pages():
        light, dark = (visit(drawing, color_scheme=scheme) for scheme in ("light", "dark"))
        assert pixels(dark.screenshot())[2, 2] < 50 < 200 < pixels(light.screenshot())[2, 2]
        paper = [
            pixels(page.locator("#stage, #bands svg").screenshot())[9:-9, 9:-9]
            for page in (light, dark)
        ]
        assert np.abs(paper[0].astype(int) - paper[1]).mean() < 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_forced_dark_mode_leaves_the_paper_white(scheme, visit):
    for drawing in both_pages():
        page = visit(drawing, color_scheme=scheme)
        paper = page.locator("#stage, #bands svg")
        before = pixels(paper.screenshot())[9:-9, 9:-9]
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        session.send("Emulation.setEmulatedMedia", {"features": features})
        page.reload()
        assert np.abs(pixels(paper.screenshot())[9:-9, 9:-9].astype(int) - before).mean() < 3


# What the slider says and what is drawn, on either page.
MOVE = (
    "const s = document.getElementById('slider'); s.value = 3; s.dispatchEvent(new Event('input'));"
)
STATE = """const at = (id) => document.getElementById(id);
return [at("slider").valueAsNumber, at("status")
    ? parseInt(at("status").textContent)
    : Math.round(100 * at("picture").style.getPropertyValue("--apart"))]"""


def test_after_back_slider_and_picture_agree(visit, folder):
    Path("other.html").write_text("<p>elsewhere")
    for drawing in both_pages():
        page = visit(drawing)
        page.evaluate(f"() => {{ {MOVE} }}")
        page.goto((folder / "other.html").as_uri())
        page.go_back()
        slider, drawn = page.evaluate(
            f"async () => {{ await new Promise(requestAnimationFrame); {STATE} }}"
        )
        assert slider == drawn


@pytest.mark.skipif(not FIREFOX and not os.environ.get("CI"), reason="no firefox on the PATH")
def test_after_back_and_reload_in_firefox(folder):
    Path("other.html").write_text("<p>elsewhere")
    with firefox(folder / "profile") as ask:
        for number, drawing in enumerate(both_pages()):
            drawing.save(f"{number}.html")
            ask("Navigate", url=(folder / f"{number}.html").as_uri())
            ask("ExecuteScript", script=MOVE)
            assert ask("ExecuteScript", script=STATE) == [3, 3]
            ask("Navigate", url=(folder / "other.html").as_uri())
            for move in ("Back", "Refresh"):
                ask(move)
                slider, drawn = ask("ExecuteScript", script=STATE)
                assert slider == drawn


@pytest.mark.parametrize("problem", ["flip", "addition"])
def test_a_file_name_full_of_markup_stays_text(problem, visit):
    name = """<img src=x onerror=alert(1)><script>alert("$body")&lt;'<!--""" + "w" * 100
    Path(name).write_text("10\n01" if problem == "flip" else picture_text(printed(["8"] * 3)))
    assert unstamp("draw", problem, name, "-o", "page.html").returncode == 0
    page = visit()
    assert page.title() == page.inner_text("h1") == name
    assert page.locator("img").count() == 0


@ON_BOTH_SCREENS
def test_an_explanation_is_a_headed_section_of_text_on_the_first_screen(screen, visit):
    solution = flip.solve(np.tri(4))
    page = visit(flip.draw(solution, explain=True), screen)
    for part in ("h2", "svg", "p"):
        expect(page.locator(f"#explanation {part}").first).to_be_in_viewport()
    assert flip.explain(solution).reason in page.locator("#explanation").aria_snapshot()
    expect(page.locator("#explanation p").last).to_have_css("font-size", "16px")


def test_a_puzzle_announces_nothing(visit):
    page = visit(flip.draw(["110", "011"], unsolved=True))
    page.keyboard.press("End")
    assert not re.search("flips made|clear", page.locator("body").aria_snapshot())


def test_a_wrong_list_opens_at_its_fault_under_a_tag_of_another_colour(visit):
    page = visit(flip.draw(["110", "011"], answer=[(0, 0, 1, 3)]))
    assert page.inner_text("#tag") == "left over"
    expect(page.locator("#tag")).to_have_css("background-color", "rgb(0, 114, 178)")


def test_space_in_the_flip_box_plays_and_the_box_follows(visit):
    page = visit(dots(40, 40, [(n, n) for n in range(0, 40, 2)]))
    page.clock.install()
    page.fill("#number", "3")
    page.keyboard.press(" ")
    page.clock.run_for(1500)
    tag, number = page.evaluate("[byId('tag').textContent, byId('number').value]")
    assert tag == f"flip {number}" != "flip 3"


def test_play_follows_the_flips_while_zoomed(visit):
    page = visit(dots(*SCANNED, SPECKS), "desktop")
    page.click("#find")
    page.clock.install()
    page.clock.pause_at(10**10)
    page.click("#play")
    for number in (2, 3):
        page.clock.run_for(750)
        assert (page.inner_text("#play"), page.inner_text("#tag")) == ("Pause", f"flip {number}")
        assert page.is_visible("#next-flip")


def play(page, milliseconds):
    """Press Play. Return each time at which the board was painted, and what was then in view."""
    page.clock.install()
    page.clock.pause_at(10**10)
    page.evaluate("""() => {
        window.paints = [];
        const { putImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.putImageData = function (...values) {
            paints.push([Date.now(), viewer.x, viewer.y]);
            putImageData.apply(this, values);
        };
    }""")
    page.click("#play")
    page.clock.run_for(milliseconds)
    return [(time, (x, y)) for time, x, y in page.evaluate("paints")]


@pytest.mark.parametrize("side", [14, 100])
@pytest.mark.parametrize("zooms", [0, 3])
def test_play_changes_the_picture_at_most_three_times_a_second(side, zooms, visit):
    page = visit(flip.draw(flip.solve(noise(side, side, 0))))
    for _ in range(zooms):
        page.keyboard.press("+")
    times = [time for time, _ in play(page, 16_000)]
    assert len(times) > 20
    assert min(later - time for time, later in zip(times, times[3:], strict=False)) > 1000
    assert zooms or "The board is clear" in page.inner_text("#announcement")


@pytest.mark.parametrize(("motion", "views"), [("no-preference", 3), ("reduce", 1)])
def test_with_reduced_motion_play_never_moves_the_view(motion, views, visit):
    page = visit(dots(*SCANNED, SPECKS), "desktop", reduced_motion=motion)
    page.click("#find")
    start = tuple(page.evaluate("[viewer.x, viewer.y]"))
    assert len({start, *(view for _, view in play(page, 3000))}) == views


@pytest.mark.parametrize("kind", ["unsolved", "explain"])
@pytest.mark.parametrize("key", [" ", "End", "Home"])
def test_keys_scroll_a_page_whose_board_is_not_in_use(key, kind, visit):
    page = visit(flip.draw(flip.solve(noise(8, 8, 0)), **{kind: True}))
    page.evaluate("document.body.style.paddingBottom = '2000px'; scrollTo(0, 100)")
    status = page.text_content("#status")
    page.keyboard.press(key)
    expect(page.locator("#play")).to_have_text("Play")
    assert page.text_content("#status") == status
    for _ in range(600):
        if (
            page.evaluate("new Promise((done) => requestAnimationFrame(() => done(scrollY)))")
            != 100
        ):
            return
    pytest.fail("the page did not scroll")


def test_an_arrow_puts_the_board_in_use_until_it_is_scrolled_away(visit):
    page = visit(flip.draw(flip.solve(noise(8, 8, 0)), explain=True))
    expect(page.locator("#stage")).not_to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#stage")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("End")
    assert "The board is clear" in page.inner_text("#status")
    page.evaluate("scrollTo(0, 0)")
    page.keyboard.press("Home")
    assert "The board is clear" in page.inner_text("#status")


def test_each_patch_of_a_small_board_can_be_reached(visit):
    page = visit(flip.draw(["101", "000", "111"], answer=[(2, 0, 3, 3)]))
    for patch, columns in [(1, "0:1"), (2, "2:3"), (1, "0:1")]:
        status = f"Patch {patch} of 2 has 1 cell in rows 0:1, columns {columns}"
        assert status in page.inner_text("#status")
        page.click("#find-left", timeout=5000)


def orange(page):
    """Where the stage shows the colour of left-over cells."""
    shot = np.array(Image.open(io.BytesIO(page.locator("#stage").screenshot())).convert("RGB"))
    return (shot[..., 0] > 150) & (shot[..., 2] < 140)


@ON_BOTH_SCREENS
def test_the_outline_leaves_a_thin_patch_to_be_seen(screen, visit):
    page = visit(flip.draw(flip.render(900, 1200, [(400, 100, 401, 1100)]), answer=[]), screen)
    assert orange(page).any(axis=0).mean() == pytest.approx(1000 / 1200, abs=0.02)
    assert "1000 cells in rows 400:401, columns 100:1100" in page.inner_text("#status")


@ON_BOTH_SCREENS
def test_a_hole_in_a_left_over_block_shows_at_fit(screen, visit):
    holes = [(300 + 41 * n, 300 + 53 * n, 301 + 41 * n, 301 + 53 * n) for n in range(9)]
    page = visit(
        flip.draw(flip.render(900, 1200, [(100, 100, 800, 1100), *holes]), answer=[]), screen
    )
    shown = canvas(page)
    height, width = shown.shape
    assert np.count_nonzero(shown[height // 5 : -height // 5, width // 5 : -width // 5] > 200) == 9


def test_in_the_dark_theme_the_key_for_a_flip_is_as_on_the_board(visit):
    page = visit(flip.draw(["0"], answer=[(0, 0, 1, 1)] * 2), color_scheme="dark")
    key, board = (pixels(page.locator(name).screenshot()) for name in ("#key-flip svg", "#stage"))
    assert int(key[7, 7]) == pytest.approx(int(board[20, 40]), abs=3)


@pytest.mark.parametrize("start", [990, 9990])
def test_the_numbers_of_columns_stay_apart(start, visit):
    solution = addition.solve(addition.render("1" * 10_100, 0))
    page = visit(addition.draw(solution, start=start), "desktop")
    one, other = (
        each.bounding_box() for each in page.locator("#bands svg").nth(1).locator("text").all()[:2]
    )
    assert other["x"] - one["x"] > 1.4 * one["width"]


@pytest.mark.parametrize("shape", [(14, 88), (8, 88), (88, 14)])
def test_the_cells_of_a_line_of_text_are_square_on_a_phone(shape, visit):
    page = visit(dots(*shape, [(1, 1)]))
    for _ in range(4):
        box = page.locator("#stage").bounding_box()
        seen = list(map(int, re.findall(r"\d+", page.inner_text("#view"))))
        top, bottom, left, right = seen or (0, shape[0], 0, shape[1])
        tall, wide = box["height"] / (bottom - top), box["width"] / (right - left)
        assert tall == pytest.approx(wide, rel=0.2 if seen else 0.01)
        page.keyboard.press("+")
    assert page.locator("#stage").bounding_box()["height"] >= 160


@pytest.mark.parametrize("steps", range(3))
def test_the_flip_stays_in_view_when_a_phone_is_turned(steps, visit):
    page = visit(dots(*SCANNED, SPECKS))
    page.click("#find")
    for width, height in [(640, 360), (360, 640)] * 2:
        for key in ["Home", *["ArrowRight"] * steps]:  # This leaves the flip near an edge.
            page.keyboard.press(key)
        before = page.locator("#stage").bounding_box()["width"]
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#stage")).not_to_have_css("width", f"{before:g}px")
        expect(page.locator("#next-flip")).to_be_in_viewport(ratio=1)


def test_no_line_breaks_inside_an_option(visit):
    board = np.tri(40)
    drawings = flip.draw(flip.solve(board), explain=True), addition.draw(addition.solve(PICTURE))
    for drawing, option in zip(drawings, ["--certificate", "--font"], strict=True):
        page = visit(drawing)
        lines = page.evaluate(
            """(option) => {
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(option));
            const [node, range, lines] = [walker.currentNode, document.createRange(), []];
            range.setStart(node, node.data.indexOf(option));
            range.setEnd(node, node.data.indexOf(option) + option.length);
            for (let width = 200; width < 400; width += 2) {
              document.body.style.width = `${width}px`;
              lines.push(range.getClientRects().length);
            }
            return lines;
            }""",
            option,
        )
        assert set(lines) == {1}
