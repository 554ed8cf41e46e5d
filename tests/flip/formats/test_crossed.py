"""Known boards in every form, crossed with labels, headings, footings and `--ones`.

Each file must give its board, a note or an error. The ordinary ones must give their board in
silence, so a change that loses one, or that adds a note to it, fails here.
"""

import random
from itertools import product

import pytest
from crossing import LABELS, ODD_HEADINGS, ODD_LABELS, TITLES, around, outcome, separated
from support import repeated, rows_of

from unstamp import flip


def lines_in(separator, spelling="01", row="{}"):
    return lambda rows: [row.format(line) for line in separated(rows, separator, spelling)]


def sized(form):
    return lambda rows: [f"{len(rows)} {len(rows[0])}", *form(rows)]


def contest(form):
    return lambda rows: [str(len(rows)), *form(rows), "0"]


def like_r(rows):
    header = "      " + "".join(f"{f'[,{x + 1}]':>6}" for x in range(len(rows[0])))
    return [header, *(f"{f'[{y + 1},]':>6}     " + "     ".join(row) for y, row in enumerate(rows))]


def with_header(form, separator):
    return lambda rows: [separator.join("abcdefghijklmnop"[: len(rows[0])]), *form(rows)]


# A form writes the lines, and has its `ones`.
SEPARATED = {
    "spaces": (lines_in(" "), None),
    "commas": (lines_in(","), None),
    "commas and spaces": (lines_in(", "), None),
    "semicolons": (lines_in(";"), None),
    "tabs": (lines_in("\t"), None),
    "floats": (lines_in(" ", ["0.0", "1.0"]), None),
    "booleans": (lines_in(",", ["False", "True"]), None),
    "decimal commas": (lines_in(";", ["0,0", "1,0"]), None),
    "quoted decimal commas": (lines_in(",", ['"0,00"', '"1,00"']), None),
}
ORDINARY = SEPARATED | {
    "packed": (lines_in(""), None),
    "a row to a quoted cell": (lines_in(",", row='"{}"'), None),
    "sized": (sized(lines_in(" ")), None),
    "sized and packed": (sized(lines_in("")), None),
    "contest": (contest(lines_in(" ")), None),
    "contest and packed": (contest(lines_in("")), None),
    "contest in art": (contest(lines_in("", ".#")), None),
    "header": (with_header(lines_in(","), ","), None),
    "R": (like_r, None),
    "lists": (lambda rows: ["[", *lines_in(", ", row="[{}],")(rows), "]"], None),
    "strings": (lambda rows: ["[", *lines_in(",", row='"{}",')(rows), "]"], None),
    **{f"art in {pair}": (lines_in("", pair), None) for pair in (".#", ".X", ".*", "░█", ".@")},
    "spaced art": (lines_in(" ", ".#"), None),
    "sized art": (sized(lines_in("", ".#")), None),
    "emoji": (lines_in("", ["⬜\ufe0f", "⬛\ufe0f"]), None),
}
WITH_ONES = {
    "letters": (lines_in("", "WB"), "B"),
    "spaced letters": (lines_in(" ", "NY"), "Y"),
    "letters with commas": (lines_in(",", "NY"), "Y"),
    "dashes": (lines_in("", "-#"), "#"),
    "words": (lines_in(",", ["no", "yes"]), "yes"),
    "mask": (lines_in(" ", ["0", "255"]), "255"),
    "classes": (lines_in(" ", ["10", "1"]), "1"),
    "float classes": (lines_in(" ", ["2.0", "1.0"]), "1"),
    "digits": (lines_in("", "21"), "1"),
    "emoji named": (lines_in("", ["⬜\ufe0f", "⬛\ufe0f"]), "⬛\ufe0f"),
}
ODD = {
    "art in o": (lines_in("", ".o"), None),
    "spaced art in x": (lines_in(" ", ".x"), None),
    "two characters to a cell": (lines_in("", ["  ", "X "]), None),
    "two characters, named": (lines_in("", ["  ", "X "]), "X"),
    "ones on spaces": (lines_in("", " 1"), None),
    "binary literals": (lines_in("", row="0b{},"), "1"),
    "prefixed": (lines_in("", row="B{}"), "1"),
    "framed": (lines_in("", ".#", row="|{}|"), "#"),
    "parted by dashes": (lines_in("-", "NY"), "Y"),
    "parted by bars": (lines_in("|"), "1"),
    "short and long words": (lines_in(" ", ["No", "Y"]), "Y"),
    "letters under a header": (with_header(lines_in(",", "NY"), ","), "Y"),
    "letters under a packed header": (with_header(lines_in("", "WB"), ""), "B"),
    "words under a header": (with_header(lines_in(",", ["no", "yes"]), ","), "yes"),
}
FORMS = ORDINARY | WITH_ONES | ODD


def random_rows(rng, form):
    """A board in which neither value is rare, as in real ones."""
    height = rng.choice([3, 4, 5, 8, 11])
    width = height if "contest" in form else rng.choice([4, 5, 7, 9, 12])
    while True:
        rows = rows_of(rng.getrandbits(height * width), height, width)
        if len(set(rows)) > 2 and all("0" in row and "1" in row for row in rows):
            return rows


def read(text, ones):
    return lambda note: [str(board).split() for board in flip.read(text, note=note, ones=ones)]


def files(form, labels, headings, rounds):
    rng = random.Random(form)
    write, ones = FORMS[form]
    for label, heading, _ in product(labels, headings, range(rounds)):
        rows = random_rows(rng, form)
        yield around(write(rows), rows, label, heading, rng), ones, rows


@pytest.mark.sample(3)
@repeated(1, 8)
@pytest.mark.parametrize("form", FORMS)
def test_no_file_gives_another_board_in_silence(form, rounds):
    labels = ["", *LABELS, *ODD_LABELS]
    if form == "ones on spaces":  # `r1  11` is just a label and a packed row.
        labels = [""]
    for text, ones, rows in files(form, labels, [*TITLES, *ODD_HEADINGS], rounds):
        assert outcome(read(text, ones), [rows]) != "misread", text.decode()


@repeated(2, 20)
@pytest.mark.parametrize("form", ORDINARY | WITH_ONES)
def test_ordinary_files_are_read_with_no_note(form, rounds):
    labels = ["", *LABELS] if form in SEPARATED else [""]
    headings = [each for each in TITLES if form in ORDINARY or each[:1] in "#`"]
    for text, ones, rows in files(form, labels, headings, rounds):
        assert outcome(read(text, ones), [rows]) == "right", text.decode()


@repeated(3, 30)
@pytest.mark.parametrize("form", ORDINARY)
def test_no_heading_with_data_vanishes(form, rounds):
    headings = [each for each in ODD_HEADINGS if "{" in each or "contest" in form]
    if form == "R":  # Its rows start with a space, so a `#` before one makes a comment.
        headings.remove("#{row}")
    for text, ones, rows in files(form, [""], headings, rounds):
        assert outcome(read(text, ones), [rows]) == "spoke", text.decode()
