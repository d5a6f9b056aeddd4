"""Deduplication by interaction id."""
from cachetools import FIFOCache

_MAX_TRACKED_INTERACTIONS = 5000


class InteractionDeduplicator:
    """Prevents a redelivered interaction from consuming the original's initial response.

    The journal's unique constraint separately prevents a duplicate write.
    """

    def __init__(self) -> None:
        self._seen_ids: FIFOCache[int, None] = FIFOCache(_MAX_TRACKED_INTERACTIONS)

    def register_interaction(self, interaction_id: int) -> bool:
        """Record the id, and return whether it is new."""
        is_new = interaction_id not in self._seen_ids
        self._seen_ids[interaction_id] = None
        return is_new
