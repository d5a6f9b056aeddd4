"""The delay and memory that one user's heaviest work costs another guild."""

import asyncio
import gzip
import json
import re
import resource
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import perf_counter

from bot.rules.limits import MAX_HISTORY_ENTRIES
from bot.sheets.files import create_document
from bot.storage.urls import create_sqlite_url
from tools.benchmarks import report, seeding
from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.errors import NoMatchingActionError
from tools.benchmarks.harness import BenchmarkHarness, open_harness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.probe import PROBE_INTERVAL_SECONDS, ROLL_STATS, measure_probe_latencies
from tools.benchmarks.process_metrics import read_resident_bytes
from tools.benchmarks.queries import read_interaction_ids
from tools.benchmarks.responses import check_response
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.fake_discord import (
    Attachment,
    BotProcess,
    InteractionResponse,
    Member,
    ResponseTimeoutError,
)

MAX_DELAY_SECONDS = 0.25
MAX_MEMORY_GROWTH_BYTES = 100_000_000
CONCURRENT_IMPORT_COUNT = 8
LONG_HISTORY_COUNT = 10
MISSION_ENTRY_COUNT = 50_000
BURST_GUILD_COUNT = 200
BURST_ROLLS_PER_GUILD = 25

_MEASUREMENT_HEADER = ("Duration", "Rolls", "Max delay", "Memory growth", "Met")


class _Probe:
    """Collects one table row for each piece of work."""

    def __init__(self, harness: BenchmarkHarness, process: BotProcess) -> None:
        self.rows: list[report.Row] = []
        self._member = harness.add_guild().add_member("probe")
        self._process = process
        self._initial_bytes = read_resident_bytes(process)

    async def measure_work(self, label: str, work: Awaitable[object]) -> None:
        process_directory = Path(f"/proc/{self._process.pid}")
        # Resets the peak resident set size.
        (process_directory / "clear_refs").write_text("5")
        start_time = perf_counter()
        latencies = await measure_probe_latencies(self._member, work)
        duration_seconds = perf_counter() - start_time
        [peak_kib] = re.findall(r"VmHWM:\s*(\d+)", (process_directory / "status").read_text())
        growth_bytes = int(peak_kib) * 1024 - self._initial_bytes
        self.rows.append(
            (
                label,
                f"{duration_seconds:.1f} s",
                len(latencies),
                f"{max(latencies) * 1000:,.0f} ms",
                report.format_size(growth_bytes),
                max(latencies) <= MAX_DELAY_SECONDS and growth_bytes <= MAX_MEMORY_GROWTH_BYTES,
            )
        )


async def run_benchmark(options: BenchmarkOptions) -> None:
    cases: dict[str, Callable[[], Awaitable[None]]] = {
        "imports": partial(_run_case, "Imports", _measure_imports),
        "histories": partial(_run_case, "Long histories", _measure_long_histories),
        "journals": partial(_run_case, "Long journals", _measure_long_journals),
        "burst": _measure_burst,
    }
    names = [name for name in cases if re.search(options.action_pattern, name, re.IGNORECASE)]
    if not names:
        raise NoMatchingActionError
    report.print_heading(
        "Guild isolation",
        f"A second guild rolls every {PROBE_INTERVAL_SECONDS * 1000:.0f} ms. The targets are a "
        f"delay of at most {MAX_DELAY_SECONDS * 1000:.0f} ms, and a peak resident set at most "
        f"{report.format_size(MAX_MEMORY_GROWTH_BYTES)} above that at startup.",
    )
    for name in names:
        await cases[name]()


async def _run_case(
    title: str, measure_case: Callable[[BenchmarkHarness, _Probe], Awaitable[None]]
) -> None:
    async with open_harness() as harness:
        probe = _Probe(harness, await harness.start_bot())
        await measure_case(harness, probe)
    report.print_table((title, *_MEASUREMENT_HEADER), probe.rows)


async def _measure_imports(harness: BenchmarkHarness, probe: _Probe) -> None:
    member = harness.add_guild().add_member("importer")
    invalid_files = {
        "A name with 160,000 combining marks": _create_file(name="a" + "\u0301\u0316" * 80_000),
        "Two million empty arrays": _create_file(talents=[[]] * 2_000_000),
        "A 30 MB string with an emoji": _create_file(name="🖖" + "a" * 30_000_000),
    }
    for label, content in invalid_files.items():
        upload = _upload_file(member, gzip.compress(content), "That file")
        await probe.measure_work(label, upload)
    content = _create_long_history_file()
    await probe.measure_work(
        f"{CONCURRENT_IMPORT_COUNT} imports of {report.format_size(len(content))} at once",
        asyncio.gather(
            *(_upload_file(member, content, "[Save]") for _ in range(CONCURRENT_IMPORT_COUNT))
        ),
    )


