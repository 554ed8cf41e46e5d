"""Images, through Pillow. Dark is 1, and transparent is 0."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.IcoImagePlugin import IcoImageFile

from unstamp.errors import InputError
from unstamp.flip.board import MOST_CELLS, Board, check_size, from_cells
from unstamp.flip.formats.leftover import has_leftover
from unstamp.flip.formats.levels import grey_and_opacity, refuse_misread_tiff
from unstamp.flip.formats.notes import GreyNote

if TYPE_CHECKING:
    from unstamp.reading.source import Note

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO", "QOI", "PPM")
"""The kinds that Pillow is asked to read. For some others it would run another program."""

_ORIENTATION = 0x0112
_PNG = b"\x89PNG"
_BMP_FILE_HEADER, _OS2_HEADER = 14, 12  # Their sizes in bytes.


@dataclass(frozen=True)
class Cut:
    """Which pixels are 1: those darker than a threshold, or with `alpha` those that are opaque."""

    threshold: int = 128
    invert: bool = False
    alpha: bool = False


def read_image(data: bytes, cut: Cut, note: Note, not_text: InputError | None) -> Board:
    """Return the board in an image file. `not_text` is why it was taken for one, if it was."""
    with _decoding(not_text, data.startswith(_PNG)), _open(data) as image:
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
        board, notes = _board(image, _file_of(image), cut)
    for message in notes:
        note(message)
    return board


def _file_of(image: Image.Image) -> bytes:
    """Return the file that an image still equals, for what Pillow forgets or mistakes in it."""
    is_keyed_png = image.format == "PNG" and "transparency" in image.info
    if not is_keyed_png and image.format not in ("BMP", "ICO"):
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
            if _contents(again) == _contents(image):
                return data
    return b""


def _contents(image: Image.Image) -> tuple[object, ...]:
    return image.tobytes(), image.size, image.mode, image.getpalette(None), image.info


def _open(data: bytes) -> Image.Image:
    """Read no more than the header."""
    Image.init()
    return Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])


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
            raise InputError("this PNG is damaged: it is cut short, or has wrong bytes") from None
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


def _board(image: Image.Image, data: bytes, cut: Cut) -> tuple[Board, list[str]]:
    check_size(image.height, image.width)
    notes: list[str] = []
    frames = getattr(image, "n_frames", 1)
    if frames > 1:
        which = f"frame {image.tell() + 1}" if image.tell() else "the first"
        notes.append(f"only {which} of the image's {frames} frames was read")
    if isinstance(image, IcoImageFile) and len(image.ico.entry) > 1:
        which = "the largest" if image.size == image.ico.entry[0].dim else "one"
        notes.append(f"only {which} of the icon's {len(image.ico.entry)} images was read")
    if data:
        image, data = _reopened(image, data)
    refuse_misread_tiff(image)
    image.load()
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


def _reopened(image: Image.Image, data: bytes) -> tuple[Image.Image, bytes]:
    """Open a BMP or an ICO again, in such a way that Pillow keeps its palette and transparency."""
    if image.format == "BMP":
        image = _open(_with_plain_palette(data, _BMP_FILE_HEADER))
        if _depth(data, _BMP_FILE_HEADER) == 32 and not image.info["compression"]:
            _, _, start, (_, *layout) = cast("Any", image).tile[0]
            shaped = Image.frombytes("RGBA", image.size, data[start:], "raw", "BGRA", *layout)
            if shaped.getbbox():  # The fourth byte is alpha, unless it is 0 in every pixel.
                return shaped, data
    elif isinstance(image, IcoImageFile):
        index = image.ico.getentryindex(image.size)
        entry = image.ico.entry[index]
        inner = data[entry.offset :]
        if inner.startswith(_PNG):
            return _open(inner), inner
        icon = IcoImageFile(io.BytesIO(_with_plain_palette(data, entry.offset))).ico
        as_listed = icon.frame(index)
        icon.entry[index] = entry._replace(bpp=_depth(data, entry.offset))
        shaped = icon.frame(index)  # With no alpha at all, its mask may still have the shape.
        return shaped if shaped.getbbox() else as_listed, data
    return image, data


def _depth(data: bytes, start: int) -> int:
    """Return the bits for each pixel, from a bitmap's header at a place."""
    return data[start + (10 if data[start] == _OS2_HEADER else 14)]


def _with_plain_palette(data: bytes, start: int) -> bytes:
    """Give the black that starts a bitmap's palette a trace of blue, too faint to change its grey.

    Pillow drops a palette of just black and white, and then reads one bit for each pixel, however
    many the file has. `start` is the place of the bitmap's header.
    """
    palette = start + int.from_bytes(data[start : start + 4], "little")
    if _depth(data, start) in (4, 8) and data[palette : palette + 3] == bytes(3):
        return data[:palette] + b"\1" + data[palette + 1 :]
    return data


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
