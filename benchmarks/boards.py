"""Families of large boards, as Boolean arrays."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.measure import SHARED
from unstamp import flip

WORDS = "rectangle flip corner cycle bound proof board search weight graph edge line clear odd"


def boxes(rng, side, count):
    """Return random rectangles flipped over each other."""
    cells = np.zeros((side, side), bool)
    for _ in range(count):
        rows, columns = (slice(*sorted(rng.choice(side + 1, 2, replace=False))) for _ in "yx")
        cells[rows, columns] ^= True
    return cells


def text(rng, lines, words):
    """Return random words in a small bitmap font."""
    image = Image.new("1", (40 * words, 13 * lines + 2))
    page = "\n".join(" ".join(rng.choice(WORDS.split(), words)) for _ in range(lines))
    ImageDraw.Draw(image).text((1, 1), page, 1, ImageFont.load_default_imagefont(), spacing=2)
    return np.array(image)


def code(rng):
    """Return noise with the three finder patterns of a QR code."""
    cells = rng.random((25, 25)) < 0.5
    ring = np.abs(np.indices((8, 8)) - 3).max(axis=0)
    cells[:8, :8] = cells[:-9:-1, :8] = cells[:8, :-9:-1] = np.isin(ring, (0, 1, 3))
    return cells


def disc(rng):
    """Return a disc of a random radius."""
    return np.hypot(*(np.indices((400, 400)) - 199.5)) < rng.uniform(150, 199)


def blobs(rng, side, grain):
    """Return smooth noise cut at its mean, which has the outlines of a thresholded photo."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side)] * 2)) + 1 / side
    spectrum = np.fft.fft2(rng.normal(size=(side, side))) / frequency**grain
    field = np.fft.ifft2(spectrum).real
    return field > field.mean()


def pictures(rng):
    """Yield the name and board of a page of text, a photo and a drawing, all made up."""
    page = Image.new("1", (700, 500))
    for line in range(12):
        words = " ".join(rng.choice(WORDS.split(), 7))
        stroke = Image.new("L", (700, 40))
        ImageDraw.Draw(stroke).text((5, 3), words, 255, ImageFont.load_default(26))
        askew = stroke.rotate(rng.uniform(-0.6, 0.6), Image.Resampling.BICUBIC)
        page.paste(askew.convert("1", dither=Image.Dither.NONE), (0, 41 * line))
    yield "page", np.array(page)
    yield "photo", blobs(rng, 400, 1.8)
    drawing = Image.new("1", (600, 600))
    for _ in range(10):
        left, top, width, height = rng.integers(20, 300, 4).tolist()
        ImageDraw.Draw(drawing).ellipse((left, top, left + width, top + height), outline=1, width=5)
    yield "drawing", np.array(drawing)


def small_pictures(rng):
    """Yield the name and board of some glyphs, codes and blots, all made up."""
    for size in (24, 48, 96):
        for code_point in rng.choice(np.arange(33, 127), 15, replace=False):
            glyph = Image.new("1", (2 * size, 2 * size))
            ImageDraw.Draw(glyph).text((2, 2), chr(code_point), 1, ImageFont.load_default(size))
            yield f"glyph{size}-{code_point}", np.array(glyph)
    for number in range(5):
        yield f"code-{number}", code(rng)
        yield f"blot-{number}", blobs(rng, 64, 3)


def outside(place):
    """Yield the name and board of each file in a folder of outside data, if that exists."""
    known = SHARED / "flip" / place / "known.tsv"
    for line in known.read_text().splitlines()[1:] if known.exists() else []:
        path = known.with_name(line.split()[0])
        (board,) = flip.read(path)
        yield path.stem, np.array([np.frombuffer(line, np.uint8) for line in board.lines]) % 2 == 1


def families(rng):
    """Yield the name and board of each family."""
    for side in (16, 100):
        yield f"noise-{side}", rng.random((side, side)) < 0.5
    for side, share in ((32, 0.05), (64, 0.02)):
        yield f"specks-{side}", rng.random((side, side)) < share
    yield "disc", disc(rng)
    yield "code", code(rng)
    yield "text-small", text(rng, 1, 2)
    yield "text-large", text(rng, 3, 5)
    sizes = (20, 40), (32, 60), (50, 100), (50, 200), (100, 300), (200, 2000), (500, 2000)
    for side, count in (*sizes, (2000, 1000)):
        yield f"boxes-{side}-{count}", boxes(rng, side, count)


def extremes(rng):
    """Yield the name and board of each test of size."""
    for side in (1000, 2000):
        yield f"noise-{side}", rng.random((side, side)) < 0.5
    y, x = np.indices((2000, 2000))
    yield "stripes", y % 2 == 0
    yield "checkerboard", (y + x) % 2 == 0
    yield "one long cycle", x <= y
    yield "strip", rng.random((1, 100_000)) < 0.5
    yield "dots", (y % 2 == 0) & (x % 2 == 0)
    yield "specks-2000", rng.random((2000, 2000)) < 0.01
