"""The one walk of a folder."""

import os
from pathlib import Path

import pytest

from unstamp import InputError
from unstamp._util.walk import files_under


def touch(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


def test_files_come_in_natural_order_without_hidden_ones(folder):
    names = ["2", "10", "z", "9/a2", "9/a10", "9/deep/a", "10x/a"]
    touch(*reversed(names), ".hidden", "9/._a2", ".git/a", "__MACOSX/9/a")
    assert files_under(".") == names
    assert files_under("9/") == ["a2", "a10", "deep/a"]
    assert files_under(".", enters=lambda path: not path.endswith("deep")) == [*names[:5], "10x/a"]


def test_links_are_followed_unless_they_loop(folder):
    touch("outside", "art/a/1", "art/ab/2", "far/3")
    links = {"up": "..", "here": ".", "a/top": "..", "itself": "itself", "broken": "nowhere"}
    links |= {"far": "../far", "../far/back": "../art", "ab/next": "../a", "a/next": "../ab"}
    for name, target in links.items():
        os.symlink(target, f"art/{name}")
    assert files_under("art") == ["broken", "a/1", "a/next/2", "ab/2", "ab/next/1", "far/3"]


def test_what_cannot_be_read_is_no_empty_folder(folder):
    with pytest.raises(InputError, match="missing: cannot read"):
        files_under("missing")
