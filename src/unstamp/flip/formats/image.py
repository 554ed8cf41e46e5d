"""Images, through Pillow. Dark is 1, and transparent is 0."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.IcoImagePlugin import IcoImageFile

from unstamp.errors import InputError
from unstamp.flip.board import MOST_CELLS, Board, check_size, from_cells
from unstamp.flip.formats.bmp_ico import ICO, open_bmp, open_icon
from unstamp.flip.formats.leftover import has_leftover
from unstamp.flip.formats.levels import grey_and_opacity, refuse_misread_tiff
from unstamp.flip.formats.notes import FourthByteNote, GreyNote

if TYPE_CHECKING:
    from unstamp.reading.source import Note

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO", "QOI", "PPM")
"""The kinds that Pillow is asked to read. For some others it would run another program."""

_ORIENTATION = 0x0112
_PNG = b"\x89PNG"
_DAMAGED_PNG = "this PNG is damaged: it is cut short, or has wrong bytes"
_FOURTH_BYTE = (
    "took each pixel's fourth byte for its alpha, though this BMP does not say that it is;"
    " if ink is missing, `mogrify -alpha off FILE` makes the file opaque"
)


@dataclass(frozen=True)
class Cut:
    """Which pixels are 1: those darker than a threshold, or with `alpha` those that are opaque."""

    threshold: int = 128
    invert: bool = False
    alpha: bool = False


def read_image(data: bytes, cut: Cut, note: Note, not_text: InputError | None) -> Board:
    """Return the board in an image file. `not_text` is why it was taken for one, if it was."""
    with _decoding(not_text, data.startswith(_PNG)):
        if data.startswith(ICO):  # Pillow would decode its own choice of image as it opens one.
            board, notes = _icon_board(data, cut)
        else:
            with _open(data) as image:
                board, notes = _board(image, data, cut)
            if image.format != "MPO" and has_leftover(data, image.format):
                notes.append("more data follows the image, and was not read")
    for message in notes:
        note(message)
    return board


def from_pillow(image: Image.Image, cut: Cut, note: Note) -> Board:
    """Return the board in an image in memory."""
    with _decoding(None, image.format == "PNG"):
        check_size(image.height, image.width)
        data = _file_of(image)
        board, notes = _icon_board(data, cut) if data.startswith(ICO) else _board(image, data, cut)
    for message in notes:
        note(message)
    return board


def _file_of(image: Image.Image) -> bytes:
    """Return the file that an image still equals, for what Pillow forgets or mistakes in it."""
    if image.format not in ("PNG", "BMP", "ICO"):
        return b""
    stream, path = getattr(image, "fp", None), Path(os.fsdecode(getattr(image, "filename", "")))
    with suppress(OSError, ValueError):
        if stream:
            place = stream.tell()
            stream.seek(0)
            data: bytes = stream.read()
            stream.seek(place)
        elif path.is_file():  # A pipe would wait for another writer.
            data = path.read_bytes()
        else:
            return b""
        if image.format == "PNG" and "transparency" not in image.info and _is_intact(data):
            return b""  # The file has nothing to add, and is not worth decoding again.
        with _open(data) as again:
            if _contents(again) == _contents(image):
                return data
    return b""


def _contents(image: Image.Image) -> tuple[object, ...]:
    return image.tobytes(), image.size, image.mode, image.getpalette(None), image.info


def _open(data: bytes) -> Image.Image:
    """Read no more than the header."""
    Image.init()
    return Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])


def _is_intact(png: bytes) -> bool:
    """Whether a PNG is whole, with right checksums. Loading does not test those of its pixels."""
    try:
        _open(png).verify()
    except (OSError, SyntaxError):
        return False
    return True


@contextmanager
def _decoding(not_text: InputError | None, is_png: bool) -> Iterator[None]:
    """Turn each decoder's own ways to fail into an InputError."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        check_size(MOST_CELLS, 2)
    except UnidentifiedImageError:
        if is_png:
            raise InputError(_DAMAGED_PNG) from None
        cause = "this kind of file is not supported, or it is damaged"
        advice = "save a spreadsheet as CSV, and a picture or a PDF as PNG"
        if not_text:
            raise InputError(f"{not_text.cause}: {cause}; {advice}", not_text.line) from None
        raise InputError(f"{cause}; {advice}") from None
    except Exception as error:
        if "MAX_TEXT" in str(error):  # Pillow's limits on what a PNG says beside its pixels.
            cause = "this PNG has a colour profile or a text of over 1 MB"
            raise InputError(f"{cause}; save it without, as `mogrify -strip FILE` does") from None
        cause = "the image is damaged, or its kind is not supported"
        raise InputError(f"{'this PNG is damaged' if is_png else cause}: {error}") from None


