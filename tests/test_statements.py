"""The samples of the two original problems, which the README credits."""

import pytest
from support import picture_text, unstamp


def test_the_sample_of_flip():
    boards = ["11111 10001 10101 10001 11111", "111 111 111", "11110 11110 10001 01111 01111"]
    values = [f"{len(board.split())} {' '.join(board.replace(' ', ''))}" for board in boards]
    done = unstamp("solve", "flip", stdin=" ".join([*values, "0"]))
    assert done.stdout == "myonmyonmyon\nmyon\nmyonmyon\n"


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        ("11 011 10 011 11 011 10 011 00", "37\n34\n71\n"),
        ("1 01 1 11 1 11 1 01 0", "2\n2\n4\n"),
        ("1 10 1 11 1 11 1 01 0", "NO\n"),
    ],
)
def test_the_samples_of_addition(rows, answer):
    assert unstamp("solve", "addition", stdin=picture_text(rows.split())).stdout == answer
