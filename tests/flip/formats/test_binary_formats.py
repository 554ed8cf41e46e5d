import io
import os
import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from images import CELLS, GREY, PICTURE, read, saved
from PIL import Image
from support import grid_text

from unstamp import InputError, flip


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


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


@pytest.mark.sample(4)
@pytest.mark.parametrize("name", FILES)
def test_damaged_files_give_a_board_or_the_typed_error(name):
    rng, refused = random.Random(name), 0
    for _ in range(150):
        data = bytearray(FILES[name][: rng.choice([None, rng.randrange(1, len(FILES[name]))])])
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(min(len(data), 130))] = rng.randrange(256)
        try:
            assert set(read(bytes(data))[0]) <= set("01\n")
        except InputError:
            refused += 1
    assert refused


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def keyed_png(depth, ink, key):
    """CELLS in one dark colour, on another that is declared transparent."""
    bits = [
        "".join(f"{v:0{depth}b}" for cell in row for v in (ink if cell else key)) for row in CELLS
    ]
    rows = b"".join(
        b"\0" + int(row + "0" * (-len(row) % 8), 2).to_bytes(-(-len(row) // 8)) for row in bits
    )
    header = struct.pack(">IIBBBBB", 13, 11, depth, 2 if len(key) == 3 else 0, 0, 0, 0)
    chunks = {
        b"IHDR": header,
        b"tRNS": struct.pack(f">{len(key)}H", *key),
        b"IDAT": zlib.compress(rows),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks.items())


def tiff(values, white_is_zero=False, bits=None, deflate=False, more=()):
    order = ">" if values.dtype.str[0] == ">" else "<"
    bits, data = bits or 8 * values.itemsize, values.tobytes()
    if bits == 12:
        data = b"".join(
            int("".join(f"{v:012b}" for v in row) + "0000", 2).to_bytes(20)
            for row in values.tolist()
        )
    data = zlib.compress(data) if deflate else data
    tags = {256: 13, 257: 11, 258: bits, 259: 1, 262: int(not white_is_zero), 273: 8, 278: 11}
    tags |= {279: len(data), 339: " uif".index(values.dtype.kind)}
    tags = dict(sorted((tags | {259: 8 if deflate else 1} | dict(more)).items()))
    entries = b"".join(
        struct.pack(f"{order}HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items()
    )
    head = (b"MM\0*" if order == ">" else b"II*\0") + struct.pack(f"{order}I", 8 + len(data))
    return head + data + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def levels(dark, light, kind):
    return np.where(CELLS, dark, light).astype(kind)


DECLARED = {
    **{f"grey key, {depth} bits": keyed_png(depth, [0], [1]) for depth in (1, 2, 4, 8, 16)},
    "colour key": keyed_png(8, [0, 0, 0], [0, 0, 1]),
    "colour key, 16 bits": keyed_png(16, [0, 0, 0], [0, 0, 1]),
    "12 bits": tiff(levels(0, 4095, "<u2"), bits=12),
    "big-endian": tiff(levels(0, 65535, ">u2")),
    "white is zero": tiff(levels(255, 0, "u1"), white_is_zero=True),
    "white is zero, 16 bits": tiff(levels(65535, 0, "<u2"), white_is_zero=True),
    "signed 8 bits": tiff(levels(-128, 127, "i1")),
    "signed 16 bits": tiff(levels(-32768, 32767, "<i2")),
    "signed big-endian": tiff(levels(-32768, 32767, ">i2")),
    "unsigned 32 bits": tiff(levels(0, 2**32 - 1, "<u4")),
    "compressed and signed": tiff(levels(-32768, 32767, "<i2"), deflate=True),
    "compressed big-endian": tiff(levels(0, 65535, ">u2"), deflate=True),
    "XBM": saved(Image.fromarray(CELLS), "XBM"),
}


@pytest.mark.parametrize("name", DECLARED)
def test_what_a_file_declares_is_honoured(name):
    assert read(DECLARED[name]) == (grid_text(CELLS), [])


@pytest.mark.parametrize("name", [*DECLARED, *(name for name in FILES if "npy" not in name)])
def test_a_pillow_image_gives_the_board_of_its_file(name, tmp_path):
    (tmp_path / "image").write_bytes((DECLARED | FILES)[name])
    with Image.open(tmp_path / "image") as image:
        assert read(image) == (grid_text(CELLS), [])
        assert f"{flip.as_board(image)}\n" == grid_text(CELLS)  # It is loaded by now.


WHITE_SHAPE = saved(Image.fromarray(np.dstack([GREY | 255] * 3 + [~GREY])), "PNG")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (tiff(levels(0, 1, "<f4")), "scale is a guess"),
        (tiff(levels(0, 255, "<i4")), "scale is a guess"),
        (tiff(levels(0, np.nan, "<f4")), "read NaN as 0"),
        (tiff(levels(255, 0, "<f4"), white_is_zero=True), "scale is a guess"),
        (b"P2 13 11 1 " + " ".join(map(str, levels(0, 1, int).flat)).encode() + b" 1", "more data"),
        *((FILES[name] * 2, "more data") for name in ("PNG L", "PGM", "GIF", "BMP", "WebP")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_guesses_and_leftovers_are_mentioned(data, words):
    board, notes = read(data)
    assert board == grid_text(CELLS)
    assert words in notes[0]


def test_a_uniform_board_names_the_option_that_helps():
    mask = saved(Image.fromarray(levels(0, 1, "u2")), "PNG")
    assert "--threshold 1 " in read(mask)[1][0]
    assert read(mask, threshold=1)[0] == grid_text(CELLS)
    assert "--alpha" in read(WHITE_SHAPE)[1][0]
    assert read(WHITE_SHAPE, alpha=True) == (grid_text(CELLS), [])
    assert read(saved(Image.new("RGB", (2, 1), "white"), "PNG")) == ("00\n", [])


@pytest.mark.parametrize(
    "data",
    [tiff(levels(0, 1, "<f8")), saved(PICTURE, "TGA"), saved(PICTURE, "PCX"), b"<svg></svg>"],
    ids=["64-bit TIFF", "TGA", "PCX", "SVG"],
)
def test_a_valid_file_of_another_kind_is_not_called_damaged(data):
    with pytest.raises(InputError, match="not supported"):
        read(data)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (tiff(levels(-32768, 32767, ">i2"), deflate=True), "compressed big-endian"),
        (tiff(levels(0, 1, ">f4"), deflate=True), "compressed big-endian"),
        (tiff(np.stack([levels(0, 65535, "<u2")] * 3), more={262: 2, 277: 3, 284: 2}), "planar"),
    ],
    ids=["signed", "float", "planar"],
)
def test_a_tiff_that_pillow_gets_wrong_is_refused_by_name(data, kind):
    with pytest.raises(InputError, match=kind):
        read(data)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
def test_unreadable_exif_costs_no_pixels(format):
    data = saved(PICTURE, format, exif=b"Exif\0\0nonsense", quality=95, lossless=True)
    assert read(data)[0] == grid_text(CELLS)


@pytest.mark.parametrize(
    "data", [b"PK\3\4\x14\0\0\0", b"%PDF-1.4\n1 0 obj\n", b"\xd0\xcf\x11\xe0\0"]
)
def test_a_spreadsheet_or_pdf_is_told_what_to_save(data):
    with pytest.raises(InputError, match="spreadsheet as CSV, and a picture or a PDF as PNG"):
        read(data)


@pytest.mark.parametrize(
    "declaration",
    ["const uint8_t a_bits[] PROGMEM", "const unsigned char PROGMEM a_bits[]", "char a_bits[2]"],
)
def test_an_xbm_as_programs_declare_it(declaration):
    text = f"#define a_width 3\n#define a_height 2\nstatic {declaration} = {{0x05, 0x06}};\n"
    assert read(text.encode()) == ("101\n011\n", [])


def test_a_png_with_a_changed_byte_in_its_pixels_is_never_read_in_silence():
    # Bytes after the last row keep the decoder from the checksum that ends the compressed data.
    rows = b"".join(b"\0" + row.tobytes() for row in GREY) + bytes(20)
    pixels = chunk(b"IDAT", zlib.compress(rows, 0))
    whole, misread = FILES["PNG L"][:33] + pixels + chunk(b"IEND", b""), 0
    assert read(whole) == (grid_text(CELLS), [])
    for place in range(41, 33 + len(pixels)):
        data = whole[:place] + bytes([whole[place] ^ 255]) + whole[place + 1 :]
        for source in (data, Image.open(io.BytesIO(data))):
            try:
                board, said = read(source)
                misread += board != grid_text(CELLS)
            except InputError as error:
                said = [str(error)]
            assert said[0].startswith("this PNG is damaged"), place
    assert misread


def test_a_loaded_images_file_may_be_named_by_bytes(folder):
    Path("a.png").write_bytes(FILES["PNG L"])
    image = Image.open(b"a.png")
    image.load()
    assert read(image) == (grid_text(CELLS), [])


def test_a_loaded_images_pipe_is_not_opened_again(folder, monkeypatch):
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as writer:
        writer.submit(Path("pipe").write_bytes, FILES["PNG L"])
        image = Image.open("pipe")
    image.load()
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("this would wait for a writer"))
    assert read(image) == (grid_text(CELLS), [])


def test_a_png_that_lacks_only_its_end_gives_its_board_with_a_note():
    board, (note,) = read(FILES["PNG L"][:-12])
    assert board == grid_text(CELLS)
    assert "cut short" in note


def test_a_png_that_is_cut_short_gives_its_board_or_is_called_damaged():
    data, outcomes = FILES["PNG L"], set()
    for length in range(8, len(data)):
        try:
            outcomes.add(read(data[:length])[0])
        except InputError as error:
            outcomes.add(str(error).partition(":")[0])
    assert outcomes == {grid_text(CELLS), "this PNG is damaged"}


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (chunk(b"iCCP", b"a\0\0" + zlib.compress(b"x"))[:-4] + bytes(4), "^this PNG is damaged"),
        (chunk(b"iCCP", b"a\0\0" + zlib.compress(bytes(2**21))), "colour profile .*; save it"),
        (chunk(b"zTXt", b"a\0\0" + zlib.compress(bytes(2**21))), "a text of over 1 MB; save it"),
    ],
    ids=["checksum", "large profile", "large text"],
)
def test_a_png_whose_other_parts_cannot_be_read_names_the_cause(part, cause):
    with pytest.raises(InputError, match=cause):
        read(FILES["PNG L"][:33] + part + FILES["PNG L"][33:])


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
@pytest.mark.parametrize("mode", ["LA", "RGBA", "PA"])
def test_a_tiffs_alpha_is_honoured(mode, compression):
    image = Image.new(mode, PICTURE.size)
    if mode == "PA":
        image.putpalette(bytes(768))
    image.putalpha(Image.fromarray(~GREY))
    assert read(saved(image, "TIFF", compression=compression)) == (grid_text(CELLS), [])


