"""Tables that compare each action's latency with the baseline."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from tools.benchmarks import report
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.samples import Sample
from tools.benchmarks.targets import (
    AUTOCOMPLETE_CATEGORY,
    GAMEPLAY_CATEGORY,
    OTHER_CATEGORY,
    ActionCategory,
    get_category,
)

_RULESET_NAMES = [inputs.short_name for inputs in ALL_RULESET_INPUTS]


class _ActionSummary(NamedTuple):
    name: str
    median_seconds_by_ruleset: dict[str, float]
    latency_ratio: float
    max_request_count: int
    has_file: bool


def print_latency_tables(
    results: Sequence[tuple[Sample, Mapping[str, Sequence[Sample]]]], baseline_seconds: float
) -> None:
    """Print one table per category and a summary. `results` groups samples by ruleset name."""
    summary_rows = []
    for category in (GAMEPLAY_CATEGORY, AUTOCOMPLETE_CATEGORY, OTHER_CATEGORY):
        summaries = [
            _summarize_action(sample.name, samples_by_ruleset, baseline_seconds)
            for sample, samples_by_ruleset in results
            if get_category(sample) is category
        ]
        if not summaries:
            continue
        _print_category_table(category, summaries)
        ratios = [summary.latency_ratio for summary in summaries]
        summary_rows.append(
            (
                category.name,
                *report.summarize_ratios(ratios, category.max_latency_ratio),
                _format_request_check(summaries, has_file=False, expected_count=1),
                # A reply with a file is always deferred.
                _format_request_check(summaries, has_file=True, expected_count=2),
            )
        )
    request_header = ("No file: one request", "With a file: two requests")
    report.print_table(("Category", *report.RATIO_SUMMARY_HEADER, *request_header), summary_rows)


def _format_request_check(
    summaries: Sequence[_ActionSummary], *, has_file: bool, expected_count: int
) -> str:
    results = [
        summary.max_request_count == expected_count
        for summary in summaries
        if summary.has_file == has_file
    ]
    return report.format_pass_count(results) if results else "-"


def _summarize_action(
    name: str, samples_by_ruleset: Mapping[str, Sequence[Sample]], baseline_seconds: float
) -> _ActionSummary:
    median_seconds_by_ruleset = {
        ruleset_name: median(sample.latency_seconds for sample in samples)
        for ruleset_name, samples in samples_by_ruleset.items()
    }
    latency_ratio = max(median_seconds_by_ruleset.values()) / baseline_seconds
    all_samples = [sample for samples in samples_by_ruleset.values() for sample in samples]
    return _ActionSummary(
        name,
        median_seconds_by_ruleset,
        latency_ratio,
        max_request_count=max(sample.request_count for sample in all_samples),
        has_file=any(sample.has_file for sample in all_samples),
    )


def _print_category_table(category: ActionCategory, summaries: Sequence[_ActionSummary]) -> None:
    rows = [
        (
            summary.name,
            *(
                report.format_milliseconds(summary.median_seconds_by_ruleset.get(ruleset_name))
                for ruleset_name in _RULESET_NAMES
            ),
            report.format_ratio(summary.latency_ratio),
            summary.latency_ratio <= category.max_latency_ratio,
            summary.max_request_count,
        )
        for summary in sorted(summaries, key=lambda summary: -summary.latency_ratio)
    ]
    target_text = f"≤ {category.max_latency_ratio}×"
    report.print_table((category.name, *_RULESET_NAMES, "Ratio", target_text, "Requests"), rows)
