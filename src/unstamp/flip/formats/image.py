"""Images, through Pillow. Dark is 1, and transparent is 0."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from unstamp.errors import InputError
from unstamp.flip.board import MOST_CELLS, Board, check_size, from_cells
from unstamp.flip.formats.leftover import has_leftover
from unstamp.flip.formats.levels import grey_and_opacity
from unstamp.reading.signatures import IMAGES

if TYPE_CHECKING:
    from unstamp.reading.source import Note

_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Cut:
    """Which pixels are 1: those darker than a threshold, or with `alpha` those that are opaque."""

    threshold: int = 128
    invert: bool = False
    alpha: bool = False


def read_image(data: bytes, kind: str | None, cut: Cut, note: Note) -> Board:
    """Return the board in an image file."""
    with _decoding(data, kind), _open(data) as image:
        board, notes = _board(image, data, cut)
        if image.format != "MPO" and has_leftover(data, image.format):
            notes.append("more data follows the image, and was not read")
    for message in notes:
        note(message)
    return board


def from_pillow(image: Image.Image, cut: Cut, note: Note) -> Board:
    """Return the board in an image in memory."""
    with _decoding(b"", image.format):
        check_size(image.height, image.width)
        board, notes = _board(image, _file_of(image), cut)
    for message in notes:
        note(message)
    return board


def _file_of(image: Image.Image) -> bytes:
    """Return the PNG file that an image still equals, for the depth that Pillow forgets."""
    if image.format != "PNG" or "transparency" not in image.info:
        return b""
    with suppress(OSError, ValueError):
        stream = getattr(image, "fp", None)
        if stream:
            place = stream.tell()
            stream.seek(0)
            data: bytes = stream.read()
            stream.seek(place)
        else:
            data = Path(getattr(image, "filename", "")).read_bytes()
        with _open(data) as again:
            if again.info == image.info and again.tobytes() == image.tobytes():
                return data
    return b""


def _open(data: bytes) -> Image.Image:
    """Read no more than the header."""
    Image.init()
    return Image.open(
        io.BytesIO(data), formats=[n for n in map(str.upper, IMAGES) if n in Image.OPEN]
    )


@contextmanager
def _decoding(data: bytes, kind: str | None) -> Iterator[None]:
    """Turn each decoder's own ways to fail into an InputError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        check_size(MOST_CELLS, 2)
    except Exception as error:
        words = str(error).lower()
        is_named = any(each in words for each in ("unsupported", "not supported", "not available"))
        is_unknown = isinstance(error, UnidentifiedImageError)
        if is_named or (is_unknown and kind == "TIFF" and _has_tiff_header(data)):
            cause = f"this kind of {kind} image is not supported; save it as PNG"
        elif is_unknown:
            cause = f"the {kind} image's header is damaged" if kind else "not a known kind of image"
        else:
            cause = f"the image is damaged: {error}"
        raise InputError(cause) from None


def _has_tiff_header(data: bytes) -> bool:
    """Whether a TIFF has a width, a height and pixels, whatever its samples are."""
    with suppress(Exception), warnings.catch_warnings(action="error"):
        tags = TiffImagePlugin.ImageFileDirectory_v2(data[: 16 if data[2:3] == b"+" else 8])
        stream = io.BytesIO(data)
        stream.seek(tags.next)
        tags.load(stream)
        return 256 in tags and 257 in tags and (273 in tags or 324 in tags)
    return False


def _board(image: Image.Image, data: bytes, cut: Cut) -> tuple[Board, list[str]]:
    check_size(image.height, image.width)
    notes: list[str] = []
    frames = max(getattr(image, "n_frames", 1), len(image.info.get("sizes", ())))
    if frames > 1:
        which = f"frame {image.tell() + 1}" if image.tell() else "the first"
        notes.append(f"only {which} of the image's {frames} frames was read")
    image.load()
    grey, opacity = (_upright(each, image) for each in grey_and_opacity(image, data, notes.append))
    if cut.alpha:
        seen = ImageOps.invert(opacity)
    else:
        seen = Image.new("L", grey.size, 0 if cut.invert else 255)
        seen.paste(grey, mask=opacity)
    digits = bytes(
        ord("1" if (level < cut.threshold) != cut.invert else "0") for level in range(256)
    )
    marked = Image.frombytes("L", seen.size, seen.tobytes().translate(digits))
    if not cut.alpha:
        marked.paste(ord("0"), mask=opacity.point(lambda level: 0 if level else 255))
    cells = marked.tobytes()

    between = sum(seen.histogram()[1:255])
    if cells.count(cells[:1]) == len(cells) and (advice := _why_uniform(image, grey, opacity, cut)):
        notes.append(f"every cell is {cells[:1].decode()}, though {advice}")
    elif between:
        kind = "partly transparent" if cut.alpha else "grey or coloured"
        notes.append(
            f"{between:,} {kind} pixels were cut at the threshold {cut.threshold} of 255;"
            " --threshold moves it"
        )
    return from_cells(cells, seen.width), notes


def _upright(layer: Image.Image, image: Image.Image) -> Image.Image:
    """Turn one layer of an image as a viewer turns the image."""
    layer.info = {}
    layer.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
    return ImageOps.exif_transpose(layer)


def _why_uniform(image: Image.Image, grey: Image.Image, opacity: Image.Image, cut: Cut) -> str:
    """Say what a uniform board has lost of its image, and which option would show it."""
    visible = [level for level, pixels in enumerate(grey.histogram(opacity)) if pixels]
    has_shape = len(opacity.getcolors() or ()) > 1
    if cut.alpha:
        return "" if has_shape else "--alpha was given: the image's opacity is the same everywhere"
    if has_shape:
        return "the image is partly transparent; --alpha reads its shape, or try --invert"
    if len(visible) > 1:
        threshold = (visible[0] + visible[-1] + 1) // 2
        return f"the image has several shades; --threshold {threshold} parts them"
    pixels, size = image.tobytes(), image.width * image.height
    if image.mode != "1" and visible and pixels != pixels[: len(pixels) // size] * size:
        return "the image has several values, too alike in brightness for any --threshold"
    return ""
