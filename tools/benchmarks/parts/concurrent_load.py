"""1,000 concurrent actions in 200 guilds, on SQLite and PostgreSQL."""

import asyncio
import resource
from collections.abc import Sequence
from itertools import chain, cycle, islice, product
from statistics import median
from time import perf_counter
from typing import NamedTuple

from sqlalchemy.engine import URL

from bot.storage.urls import create_sqlite_url
from bot.ui.board_updater import DEBOUNCE_SECONDS
from tools.benchmarks import report
from tools.benchmarks.driver import MissionDriver, PendingInteraction
from tools.benchmarks.harness import BenchmarkHarness, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.process_metrics import read_cpu_seconds
from tools.benchmarks.queries import read_interaction_ids
from tools.benchmarks.ruleset_inputs import ALL_RULESET_INPUTS
from tools.benchmarks.runner import gather_with_limit
from tools.benchmarks.scenarios import set_up_mission
from tools.benchmarks.scenarios.dilemmas import send_offer
from tools.benchmarks.scenarios.rolls import send_spend
from tools.fake_discord import InteractionResponse, ResponseTimeoutError
from tools.postgres import find_binary_directory, run_temporary_postgres

GUILD_COUNT = 200
TABLE_HEADER = (
    *("Database", "Sent", "Timed out", "Failed", "Lost", "No errors", "Deferred"),
    *("Max acknowledgement latency", "Median latency", "Actions per second", "Bot CPU per action"),
)


class _PendingAction(NamedTuple):
    interaction: PendingInteraction
    expected_text: str


async def run_benchmark(_options: BenchmarkOptions) -> None:
    report.print_heading(
        "Concurrent load",
        f"Each of {GUILD_COUNT} guilds concurrently sends a dilemma answer, a roll, a spend, a "
        "Threat change and an offer. An action is timed out if it is not acknowledged, failed if "
        "its public message is missing, and lost if it has no journal entry. The fake Discord and "
        "the database run on the same CPU cores as the bot.",
    )
    rows = [("SQLite", *await _measure_load(process_count=1))]
    if find_binary_directory():
        for label, process_count in (("one process", 1), ("two processes", 2)):
            with run_temporary_postgres() as postgres_url:
                cells = await _measure_load(process_count, postgres_url)
            rows.append((f"PostgreSQL, {label}", *cells))
    else:
        print("\nSkipped on PostgreSQL: its server is not installed.")
    report.print_table(TABLE_HEADER, rows)


async def _measure_load(process_count: int, postgres_url: URL | None = None) -> report.Row:
    """Return the cells for TABLE_HEADER after "Database". Without `postgres_url`, use SQLite."""
    async with open_harness(process_count) as harness:
        for shard_id in range(process_count):
            await harness.start_bot(shard_id, database=postgres_url)
        # Raise RLIMIT_NOFILE after the bot processes start, so that they do not inherit it.
        _raise_open_file_limit()
        actions = await _prepare_actions(harness)
        await asyncio.sleep(2 * DEBOUNCE_SECONDS)

        setup_tokens = set(harness.discord.interactions)
        start_time, start_cpu_seconds = perf_counter(), _read_total_cpu_seconds(harness)
        latencies = await asyncio.gather(
            *(_measure_action(action, start_time) for action in actions)
        )
        elapsed_seconds = perf_counter() - start_time
        cpu_seconds = _read_total_cpu_seconds(harness) - start_cpu_seconds
        responses = [
            interaction.response
            for token, interaction in harness.discord.interactions.items()
            if token not in setup_tokens
        ]
        for process in harness.processes:
            await process.stop_process()
        database_url = postgres_url or create_sqlite_url(harness.get_database_path())
        committed_ids = await read_interaction_ids(database_url)
    success_latencies = [latency for latency in latencies if latency is not None]
    return _build_cells(responses, success_latencies, committed_ids, elapsed_seconds, cpu_seconds)


def _raise_open_file_limit() -> None:
    """Raise the soft limit, because the fake Discord opens one socket per concurrent request."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))


def _read_total_cpu_seconds(harness: BenchmarkHarness) -> float:
    return sum(map(read_cpu_seconds, harness.processes))


async def _prepare_actions(harness: BenchmarkHarness) -> list[_PendingAction]:
    """Set up GUILD_COUNT missions, distributed over every combination of ruleset and shard."""
    combinations = cycle(product(ALL_RULESET_INPUTS, range(harness.shard_count)))
    drivers = [
        MissionDriver(harness.add_guild(shard_id), inputs)
        for inputs, shard_id in islice(combinations, GUILD_COUNT)
    ]
    actions_by_mission = await gather_with_limit(map(_prepare_mission_actions, drivers))
    return list(chain.from_iterable(actions_by_mission))


async def _prepare_mission_actions(driver: MissionDriver) -> list[_PendingAction]:
    await set_up_mission(driver)
    inputs = driver.inputs
    ilsa, tovan, marek, oriel, _ = driver.players
    offer = await driver.measure_write(send_offer(driver, "Ilsa", inputs.belief_text), "[Comply]")
    return [
        _PendingAction(ilsa.click_button(offer, "Challenge"), "1 → 2"),
        _PendingAction(tovan.run_command("roll", stats=inputs.stats, difficulty=2), "Tovan rolls"),
        _PendingAction(send_spend(driver, marek), "1 → 0"),
        _PendingAction(oriel.run_command("threat", change=1), "Threat"),
        _PendingAction(send_offer(driver, "Pell", inputs.belief_text), "Comply"),
    ]


async def _measure_action(action: _PendingAction, start_time: float) -> float | None:
    """Return the seconds from `start_time` to the action's public message, or None on failure."""
    try:
        response = await action.interaction
        message = response.message
        if response.is_deferred and response.is_ephemeral:
            # The bot completes the ephemeral deferral first, and sends the result as a follow-up.
            message = await response.wait_for_followup()
    except ResponseTimeoutError:
        return None
    is_successful = message and not message.is_ephemeral and action.expected_text in message.text
    return perf_counter() - start_time if is_successful else None


def _build_cells(
    responses: Sequence[InteractionResponse],
    success_latencies: Sequence[float],
    committed_ids: set[int],
    elapsed_seconds: float,
    cpu_seconds: float,
) -> report.Row:
    sent_ids = {int(response.interaction_payload["id"]) for response in responses}
    acknowledgement_latencies = [
        response.acknowledgement_latency_seconds
        for response in responses
        if response.acknowledgement_latency_seconds is not None
    ]
    timeout_count = len(responses) - len(acknowledgement_latencies)
    failure_count = len(responses) - len(success_latencies)
    lost_count = len(sent_ids - committed_ids)
    return (
        len(responses),
        timeout_count,
        failure_count,
        lost_count,
        timeout_count == failure_count == lost_count == 0,
        sum(response.is_deferred for response in responses),
        report.format_milliseconds(max(acknowledgement_latencies, default=None)),
        report.format_milliseconds(median(success_latencies) if success_latencies else None),
        round(len(success_latencies) / elapsed_seconds),
        report.format_milliseconds(cpu_seconds / len(responses)),
    )
