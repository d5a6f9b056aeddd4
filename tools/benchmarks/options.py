"""The parameters that every benchmark part receives."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class BenchmarkOptions:
    round_count: int
    # A case-insensitive regex that selects actions by name.
    action_pattern: str
    guild_count: int
    entry_count: int
    action_count: int
    # Stores the generated databases that the parts of one run share.
    cache_directory: Path
