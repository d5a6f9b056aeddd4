"""Action latency with the maximum crew, Directives and characters."""

from bot.rules.limits import MAX_CHARACTERS_PER_USER, MAX_CREW_SIZE, MAX_DIRECTIVES
from tools.benchmarks.driver import CREW_NAMES, MissionDriver
from tools.benchmarks.harness import BenchmarkHarness
from tools.benchmarks.options import BenchmarkOptions
from tools.benchmarks.parts.action_latency import RoundRunner, compare_with_baseline
from tools.benchmarks.ruleset_inputs import STA_INPUTS, RulesetInputs
from tools.benchmarks.runner import run_scenarios, warm_up_bot
from tools.benchmarks.samples import SampleCallback, SamplePredicate
from tools.benchmarks.scenarios import REPEATABLE_SCENARIOS, set_up_mission
from tools.benchmarks.scenarios.characters import create_character
from tools.benchmarks.scenarios.missions import join_with_new_character

MAX_ROUND_COUNT = 10


async def run_benchmark(options: BenchmarkOptions) -> None:
    await compare_with_baseline(
        "Latency at maximum capacity",
        f"in a mission with {MAX_CREW_SIZE} participants and {MAX_DIRECTIVES} Directives, in a "
        f"guild with {MAX_CHARACTERS_PER_USER} characters",
        _create_round_runner,
        min(options.round_count, MAX_ROUND_COUNT),
        options.action_pattern,
    )


async def _create_round_runner(
    harness: BenchmarkHarness,
    inputs: RulesetInputs,
    is_selected: SamplePredicate,
    sample_callback: SampleCallback,
) -> RoundRunner:
    driver = MissionDriver(harness.add_guild(), inputs)
    await set_up_mission(driver)
    await _add_characters(driver)
    if inputs is STA_INPUTS:
        await _add_directives(driver)
    scenarios = await warm_up_bot(driver, is_selected, REPEATABLE_SCENARIOS)
    driver.sample_callback = sample_callback
    return lambda: run_scenarios(driver, scenarios)


async def _add_characters(driver: MissionDriver) -> None:
    # The range excludes its upper bound, because the non-participant character already exists.
    for character_number in range(len(CREW_NAMES) + 1, MAX_CHARACTERS_PER_USER):
        player = driver.guild.add_member(f"player {character_number}")
        name = f"Voyager {character_number}"
        if character_number <= MAX_CREW_SIZE:
            await join_with_new_character(driver, player, name)
        else:
            await create_character(driver, player, name)


async def _add_directives(driver: MissionDriver) -> None:
    for directive_index in range(len(driver.inputs.directive_options), MAX_DIRECTIVES):
        text = f"Chart the moons of planet {directive_index}"
        await driver.measure_write(
            driver.gm.run_command("directive add", kind="Objective", text=text), text
        )
