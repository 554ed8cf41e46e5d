"""Progress on a terminal, which appears once work is long and then disappears."""

from __future__ import annotations

import sys
import time

from unstamp.cli.streams import harmless, note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rich.live import Live

    from unstamp.flip import Progress

_PATIENCE = 0.5  # Seconds before anything is shown: shorter work would only make it flicker.
_INTERVAL = 0.1  # Between updates, which the eye could not follow any faster.


class Status:
    """A context in which `show` updates the line."""

    def __init__(self) -> None:
        """Start the clock."""
        self._due = time.monotonic() + _PATIENCE
        self._live: Live | None = None
        self.heading = ""
        """A line to show above any other."""
        # Asked now, since Rich puts a stream of its own in this one's place while it shows a line.
        self.on_terminal = sys.stderr is not None and sys.stderr.isatty()

    def __enter__(self) -> Status:
        """Return the status."""
        return self

    def __exit__(self, *_: object) -> None:
        """Remove the line."""
        self.clear()

    def clear(self) -> None:
        """Remove the line, so that something else can be written."""
        if self._live:
            self._live.stop()
            self._live, self._due = None, time.monotonic() + _PATIENCE

    def show(self, text: str) -> None:
        """Replace the line, if standard error is a terminal."""
        if time.monotonic() < self._due or not self.on_terminal:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if self._live is None:
            console = Console(stderr=True)
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
            self._live.start()
        self._live.update(Text(harmless(f"{self.heading}\n{text}".strip("\n"))), refresh=True)
        self._due = time.monotonic() + _INTERVAL

    def note(self, message: str) -> None:
        """Write a note where the line was."""
        self.clear()
        note(message)

    def flips(self, progress: Progress) -> None:
        """Show how the solving of a board is going."""
        self.show(
            f"best {progress.count:,} flips ({progress.count_age:.0f} s ago),"
            f" bound {progress.lower_bound:,} ({progress.bound_age:.0f} s ago)\n"
            f"{progress.seconds:.1f} s, working on: {progress.activity} (Ctrl-C keeps the best)"
        )