def test_an_xbm_may_have_a_hyphen_in_its_name():
    text = (
        b"#define my-icon_width 2\n#define my-icon_height 1\nstatic char my-icon_bits[] = {0x01};"
    )
    assert read(text) == ("10\n", [])


@pytest.mark.parametrize("name", ["PNG L", "npy ?"])
def test_reading_leaves_the_callers_warning_filters_alone(name, monkeypatch):
    read(FILES[name])  # Imports may set filters of their own.
    monkeypatch.setattr("warnings.catch_warnings", None)
    assert read(FILES[name]) == (grid_text(CELLS), [])


@pytest.mark.parametrize(("name", "options"), [("a.bmp", {}), ("a.png", {"transparency": 2})])
def test_an_image_whose_palette_was_changed_is_read_as_it_now_is(name, options, folder):
    saved = Image.frombytes("P", (2, 1), b"\0\1")
    saved.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
    saved.save(name, **options)
    with Image.open(name) as image:
        assert str(flip.as_board(image)) == "10"
        image.putpalette([255, 255, 255, 0, 0, 0, 255, 0, 0])
        assert str(flip.as_board(image)) == "01"


@pytest.mark.parametrize(
    "comment",
    [
        "// #define x_width 4\n",
        "/* #define x_width 4 */",
        "// /* is no start here\n",
        "/* // is no start here */",
        "// A long licence.\n" * 200,
    ],
    ids=range(5),
)
def test_both_kinds_of_comment_are_dropped_from_an_xbm(comment):
    text = "@#define x_width 3\n#define x_height 2\nchar x_bits[] = {@0x0d,@0x02@};@"
    (board,) = flip.read(text.replace("@", comment).encode())
    assert str(board) == "101\n010"