def _icon_board(data: bytes, cut: Cut) -> tuple[Board, list[str]]:
    notes: list[str] = []
    image, part = open_icon(data, notes.append)
    board, more_notes = _board(image, part, cut)
    return board, notes + more_notes


def _board(image: Image.Image, data: bytes, cut: Cut) -> tuple[Board, list[str]]:
    check_size(image.height, image.width)
    notes: list[str] = []
    frames = getattr(image, "n_frames", 1)
    if frames > 1:
        which = f"frame {image.tell() + 1}" if image.tell() else "the first"
        notes.append(f"only {which} of the image's {frames} frames was read")
    if isinstance(image, IcoImageFile) and len(image.ico.entry) > 1:
        notes.append(f"only one of the icon's {len(image.ico.entry)} images was read")
    if data and image.format == "BMP":
        image, is_in_doubt = open_bmp(data)
        if is_in_doubt and not cut.alpha:
            notes.append(FourthByteNote(_FOURTH_BYTE))
    refuse_misread_tiff(image)
    image.load()
    if data.startswith(_PNG) and not _is_intact(data):
        notes.append(f"{_DAMAGED_PNG}, so the board may be wrong")
    try:
        turn = image.getexif().get(_ORIENTATION, 1)
    except Exception:  # The pixels are good all the same.
        turn = 1
        notes.append("the image's EXIF data cannot be read, so it was not turned upright")
    grey, opacity = (_upright(each, turn) for each in grey_and_opacity(image, data, notes.append))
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
        pixels = f"1 {kind} pixel was" if between == 1 else f"{between:,} {kind} pixels were"
        cut_at = f"cut at the threshold {cut.threshold} of 255"
        notes.append(GreyNote(f"{pixels} {cut_at}; --threshold moves it"))
    return from_cells(cells, seen.width), notes


def _upright(layer: Image.Image, orientation: int) -> Image.Image:
    """Turn one layer of an image as a viewer turns the image."""
    layer.info = {}
    layer.getexif()[_ORIENTATION] = orientation
    return ImageOps.exif_transpose(layer)


def _why_uniform(image: Image.Image, grey: Image.Image, opacity: Image.Image, cut: Cut) -> str:
    """Say what a uniform board has lost of its image, and which option would show it."""
    visible = [level for level, pixels in enumerate(grey.histogram(opacity)) if pixels]
    has_shape = len(opacity.getcolors() or ()) > 1
    if cut.alpha and has_shape:
        levels = [255 - level for level, pixels in enumerate(opacity.histogram()) if pixels]
        return f"the image's opacity varies; --threshold {_between(levels)} shows its shape"
    if cut.alpha:
        return "--alpha was given: the image's opacity is the same everywhere"
    if has_shape:
        return "the image is partly transparent; --alpha reads its shape, or try --invert"
    if len(visible) > 1:
        return f"the image has several shades; --threshold {_between(visible)} parts them"
    pixels, size = image.tobytes(), image.width * image.height
    if image.mode != "1" and visible and pixels != pixels[: len(pixels) // size] * size:
        return "the image has several values, too alike in brightness for any --threshold"
    return ""


def _between(levels: list[int]) -> int:
    """Return the threshold that is halfway between the lowest level and the highest."""
    return (min(levels) + max(levels) + 1) // 2
