"""An image's grey levels and opacity, from 0 to 255, by what its file declares."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

from PIL import Image
from PIL.TiffImagePlugin import TiffImageFile

from unstamp.errors import InputError, counted

if TYPE_CHECKING:
    from unstamp.reading.source import Note

_BITS, _COMPRESSION, _PHOTOMETRIC, _PLANAR, _SAMPLE_FORMAT = 258, 259, 262, 284, 339  # TIFF tags.
_WHITE_IS_ZERO, _SIGNED, _FLOAT, _IN_PLANES = 0, 2, 3, 2
_RAW = {
    "I;16": "<u2",
    "I;16L": "<u2",
    "I;16B": ">u2",
    "I;16N": "=u2",
    "I": "=i4",
    "F": "=f4",
    "L": "i1",
}
_PNG_DEPTH = 24  # The place in the file of the bits for each sample.


def grey_and_opacity(
    image: Image.Image, data: bytes, note: Note
) -> tuple[Image.Image, Image.Image]:
    """Return two images of the mode L. `data` is the image's file, or empty if that is unknown."""
    if image.mode in _RAW and (image.mode != "L" or _tag(image, _SAMPLE_FORMAT) == _SIGNED):
        return _scaled(image, note)
    key = image.info.get("transparency")
    if image.format == "PNG" and image.mode in ("L", "RGB") and key is not None:
        return image.convert("L"), _unkeyed(image, key, data, note)
    if image.format == "XBM":  # Pillow shows the set bits, which are the ink, as white.
        image = image.convert("L").point(lambda level: 255 - level)
    if image.mode == "LAB":
        image = image.getchannel("L")
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode == "La" else "RGBA")
        return image.convert("L"), image.getchannel("A")
    return image.convert("L"), Image.new("L", image.size, 255)


def refuse_misread_tiff(image: Image.Image) -> None:
    """Refuse the two kinds of TIFF from which Pillow takes the wrong pixels."""
    if not isinstance(image, TiffImageFile) or (_tag(image, _BITS) or 0) <= 8:
        return
    is_compressed = (_tag(image, _COMPRESSION) or 1) > 1
    is_big_endian = image.tag_v2.prefix == b"MM"
    if is_compressed and is_big_endian and _tag(image, _SAMPLE_FORMAT) in (_SIGNED, _FLOAT):
        kind = "a compressed big-endian TIFF with signed or float samples"
    elif not is_compressed and _tag(image, _PLANAR) == _IN_PLANES and len(image.getbands()) > 1:
        kind = "an uncompressed planar TIFF in 16-bit colour"
    else:
        return
    raise InputError(f"{kind} is not supported; save it as PNG")


def _tag(image: Image.Image, number: int) -> int | None:
    value = getattr(image, "tag_v2", {}).get(number)
    return value[0] if isinstance(value, tuple) else value


def _scaled(image: Image.Image, note: Note) -> tuple[Image.Image, Image.Image]:
    """Scale the modes that Pillow would clip at 255."""
    import numpy as np

    raw = np.frombuffer(image.tobytes(), _RAW[image.mode]).reshape(image.height, image.width)
    is_signed = _tag(image, _SAMPLE_FORMAT) == _SIGNED
    if image.mode == "I" and _tag(image, _BITS) == 32 and not is_signed:
        raw = raw.view("=u4")
    levels = raw.astype(np.float32)
    solid = ~np.isnan(levels)
    if not solid.all():
        note(f"read NaN as 0, in {counted(int((~solid).sum()), 'pixel')}")
    if "transparency" in image.info:
        solid &= levels != image.info["transparency"]
    finite = levels[np.isfinite(levels)]
    least, most = float(finite.min(initial=0)), float(finite.max(initial=0))
    black, white = _scale(image, is_signed, least, most, note)
    if _tag(image, _PHOTOMETRIC) == _WHITE_IS_ZERO:
        black, white = white, black
    share = np.clip(
        (np.nan_to_num(levels, posinf=1e30, neginf=-1e30) - black) / (white - black), 0, 1
    )
    # Only black itself becomes 0, so that a threshold of 1 tells a mask's 0 from its 1.
    grey = np.maximum(np.rint(share * 255), share > 0).astype(np.uint8)
    return Image.fromarray(grey), Image.fromarray(solid * np.uint8(255))


def _scale(
    image: Image.Image, is_signed: bool, least: float, most: float, note: Note
) -> tuple[float, float]:
    """Return the lowest and the highest value of the scale, and say so if it is guessed."""
    is_16_bit = image.mode.startswith("I;16") or image.format in ("PPM", "PNG")
    bits = _tag(image, _BITS) or (16 if is_16_bit else 32)
    if image.mode != "F" and (image.format or is_16_bit):
        if is_signed and least < 0 and (bits < 32 or least < -(2**15)):
            return -(2 ** (bits - 1)), 2 ** (bits - 1) - 1
        if not is_signed and (bits < 32 or most >= 2**16):
            return 0, 2**bits - 1
    # Floats have no scale, and wide or signed integers mostly hold a narrower one.
    tops = (1, 127, 255, 32767, 65535, 2**31 - 1) if is_signed or least < 0 else (1, 255, 65535)
    top = next((top for top in tops if max(most, -least - (top > 1)) <= top), max(most, -least))
    low = -top if least < 0 else 0
    note(f"the image's scale is a guess: took it to run from {low:g} to {top:g}")
    return low, top


def _unkeyed(image: Image.Image, key: Any, data: bytes, note: Note) -> Image.Image:
    """Return the opacity of a PNG with one transparent colour, which is at the file's depth."""
    import numpy as np

    pixels = np.asarray(image).reshape(image.height, image.width, -1).astype(np.uint16)
    if data:
        depth = data[_PNG_DEPTH]
        key = np.frombuffer(data, ">u2", pixels.shape[2], data.index(b"tRNS") + 4)
    elif (pixels == key).all(axis=2).any():
        depth = 8
    else:
        depth = 16 if np.max(key) > 255 else 8
        if image.mode == "L":
            fitting = (
                bits
                for bits in (2, 4)
                if key < 2**bits and not (pixels % (255 // (2**bits - 1))).any()
            )
            depth = next(fitting, 8)
        note(f"the depth of the image's transparent colour is a guess: took it for {depth} bits")
    if depth == 16 and data:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as again:
            again.tile = [again.tile[0]._replace(args="RGB;16L")]  # Pillow keeps the other byte.
            pixels = (pixels << 8) | np.asarray(again)
    elif depth == 16:
        key = np.array(key) >> 8
    else:
        key = np.array(key, np.int64) * (255 // (2**depth - 1))
    return Image.fromarray((pixels != key).any(axis=2) * np.uint8(255))
