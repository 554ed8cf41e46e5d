import json
import random
import re
import textwrap
from itertools import product

import pandas as pd
import pytest
from crossing import LABELS, ODD_HEADINGS, ODD_LABELS, TITLES, around, outcome
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import AS_SAVED
from support import JURY, changed, picture_text, printed, repeated

from unstamp import InputError, addition


def read(data, **options):
    notes = []
    data = data.encode() if isinstance(data, str) else data
    picture = addition.read(data, note=notes.append, **options)
    return tuple(line.decode() for line in picture.lines), notes


def joined(rows, separator, spelling="{}"):
    return "".join(separator.join(map(spelling.format, row)) + "\n" for row in rows)


def frame(rows):
    return pd.DataFrame([{n: v if v == "?" else int(v) for n, v in enumerate(r)} for r in rows])


def markdown(csv):
    header, *lines = [f"| {line.replace(',', ' | ')} |\n" for line in csv.splitlines()]
    return header + "|---" * (header.count("|") - 1) + "|\n" + "".join(lines)


FORMS = {
    "contest": picture_text,
    "no leading spaces": lambda rows: f"{len(rows[0])}\n" + joined(rows, " "),
    "no width": lambda rows: picture_text(rows).partition("\n")[2],
    "one line": lambda rows: " ".join(picture_text(rows).split()),
    "one value to a line": lambda rows: "\n".join(picture_text(rows).split()),
    "one line, no width": lambda rows: " ".join("".join(rows)),
    "packed": lambda rows: joined(rows, ""),
    "packed with width": lambda rows: f"{len(rows[0])}\n" + joined(rows, ""),
    "packed rows on one line": " ".join,
    "packed rows on one line with width": lambda rows: " ".join([str(len(rows[0])), *rows]),
    "all packed": "".join,
    "all packed with width": lambda rows: f"{len(rows[0])}\n" + "".join(rows),
    "commas": lambda rows: joined(rows, ","),
    "commas with width": lambda rows: picture_text(rows).replace(" ", ","),
    "tabs": lambda rows: picture_text(rows).replace(" ", "\t"),
    "semicolons": lambda rows: joined(rows, ";"),
    "quoted": lambda rows: joined(rows, ",", '"{}"'),
    "lattice": lambda rows: "".join(
        "," * (1 - n % 2) + joined([r], ",,") for n, r in enumerate(rows)
    ),
    "data frame": lambda rows: frame(rows).to_csv(),
    "data frame with NA": lambda rows: frame(rows).to_csv(na_rep="NA"),
    "header": lambda rows: frame(rows).to_csv(index=False),
    "index": lambda rows: frame(rows).to_csv(header=False),
    "named header": lambda rows: frame(rows).add_prefix("col").to_csv(),
    "Markdown": lambda rows: markdown(frame(rows).to_csv()),
    "Markdown with names": lambda rows: markdown(frame(rows).add_prefix("c").to_csv(index=False)),
    "json": lambda rows: json.dumps([[v if v == "?" else int(v) for v in row] for row in rows]),
}


def samples():
    rng = random.Random(0)
    for width in (1, 1, 1, 2, 2, 3, 10, 11, 100, 101, 2500):
        blank = printed(["1" * width] * 3)
        yield changed(blank, rng, 9 * width)
        yield changed(changed(blank, rng, 9 * width), rng, 2, to="?")
        yield tuple("1" * len(row) for row in blank)
        yield tuple("0" * len(row) for row in blank)
        yield ("1" + "0" * (width - 1), *blank[1:])


@pytest.mark.sample(9)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_many_pictures(form):
    for rows in samples():
        assert read(FORMS[form](rows))[0] == rows


