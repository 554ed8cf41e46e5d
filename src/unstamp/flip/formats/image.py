"""Images, through Pillow. Dark is 1, and transparent is 0."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable

from PIL import Image, ImageOps, UnidentifiedImageError

from unstamp.errors import InputError
from unstamp.flip.board import MOST_CELLS, Board, check_size, from_cells

# Only formats that Pillow decodes itself: for some others it runs another program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO", "PPM", "QOI")


def _open(data: bytes) -> Image.Image:
    """Read no more than the header."""
    Image.init()
    try:
        return Image.open(io.BytesIO(data), formats=[f for f in _FORMATS if f in Image.OPEN])
    except Image.DecompressionBombError:
        check_size(MOST_CELLS, 2)
        raise


def is_image(data: bytes) -> bool:
    """Whether data starts as an image does, even a damaged one."""
    Image.init()
    tests = (Image.OPEN[name][1] for name in _FORMATS if name in Image.OPEN)
    return any(test and test(data[:16]) for test in tests)


def read_image(data: bytes, threshold: int, invert: bool, note: Callable[[str], object]) -> Board:
    """Return the board whose ones are the pixels darker than the threshold, or the others."""
    try:
        with warnings.catch_warnings(action="ignore"), _open(data) as image:
            check_size(image.height, image.width)
            frames = getattr(image, "n_frames", 1)
            grey, opacity = _grey_and_opacity(ImageOps.exif_transpose(image))
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError("not an image of a known format, or its header is damaged") from None
    except Exception as error:  # Each decoder has its own ways to fail.
        raise InputError(f"the image is damaged: {error}") from None
    if frames > 1:
        note(f"only the first of the image's {frames} frames was read")
    seen = Image.new("L", grey.size, 0 if invert else 255)
    seen.paste(grey, mask=opacity)
    between = sum(seen.histogram()[1:255])
    if between:
        note(
            f"{between:,} grey or coloured pixels were cut at the threshold {threshold} of 255;"
            " --threshold moves it"
        )
    digits = bytes(ord("0") + ((level < threshold) != invert) for level in range(256))
    cells = Image.frombytes("L", seen.size, seen.tobytes().translate(digits))
    cells.paste(ord("0"), mask=opacity.point(lambda level: 0 if level else 255))
    return from_cells(cells.tobytes(), seen.width)


def _grey_and_opacity(image: Image.Image) -> tuple[Image.Image, Image.Image]:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these at 255, not scale them.
        import numpy as np

        levels = np.asarray(image)
        narrow = not image.mode.startswith("I;16") and image.format != "PPM"
        top = next((top for top in (1, 255) if narrow and levels.max() <= top), 65535)
        grey = np.rint(np.clip(np.nan_to_num(levels) / top, 0, 1) * 255).astype(np.uint8)
        solid = levels != image.info.get("transparency", -1)
        return Image.fromarray(grey), Image.fromarray(solid * np.uint8(255))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        return image.convert("L"), image.getchannel("A")
    return image.convert("L"), Image.new("L", image.size, 255)
