"""The verifier's budget for one certificate, which the pieces of a board share by need."""

from __future__ import annotations

import threading

from unstamp.flip.verification.budget import steps_for


class Ledger:
    """The steps that checking each piece's best bound takes. Together they fit the budget."""

    def __init__(self, corners: int) -> None:
        """Start with the whole budget for a board of so many odd corners."""
        self._corners = corners
        self._left = steps_for(corners)
        self._lock = threading.Lock()
        self.has_lent = False
        """Whether some piece took more than its share in proportion to its corners."""
        self.has_refused = False

    def exchange(self, corners: int, old_steps: int, new_steps: int) -> bool:
        """Book a piece's new bound in place of its old one, if the budget has room for it."""
        with self._lock:
            if new_steps > self._left + old_steps:
                self.has_refused = True
                return False
            self._left -= new_steps - old_steps
            self.has_lent |= new_steps * self._corners > steps_for(self._corners) * corners
            return True
