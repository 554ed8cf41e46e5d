"""For each condition of the two rules about lines, a line that only that condition decides."""

import pytest

from unstamp import InputError
from unstamp.reading.lines import Sheet, kind_of
from unstamp.reading.unused import (
    could_be_dataset,
    could_be_row,
    dataset_doubts,
    grid_doubts,
    row_doubts,
)

ART = "#."


@pytest.mark.parametrize(
    ("line", "marks", "kind"),
    [
        (" ,, ", "", "blank"),
        ("```", "", "comment"),
        ("# Level 1 of it", "", "comment"),
        ("# Level 1", "", "doubtful"),
        ("Not a comment", "", "title"),
        ("!Name", "", "title"),
        ("!Name", ART, "comment"),
        ("Name", ART, "title"),
        ("! . .", "B.", "row"),
        ("# B W", "BW", "comment"),
        ("# B W", "#BW", "row"),
        ("# ---", ART, "comment"),
        ("# -", "#-", "row"),
        ("# ---", "#-", "comment"),
        ("# 1 2 a b", "#12", "doubtful"),
        ("# Logo", ART, "comment"),
        ("# Logo .", ART, "doubtful"),
        ("# ?!", "#?!", "row"),
        ("# .!", ART, "row"),
        ("# 10 . 10", ART, "comment"),
        ("# 7 .", ART, "row"),
        ("# 1 2", "#12", "row"),
        ("#.#", ART, "row"),
        ("#NV;1", "", "row"),
        ("#DIV/0!", "", "row"),
        ("#101", "", "doubtful"),
        ("#first 1", "", "doubtful"),
        ("# 1 0", "", "doubtful"),
        ("a = [[1, 0],", "", "list"),
        ("[Level one]", "", "title"),
        ("[- Level one -]", "", "list"),
        ("[% Level one]", "", "list"),
        ("[x, 1, 0]", "", "list"),
        ("2 3", "", "row"),
        ("a b c", "", "title"),
        ("Board 1", "", "title"),
        ("x 1", "", "row"),
        ("1 oops 0", "", "row"),
        ("oops . .", ART, "row"),
        ("oops 1 1", ART, "row"),
        ("A", "", "title"),
        ("a_1", "", "title"),
        ("10a1", "", "row"),
        ("10ab1", "", "row"),
        ("lOl", "", "row"),
        ("Logo", "#.o", "title"),
        ("oLoo", "#.o", "row"),
    ],
)
def test_the_kind_of_a_line(line, marks, kind):
    assert kind_of(line.encode(), marks) == kind


@pytest.mark.parametrize(
    ("line", "columns", "rows", "could"),
    [
        ("err err err err 1", 5, "separate", True),
        ("err err err err 1", 5, "packed", False),
        ("err err err err 1", 6, "separate", False),
        ("a b c d 1", 5, "separate", False),
        ("Board 1", 2, "separate", False),
        ("Board 1", 1, "separate", True),
        ("My first row 1 0", 4, "separate", True),
        ("My own row 1 0", 5, "separate", False),
        ("# 1 0", 2, "separate", False),
        ("# 1 0", 3, "separate", True),
        ("A big row 1 0", 2, "separate", True),
        ("1 0x0", 5, "separate", True),
        ("top 10 1", 5, "separate", True),
        ("top 1 10", 5, "separate", True),
        ("Test 1 of 10", 5, "separate", False),
        ("Test 1 23", 5, "separate", False),
        ("Try c1 c0", 4, "separate", False),
        ("Try 1 |1.0", 4, "separate", True),
        ("Try 1 TRUEx", 4, "separate", True),
        ("Try 1 #DIV/0!", 4, "separate", True),
        ("#1", 9, "packed", True),
        ("#DIV", 9, "packed", True),
        ("####", 1, "packed", True),
        ("####", 2, "packed", False),
        ("Logo", 1, "packed", False),
        ("ab101", 6, "packed", True),
        ("top: 101", 3, "packed", True),
        ("top 101", 3, "packed", True),
        ("Board 10", 3, "packed", False),
        ("Board 1", 1, "packed", False),
        ("Input: 1", 1, "packed", True),
        ("abc#", 9, "art", True),
        ("Logo", 9, "art", False),
        ("Logo", 4, "art", True),
        ("top .#.", 9, "art", True),
        (". top", 9, "art", True),
        ("## Board", 3, "art", False),
        ("### Board", 3, "art", True),
    ],
)
def test_whether_a_line_could_be_a_row(line, columns, rows, could):
    marks = "#.o" if rows == "art" else ""
    assert could_be_row(line.encode(), columns, rows != "separate", marks) == could