@pytest.mark.sample(4)
@pytest.mark.parametrize("saving", AS_SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_however_it_is_saved(form, saving):
    rows = printed(["137", "234", "371"])
    assert read(AS_SAVED[saving](FORMS[form](rows))) == (rows, [])


@pytest.mark.slow
def test_a_value_too_few_or_too_many_is_never_read_in_silence():
    for rows in (rows for rows in samples() if len(rows[0]) < 12):
        text = picture_text(rows)
        cuts = [text[:end] for end in range(len(text) - 1)]
        places = [at for at in range(3, len(text)) if text[at] in "01"]
        slips = [text[:at] + new + text[at + 1 :] for at in places for new in ("", "1 1")]
        for broken in cuts + slips + [" ".join(cut.split()) for cut in cuts]:
            try:
                _, (note,) = read(broken)
            except InputError as error:
                assert error.line
            else:  # At width 1, the width can stand in for a lost segment.
                assert "--format contest" in note
                assert len(rows[0]) == 1


GOOD = picture_text(printed(["37", "34", "71"]))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n\n", 1, "empty"),
        ("1\n\x1a\n\0", 2, "binary"),
        ("0\n", 1, "at least 1"),
        ("-2" + GOOD[1:], 1, "the width is '-2'"),
        ("3" + GOOD[1:], 2, "row 1 has 2 values, but needs 3"),
        (GOOD.replace("1 0", "1 5", 1), 4, "value 2 is '5'"),
        (GOOD + "1 1\n", 11, "too many"),
        (GOOD[:-5], 9, "too few"),
        ("2 1 1 0", 1, "too few"),
        ("1,1\n0,,1,1\n" + GOOD[13:], 2, "empty"),
        ("99999999999\n1 1", 1, "limit"),
        ("10000000000\n1 1", 1, "limit"),
        ("9" * 5000 + "\n1 1", 1, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_file_line_and_cause(text, line, cause, tmp_path):
    path = tmp_path / "picture.txt"
    path.write_bytes(text.encode("latin-1"))
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        addition.read(path)
    assert str(caught.value).startswith(f"{path}: line {line}: ")


def test_the_limit_holds_without_a_width_line():
    with pytest.raises(InputError, match="limit of 12,000,000"):
        read(b"0" * 12_000_002 + b"\n1" * 8)
    with pytest.raises(InputError, match="limit of 12,000,000"):
        read((b"0" * 12_000_100 + b"\n") * 3)


@pytest.mark.parametrize("given", [None, 3, [], [[]] * 9, ["1"] * 9, [[2]] * 9, "", {"a": 1}])
def test_bad_python_objects(given):
    with pytest.raises(InputError):
        addition.solve(given)


PIECES = [*'00011112?  \n\n,;\t#."[]-e', "10", " 1 1", "\n0 1\n 1", "TRUE", "row", "\r", "\xa0"]


@repeated(150, 3000)
def test_any_bytes_give_a_picture_or_the_typed_error(rounds):
    @settings(max_examples=rounds)
    @given(
        st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.binary(max_size=60),
        st.sampled_from([None] * 6 + list(addition.formats.FORMATS)),
    )
    def check(data, format):
        try:
            rows, _ = read(data, format=format)
        except InputError as error:
            assert error.cause
        else:
            assert [len(row) - len(rows[0]) for row in rows] == [0, 1] * 4 + [0]
            assert set("".join(rows)) <= set("01?")

    check()


FONT_1 = "unstamp font 1\n# the jury's\n" + "".join(f"{n} {s}\n" for n, s in enumerate(JURY))


@pytest.mark.parametrize("saving", ["plain", "CRLF", "UTF-16", "blank lines", "comment"])
def test_a_font_file_of_version_1_stays_readable(saving, tmp_path):
    (tmp_path / "font").write_bytes(AS_SAVED[saving](FONT_1))
    assert addition.as_font(tmp_path / "font").digits == JURY


def test_variants_combine():
    digits = addition.as_font("tailless-9,hooked-7,tailless-6").digits
    assert digits == (*JURY[:6], "cdefg", "abcf", JURY[8], "abcfg")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FONT_1.replace("font 1", "font 2"), "line 1: .* version '2'"),
        (FONT_1.replace("7 abc", "7 abz"), "line 10: the segments of 7"),
        (FONT_1.replace("7 abc", "7 aab"), "line 10: .* twice"),
        (FONT_1.replace("7 abc", "7"), "line 10: the segments of 7"),
        (FONT_1.replace("7 abc", "6 abc"), "line 10: the digit 6 is given twice"),
        (FONT_1.replace("7 abc", "77 abc"), "line 10: expected a digit"),
        (FONT_1.replace("7 abc\n", ""), "line 11: .* without the digits 7"),
        ("\0\1", "line 1: binary"),
    ],
)
def test_bad_font_files(text, message, tmp_path):
    (tmp_path / "font").write_text(text)
    with pytest.raises(InputError, match=f"font: {message}"):
        addition.as_font(str(tmp_path / "font"))


