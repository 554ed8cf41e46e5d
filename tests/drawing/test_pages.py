"""The pages, in real headless Chromium."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from support import boxes, grid_text, picture_text, printed, unstamp

from unstamp import addition, flip

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on the PATH"
)
DARK_CELLS = """() => {
    const canvas = document.getElementById("board");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((_, index) => index % 4 === 0).map((red) => red < 128).join("");
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, folder):
    """Open page.html on a phone. It must raise no error and ask for nothing else."""
    page, trouble = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda happening: trouble.append(happening))

    def visit():
        page.goto((folder / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    yield visit
    page.close()
    assert [each for each in trouble if "willReadFrequently" not in str(each)] == []


def test_each_step_shows_the_board_after_so_many_flips(visit):
    board = boxes(500, 300, 0)[:, :400]
    solution = flip.solve(board, time_limit=2)
    flip.draw(solution).save("page.html")
    page = visit()

    def expect_step(step):
        expect(page.locator("#status")).to_contain_text(f"{step} of {solution.count} flips made")
        cells = board.copy()
        for top, left, bottom, right in solution.rectangles[:step]:
            cells[top:bottom, left:right] ^= True
        assert page.evaluate(DARK_CELLS) == grid_text(cells).replace("\n", "")

    expect_step(0)
    for key, step in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", solution.count), ("Home", 0)]:
        page.keyboard.press(key)
        expect_step(step)
    page.locator("#slider").fill("123")
    page.keyboard.press("ArrowRight")
    page.click("#next")
    page.click("#back")
    expect_step(124)


def test_play_runs_to_the_clear_board_and_the_next_flip_is_outlined(visit):
    solution = flip.solve(np.pad(np.eye(2, dtype=int), ((1, 1), (2, 1))))
    flip.draw(solution).save("page.html")
    page = visit()
    stage, outline = (page.locator(name).bounding_box() for name in ("#stage", "#next-flip"))
    top, left, bottom, right = np.multiply(solution.rectangles[0], stage["width"] / 5)
    expected = {"x": stage["x"] + left, "y": stage["y"] + top}
    assert outline == pytest.approx(
        expected | {"width": right - left, "height": bottom - top}, abs=1
    )
    page.keyboard.press(" ")
    expect(page.locator("#status")).to_contain_text("The board is clear", timeout=30_000)
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#next-flip")).to_be_hidden()


@pytest.mark.parametrize("width", [2, 60])
def test_the_lines_pull_apart(width, visit):
    addition.draw(addition.solve(addition.render("4" * width, "4" * width))).save("page.html")
    page = visit()

    def gap():
        upper, lower = (page.locator(".digit").nth(n * width).bounding_box() for n in (0, 1))
        return lower["y"] - upper["y"] - upper["height"]

    assert gap() < 0
    page.click("#pull")
    expect(page.locator("#slider")).to_have_value("100", timeout=30_000)
    assert gap() > 0
    page.keyboard.press("Home")
    assert gap() < 0


@pytest.mark.parametrize("problem", ["flip", "addition"])
def test_a_file_name_full_of_markup_stays_text(problem, visit):
    name = """<img src=x onerror=alert(1)><script>alert("$body")&lt;'<!--""" + "w" * 100
    Path(name).write_text("10\n01" if problem == "flip" else picture_text(printed(["8"] * 3)))
    assert unstamp("draw", problem, name, "-o", "page.html").returncode == 0
    page = visit()
    assert page.title() == page.inner_text("h1") == name
    assert page.locator("img").count() == 0