@pytest.mark.parametrize(
    ("line", "could"),
    [
        ("Case #1:", False),
        ("Here is one: 1 1", True),
        ("# 1 0", False),
        ("#1 0", True),
        ("# 2 1 0", True),
        ("# 1 0 1 1", True),
        ("#2 10 01", True),
        ("Board 10", False),
        ("Board 101", True),
        ("Board 1010", False),
        ("Board 123", False),
        ("#3 abc", False),
        ("Part 1 a", False),
    ],
)
def test_whether_a_line_could_be_part_of_a_contest_file(line, could):
    assert could_be_dataset(line.encode(), {2, 3}, "") == could


@pytest.mark.parametrize(
    ("text", "columns", "is_header", "words"),
    [
        ("1,0\n,\n0,1", 2, False, "empty cells"),
        ('1\n""\n0', 1, False, "empty cells"),
        ("1 0\n\t\n0 1", 2, False, ""),
        ("Version,one,1\n1,0,1,1,0", 5, False, "could be a row"),
        ("Version,one,1\n1,0,1,1,0", 5, True, ""),
        ("Version,one,1\nMy header\n1,0,1,1,0", 5, True, "could be a row"),
        ("Version,one,two\n1,0,1,1,0", 5, False, ""),
        ("Version one 1\n1,0,1,1,0", 5, False, ""),
        ("Version one 1\n1 0 1 1 0", 5, False, ""),
        ("#Version,one,1\n1,0,1,1,0", 5, False, ""),
        ("# Once again 1 0 it is\n1 0 1", 3, False, ""),
        ("# Version,one,1\n1,0,1,1,0", 5, False, ""),
        ("My own row is 1 0\n1 0", 2, True, ""),
        ("My own row is 1 0\n1 0", 2, False, "could be a row"),
        ("My own row is 1 0\nMy header\n1 0", 2, True, "could be a row"),
    ],
)
def test_the_lines_around_a_grid(text, columns, is_header, words):
    doubts = grid_doubts(Sheet(text.encode()), columns, is_header)
    assert [words in doubt for doubt in doubts] == ([True] if words else [])


@pytest.mark.parametrize(
    ("text", "marks", "is_mentioned"),
    [("Sample 1\n1\n1", "", False), ("My top row is #.#\n3", ART, True)],
)
def test_the_lines_around_a_contest_file(text, marks, is_mentioned):
    assert bool(dataset_doubts(Sheet(text.encode(), 1, marks), {3})) == is_mentioned


@pytest.mark.parametrize(
    ("title", "is_mentioned"), [("#1", False), ("#101", True), ("Logo", False)]
)
def test_the_lines_around_a_known_shape(title, is_mentioned):
    assert bool(row_doubts(Sheet(f"{title}\n1 3\n101".encode()), 3, True)) == is_mentioned


@pytest.mark.parametrize(("title", "is_refused"), [("one,two,1", True), ("one,two,six", False)])
def test_a_title_that_is_laid_out_as_a_row_is_refused(title, is_refused):
    try:
        doubts = grid_doubts(Sheet(f"{title}\n1,0,1".encode()), 3)
    except InputError:
        doubts = None
    assert doubts == (None if is_refused else [])
