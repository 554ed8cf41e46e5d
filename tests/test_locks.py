"""The locks by which two builds, or two searches, take turns in a folder."""

import fcntl
import os

import pytest

from unstamp._util.locks import locked

pytestmark = pytest.mark.usefixtures("folder")


def never(*_):
    raise AssertionError("there is nothing to wait for")


def test_folders_are_locked_in_one_order_however_they_are_given(monkeypatch):
    taken = []
    monkeypatch.setattr(fcntl, "flock", lambda file, _: taken.append(os.fstat(file).st_ino))
    os.mkdir("a")
    os.mkdir("b")
    for folders in (["a", "b"], ["b", "a"], ["./b", "a"]):
        with locked(folders, never, never):
            pass
    assert taken == taken[:2] * 3


def test_a_folder_with_two_names_does_not_wait_for_itself():
    os.symlink(".", "alias")
    with locked([".", "alias"], never, never), pytest.raises(BlockingIOError):
        fcntl.flock(os.open(".", os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)


@pytest.mark.parametrize(("keeps_waiting", "seconds"), [(True, 9), (False, 3)])
def test_after_a_long_wait_the_caller_is_asked_once(keeps_waiting, seconds):
    other, pauses, asked = os.open(".", os.O_RDONLY), [], []
    fcntl.flock(other, fcntl.LOCK_EX)

    def pause():
        pauses.append(1)
        if len(pauses) == 9:
            fcntl.flock(other, fcntl.LOCK_UN)

    def waits_on(folder):
        asked.append((folder, sum(pauses)))
        return keeps_waiting

    with locked(["."], pause, waits_on, clock=lambda: sum(pauses)):
        assert (sum(pauses), asked) == (seconds, [(".", 3)])
    os.close(other)