async def _measure_long_histories(harness: BenchmarkHarness, probe: _Probe) -> None:
    member = harness.add_guild().add_member("importer")
    preview = await _upload_file(member, _create_long_history_file(), "[Save]")
    await probe.measure_work(
        f"Save, {MAX_HISTORY_ENTRIES:,} history entries", member.click_button(preview, "Save")
    )
    for command_name, expected_text in (
        ("character history", f"{MAX_HISTORY_ENTRIES} turning points"),
        ("character export", ".json"),
    ):
        await probe.measure_work(
            f"/{command_name}", _run_command(member, command_name, expected_text)
        )
    for index in range(1, LONG_HISTORY_COUNT):
        preview = await _upload_file(member, _create_file(name=f"Copy {index}"), "[Save]")
        await member.click_button(preview, "Save")
    _copy_history_to_other_characters(harness.get_database_path())
    await probe.measure_work(
        f"/data export, {LONG_HISTORY_COUNT} such characters",
        _run_command(member, "data export", ".json.gz]"),
    )
    await probe.measure_work("/character delete", _delete_character(harness, member))
    await probe.measure_work("/data erase, the other characters", _erase_data(member, "Mine"))


async def _measure_long_journals(harness: BenchmarkHarness, probe: _Probe) -> None:
    guild = harness.add_guild()
    driver = MissionDriver(guild, STA_INPUTS)
    await seeding.seed_mission(driver, harness.get_database_path(), MISSION_ENTRY_COUNT)
    await probe.measure_work(
        f"/data export scope:Server, {MISSION_ENTRY_COUNT:,} entries",
        _run_command(driver.gm, "data export", ".json", scope="Server"),
    )
    await probe.measure_work("End mission", _end_mission(driver.gm))
    driver = MissionDriver(guild, STA_INPUTS)
    await seeding.seed_mission(driver, harness.get_database_path(), MISSION_ENTRY_COUNT)
    for label, member, scope in (
        (f"with no data, {2 * MISSION_ENTRY_COUNT:,} entries", guild.add_member("guest"), "Mine"),
        ("by a player", driver.players[0], "Mine"),
        ("scope:Server", driver.gm, "Server"),
    ):
        await probe.measure_work(f"/data erase {label}", _erase_data(member, scope))


async def _measure_burst() -> None:
    async def send_roll(member: Member) -> None:
        with suppress(ResponseTimeoutError):
            await member.run_command("roll", stats=ROLL_STATS)

    async with open_harness() as harness:
        process = await harness.start_bot()
        # The fake Discord opens one socket per concurrent request.
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
        members = [
            guild.add_member(f"player {index}")
            for guild in (harness.add_guild() for _ in range(BURST_GUILD_COUNT))
            for index in range(BURST_ROLLS_PER_GUILD)
        ]
        await asyncio.gather(*map(send_roll, members))
        await process.stop_process()
        stored_ids = await read_interaction_ids(create_sqlite_url(harness.get_database_path()))
        acknowledged_ids = {
            int(interaction.response.interaction_payload["id"])
            for interaction in harness.discord.interactions.values()
            if interaction.response.acknowledgement_latency_seconds is not None
        }
    unacknowledged_count = len(stored_ids - acknowledged_ids)
    counts = (len(members), len(acknowledged_ids), len(stored_ids), unacknowledged_count)
    report.print_table(
        ("Burst of rolls", "Acknowledged", "Stored", "Stored but unacknowledged", "Met"),
        [(*counts, unacknowledged_count == 0)],
    )


def _create_file(**fields: object) -> bytes:
    character: dict[str, object] = {"name": "Ilsa", "game": "sta"}
    document = create_document([character | fields])
    return json.dumps(document, ensure_ascii=False).encode()


def _create_long_history_file() -> bytes:
    entry = {"event": "complied", "belief": "Value", "wording": STA_INPUTS.belief_text}
    return _create_file(
        history=[
            {**entry, "situation": f"A distress call from relay station {index}"}
            for index in range(MAX_HISTORY_ENTRIES)
        ]
    )


def _copy_history_to_other_characters(database_path: Path) -> None:
    columns = "mission_title, event_type, belief_name, text, situation, new_text"
    with closing(sqlite3.connect(database_path)) as connection:
        with connection:
            connection.execute(
                f"INSERT INTO belief_history_entries (character_id, {columns}) "
                f"SELECT characters.id, {columns} FROM characters CROSS JOIN "
                "belief_history_entries WHERE characters.id != character_id"
            )
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _run_command(
    member: Member, command_name: str, expected_text: str, **option_values: str | Attachment
) -> InteractionResponse:
    response = await member.run_command(command_name, **option_values)
    check_response(response, expected_text, is_ephemeral=True)
    return response


async def _upload_file(member: Member, content: bytes, expected_text: str) -> InteractionResponse:
    attachment = Attachment("character.json", content)
    return await _run_command(member, "character import", expected_text, file=attachment)


async def _delete_character(harness: BenchmarkHarness, member: Member) -> None:
    """Delete a character, and await the background deletion of its history."""
    await _run_command(member, "character delete", "[Restore]", character="Ilsa")
    with closing(sqlite3.connect(harness.get_database_path())) as connection:
        while len(connection.execute("SELECT id FROM characters").fetchall()) == LONG_HISTORY_COUNT:
            await asyncio.sleep(PROBE_INTERVAL_SECONDS)


async def _erase_data(member: Member, scope: str) -> None:
    confirmation = await _run_command(member, "data erase", "[Erase]", scope=scope)
    check_response(await member.click_button(confirmation, "Erase"), "Erased", is_ephemeral=True)


async def _end_mission(gm: Member) -> None:
    confirmation = await _run_command(gm, "mission end", "[End mission]")
    check_response(await gm.click_button(confirmation, "End mission"), "Recap", ".md")
