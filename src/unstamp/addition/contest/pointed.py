"""Pointed pictures, which aim at what random ones nearly always miss.

A smallest answer seldom has a 9 in its first line, a wide one seldom starts with zeros, and a near
miss seldom falls on a given segment of an edge. Each picture here is chosen for what it covers.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from unstamp._util.record import unchecked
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

_DIGITS = "0123456789"
# Most columns hide behind a smaller one that prints alike, unless their neighbours give them away.
# Each column that occurs in any smallest answer occurs in one between two of these neighbours,
# which are a first and a second digit, or none. They were picked greedily from all of width 3.
_LEFT = ("", "51", "32", "26", "01", "10", "17")
_RIGHT = ("", "77", "25", "32", "71", "47")
# So many pictures of `every_column` lead the list. That is nearly always enough for every digit and
# segment, and leaves room for each other kind in the 25 runs that a slow program has time for.
_LEADING = 5
# Pictures of full width with ties. Which of two second lines a program meets first depends on the
# columns around them, so it takes many. With ten, the last new column comes at about run 90.
_WIDE_TIES = 10


def pointed_pictures(rng: SeededRandom, width: int) -> list[Pointed[Picture]]:
    """Return the pictures up to a width, the most telling first."""
    covering = every_column(rng, width)
    tied = [*second_line_ties(rng, width), *(_tie(rng, width) for _ in range(_WIDE_TIES - 1))]
    aim = "a wrong segment in the font, or a digit that is never tried"
    columns = [Pointed("columns", aim, each) for each in _most_new_first(covering, beside=tied)]
    aim = "the choice among several second lines"
    ties = [Pointed("second-line", aim, each) for each in reversed(tied)]
    # The ends are tried where the first column is not the last, and later where it is. Extra ink in
    # row 2 of the right edge makes no NO at width 2, since other digits always fit it.
    narrow = min(width, 2)
    listed = [
        *columns[:_LEADING],
        *_leading_zeros(rng, width),
        *_edges(rng, narrow, extra_rows=(1, 3)),
        *_stray_carries(rng, narrow),
        ties[0],
        *_chains(rng, width),
        *_edges(rng, 1, extra_rows=(0, 2)),
        *_stray_carries(rng, 1),
        *ties[1:],
        *_dead_ends(width),
        *columns[_LEADING:],
    ]
    distinct: dict[Picture, Pointed[Picture]] = {}
    for each in listed:
        distinct.setdefault(each.case, each)
    return list(distinct.values())


def every_column(rng: SeededRandom, width: int) -> list[Picture]:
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
        for place, (first, second) in enumerate(answers):
            joined = first + block[0], second + block[1]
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
    return set(zip(*str(solve(picture)).split(), strict=True))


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


def second_line_ties(rng: SeededRandom, most_width: int) -> list[Picture]:
    """Return pictures with ties in the second line, from narrow to a given width."""
    widths = {min(each, most_width) for each in (2, 3, 5, 10, most_width)}
    return [_tie(rng, width) for width in sorted(widths)]


def _tie(rng: SeededRandom, width: int) -> Picture:
    """Return a picture whose smallest first line goes with several second lines."""
    while True:
        picture = render(*(rng.text("01234", 1) + rng.text(_DIGITS, width - 1) for _ in "ab"))
        firsts = [each.first for each in islice(solutions(picture), 2)]
        if len(firsts) == 2 and firsts[0] == firsts[1]:
            return picture


def _leading_zeros(rng: SeededRandom, width: int) -> Iterator[Pointed[Picture]]:
    """Yield the answer that is all zeros, and a narrow one that starts with a zero in each line."""
    yield Pointed("leading-zeros", "an answer that is all zeros", render("0" * width, 0))
    aim = "lines that lose their leading zeros"
    yield Pointed("leading-zeros", aim, families.leading_zeros(rng, min(width, 2)))


def _edges(
    rng: SeededRandom, width: int, extra_rows: tuple[int, int]
) -> Iterator[Pointed[Picture]]:
    """Yield a NO for each segment of the outer edges: extra ink in two rows, missing in two."""
    for row, (side, index) in product(range(4), (("right", width), ("left", 0))):
        is_extra = row in extra_rows
        picture = _near_miss(rng, width, (2 * row + 1, index), is_extra)
        aim = f"an edge that is matched in part: it is NO for {'extra' if is_extra else 'missing'}"
        yield Pointed("outer-edge", f"{aim} ink in vertical row {row} of the {side} edge", picture)


def _near_miss(rng: SeededRandom, width: int, place: tuple[int, int], is_black: bool) -> Picture:
    """Return a NO that an addition would fit, but for the colour of the segment at one place."""
    row, index = place
    while True:
        picture = toggled(families.random_sum(rng, width), place)
        if (picture.lines[row][index] == ord("1")) == is_black and not solve(picture).solvable:
            return picture


def _stray_carries(rng: SeededRandom, width: int) -> Iterator[Pointed[Picture]]:
    """Yield a NO that needs a carry to leave, and one that needs a carry to enter."""
    ends = ("leaves on the left", 1, 0), ("enters on the right", 0, 1)
    for words, leaving, entering in ends:
        while True:
            first, second = rng.text(_DIGITS, width), rng.text(_DIGITS, width)
            carry, total = divmod(int(first) + int(second) + entering, 10**width)
            picture = overprint([first, second, str(total).zfill(width)], JURY)
            if carry == leaving and not solve(picture).solvable:
                yield Pointed("stray-carry", f"a carry that {words}: it is NO", picture)
                break


def _chains(rng: SeededRandom, width: int) -> Iterator[Pointed[Picture]]:
    """Yield pictures in which one column decides about another."""
    if width > 1:
        aim = "the choice among several additions, where the smallest pair of digits misleads"
        yield Pointed("pair-trap", aim, families.pair_trap(rng, width))
        aim = "a carry that runs through every column"
        yield Pointed("long-carry", aim, families.long_carry(rng, width))


def _dead_ends(width: int) -> Iterator[Pointed[Picture]]:
    """Yield a NO for each end of a black picture, which very many additions fit up to there."""
    for side, index in (("right", width), ("left", 0)):
        picture = toggled(render("0" * width, 0), *((row, index) for row in (1, 3, 5, 7)))
        aim = f"a search that tries every addition: it is NO only at the {side} edge"
        yield Pointed("dead-end", aim, picture)
