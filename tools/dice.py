"""A deterministic random number generator for dice rolls."""

from __future__ import annotations

from collections import deque
from random import Random

_RANDOM_SEED = 2


class ScriptedRandom(Random):
    """A seeded generator whose `randint` returns the queued faces first, in order."""

    def __init__(self) -> None:
        super().__init__(_RANDOM_SEED)
        self._queued_faces: deque[int] = deque()

    def queue_faces(self, *faces: int) -> ScriptedRandom:
        """Append `faces` to the queue, and return this generator."""
        self._queued_faces.extend(faces)
        return self

    def randint(self, min_value: int, max_value: int) -> int:
        if self._queued_faces:
            return self._queued_faces.popleft()
        return super().randint(min_value, max_value)
