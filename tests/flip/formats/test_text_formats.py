import io
import json
import random
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import AS_SAVED
from support import SHARED, needs_shared, noise, repeated, rows_of

from unstamp import InputError, InputWarning, flip
from unstamp.reading.cells import SPELLINGS, WORDS


def read(data, **options):
    """Return the boards as lists of rows, and the notes."""
    notes = []
    data = data.encode() if isinstance(data, str) else data
    return [str(board).split() for board in flip.read(data, note=notes.append, **options)], notes


def joined(rows, separator, spelling="01"):
    return "".join(separator.join(spelling[int(cell)] for cell in row) + "\n" for row in rows)


def frame(rows, **labels):
    return pd.DataFrame([list(map(int, row)) for row in rows], **labels)


def savetxt(rows, **options):
    text = io.StringIO()
    np.savetxt(text, frame(rows).to_numpy(), **options)
    return text.getvalue()


def contest(*boards):
    return "".join(f"{len(rows)}\n{joined(rows, ' ')}" for rows in boards) + "0\n"


def names(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def bracketed(rows, pair, separator=", ", end=""):
    return ",\n".join(pair[0] + separator.join(row) + end + pair[1] for row in rows)


def markdown(rows):
    lines = [["", *map(str, range(len(rows[0])))], ["--:"] * (len(rows[0]) + 1)]
    lines += [[str(number), *row] for number, row in enumerate(rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


FORMS = {
    "spaces": lambda rows: joined(rows, " "),
    "aligned": lambda rows: joined(rows, "   "),
    "tabs": lambda rows: joined(rows, "\t"),
    "commas": lambda rows: joined(rows, ","),
    "commas and spaces": lambda rows: joined(rows, ", "),
    "semicolons": lambda rows: joined(rows, ";"),
    "trailing commas": lambda rows: joined(rows, ",").replace("\n", ",\n"),
    "empty first column": lambda rows: "".join(f",{','.join(row)}\n" for row in rows),
    "packed": lambda rows: joined(rows, ""),
    "art": lambda rows: joined(rows, "", ".#"),
    "spaced art": lambda rows: joined(rows, " ", ".#"),
    "size line": lambda rows: f"{len(rows)} {len(rows[0])}\n" + joined(rows, " "),
    "size line and art": lambda rows: f"{len(rows)} {len(rows[0])}\n" + joined(rows, "", ".#"),
    "size line and packed": lambda rows: f"{len(rows)} {len(rows[0])}\n" + joined(rows, ""),
    "savetxt": savetxt,
    "savetxt with a header": lambda rows: savetxt(rows, delimiter=",", header="a board"),
    "decimal commas": lambda rows: joined(rows, ";", ["0,0", "1,0"]),
    "booleans": lambda rows: joined(rows, ",", ["FALSE", "TRUE"]),
    "quoted": lambda rows: joined(rows, ",", ['"0"', '"1"']),
    "json": lambda rows: json.dumps(frame(rows).to_numpy().tolist()),
    "indented json": lambda rows: json.dumps(
        frame(rows).astype(bool).to_numpy().tolist(), indent=1
    ),
    "blocks": lambda rows: joined(rows, "", "░█"),
    "stars": lambda rows: joined(rows, " ", "·*"),
    "NumPy print": lambda rows: np.array2string(frame(rows).to_numpy(), threshold=10**6),
    "NumPy repr": lambda rows: (
        f"a = array({np.array2string(frame(rows).to_numpy() > 0, separator=', ', threshold=10**6)})"
    ),
    "PyTorch": lambda rows: f"tensor([{bracketed(rows, '[]', '., ', '.')}], dtype=torch.float64)",
    "tuples": lambda rows: f"({bracketed(rows, '()')})",
    "a list to a line": lambda rows: bracketed(rows, "[]").replace("],", "]"),
    "C": lambda rows: f"int a[9][9] = {{ // the board\n{bracketed(rows, '{}')},\n}};",
    "Java": lambda rows: f"int[][] a = new int[][] {{{bracketed(rows, '{}')}}};",
    "MATLAB": lambda rows: f"A = [{'; '.join(map(' '.join, rows))}];",
    "Markdown": lambda rows: markdown(rows),
    "data frame": lambda rows: frame(rows).to_csv(),
    "data frame with tabs": lambda rows: frame(rows).to_csv(sep="\t"),
    "printed data frame": lambda rows: frame(rows).to_string(),
    "named index": lambda rows: frame(rows).to_csv(index_label="row"),
    "header": lambda rows: frame(rows, columns=names("c", len(rows[0]))).to_csv(index=False),
    "header and index": lambda rows: frame(rows, columns=names("x", len(rows[0]))).to_csv(),
    "words as index": lambda rows: frame(rows, index=names("row ", len(rows))).to_csv(),
    "index from 1": lambda rows: frame(rows, index=range(1, len(rows) + 1)).to_csv(),
}
SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 5), (11, 10), (3, 1500)]


@pytest.mark.sample(13)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_many_boards(form):
    for shape, seed, density in product(SHAPES, range(4), [0, 0.5, 0.6, 1]):
        rows = ["".join(map(str, row)) for row in noise(*shape, seed, density).astype(int)]
        assert read(FORMS[form](rows))[0] == [rows], FORMS[form](rows)


@pytest.mark.sample(7)
@pytest.mark.parametrize("saving", AS_SAVED)
@pytest.mark.parametrize("form", [*(form for form in FORMS if form != "blocks"), "contest"])
def test_every_form_however_it_is_saved(form, saving):
    for rows in (["1011", "0110", "1100", "0001"], ["0011", "1111", "0000", "1110"]):
        assert read(AS_SAVED[saving](FORMS.get(form, contest)(rows))) == ([rows], [])


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_no_grid_is_ever_taken_for_datasets(shape):
    for number, separator in product(range(1 << shape[0] * shape[1]), [" ", ""]):
        rows = rows_of(number, *shape)
        assert read(joined(rows, separator)) == ([rows], [])


@pytest.mark.sample(16)
@pytest.mark.parametrize("typo", ["2", "x", "", "7", "-1", "0.5", "NaN", "#N/A", "10", "O"])
@pytest.mark.parametrize("separator", [" ", ",", ""])
def test_one_mistyped_cell_is_never_read_in_silence(typo, separator):
    for seed, side in product(range(25), [3, 4]):
        cells = noise(side, side, seed).astype(int).astype(str).astype(object)
        for y, x in np.ndindex(side, side):
            broken = cells.copy()
            broken[y, x] = typo
            text = "".join(separator.join(row) + "\n" for row in broken)
            as_a_frame = text.startswith(f"{separator}0{separator}1\n")
            if as_a_frame or (not separator and len(typo) > 2 and 0 in (x, y)):
                continue  # These are exactly a data frame, and a title or comment.
            try:
                boards, notes = read(text)
            except InputError as error:
                assert error.line
            else:
                assert notes, (text, boards)


CELL = re.compile(r"[\d.]+e\+00|(?<![^;])\d,0(?![^;])|true|false|[01#.█░*·]", re.IGNORECASE)


def damaged(lines, rng):
    """Return the lines with a cell of one replaced or lost, or all its cells."""
    rows = [place for place, line in enumerate(lines) if CELL.search(line)]
    place = rng.choice(rows)
    line = lines[place]
    cell = rng.choice(list(CELL.finditer(line)))
    before, after = line[: cell.start()], line[cell.end() :]
    junk = rng.choice(["x", "?", "7", "#NV", "#¡VALOR!", "###", "err", "NaN"])
    choices = [before + junk + after, before + after, CELL.sub(junk, line, count=2)]
    if "," in line or ";" in line:
        choices += [CELL.sub("", line), CELL.sub("#NV", line)]
    return [*lines[:place], rng.choice(choices), *lines[place + 1 :]]


@pytest.mark.sample(7)
@pytest.mark.parametrize("form", [*FORMS, "contest"])
def test_a_damaged_line_never_gives_another_board_in_silence(form):
    rng = random.Random(form)
    for _ in range(120):
        height, width = rng.randint(2, 6), rng.randint(3, 6)
        width = height if form == "contest" else width
        rows = rows_of(rng.getrandbits(height * width), height, width)
        text = FORMS.get(form, contest)(rows)
        text = "\n".join(damaged(text.split("\n"), rng))
        if set(text) <= set("#* \n"):
            continue  # With no background left, the spaces are cells.
        try:
            boards, notes = read(text)
        except InputError as error:
            assert error.line, text
        else:
            assert notes or boards == [rows], text


BEFORE = ["Input: ", "Input:", "row 1: ", "my board ", ">>> ", "> ", "$ ", "In [1]: ", "A = ", "x"]
STRAY = ["#", "!", "'s ", "*", "-", "|", "// ", "% ", "~"]
AFTER = [" <- first", " end", " (last row)", "x", ".", " #", "!", " // top"]


@pytest.mark.sample(5)
@pytest.mark.parametrize("form", [*FORMS, "contest"])
def test_a_label_prompt_or_stray_mark_on_an_outer_row_is_never_silent(form):
    rng = random.Random(form)
    for before, after in [*product(BEFORE + STRAY, [""]), *product([""], AFTER)] * 4:
        height, width = rng.randint(2, 5), rng.randint(2, 6)
        width = height if form == "contest" else width
        rows = rows_of(rng.getrandbits(height * width), height, width)
        lines = FORMS.get(form, contest)(rows).split("\n")
        with_cells = [place for place, line in enumerate(lines) if CELL.search(line)]
        place = rng.choice([with_cells[-height:][0], with_cells[-1]])
        lines[place] = before + lines[place] + after
        text = "\n".join(lines)
        is_commented_out = (lines[place].startswith("# ") and before == "#") or (
            before == "// " and re.search(r"[\[{(]", text)
        )
        if set(text) <= set("#* \n") or is_commented_out:
            continue  # With no background left, the spaces are cells.
        try:
            boards, notes = read(text)
        except InputError as error:
            assert error.line, text
        else:
            assert notes or boards == [rows], text


@pytest.mark.parametrize(
    "line",
    [
        *("Board 1", "Board 10", "Exported 2024-01-31 10:15", "=== Board ===", "Case #1:"),
        *("# A", "#", "####", "#comment", "## Board 1", "# -----", "# 1 0 1", "# size 10 x 10"),
    ],
)
@pytest.mark.parametrize("separator", ["", " ", ","])
def test_titles_and_comments_need_no_note(line, separator):
    rows = ["101", "011", "110"]
    assert read(f"{line}\n{joined(rows, separator)}") == ([rows], [])


@pytest.mark.parametrize("border", ["", "# B", "####", "Board 2", "\n# The second\n"])
@pytest.mark.parametrize("form", ["packed", "commas", "art", "blocks", "Markdown", "size line"])
def test_the_advice_to_read_several_boards_works(border, form):
    boards = [["101", "011"], ["110", "001"]]
    border = "# B" if border == "####" and form in ("art", "blocks") else border  # That is a row.
    text = f"{border}\n".join(map(FORMS[form], boards))
    try:
        advice = read(text)[1][-1]
    except InputError as error:
        advice = error.cause
    assert "--format grids" in advice
    assert read(text, format="grids") == (boards, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("▄▀█\n█▀ \n", "several cells to a character"),
        ("▀▄\n▄▀\n", "several cells to a character"),
        ("⠁⠃\n⠃⠁\n", "several cells to a character"),
        ("Columns 1 through 2\n1 0\n0 1\nColumns 3 through 4\n1 1\n0 1\n", "wraps its columns"),
        ("  [,1] [,2]\n[1,] 1 0\n[2,] 0 1\n  [,3]\n[1,] 1\n[2,] 0\n", "wraps its columns"),
        (frame(["01" * 9] * 2).to_string(line_width=30), "wraps its columns"),
        ("##.\n#-#\n", "neither the mark"),
    ],
)
def test_no_option_is_named_that_would_give_another_board(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert "--" not in caught.value.cause


@pytest.mark.parametrize("spelling", ["WB", ["0", "255"], ["no", "yes"]])
def test_the_advice_on_ones_works(spelling):
    rows = ["101", "011"]
    with pytest.raises(InputError, match=f"--ones '({spelling[0]}|{spelling[1]})'"):
        read(joined(rows, ",", spelling))
    assert read(joined(rows, ",", spelling), ones=spelling[1]) == ([rows], [])


@pytest.mark.parametrize(
    ("text", "ones", "rows", "note"),
    [
        ("# Title\n#..\n.##\n", "#", "100 011", ""),
        ("# Q\n# - #\n# # -\n", "#", "101 110", ""),
        ("!Name: Glider\n!\n.O\n..O\n\nOOO\n", None, "010 001 000 111", ""),
        (".O\n..O\nOOO\n", "O", "010 001 111", "line 1 is short"),
        ("#.#\n\n.#.\n#..\n", None, "101 010 100", "line 2 is empty"),
        ("#.\n.#\n", "#@", "10 01", "'@' of --ones does not occur"),
        ("255 0\n0 255.0\n", "255", "10 01", ""),
        ("255\n0\n", "255", "1 0", ""),
        ("255,0\n128,255\n", "255", "10 01", "2 other values"),
        ("254,0\n0,254\n", "255", "00 00", "does not occur"),
        ("     [,1] [,2]\n[1,]    1    0\n[2,]    1    1\n", None, "10 11", ""),
        ("int a[] = {\n1, 0, 1,\n0, 1, 1\n};", None, "101011", "1x6"),
        ("0 1 1 0 1 1 0 0 1", None, "011011001", "1x9"),
        ("[0, 1, 1, 0]", None, "0110", "1x4"),
        ("[[0, 1, 1, 0]]", None, "0110", ""),
        ("x,y,z\n,0,1\n0,1,1\n1,0,1\n", None, "11 01", "for a header"),
        ("# 1 1\n1 0 1\n0 1 1\n", None, "101 011", "could be a row"),
    ],
)
def test_what_is_read_and_what_is_said(text, ones, rows, note):
    boards, notes = read(text, ones=ones)
    assert boards == [rows.split()]
    assert [note in each for each in notes] == ([True] if note else [])


def test_a_new_spelling_is_one_entry(monkeypatch):
    monkeypatch.setitem(WORDS, b"wahr", "1")
    monkeypatch.setitem(WORDS, b"falsch", "0")
    try:
        for text in ("WAHR;FALSCH\nWAHR;WAHR", "a = [[wahr, falsch], [1, 1]]", "2 wahr falsch 1 1"):
            assert read(text) == ([["10", "11"]], [])
    finally:
        SPELLINGS.clear()


def test_each_output_format_has_a_text_of_its_own():
    solution, formats = flip.solve(["10", "01"]), flip.formats.answers.OUTPUT_FORMATS
    assert len({flip.format_solution(solution, name) for name in formats}) == len(formats)
    for name in ("table", None):
        with pytest.raises(InputError, match="unknown format"):
            flip.format_solution(solution, name)


@needs_shared
@pytest.mark.parametrize("kind", ["misreads", "faults", "images", "icons"])
def test_the_outside_misreads_give_their_boards_or_speak(kind):
    folder = SHARED / kind
    for line in (folder / "expected.tsv").read_text().splitlines()[1:]:
        name, options, expected, _ = line.split("\t")
        options = dict([options.removeprefix("--").split()]) if options else {}
        try:
            boards, said = read((folder / name).read_bytes(), **options)
        except InputError as error:
            boards, said = None, [error.cause]
        wanted = [each.split("/") for each in re.findall(r"\b[01]+(?:/[01]+)+", expected)]
        may_speak = "speak" in expected or ("refuse" in expected and boards is None)
        assert (wanted and boards == wanted) or (may_speak and said), name
        for out, word in re.findall(r"with(out)? (\S+)", expected) if said else ():
            assert (word in " ".join(said)) != bool(out), name


def test_ones_names_the_characters():
    assert read("2 3\nBWB\nWWB\n", ones="B") == ([["101", "001"]], [])
    assert read("X O\nO X\n", ones="X") == ([["10", "01"]], [])
    assert read("0 2 1\n2 0 0\n", ones="12") == ([["011", "100"]], [])
    assert read("# #\n# #\n", ones="#") == ([["101", "101"]], [])
    with pytest.raises(InputError):
        read("10", ones="")


@needs_shared
def test_the_outside_files_give_their_board_or_speak():
    folder = SHARED / "inputs"
    for line in (folder / "expected.tsv").read_text().splitlines()[1:]:
        name, expected, _ = line.split("\t")
        try:
            boards, notes = read((folder / name).read_bytes())
        except InputError:
            assert expected == "speak", name
        else:
            assert notes if expected == "speak" else boards == [expected.split("/")], name


def test_what_is_not_a_board_says_what_to_call(tmp_path):
    for path in (tmp_path / "board", "board.png"):
        with pytest.raises(InputError, match=r"call flip\.read"):
            flip.solve(path)
    with pytest.raises(InputError, match="array < 128"):
        flip.solve(np.array([[0, 255]]))
    deep = ()
    for _ in range(5000):
        deep = (deep,)
    with pytest.raises(InputError):
        flip.solve([deep])


def test_a_board_is_an_array_and_flips_render_as_a_board():
    cells = noise(9, 7, 0)
    board = flip.as_board(cells)
    assert np.array_equal(np.asarray(board), cells)
    assert flip.render(9, 7, flip.solve(board).rectangles) == board
    for wrong in ([(0, 0, 10, 1)], [(0, 0, 1)], None):
        with pytest.raises(InputError):
            flip.render(9, 7, wrong)


def random_boards(rng):
    sides = [rng.choice([1, 1, 2, 3, 5, 10, 11]) for _ in range(rng.randint(1, 4))]
    return [rows_of(rng.getrandbits(side * side), side, side) for side in sides]


@repeated(150, 1500)
def test_contest_files_in_the_statements_layouts_keep_their_boards(rounds):
    rng = random.Random(0)
    for _ in range(rounds):
        boards = random_boards(rng)
        for text in (contest(*boards), contest(*boards)[:-2]):
            assert read(text)[0] == read(" ".join(text.split()))[0] == boards


@repeated(150, 1500)
def test_line_breaks_may_be_anywhere(rounds):
    rng = random.Random(1)
    for _ in range(rounds):
        boards = [*random_boards(rng), ["101", "011", "110"]]
        text = "".join(value + rng.choice(" \n") for value in contest(*boards).split())
        assert read(text)[0] == read(text, format="contest")[0] == boards


@repeated(4, 60)
def test_a_truncated_contest_file_is_an_error(rounds):
    rng = random.Random(2)
    for _ in range(rounds):
        *whole, last = random_boards(rng)
        start = len(contest(*whole)) - 2
        text = contest(*whole, last)
        for end, flat in product(range(start + 1, len(text) - 4), [False, True]):
            with pytest.raises(InputError):
                read(text[:end].replace("\n", " " if flat else "\n"))


@pytest.mark.parametrize(
    ("text", "boards", "option"),
    [
        ("1 1 1 1 0", [["1"], ["1"]], "--format grid"),
        ("1\n1\n0\n", [["1"]], "--format grid"),
        ("0\n", [], "--format grid"),
        ("1 1 0 1", [["1101"]], "--format contest"),
        ("1 1\n0\n", [["1"]], "--format sized"),
        ("0,1\n1,0\n", [["01", "10"]], "--format header"),
        ("0,1,2\n1,0,1\n", [["101"]], "--format grid"),
        ("0,1,1\n1,0,1\n2,1,0\n", [["11", "01", "10"]], "--format grid"),
        ("10\n01\n\n11\n00\n", [["10", "01", "11", "00"]], "--format grids"),
        ("# A\n10\n# B\n11\n", [["10", "11"]], "--format grids"),
        ("1,0\n,\n0,1\n", [["10", "01"]], "line 2: a row of empty cells"),
        ("a,b,c\n1,0,\n0,1,\n", [["10", "01"]], "the header has 3 columns"),
        (" #\n\n#\n", [["01", "00", "10"]], "line 2 is blank"),
        (" # \n#  \n", [["010", "100"]], "spaces at the ends"),
        ("# #\n# #\n", [["11", "11"]], "--ones"),
        ("2\n1 0\n0 1\n0\n2\n1 1\n1 1\n", [["10", "01"]], "line 5: the data after the closing 0"),
    ],
)
def test_two_readings_get_a_note_that_names_the_option(text, boards, option):
    found, (note,) = read(text)
    assert found == boards
    assert option in note


@pytest.mark.parametrize(
    ("text", "format", "boards"),
    [
        ("1 1 1 1 0", "grid", [["11110"]]),
        ("1 1 1\n1 1 1\n1 1 0", "contest", [["1"]] * 4),
        ("1 1\n0\n", "sized", [["0"]]),
        ("0,1\n1,0\n", "header", [["10"]]),
        ("0,1\n1,0\n", "index", [["1", "0"]]),
        ("0,1,1\n0,1,0\n", "table", [["10"]]),
        ("0 1 1", None, [["011"]]),
        ("0110", None, [["0110"]]),
        ("0\n1\n1", None, [["0", "1", "1"]]),
        ("1 3\n1 1 1", None, [["111"]]),
        ("3 1\n1\n1\n1", None, [["1", "1", "1"]]),
        ("2 2\n1 0 0 1", None, [["10", "01"]]),
        ("3\n101\n010\n111\n", None, [["101", "010", "111"]]),
        ("2\n#.\n.#\n", None, [["10", "01"]]),
        ("1 0\n0 1\n#\n", None, [["10", "01"]]),
        ("0,1,2,3\n1,0,1,1\n", None, [["1011"]]),
        ("2\n#.\n.#\n1\n#\n0\n", None, [["10", "01"], ["1"]]),
        ("#.\n.#\n# the end\n", None, [["10", "01"]]),
        (" X\nX X\n   \n  X\n", None, [["010", "101", "000", "001"]]),
        ("2 3\n#\n #\n", None, [["100", "010"]]),
        ("10\n\n01\n11\n", None, [["10", "01", "11"]]),
        (
            "A\n10\n01\n\nB\n1 3\n#.#\n\n[[1]]\n[[0]]",
            "grids",
            [["10", "01"], ["101"], ["1"], ["0"]],
        ),
        ("[array([1, 0]), array([np.int64(0), np.True_])]", None, [["10", "01"]]),
        ("Out[3]: array([[1, 0],  # top\n [0, 1]])", None, [["10", "01"]]),
        ("Board 1\n1 0\n0 1\n", None, [["10", "01"]]),
    ],
)
def test_plain_cases_and_the_format_option(text, format, boards):
    assert read(text, format=format) == (boards, [])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("# only a comment\n", 1, "empty"),
        ("hello\n", 1, "not a row of cells"),
        (b"2\n1 0\n\x00\x01", 3, "binary"),
        ("2\n1 0\n0 2\n0\n", 3, "value 2 is '2'"),
        ("3\n1 1 1\n1 1\n1 1 1\n0\n", 3, "has 2 values, not 3"),
        ("2\n1 1\n1 1 1\n0\n", 3, "has 3 values, not 2"),
        ("3\n1 1 1\n1 1 1\n1 1 1\n1 1 1\n0\n", 5, "more than 3 rows"),
        ("2 1 0 0 1 0 1 1", 1, "too many"),
        ("3\n1 1 1\n", 2, "ends after 3 of the 9"),
        ("-3\n1 1 1\n", 1, "size"),
        ("2.5\n1 0\n0 1\n", 1, "size"),
        ("1 1 1", 1, "--format grid"),
        ("101", 1, "--format grid"),
        ("1 1 1\n1 1\n1 1 1\n", 2, "row 2 has 2 cells"),
        ("1,,0\n1,1,0\n", 1, "value 2 is empty"),
        (",1\n1,\n", 2, "empty cell"),
        ("1 0 0\n0 1 1\nend\n", 3, "'e'"),
        ("##.\n#xx\n#..\n", 2, "'x'"),
        ("2 3\n1 0\n0 1\n1 1\n", 1, "says 2x3, but 3x2"),
        ("0 1e-400\n1 1\n", 1, "not 0 or 1"),
        ("[[1, 0],\n [1, 0}", 2, "closes no bracket"),
        ("[[1, 0],\n [1, 0]", 1, "never closed"),
        ("[[1, 0], 1,\n [1, 0]]", 1, "outside the rows"),
        ("[[[1, 0]]]", 1, "2 dimensions"),
        ("[[1,, 0]]", 1, "value 2 is empty"),
        (str(np.eye(50, dtype=int)), 4, "shortened"),
        (repr(frame(["01" * 50] * 3)), 1, "shortened"),
        ("[" * 990 + "1" + "]" * 990, 1, "limit is 20 levels"),
        ("01\n1\n", 2, "row 2 has 1"),
        ("1;0\n#NV;1\n", 2, "'#NV'"),
        ("#ДЕЛ/0!;#WERT!\n1;0\n", 1, "value 1"),
        ("1,0\n###,###\n1,0\n", 2, "'###'"),
        ("1,0,oops,oops\n1,0,1,1\n", 1, "neither a header nor a row"),
        ("10\n01\n\n111\n000\n", 4, "--format grids"),
        ("2 3\nBWB\nWWB\n", 2, "--ones"),
        ("BWB\nWWB\n", 2, "--ones"),
        ("XO\nOX\n", 1, "--ones"),
        ("101\n...\n010\n", 2, "shortened"),
        ("| a | b |\n|---|---|\n| 1 |  |\n", 3, "value 2"),
        ("[[1, 0], [1]]", 1, "row 2 has 1"),
        ("[[1]]\n[[0]]", 2, "more data"),
        ("[" * 100_000, 1, "nested too deeply"),
        ("7000\n1 0", 1, "limit"),
        ("9" * 5000 + "\n1 0", 1, "limit"),
        ("100000 100000\n1 0", 1, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_file_line_and_cause(text, line, cause, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        list(flip.read(path))
    assert str(caught.value).startswith(f"{path}: line {line}: ")


def test_the_limit_holds_without_a_header(tmp_path):
    with pytest.raises(InputError, match="limit of 36,000,000 cells"):
        read((b"01" * 3050 + b"\n") * 6100)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2 << 30)
    with pytest.raises(InputError, match=r"limit of .* bytes"):
        list(flip.read(tmp_path / "huge"))


def test_notes_are_warnings_by_default():
    with pytest.warns(InputWarning, match="closing 0"):
        list(flip.read(io.StringIO("2 1 0 0 1 0 more")))


@pytest.mark.parametrize(
    "given",
    [
        [[1, 0, 1], [0, 1, 1]],
        ((True, False, True), iter([0.0, 1.0, 1.0])),
        ["101", b"0 1 1"],
        ["#.#", ".##"],
        "101\n011",
        np.array([[1, 0, 1], [0, 1, 1]], np.float32, order="F"),
        np.array(["101", "011"]),
        [np.array([1, 0, 1]), np.array([False, True, True])],
        pd.DataFrame([[1, 0, 1], [0, 1, 1]]),
    ],
)
def test_python_objects(given):
    assert str(flip.as_board(given)) == "101\n011"


@pytest.mark.parametrize(
    "given",
    [
        *(None, 5, [], [[]], [1, 0], [[2]], [[None]], [[[1]]], [[1], [1, 0]], {"1": 1}, [{0, 1}]),
        *("", ["1", ""], ["1\n0"], "2 1 0 0 1 2 1 1 1 1", [[float("nan")]], [[np.ones(2)]]),
        *(np.zeros(3), np.zeros((0, 3)), np.full((2, 2), 2), np.ma.masked_all((2, 2))),
    ],
)
def test_bad_python_objects(given):
    with pytest.raises(InputError):
        flip.solve(given)


PIECES = [
    *'0011112 \n\n,;\t#.?"[]{}-eP',
    "10",
    "TRUE",
    "1.0",
    "row",
    "\r",
    "\xa0",
    "P1 ",
    "P4 ",
    "```",
]


@repeated(150, 4000)
def test_any_bytes_give_boards_or_the_typed_error(rounds):
    @settings(max_examples=rounds)
    @given(
        st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=60),
        st.sampled_from([None] * 8 + list(flip.formats.FORMATS)),
    )
    def check(data, format):
        try:
            boards, _ = read(data, format=format)
        except InputError as error:
            assert error.cause
        else:
            for rows in boards:
                assert len(set(map(len, rows))) == 1
                assert set("".join(rows)) <= {"0", "1"}

    check()


@pytest.mark.parametrize(
    ("text", "ones", "rows", "note"),
    [
        (
            "Row 1: 1, 0, 1\nRow 2: 0, 1, 1\nRow 3: 0, 1, 0\n",
            None,
            "01 11 10",
            "'Row 1: 1' for a label",
        ),
        ("north 1,0,1\neast 0,1,1\n", None, "01 11", "'north 1' for a label"),
        ("r1 1,0,1\nr2,1,1\n", None, "01 11", "'r1 1' for a label"),
        ("Row 0,0,1\nRow 1,1,1\n", None, "01 11", ""),
        ("'1,0','0,0'\n'1,0','1,0'\n", None, "10 11", ""),
        ('r1,"1,0,1"\nr2,"0,1,1"\n', None, "101 011", ""),
        ('"a 1" 1 0\n"b 2" 0 1\n', None, "10 01", ""),
        ("####\n# $#\n#. #\n####\n", "#", "1111 1001 1001 1111", ""),
        ("#####\n# $$#\n#.. #\n#####\n", "#", "11111 10001 10001 11111", ""),
        ("# 1 B\nBWBWW\nWBBWB\n", "B", "10100 01101", "could be a row"),
        ("1 1\n   \n1 1\n", None, "11 11", "--ones 1"),
        ("1 1\n   \n1 1\n", "1", "101 000 101", ""),
        ("11 1\n1 11\n", "1", "1101 1011", ""),
        ("X   X\n  X X\n", None, "10001 00101", "2x5"),
        ("!Name: Spaced\n. O\nO O\n", None, "01 11", ""),
        (
            "##....##\n..##..##\n####....\n..####..\n",
            None,
            "11000011 00110011 11110000 00111100",
            "4x8",
        ),
        ("Logo\n.o.o.\no..oo\n", None, "01010 10011", ""),
        ("Board 1\n[[1],\n [0]]\n", None, "1 0", ""),
        ("x y z\n#.#\n.##\n", None, "101 011", ""),
        ("My first row is: 110\n2 3\n101\n011\n", None, "101 011", "could be a row"),
    ],
)
def test_parts_of_lines_that_may_or_may_not_be_cells(text, ones, rows, note):
    test_what_is_read_and_what_is_said(text, ones, rows, note)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("STARTFONT 2.1\nFONT a\nBITMAP\n10\n", "BDF font"),
        ("#N Glider\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n", "RLE"),
    ],
)
def test_other_kinds_of_file_are_named(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_too_many_short_rows_are_refused_without_going_through_them(monkeypatch):
    read_rows = []
    monkeypatch.setattr("unstamp.flip.formats.grid.refuse_dots", lambda *_: read_rows.append(1))
    with pytest.raises(InputError, match="limit of 36,000,000 cells"):
        read(b"0\n1\n1\n1\n" * 9_000_001)
    assert len(read_rows) < 5000


@pytest.mark.parametrize(
    "rows", ["WW...WW...WW W....WW....W WWWWWWWWWWWW", "WW...WW WWWWWWW", "11...11 1...111 1111111"]
)
def test_a_map_with_dots_is_no_printout(rows):
    with pytest.raises(InputError, match="--ones") as raised:
        list(flip.read(rows.replace(" ", "\n").encode()))
    assert "printout" not in str(raised.value)


@pytest.mark.parametrize("text", [b"01...10\n11...00\n", b"True ... True\nTrue ... False\n"])
def test_dots_in_one_place_are_a_printouts(text):
    with pytest.raises(InputError, match="printout is shortened"):
        list(flip.read(text))
