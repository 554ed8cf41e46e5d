import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from support import grid_text, noise

from unstamp import InputError, flip

CELLS = noise(11, 13, 0)
GREY = np.where(CELLS, 0, 255).astype(np.uint8)


def read(data, **options):
    notes = []
    (board,) = flip.read(data, note=notes.append, **options)
    return f"{board}\n", notes


def saved(image, format, **options):
    data = io.BytesIO()
    image.save(data, format, **options)
    return data.getvalue()


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


PICTURE = Image.fromarray(GREY)
FILES = {
    "plain PBM": b"P1\n# a comment\n13 11\n" + grid_text(CELLS).encode(),
    "raw PBM": saved(PICTURE.convert("1"), "PPM"),
    "PGM": saved(PICTURE, "PPM"),
    "PPM": saved(PICTURE.convert("RGB"), "PPM"),
    **{
        f"PNG {mode}": saved(PICTURE.convert(mode), "PNG")
        for mode in ("1", "L", "P", "RGB", "RGBA")
    },
    "PNG 16-bit": saved(Image.fromarray(GREY.astype(np.uint16) * 257), "PNG"),
    "black on transparent": saved(Image.fromarray(np.dstack([0 * GREY] * 3 + [~GREY])), "PNG"),
    **{format: saved(PICTURE, format) for format in ("GIF", "BMP", "TIFF")},
    "WebP": saved(PICTURE, "WEBP", lossless=True),
    **{f"npy {kind}": npy(CELLS.astype(kind)) for kind in ("?", "u1", ">i4", "f8")},
    "npy by columns": npy(np.asfortranarray(CELLS)),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_the_board(name):
    assert read(FILES[name]) == (grid_text(CELLS), [])


@pytest.mark.parametrize("name", ["plain PBM", "raw PBM", "PNG L", "npy ?"])
def test_invert(name):
    assert read(FILES[name], invert=True) == (grid_text(~CELLS), [])


def test_grey_is_thresholded_with_a_note():
    data = saved(Image.fromarray(np.array([[0, 127, 128, 255]], np.uint8)), "PNG")
    board, (note,) = read(data)
    assert board == "1100\n"
    assert "2 grey" in note
    assert "--threshold" in note
    assert read(data, threshold=200)[0] == "1110\n"
    assert read(saved(PICTURE, "JPEG", quality=95))[0] == grid_text(CELLS)
    deep = Image.fromarray(np.array([[300, 30_000, 40_000]], np.uint16))
    assert read(saved(deep, "PNG"))[0] == "110\n"


def test_transparent_stays_zero_when_inverted():
    white_on_transparent = Image.fromarray(np.dstack([GREY | 255] * 3 + [~GREY]))
    assert read(saved(white_on_transparent, "PNG"), invert=True)[0] == grid_text(CELLS)


def test_a_photograph_is_read_the_way_up_that_viewers_show_it():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(saved(PICTURE, "PNG", exif=exif))[0] == grid_text(np.rot90(CELLS, -1))


def test_further_frames_are_mentioned():
    data = saved(PICTURE, "GIF", save_all=True, append_images=[Image.fromarray(~GREY)])
    assert "first of the image's 2 frames" in read(data)[1][0]


def png_claiming(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    data = FILES["PNG L"]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"P4\n100000 100000\n", "limit"),
        (png_claiming(7000), "limit"),
        (png_claiming(100_000), "limit"),
        (FILES["npy u1"].replace(b"(11, 13), }      ", b"(11000, 13000), }"), "limit"),
        (FILES["raw PBM"][:-1], "takes 22 bytes, but 21"),
        (FILES["raw PBM"] * 2, "takes 22 bytes"),
        (b"P1 2 2 1 0 1", "promises 4 pixels"),
        (b"P1 2 2\n1 0\n1 2", "line 3: a pixel is '2'"),
        (FILES["PNG L"][:60], "damaged"),
        (FILES["npy f8"][:-3], "promises"),
        (npy(np.array([[{}]], object)), "numbers or booleans"),
        (npy(np.zeros((2, 2, 2))), "2 dimensions"),
        (npy(np.array([[0, 0.5]])), "row 1: value 2 is 0.5"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize("name", FILES)
def test_damaged_files_give_a_board_or_the_typed_error(name):
    dice, refused = random.Random(name), 0
    for _ in range(150):
        data = bytearray(FILES[name][: dice.choice([None, dice.randrange(1, len(FILES[name]))])])
        for _ in range(dice.randint(1, 3)):
            data[dice.randrange(min(len(data), 130))] = dice.randrange(256)
        try:
            assert set(read(bytes(data))[0]) <= set("01\n")
        except InputError:
            refused += 1
    assert refused
