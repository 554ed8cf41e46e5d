"""BMP and ICO files, as their many writers make them."""

import io
import random
import struct
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from images import CELLS, GREY, read, saved
from PIL import Image
from support import grid_text, noise

from unstamp import InputError

BOARD = grid_text(CELLS)
# It comes from the caller's own Image.open, for an icon whose directory has another size.
pillow_may_warn = pytest.mark.filterwarnings("ignore:Image was not the expected size")


def read_both_ways(data, **options):
    """Read a file, and the image that Pillow opens from it. The two must agree."""
    with Image.open(io.BytesIO(data)) as image:
        assert read(image, **options) == read(data, **options)
    return read(data, **options)


def bitmap(bits, palette, height_factor=1):
    """The header, palette and pixels of a BMP, in which a cell of 1 has the first colour."""
    rows = ["".join(f"{int(not cell):0{bits}b}" for cell in row) for row in CELLS[::-1]]
    stride = -(-len(rows[0]) // 32) * 4
    pixels = b"".join(int(row.ljust(8 * stride, "0"), 2).to_bytes(stride) for row in rows)
    header = struct.pack("<IiiHHIIiiII", 40, 13, 11 * height_factor, 1, bits, 0, 0, 0, 0, 2, 0)
    return header + palette + pixels


def icon(*images):
    entries, offset = b"", 6 + 16 * len(images)
    for width, height, bits, data in images:
        entries += struct.pack("<BBBBHHII", width, height, 0, 0, 1, bits, len(data), offset)
        offset += len(data)
    return struct.pack("<HHH", 0, 1, len(images)) + entries + b"".join(each[3] for each in images)


BLACK_AND_WHITE = b"\0\0\0\0\xff\xff\xff\0"


@pytest.mark.parametrize("bits", [1, 4, 8])
def test_a_palette_of_just_black_and_white(bits, tmp_path):
    data = bmp(bitmap(bits, BLACK_AND_WHITE), 48)
    assert read(data) == (BOARD, [])
    (tmp_path / "a.bmp").write_bytes(data)
    with Image.open(tmp_path / "a.bmp") as image:
        assert read(image) == (BOARD, [])
    opaque = bitmap(bits, BLACK_AND_WHITE, height_factor=2) + bytes(4 * 11)
    assert read(icon((13, 11, bits, opaque))) == (BOARD, [])


def bmp(body, start):
    return b"BM" + struct.pack("<III", 14 + len(body), 0, 14 + start) + body


def deep_bitmap(grey, alpha, height=11):
    """The header and pixels of a 32-bit BMP. A negative height puts the top row first."""
    pixels = np.dstack([grey] * 3 + [alpha])[:: -1 if height > 0 else 1]
    return struct.pack("<IiiHHIIiiII", 40, 13, height, 1, 32, 0, 0, 0, 0, 0, 0) + pixels.tobytes()


MASK = b"".join(np.packbits(~row).tobytes().ljust(4, b"\0") for row in CELLS[::-1])
BLACK = 0 * GREY
SHAPED = {
    "BMP, unused byte": bmp(deep_bitmap(GREY, BLACK), 40),
    "BMP, opaque": bmp(deep_bitmap(GREY, ~BLACK), 40),
    **{
        f"ICO, alpha, listed as {bits}": icon(
            (13, 11, bits, deep_bitmap(BLACK, ~GREY, 22) + bytes(len(MASK)))
        )
        for bits in (0, 24, 32)
    },
    **{
        f"ICO, mask, listed as {bits}": icon((13, 11, bits, deep_bitmap(BLACK, BLACK, 22) + MASK))
        for bits in (0, 32)
    },
}


@pytest.mark.parametrize("name", SHAPED)
def test_the_fourth_byte_is_alpha_unless_it_is_zero_everywhere(name, tmp_path):
    assert read(SHAPED[name]) == (BOARD, [])
    (tmp_path / "image").write_bytes(SHAPED[name])
    with Image.open(tmp_path / "image") as image:
        assert read(image) == (BOARD, [])


@pytest.mark.parametrize("height", [11, -11])
def test_a_fourth_byte_that_the_header_does_not_explain_is_alpha_with_a_note(height):
    data = bmp(deep_bitmap(BLACK, ~GREY, height), 40)
    board, (note,) = read_both_ways(data)
    assert board == BOARD
    assert "fourth byte for its alpha" in note
    assert "`mogrify -alpha off FILE`" in note
    assert read_both_ways(data, alpha=True) == (BOARD, [])


def test_a_batch_counts_the_notes_on_a_fourth_byte(run, folder):
    for number in range(10):
        Path(f"{number}.bmp").write_bytes(bmp(deep_bitmap(BLACK, ~GREY), 40))
    *notes, count, _ = run("solve", "flip", ".", "--out", "build")[1].splitlines()
    assert len(notes) == 3
    assert "7 more files also had a fourth byte" in count


def with_masks(body, size, compression, *masks):
    """A BMP of a 32-bit bitmap, with a longer header."""
    header = struct.pack("<I", size) + body[4:16] + struct.pack("<I", compression) + body[20:40]
    return bmp((header + struct.pack("<4I", *masks)).ljust(size, b"\0") + body[40:], size)


@pytest.mark.parametrize("size", [56, 108, 124])
@pytest.mark.parametrize("compression", [0, 3])
@pytest.mark.parametrize("colours", [(0xFF0000, 0xFF00, 0xFF), (0, 0, 0)])
def test_a_header_whose_alpha_mask_is_zero_means_opaque(colours, compression, size):
    data = with_masks(deep_bitmap(GREY, GREY), size, compression, *colours, 0)
    assert read_both_ways(data) == (BOARD, [])


@pytest.mark.parametrize("size", [56, 108, 124])
@pytest.mark.parametrize("compression", [0, 3])
def test_a_header_with_an_alpha_mask_leaves_no_doubt(compression, size):
    masks = 0xFF0000, 0xFF00, 0xFF, 0xFF000000
    data = with_masks(deep_bitmap(BLACK, ~GREY), size, compression, *masks)
    assert read_both_ways(data) == (BOARD, [])


@pytest.mark.parametrize(
    ("bits", "palette", "pixels"),
    [(1, b"\0\0\0\xff\xff\xff", b"\x40\0\0\0"), (32, b"", b"\0\0\0\0\xff\xff\xff\0")],
)
def test_an_os2_bitmap_may_end_before_the_place_of_an_alpha_mask(bits, palette, pixels):
    data = bmp(struct.pack("<IHHHH", 12, 2, 1, 1, bits) + palette + pixels, 12 + len(palette))
    assert len(data) < 70
    assert read_both_ways(data) == ("10\n", [])


def test_a_fourth_byte_that_the_header_calls_unused_is_no_alpha():
    body = deep_bitmap(GREY, GREY)
    masks = struct.pack("<III", 0xFF0000, 0xFF00, 0xFF)
    body = body[:16] + struct.pack("<I", 3) + body[20:40] + masks + body[40:]
    assert read(bmp(body, 52)) == (BOARD, [])


def test_an_rle4_bitmap_keeps_the_last_pixel_of_an_odd_run():
    rows = ["".join(str(int(cell)) for cell in row) for row in CELLS[::-1]]
    runs = b"".join(b"\0\x0d" + bytes.fromhex(f"{row}000") + b"\0\0" for row in rows) + b"\0\1"
    header = struct.pack("<IiiHHIIiiII", 40, 13, 11, 1, 4, 2, len(runs), 0, 0, 2, 0)
    assert read(bmp(header + b"\xff\xff\xff\0" + bytes(4) + runs, 48)) == (BOARD, [])
    doubled = header[:8] + struct.pack("<i", 22) + header[12:]
    assert read(icon((13, 11, 4, doubled + bytes(8) + runs + MASK))) == (BOARD, [])


def test_an_icon_keeps_the_transparency_of_its_largest_image():
    image = Image.frombytes("P", (13, 11), CELLS.astype(np.uint8).tobytes())
    image.putpalette(bytes(6))
    large = 13, 11, 8, saved(image, "PNG", transparency=0)
    small = 2, 2, 8, saved(image.resize((2, 2)), "PNG")
    assert read(icon(large)) == (BOARD, [])
    note = "only the largest of the icon's 2 images was read"
    assert read(icon(small, large)) == (BOARD, [note])


def part(cells, bits):
    """One image of an icon: a PNG, or a black bitmap of some depth that its mask gives a shape."""
    if bits == "PNG":
        return saved(Image.fromarray(~cells), "PNG")
    height, width = cells.shape
    header = struct.pack("<IiiHH24x", 40, width, 2 * height, 1, bits)
    palette = bytes(4 * 2**bits) if bits <= 8 else b""
    pixels = bytes(height * -(-width * bits // 32) * 4)
    rows = (np.packbits(~row).tobytes().ljust(-(-width // 32) * 4, b"\0") for row in cells[::-1])
    return header + palette + pixels + b"".join(rows)


def largest_of(count):
    return f"only the largest of the icon's {count} images was read"


@pytest.mark.parametrize("is_depth_listed", [True, False])
@pytest.mark.parametrize("depths", [(1, 4, 8), (4, 8, 24), (8, 24, 32), (8, 24, "PNG")])
def test_of_an_icons_largest_images_the_deepest_is_read(depths, is_depth_listed):
    images = [(7, 7, 32, part(noise(7, 7, 0), 32))]
    for bits, cells in zip(depths, [~CELLS, noise(11, 13, 1), CELLS], strict=True):
        listed = 32 if bits == "PNG" else bits
        images.append((13, 11, listed * is_depth_listed, part(cells, bits)))
    for order in permutations(images):
        assert read_both_ways(icon(*order)) == (BOARD, [largest_of(4)])


@pillow_may_warn
@pytest.mark.parametrize("bits", [1, 32, "PNG"])
def test_an_images_own_header_says_how_large_it_is(bits):
    data = icon((8, 8, 8, part(noise(8, 8, 0), 8)), (4, 4, 8, part(CELLS, bits)))
    assert read_both_ways(data) == (BOARD, [largest_of(2)])


@pytest.mark.parametrize("bits", [1, 8, 24, 32, "PNG"])
def test_spare_bytes_after_an_image_are_not_read(bits):
    assert read_both_ways(icon((13, 11, 8, part(CELLS, bits) + b"\x55" * 6))) == (BOARD, [])


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB"])
@pytest.mark.parametrize("side", [16, 24, 48])
def test_a_short_mask_of_zeros_as_pillow_writes_it_hides_nothing(side, mode):
    cells = noise(side, side, 0)
    image = Image.fromarray(~cells).convert(mode)
    data = saved(image, "ICO", sizes=[image.size], bitmap_format="bmp")
    assert read_both_ways(data) == (grid_text(cells), [])


@pytest.mark.parametrize("bits", [1, 8, 32])
@pytest.mark.parametrize(("cut", "cause"), [(4, "its mask is too short"), (48, "its pixels")])
def test_an_image_that_is_too_short_does_not_go_on_into_the_next(cut, cause, bits):
    data = icon((13, 11, bits, part(CELLS, bits)[:-cut]), (8, 8, 8, part(noise(8, 8, 0), 8)))
    with pytest.raises(InputError, match=f"this icon is damaged: {cause}"):
        read(data)


def test_a_png_inside_an_icon_has_its_checksums_verified():
    png = part(CELLS, "PNG")
    _, (note,) = read_both_ways(icon((13, 11, 32, png[:-16] + bytes(4) + png[-12:])))
    assert "this PNG is damaged" in note


def test_an_image_with_alpha_needs_no_mask():
    assert read_both_ways(icon((13, 11, 32, deep_bitmap(BLACK, ~GREY, 22) + b"\1"))) == (BOARD, [])


@pillow_may_warn
@pytest.mark.parametrize("bits", [1, "PNG"])
def test_an_icon_may_be_larger_than_its_directory_can_say(bits):
    cells = noise(512, 512, 0)
    data = icon((13, 11, 8, part(CELLS, 8)), (0, 0, 8, part(cells, bits)))
    assert read_both_ways(data)[0] == grid_text(cells)


@pytest.mark.parametrize("bits", [8, "PNG"])
@pytest.mark.parametrize("length", [0, 10, 60])
def test_a_damaged_smaller_image_does_no_harm(length, bits):
    data = icon((13, 11, 8, part(CELLS, 8)), (8, 8, 8, part(noise(8, 8, 0), bits)[:length]))
    board, notes = read_both_ways(data)
    assert (board, notes[0]) == (BOARD, largest_of(2))


def test_an_image_whose_size_cannot_be_read_comes_last_with_a_note():
    board, notes = read(icon((32, 32, 8, b"\x99" * 80), (13, 11, 8, part(CELLS, 8))))
    assert board == BOARD
    assert "header is damaged, and that one may be larger" in notes[1]


@pytest.mark.parametrize("data", [icon(), icon((13, 11, 8, b"\x99" * 80)), icon()[:4] + b"\7"])
def test_an_icon_with_no_image_that_can_be_read_is_refused(data):
    with pytest.raises(InputError, match="not supported, or it is damaged"):
        read(data)


def test_an_icon_that_claims_too_many_pixels_is_refused():
    with pytest.raises(InputError, match="limit"):
        read(icon((0, 0, 1, struct.pack("<IiiHH32x", 40, 6100, 12200, 1, 1))))


def test_an_icon_whose_size_the_caller_has_set_is_read_at_that_size():
    data = icon((20, 20, 8, part(noise(20, 20, 0), 8)), (13, 11, 8, part(CELLS, 8)))
    with Image.open(io.BytesIO(data)) as image:
        image.size = 13, 11
        assert read(image) == (BOARD, ["only one of the icon's 2 images was read"])


def test_a_damaged_icon_gives_a_board_or_the_typed_error():
    rng, refused = random.Random(0), 0
    whole = icon(*((13, 11, 0, part(CELLS, bits)) for bits in (1, "PNG", 32)))
    for _ in range(500):
        data = bytearray(whole[: rng.choice([None, rng.randrange(6, 120)])])
        for _ in range(rng.randint(1, 8)):
            data[rng.randrange(4, min(len(data), 400))] = rng.choice([0, 1, 32, 255])
        try:
            assert set(read(bytes(data))[0]) <= set("01\n")
        except InputError:
            refused += 1
    assert 0 < refused < 500
