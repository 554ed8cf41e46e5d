"""The one limit on the work of checking a certificate. docs/certificates.md says what a step is."""

from __future__ import annotations

from collections.abc import Callable

from unstamp.errors import VerificationError

# The base takes a few seconds. The saved certificates in the tests must pass with a tenth of it.
BASE_STEPS = 12_000_000
STEPS_PER_CORNER = 500


class TooLongError(VerificationError):
    """A proof that may be true, but is not checked to its end."""


class Budget:
    """The steps that a check may still take."""

    def __init__(self, steps: int, tick: Callable[[], object] = lambda: None) -> None:
        """Allow so many steps. `tick` is called often, and may raise to call the check off."""
        self.steps, self.spent, self._tick = steps, 0, tick

    def spend(self, steps: int) -> None:
        """Count some steps, and raise TooLongError if they are too many."""
        self._tick()
        self.spent += steps
        if self.spent > self.steps:
            raise TooLongError(f"checking it takes more than the limit of {self.steps:,} steps")


def steps_for(corners: int) -> int:
    """Return the steps for a whole board with so many odd corners."""
    return BASE_STEPS + STEPS_PER_CORNER * corners
