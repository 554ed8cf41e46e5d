"""What people put around rows, for the crossed tests of both problems."""

from unstamp import InputError

# In a label, `y` counts the rows from 0 and `n` from 1, and `s` is the rows' separator.
LABELS = ["r{n}{s}", '"row {n}, left"{s}']
ODD_LABELS = [
    "Row {n}: ",
    "{y}: ",
    "r{n} ",
    "{name} ",
    "{name}|",
    "{n}) ",
    "{name}={s}",
    '"{name} 1" ',
]
TITLES = [
    *("", "```", "# Sprite", "# 1999", "# {h} x {w}", "# {h}x{w}", "# 32 32", "# v2.1", "# -----"),
    *("# drawn in 2024\n# 1 is ink", "Logo", "Level 7", "tile.txt", "Test 1 of 3", "Fläche:"),
]
# These hold data, which must not vanish. `row` is one more row, and `dataset` one more board.
ODD_HEADINGS = ["The first row of my board is this: {row}", "#{row}", "{slip}", "#2 1 1 0 1"]
FOOTINGS = ["", "\n", "```\n", "# the end\n", "# 12 flips\n"]
NAMES = ["north", "east", "south", "west", "up", "down", "left", "right", "front", "back", "inner"]


def separated(rows, separator, spelling):
    return [separator.join(spelling[int(cell)] for cell in row) for row in rows]


def around(lines, rows, label, heading, rng):
    """Return a file of some lines, whose last ones show the rows."""
    separator = next((each for each in (";", "\t", ", ", ",") if each in lines[-1]), " ")
    row = lines[len(lines) // 2]
    slip = row[::-1].replace(separator[::-1], "x", 1)[::-1] if separator in row else "_" + row
    top = len(lines) - len(rows)
    labelled = [
        label.format(y=y, n=y + 1, s=separator, name=NAMES[y]) + line
        for y, line in enumerate(lines[top:])
    ]
    above = heading.format(h=len(rows), w=len(rows[0]), row=row, slip=slip)
    text = "\n".join([*filter(None, [above]), *lines[:top], *labelled, rng.choice(FOOTINGS)])
    return text.replace("\n", rng.choice(["\n", "\r\n"])).encode()


def outcome(read, wanted):
    """Return "right", "spoke" for a note or an error, or "misread"."""
    notes = []
    try:
        found = read(notes.append)
    except InputError:
        return "spoke"
    if notes:
        return "spoke"
    return "right" if found == wanted else "misread"