@pytest.mark.parametrize("font", ["comic", "", None, JURY[:9], [1] * 10])
def test_bad_fonts(font):
    with pytest.raises(InputError):
        addition.as_font(font)


@pytest.mark.sample(2)
@pytest.mark.parametrize("columns", [30, 80])
def test_what_draw_prints_is_read_back(columns):
    rng = random.Random(0)
    for width in (1, 2, 3, 10, 45) * 6:
        first, second = (rng.randrange(10**width // 2) for _ in "ab")
        rows = printed([f"{number:0{width}}" for number in (first, second, first + second)])
        for each in (rows, changed(rows, rng, 1), changed(rows, rng, 3, to="?")):
            for solve in (addition.solve, addition.nearest):
                text = addition.draw(solve(each), title="my_picture.txt").text(columns)
                assert read(text) == (each, []), text


def test_a_bare_lattice_and_its_mistakes():
    lattice = " _ _\n _|_|\n _|_|\n _|_|\n  | |\n"
    rows = ("11", "011", "11", "011", "11", "011", "11", "011", "00")
    assert read(lattice) == (rows, [])
    assert read(textwrap.indent(lattice, "    "))[0] == rows
    for broken in (lattice + " _|\n", lattice.replace(" _|_|", " |_|_", 1), lattice[:-6]):
        with pytest.raises(InputError, match="line"):
            read(broken)


def test_an_image_is_refused_as_an_image():
    for data in (b"\x89PNG\r\n\x1a\n\0", b"P1\n2 2\n1 0 0 1\n"):
        with pytest.raises(InputError, match="this is an image"):
            read(data)


CROSSED = ["contest", "no width", "packed", "commas", "tabs", "semicolons", "quoted"]


def crossed(form, labels, headings):
    """Yield files of known pictures, each with its outcome."""
    rng = random.Random(form)
    for label, heading, width in product(labels, headings, (3, 4, 9)):
        rows = changed(printed(["1" * width] * 3), rng, 9 * width)
        text = around(FORMS[form](rows).splitlines(), rows, label, heading, rng)

        def rows_read(note, text=text):
            return tuple(line.decode() for line in addition.read(text, note=note).lines)

        yield text.decode(), outcome(rows_read, rows)


@pytest.mark.parametrize("form", CROSSED)
def test_labels_and_headings_never_give_another_picture_in_silence(form):
    for text, result in crossed(form, ["", *LABELS, *ODD_LABELS], [*TITLES, *ODD_HEADINGS]):
        assert result != "misread", text


@pytest.mark.parametrize("form", CROSSED)
def test_ordinary_headings_need_no_note_and_those_with_data_get_one(form):
    labels = ["", *LABELS] if form in ("commas", "semicolons") else [""]
    for text, result in crossed(form, labels, TITLES):
        assert result == "right", text
    for text, result in crossed(form, [""], ODD_HEADINGS[:3]):
        assert result == "spoke" or text.startswith("# "), text  # That is a row commented out.
