"""Memory usage and CPU time of a process, read from Linux's /proc."""

import os
from pathlib import Path

from tools.fake_discord import BotProcess


def read_resident_bytes(process: BotProcess) -> int:
    """Return the resident set size."""
    _, resident_page_count, *_ = Path(f"/proc/{process.pid}/statm").read_text().split()
    return int(resident_page_count) * os.sysconf("SC_PAGE_SIZE")


def read_cpu_seconds(process: BotProcess) -> float:
    """Return the sum of user time and system time."""
    # The parenthesized executable name can contain spaces, so split the text after it.
    stat_fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    user_ticks, system_ticks = stat_fields[11:13]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")
