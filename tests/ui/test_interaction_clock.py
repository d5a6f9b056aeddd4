"""An interaction's age is measured without the host's wall clock."""
from datetime import datetime, timezone
from unittest.mock import Mock

import pytest

from bot.ui.interaction_clock import InteractionClock

DAY_SECONDS = 24 * 60 * 60


def measure_ages(*creation_and_receipt_times):
    timer = Mock(return_value=0)
    clock, ages = InteractionClock(timer), []
    for creation_time, timer.return_value in creation_and_receipt_times:
        ages.append(clock.measure_age_seconds(datetime.fromtimestamp(creation_time, timezone.utc)))
    return ages


def test_age_is_delay_beyond_fastest_delivery():
    ages = measure_ages((1000, 1), (1001, 4), (1005, 5), (1006, 7))
    assert ages == pytest.approx([0, 2, 0, 1], abs=0.01)


def test_clock_drift_does_not_add_to_age():
    assert measure_ages((1000, 0), (1000 + DAY_SECONDS, DAY_SECONDS + 4)) == [0, 0]
