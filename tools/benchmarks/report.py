"""Markdown formatting of benchmark results."""

import os
import platform
import re
import sqlite3
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median

# A boolean indicates whether a target is met, and None indicates no measurement.
Cell = str | int | bool | None
Row = Sequence[Cell]

RATIO_SUMMARY_HEADER = ("Median", "Max", "Target", "Within target", "Met")


def print_heading(title: str, description: str) -> None:
    print(f"\n## {title}\n\n{description}", flush=True)


def print_table(header: Row, rows: Iterable[Row]) -> None:
    formatted_rows = [[_format_cell(cell) for cell in row] for row in (header, *rows)]
    column_widths = [max(map(len, column)) for column in zip(*formatted_rows)]
    formatted_rows.insert(1, ["-" * width for width in column_widths])
    print()
    for formatted_row in formatted_rows:
        print("|", " | ".join(map(str.ljust, formatted_row, column_widths)), "|", flush=True)


def print_system_info() -> None:
    """Print the report's title, the hardware and the software versions."""
    memory_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    model_match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cpu_model = model_match[1] if model_match else platform.machine()
    rows = [
        ("CPU", f"{cpu_model}, {os.cpu_count()} cores"),
        ("Memory", f"{memory_bytes / 2**30:.1f} GiB"),
        ("Operating system", platform.platform()),
        ("Load average before the run", f"{os.getloadavg()[0]:.2f}"),
        ("Python", platform.python_version()),
        ("SQLite", sqlite3.sqlite_version),
        *((package_name, version(package_name)) for package_name in ("discord.py", "SQLAlchemy")),
    ]
    print("# Benchmark")
    print_table(("System", ""), rows)


def format_milliseconds(duration_seconds: float | None) -> str | None:
    return None if duration_seconds is None else f"{duration_seconds * 1000:,.2f} ms"


def format_size(size_bytes: float) -> str:
    if abs(size_bytes) >= 1e6:
        return f"{size_bytes / 1e6:,.1f} MB"
    return f"{size_bytes / 1e3:,.0f} kB"


def format_ratio(ratio: float) -> str:
    return f"{ratio:.2f}×"


def format_pass_count(check_results: Sequence[bool]) -> str:
    """Return the count of true values and the total, such as "3 of 4"."""
    return f"{sum(check_results)} of {len(check_results)}"


def summarize_ratios(ratios: Sequence[float], max_ratio: float) -> Row:
    """Return the cells for the columns in RATIO_SUMMARY_HEADER."""
    check_results = [ratio <= max_ratio for ratio in ratios]
    return (
        format_ratio(median(ratios)),
        format_ratio(max(ratios)),
        f"≤ {max_ratio}×",
        format_pass_count(check_results),
        all(check_results),
    )


def _format_cell(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "**NO**"
    if isinstance(cell, int):
        return f"{cell:,}"
    return "–" if cell is None else cell
