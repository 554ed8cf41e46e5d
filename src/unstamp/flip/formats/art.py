"""Boards drawn in characters. They are rewritten in digits, line for line, for the readers."""

from __future__ import annotations

from unstamp.errors import InputError
from unstamp.flip.board import MOST_SIDE, check_size
from unstamp.reading.cells import fields_of
from unstamp.reading.kinds import PREVIEW, is_heading
from unstamp.reading.sheet import numbered_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.reading.source import Note

_MARKS = frozenset("#Xx*Oo@█▓■●⬛")
_BACKGROUNDS = frozenset(".·░▒□⬜")
_PADDING = frozenset(" \t\v\f,;\"'")
_ART = _MARKS | _BACKGROUNDS | _PADDING
_ONES = "--ones CHARS says which characters are 1"


def _is_size(line: str) -> bool:
    numbers = fields_of(line.encode()) if len(line) < 100 else []
    return 0 < len(numbers) <= 2 and all(map(bytes.isdigit, numbers))


def is_prose(line: str) -> bool:
    """Whether a line among art is a title, a comment or a fence, and not a row with a slip."""
    content = line.strip()[:PREVIEW]
    strange = sum(character not in _ART for character in content)
    drawn = sum(character not in _PADDING for character in content) - strange
    if strange <= drawn:
        return False
    words = content.removeprefix("# ").split()
    if 2 * sum(word in _ART for word in words) >= len(words) or words[-1] in _ART:
        return False  # It is spaced like a row.
    ends = {content[0], content[-1]} if content[0] != "#" else {content[-1]}
    if " " not in content and any(end in _ART - _PADDING and not end.isalpha() for end in ends):
        return False
    if content.startswith("#"):
        return strange > 3 or content[1:2] == " "
    return content.startswith("```") or is_heading(content.encode())


def is_art(text: bytes) -> bool:
    """Whether some line is drawn, and no line is a row of cells. Sizes stand above their rows."""
    found = after_size = False
    for _, _, raw in numbered_lines(text):
        line = raw[:PREVIEW].decode(errors="ignore")
        characters = set(line) - _PADDING
        if characters and characters <= _ART:
            found, after_size = True, False
        elif characters and not is_prose(line):
            has_cells = "0" in characters or "1" in characters or characters.isdisjoint(_ART)
            if after_size or (has_cells and not _is_size(line)):
                return False
            after_size = _is_size(line) and not (found and characters == {"0"})
    return found and not after_size


class Art:
    """A text whose drawn lines are rewritten. `has_sizes` says if it has lines of numbers too."""

    def __init__(self, text: bytes, ones: str | None, top: int, note: Note) -> None:
        """Take `ones` for the marks, or else find the one mark that the text uses."""
        self._lines = text.decode().removesuffix("\n").split("\n")
        self._top, self._note, self._given = top, note, ones is not None
        numbers_are_cells = any(character.isdigit() for character in ones or "")
        self._sizes = {
            place: line
            for place, line in enumerate(self._lines)
            if _is_size(line) and not numbers_are_cells
        }
        self._rows = [
            place
            for place, line in enumerate(self._lines)
            if set(line) - _PADDING and place not in self._sizes and not self._is_skipped(line)
        ]
        used = set().union(*(self._lines[place] for place in self._rows))
        if ones is None:
            marks, zeros = used & _MARKS, used & _BACKGROUNDS
            if len(marks) > 1 or len(zeros) > 1:
                raise self._too_many(marks if len(marks) > 1 else zeros)
            if used - _ART:
                raise self._strange()
        else:
            marks, zeros = set(ones), used - set(ones) - _PADDING
        self._digits = dict.fromkeys(map(ord, zeros), "0") | dict.fromkeys(map(ord, marks), "1")
        if not used.intersection(",;\t") and self._spaces_are_cells(zeros):
            self._digits.setdefault(ord(" "), "0")
            self._fill_in(pad=not zeros)
        for place in self._rows:
            self._lines[place] = self._lines[place].translate(self._digits)
        self.text = "\n".join(self._lines).encode()
        self.has_sizes = bool(self._sizes)

    def _is_skipped(self, line: str) -> bool:
        if self._given and not line.lstrip().startswith(("# ", "```")):
            return False  # Any character may be a cell, so there are no titles.
        return is_prose(line)

    def _too_many(self, characters: set[str]) -> InputError:
        seen: set[str] = set()
        for place in self._rows:
            seen |= characters.intersection(self._lines[place])
            if len(seen) > 1:
                break
        one, other, *_ = sorted(seen)
        return InputError(f"the board has both {one!r} and {other!r}; {_ONES}", self._top + place)

    def _strange(self) -> InputError:
        place, character = next(
            (place, character)
            for place in self._rows
            for character in self._lines[place]
            if character not in _ART
        )
        cause = f"{character!r} is neither the mark nor the background; {_ONES}"
        return InputError(cause, self._top + place)

    def _spaces_are_cells(self, zeros: set[str]) -> bool:
        """Spaces are cells unless another character is the background, or they only separate."""
        rows = [self._lines[place] for place in self._rows]
        if ord(" ") in self._digits:
            return True
        if zeros:
            inner = [row.strip() for row in rows if " " in row.strip()]
            is_spaced = all(len(word) == 1 for row in rows for word in row.split())
            return self._given and bool(inner) and not is_spaced
        if self._given or len(set(rows)) > 1:
            return True
        words = rows[0].split(" ")
        if len(words) > 1 and all(len(word) == 1 for word in words):
            self._note(f"took the spaces for separators; --ones '{words[0]}' takes them for cells")
            return False
        if len(words) == 1 and "" in self._lines[self._rows[0] : self._rows[-1]]:
            self._note(f"skipped the empty lines; --ones '{rows[0][0]}' takes them for rows")
            return False
        return True

    def _fill_in(self, pad: bool) -> None:
        """Restore what an editor trims: spaces at the ends of rows, and rows of only spaces."""
        lines, rows = self._lines, self._rows
        if not rows:
            return
        blank = [place for place, line in enumerate(lines) if not line.strip(" ")]
        inner = {place for place in blank if lines[place] or rows[0] < place < rows[-1]}
        if outer := [place for place in blank if place not in inner]:
            self._note(f"line {self._top + outer[0]} is empty, and was not taken for a row")
        self._rows = sorted({*rows, *inner})
        width = max(len(lines[place]) for place in rows)
        if pad and (odd := [place for place in sorted(inner) if len(lines[place]) != width]):
            self._note(f"line {self._top + odd[0]} is blank, and was taken for a row of zeros")
        if pad and not self._sizes and all(len(lines[place].rstrip(" ")) < width for place in rows):
            self._note("took the spaces at the ends of the lines for cells")
        drawn, cells = set(self._rows), 0
        for place in range(len(lines)):
            if place in self._sizes:
                width = min(int(fields_of(lines[place].encode())[-1]), MOST_SIDE)
            elif place in drawn and (pad or not lines[place]):
                cells += width
                check_size(1, max(cells, 1), self._top + place)
                lines[place] = lines[place].ljust(width)


def hint(text: bytes) -> str:
    """Name the option that helps if a text is drawn in two characters that are not known."""
    lines = text[-PREVIEW:].decode(errors="ignore").split("\n")[-5:]
    rows = [line for line in lines if line.strip() and not _is_size(line) and line[:2] != "# "]
    characters = set().union(*rows[1:] or rows) - _PADDING
    is_pair = 0 < len(characters) <= 2 and characters.isdisjoint("[]{}()")
    return f"; {_ONES}" if is_pair and not characters <= set("01") else ""
