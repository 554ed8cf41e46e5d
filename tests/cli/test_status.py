import io

from unstamp.cli import status


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_line_of_progress_moves(monkeypatch):
    screen = Terminal()
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(status, "_PATIENCE", 0)
    monkeypatch.setattr(status, "_INTERVAL", 0)
    with status.Status() as line:
        for text in ("first", "second", "third"):
            line.show(text)
    assert all(text in screen.getvalue() for text in ("first", "second", "third"))
