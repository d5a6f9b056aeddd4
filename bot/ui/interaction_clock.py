"""Estimating when an interaction was created, without trusting the host's wall clock."""
import time
from datetime import datetime
from math import inf
from typing import Callable

# Above the drift of an ordinary quartz clock.
_MAX_DRIFT_RATE = 100e-6


class InteractionClock:
    """Converts Discord's timestamps to the monotonic clock.

    The receipt time understates the age of an interaction that was queued or replayed. The smallest
    difference between receipt and creation times is the offset between the two clocks.
    """

    def __init__(self, timer: Callable[[], float] = time.monotonic) -> None:
        self._timer = timer
        self._offset_seconds = inf
        self._last_receipt_time = timer()

    def measure_age_seconds(self, created_at: datetime) -> float:
        """Return the age of an interaction that has just been received."""
        receipt_time = self._timer()
        observed_offset_seconds = receipt_time - created_at.timestamp()
        max_drift_seconds = (receipt_time - self._last_receipt_time) * _MAX_DRIFT_RATE
        self._offset_seconds = min(
            observed_offset_seconds, self._offset_seconds + max_drift_seconds
        )
        self._last_receipt_time = receipt_time
        return observed_offset_seconds - self._offset_seconds
