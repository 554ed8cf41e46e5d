"""Open a BMP or an ICO so that Pillow keeps its palette and its transparency.

An ICO is a directory, and then some images. Each is a PNG, or a bitmap: a BMP without the file's
header, whose pixels are followed by a mask of one bit for each.
"""

from __future__ import annotations

import io
import struct
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from PIL import Image
from PIL.IcoImagePlugin import IcoFile

from unstamp.errors import InputError
from unstamp.flip.board import check_size

if TYPE_CHECKING:
    from unstamp.reading.source import Note

ICO = b"\0\0\1\0"
_FILE_HEADER, _OS2_HEADER = 14, 12  # Their sizes in bytes.
_HEADERS_WITH_ALPHA_MASK = 56, 108, 124
_ALPHA_MASK = slice(66, 70)  # Its place in such a BMP.
_UNREADABLE = 0, 0  # The rank that comes last.


def open_bmp(data: bytes) -> tuple[Image.Image, bool]:
    """Return a BMP's image, and whether it has transparency that the file does not declare."""
    image: Any = Image.open(io.BytesIO(_with_plain_palette(data, _FILE_HEADER)), formats=["BMP"])
    if _depth(data, _FILE_HEADER) != 32:
        return image, False
    has_alpha_mask = data[_FILE_HEADER] in _HEADERS_WITH_ALPHA_MASK
    if has_alpha_mask and not any(data[_ALPHA_MASK]):
        return image.convert("RGB"), False
    if not image.info["compression"]:
        _, _, start, (_, *layout) = image.tile[0]
        shaped = Image.frombytes("RGBA", image.size, data[start:], "raw", "BGRA", *layout)
        if shaped.getbbox():  # The fourth byte is alpha, unless it is 0 in every pixel.
            return shaped, not has_alpha_mask and any(shaped.getchannel("A").histogram()[:255])
    return image, False


def open_icon(data: bytes, note: Note) -> tuple[Image.Image, bytes]:
    """Return the deepest of an icon's largest images, and its bytes.

    Real directories have wrong sizes, depths and lengths, so only their offsets count.
    """
    count = int.from_bytes(data[4:6], "little")
    offsets = {int.from_bytes(data[18 + 16 * n : 22 + 16 * n], "little") for n in range(count)}
    parts = [data[start:end] for start, end in pairwise([*sorted(offsets), None])]
    ranks = {part: _rank(part) for part in parts}
    best = max(parts, key=ranks.__getitem__, default=b"")
    image = _open_part(best)
    if count > 1:
        note(f"only the largest of the icon's {count} images was read")
    if _UNREADABLE in ranks.values():
        note("the icon has an image whose header is damaged, and that one may be larger")
    return image if image.format == "PNG" else _masked(image, best), best


def _open_part(part: bytes) -> Any:
    """Read the header of one of an icon's images. A bitmap's height includes that of its mask."""
    return Image.open(io.BytesIO(part), formats=["PNG", "DIB"])


def _rank(part: bytes) -> tuple[int, int]:
    """Return an image's area, and then its depth."""
    try:
        image = _open_part(part)
    except Exception:  # The other images may be good all the same.
        return _UNREADABLE
    if image.format == "PNG":
        return image.width * image.height, 32
    return image.width * (image.height // 2), _depth(part, 0)


def _masked(header: Any, bitmap: bytes) -> Image.Image:
    """Return an icon's bitmap in the shape of its alpha, or if it has none, of its mask."""
    width, height, depth = header.width, header.height // 2, _depth(bitmap, 0)
    check_size(height, width)
    length = height * _row_bytes(width * depth)
    if header.tile[0].codec_name == "bmp_rle":
        length = int.from_bytes(bitmap[20:24], "little")
    end = header.tile[0].offset + length
    if len(bitmap) < end:
        raise InputError("this icon is damaged: its pixels are cut short")
    if depth == 32 and (shaped := _as_icon(bitmap, has_alpha=True)).getbbox():
        return shaped
    mask_length = height * _row_bytes(width)
    mask = bitmap[end : end + mask_length]
    if len(mask) < mask_length and any(mask):  # Pillow writes short ones, but only of zeros.
        raise InputError("this icon is damaged: its mask is too short")
    return _as_icon(bitmap[:end] + mask.ljust(mask_length, b"\0"), has_alpha=False)


def _row_bytes(bits: int) -> int:
    return (bits + 31) // 32 * 4


def _as_icon(bitmap: bytes, has_alpha: bool) -> Image.Image:
    """Decode a bitmap. Pillow reads alpha if the directory says 32 bits, or else a closing mask."""
    directory = ICO + struct.pack("<H6xHII", 1, 32 if has_alpha else 1, len(bitmap), 22)
    return IcoFile(io.BytesIO(directory + _with_plain_palette(bitmap, 0))).frame(0)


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
