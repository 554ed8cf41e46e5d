"""Pointed pictures, which aim at what random ones nearly always miss.

A smallest answer seldom has a 9 in its first line, a wide one seldom starts with zeros, and a near
miss seldom falls on a given segment of an edge. Each picture here is chosen for what it covers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from unstamp._util.record import unchecked
from unstamp.addition.automaton.steps import COLUMNS
from unstamp.addition.contest import families
from unstamp.addition.digits import add
from unstamp.addition.font import JURY, Font
from unstamp.addition.picture import Picture, toggled
from unstamp.addition.questions.smallest import solutions, solve
from unstamp.addition.rendering import render
from unstamp.addition.verification.overprint import overprint
from unstamp.contest_api.problem import Pointed
from unstamp.contest_api.seeded import SeededRandom

Summands = tuple[str, str]
Aimed = tuple[str, Picture]
"""What a picture is aimed at, and the picture."""

_DIGITS = "0123456789"
# Most columns hide behind a smaller one that prints alike, unless their neighbours give them away.
# Each column that occurs in any smallest answer occurs in one between two of these neighbours,
# which are a first and a second digit, or none. They were picked greedily from all of width 3.
_LEFT = ("", "51", "32", "26", "01", "10", "17")
_RIGHT = ("", "77", "25", "32", "71", "47")
_JOINTS = ("", "25")  # Of all columns, 2 over 5 most often joins two smallest answers into one.
# So many pictures of `_every_column` lead the list. That is nearly always enough for every digit
# and segment, and leaves room for each family in the 25 runs that a slow program has time for.
_LEADING = 5
# Pictures of full width with ties. Which of two second lines a program meets first depends on the
# columns around them, so it takes many. With ten, the last new column comes at about run 86.
_WIDE_TIES = 10
# The families that need only one picture of full width, with their least width and their aim.
_ONE_EACH = {
    "pair-trap": (families.pair_trap, 2, "a choice in which the smallest pair of digits misleads"),
    "long-carry": (families.long_carry, 2, "a carry that runs through every column"),
    "most-ambiguous": (families.most_ambiguous, 1, "a search that lists every addition"),
    "unambiguous": (families.unambiguous, 1, "a mistake that a choice of additions would hide"),
}


def pointed_pictures(seed: int, width: int, family: str | None) -> list[Pointed[Picture]]:
    """Return the pictures up to a width, the most telling first: all, or those of one family."""
    rng = partial(SeededRandom, "pointed", seed)
    # The ends are tried where the first column is not the last, and later where it is. Extra ink in
    # row 2 of the right edge makes no NO at width 2, since other digits always fit it.
    narrow = min(width, 2)
    tie_widths = [width] * (_WIDE_TIES - 1) + [each for each in (10, 5, 3, 2) if each < width]
    # Each kind is a generator, so only those that are wanted are made.
    kinds: list[tuple[str, Iterator[Aimed]]] = [
        ("leading-zeros", _leading_zeros(rng("zeros"), width)),
        ("near-miss", _impossible_column(rng("impossible"), width)),
        ("outer-edge", _edges(rng("edges"), narrow, extra_rows=(1, 3))),
        ("stray-carry", _stray_carries(rng("carries"), narrow)),
        ("second-line", _ties(rng("tie"), [width])),
        *((name, _one_of(name, rng(name), width)) for name in _ONE_EACH),
        ("near-miss", _inner_rows(rng("rows"), min(width, 3))),
        ("outer-edge", _edges(rng("edges"), 1, extra_rows=(0, 2))),
        ("stray-carry", _stray_carries(rng("carries"), 1)),
        ("second-line", _ties(rng("ties"), tie_widths)),
        ("dead-end", _dead_ends(width)),
    ]
    listed = [
        Pointed(kind, aim, picture)
        for kind, pictures in kinds
        if family in (None, kind)
        for aim, picture in pictures
    ]
    if family is None:
        covering = _every_column(rng("columns"), width)
        ordered = _most_new_first(covering, beside=[each.case for each in listed])
        aim = "a wrong segment in the font, or a digit that is never tried"
        columns = [Pointed("columns", aim, each) for each in ordered]
        listed = [*columns[:_LEADING], *listed, *columns[_LEADING:]]
    distinct: dict[Picture, Pointed[Picture]] = {}
    for each in listed:
        distinct.setdefault(each.case, each)
    return list(distinct.values())


def _every_column(rng: SeededRandom, width: int) -> list[Picture]:
    """Return pictures whose answers have every column, of two digits and a carry, that any has."""
    blocks = [
        (left[:1] + first + right[:1], left[1:] + second + right[1:])
        for left, first, second, right in product(_LEFT, _DIGITS, _DIGITS, _RIGHT)
    ]
    answers: list[Summands] = []
    covered: set[tuple[str, ...]] = set()
    for block in rng.shuffled(blocks):
        columns = set(zip(*block, add(*block), strict=False))
        if columns <= covered or len(block[0]) > width or not _is_smallest(block):
            continue
        covered |= columns
        for (place, (first, second)), joint in product(enumerate(answers), _JOINTS):
            joined = first + joint[:1] + block[0], second + joint[1:] + block[1]
            if len(joined[0]) <= width and _is_smallest(joined):
                answers[place] = joined
                break
        else:
            answers.append(block)
    return [render(*summands) for summands in answers]


def _is_smallest(summands: Summands) -> bool:
    smallest = solve(render(*summands))
    return (smallest.first, smallest.second) == summands


def _most_new_first(pictures: list[Picture], beside: list[Picture]) -> Iterator[Picture]:
    """Yield pictures so that each shows the most of the font that is new, or else of columns.

    The columns that the pictures `beside` have are not new.
    """
    known = set().union(*map(_columns_of, beside))
    font = {each: _shown_of_font(each) for each in pictures}
    columns = {each: _columns_of(each) - known for each in pictures}
    while font:
        best = max(font, key=lambda each: (len(font[each]), len(columns[each])))
        font = {each: shown - font[best] for each, shown in font.items() if each != best}
        columns = {each: shown - columns[best] for each, shown in columns.items()}
        yield best


def _columns_of(picture: Picture) -> set[tuple[str, ...]]:
    smallest = solve(picture)
    return set(zip(*str(smallest).split(), strict=True)) if smallest.solvable else set()


def _shown_of_font(picture: Picture) -> set[tuple[str, int | str]]:
    """Return each digit of the answer with its line, and with each segment that nothing hides."""
    lines = str(solve(picture)).split()
    shown: set[tuple[str, int | str]] = set()
    for number, line in enumerate(lines):
        shown.update((digit, number) for digit in line)
    for digit, segment in product(set("".join(lines)), "abcdefg"):
        digits = list(JURY.digits)
        digits[int(digit)] = "".join(set(digits[int(digit)]) ^ {segment})
        if overprint(lines, unchecked(Font, digits=digits)) != picture:
            shown.add((digit, segment))
    return shown


def _ties(rng: SeededRandom, widths: list[int]) -> Iterator[Aimed]:
    for width in widths:
        yield "the choice among several second lines", _tie(rng, width)


def _tie(rng: SeededRandom, width: int) -> Picture:
    """Return a picture whose smallest first line goes with several second lines."""
    while True:
        picture = render(*(rng.text("01234", 1) + rng.text(_DIGITS, width - 1) for _ in "ab"))
        firsts = [each.first for each in islice(solutions(picture), 2)]
        if len(firsts) == 2 and firsts[0] == firsts[1]:
            return picture


def _leading_zeros(rng: SeededRandom, width: int) -> Iterator[Aimed]:
    """Yield the answer that is all zeros, and a narrow one that starts with a zero in each line."""
    yield "an answer that is all zeros", render("0" * width, 0)
    yield "lines that lose their leading zeros", families.leading_zeros(rng, min(width, 2))


def _one_of(family: str, rng: SeededRandom, width: int) -> Iterator[Aimed]:
    make, least_width, aim = _ONE_EACH[family]
    if width >= least_width:
        yield aim, make(rng, width)


def _impossible_column(rng: SeededRandom, width: int) -> Iterator[Aimed]:
    """Yield a NO in whose middle column no digits give the horizontal segments."""
    digits = ([first, second, (first + second + carry) % 10] for first, second, carry in COLUMNS)
    possible = {overprint(list(map(str, each)), JURY).lines[::2] for each in digits}
    middle = width // 2
    while True:
        picture = toggled(families.random_sum(rng, width), (2 * rng.between(0, 4), middle))
        if tuple(line[middle : middle + 1] for line in picture.lines[::2]) not in possible:
            yield "a column that no digits fit: it is NO", picture
            return


def _inner_rows(rng: SeededRandom, width: int) -> Iterator[Aimed]:
    """Yield a NO for one segment in each of the nine rows, away from the left and right edge."""
    for row in range(0, 9, 1 if width > 1 else 2):  # One digit has no inner vertical segment.
        kind = "vertical" if row % 2 else "horizontal"
        aim = f"a row that is not compared: it is NO for one segment in {kind} row {row // 2}"
        yield aim, _near_miss(rng, width, (row, width // 2), colours=b"01")


def _edges(rng: SeededRandom, width: int, extra_rows: tuple[int, int]) -> Iterator[Aimed]:
    """Yield a NO for each segment of the outer edges: extra ink in two rows, missing in two."""
    for row, (side, index) in product(range(4), (("right", width), ("left", 0))):
        ink, colour = ("extra", b"1") if row in extra_rows else ("missing", b"0")
        picture = _near_miss(rng, width, (2 * row + 1, index), colour)
        aim = f"an edge that is matched in part: it is NO for {ink} ink"
        yield f"{aim} in vertical row {row} of the {side} edge", picture


def _near_miss(rng: SeededRandom, width: int, place: tuple[int, int], colours: bytes) -> Picture:
    """Return a NO that an addition would fit, but for a segment of one of these colours."""
    row, index = place
    while True:
        picture = toggled(families.random_sum(rng, width), place)
        if picture.lines[row][index] in colours and not solve(picture).solvable:
            return picture


def _stray_carries(rng: SeededRandom, width: int) -> Iterator[Aimed]:
    """Yield a NO that needs a carry to leave, and one that needs a carry to enter."""
    ends = ("leaves on the left", 1, 0), ("enters on the right", 0, 1)
    for words, leaving, entering in ends:
        while True:
            first, second = rng.text(_DIGITS, width), rng.text(_DIGITS, width)
            carry, total = divmod(int(first) + int(second) + entering, 10**width)
            picture = overprint([first, second, str(total).zfill(width)], JURY)
            if carry == leaving and not solve(picture).solvable:
                yield f"a carry that {words}: it is NO", picture
                break


def _dead_ends(width: int) -> Iterator[Aimed]:
    """Yield a NO for each end of a black picture, which very many additions fit up to there."""
    for side, index in (("right", width), ("left", 0)):
        picture = toggled(render("0" * width, 0), *((row, index) for row in (1, 3, 5, 7)))
        yield f"a search that tries every addition: it is NO only at the {side} edge", picture
