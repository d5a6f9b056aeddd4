"""The result of one interaction, and the collection of measurements by action."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from statistics import median
from typing import Generic, NamedTuple, TypeVar

from tools.benchmarks.errors import NoMatchingActionError

KeyT = TypeVar("KeyT")
ValueT = TypeVar("ValueT")


class Sample(NamedTuple):
    action: str
    # Distinguishes uses of one action, such as the three answers to a dilemma.
    variant: str
    ruleset_name: str
    is_write: bool
    latency_seconds: float
    request_count: int
    has_file: bool

    @property
    def name(self) -> str:
        return f"{self.action} ({self.variant})" if self.variant else self.action


SampleCallback = Callable[[Sample], Awaitable[None]]
SamplePredicate = Callable[[Sample], bool]


class SampleCollector(Generic[KeyT, ValueT]):
    """Groups measurements by sample name and key. Ignores names that `name_pattern` excludes."""

    def __init__(self, name_pattern: str) -> None:
        self._name_pattern = re.compile(name_pattern, re.IGNORECASE)
        self._latest_samples: dict[str, Sample] = {}
        self._measurements: dict[str, dict[KeyT, list[ValueT]]] = defaultdict(dict)

    def is_selected(self, sample: Sample) -> bool:
        return bool(self._name_pattern.search(sample.name))

    def add_measurement(self, sample: Sample, key: KeyT, value: ValueT) -> None:
        if self.is_selected(sample):
            self._latest_samples[sample.name] = sample
            self._measurements[sample.name].setdefault(key, []).append(value)

    def get_results(self) -> list[tuple[Sample, dict[KeyT, list[ValueT]]]]:
        """Return each name's latest sample and its measurements by key, sorted by name."""
        if not self._latest_samples:
            raise NoMatchingActionError
        return [
            (self._latest_samples[name], self._measurements[name])
            for name in sorted(self._latest_samples)
        ]


def compute_medians(values_by_key: Mapping[KeyT, Sequence[float]]) -> dict[KeyT, float]:
    return {key: median(values) for key, values in values_by_key.items()}
