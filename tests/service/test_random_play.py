"""Property tests in both rulesets: invariants hold after each action, and undo reverts each."""
from random import Random

import pytest
from hypothesis import given, settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.events.administration import CharacterInvited
from bot.rules.rulesets import DUNE, STA
from bot.service import undo
from tests.service.random_play import mission_actions, sheet_actions, task_actions
from tests.service.random_play.invariants import assert_invariants
from tests.service.random_play.picker import GM_ID, PRIVATE_TEXT_PREFIX
from tests.service.random_play.simulation import (
    ALL_ACTION_WEIGHTS,
    UNDOABLE_ACTION_WEIGHTS,
    Simulation,
)
from tests.support.service_user import serialize_without_journal

RANDOM_STRATEGY = strategies.randoms(use_true_random=True)
# Few examples with many steps reach states that require long action sequences.
LONG_RUN_SETTINGS = settings(max_examples=settings.default.max_examples // 6, stateful_step_count=6)
STEPS_PER_RULE = 25
UNDO_STEP_COUNT = 30
MAX_COVERAGE_STEPS = 1000
UNCOVERED_GENERATOR_WEIGHT = 9
# Maps a generator to the one that creates its candidates.
PREREQUISITES = {
    mission_actions.generate_complication: mission_actions.generate_recorded_comply,
    mission_actions.generate_abandonment: mission_actions.generate_recorded_comply,
    mission_actions.generate_repeated_offer: mission_actions.generate_answer_veto,
    task_actions.generate_called_roll: task_actions.generate_call,
    task_actions.generate_call_withdrawal: task_actions.generate_call,
    task_actions.generate_offer_on_call: task_actions.generate_call,
    task_actions.generate_reveal: task_actions.generate_task_roll,
    task_actions.generate_attack: task_actions.generate_defence,
}
INAPPLICABLE_GENERATORS = {
    STA.key: {
        mission_actions.generate_offer_on_last_roll,
        mission_actions.generate_abandonment,
        *sheet_actions.DRIVE_GENERATORS,
    },
    DUNE.key: {
        mission_actions.generate_directive_addition,
        mission_actions.generate_directive_removal,
        *sheet_actions.VALUE_GENERATORS,
    },
}


@pytest.fixture(params=[STA, DUNE], ids=lambda ruleset: ruleset.key)
def simulation(request, service, event_loop):
    return Simulation(service, event_loop, request.param)


class SimulationStateMachine(RuleBasedStateMachine):
    """Each rule runs many steps, because Hypothesis's first examples call only one or two rules."""

    def __init__(self, simulation):
        super().__init__()
        self._simulation = simulation
        self._random = None

    @initialize(random=RANDOM_STRATEGY)
    def initialize_simulation(self, random):
        self._random = random
        self._simulation.reset_database()
        self.run_steps(should_fuzz=False)
        self.run_steps(should_fuzz=True)

    @rule(should_fuzz=strategies.booleans())
    def run_steps(self, should_fuzz):
        for _ in range(STEPS_PER_RULE):
            step = self._simulation.run_step_in_random_channel(self._random, should_fuzz)
            assert_invariants(step)
        assert PRIVATE_TEXT_PREFIX not in self._simulation.render_public_text()


def test_invariants_hold_after_every_step(simulation):
    run_state_machine_as_test(
        lambda: SimulationStateMachine(simulation), settings=LONG_RUN_SETTINGS
    )
    assert simulation.accepted_counts and simulation.rejected_counts


def test_every_applicable_generator_produces_accepted_action(simulation):
    random = Random(1)
    inapplicable_generators = INAPPLICABLE_GENERATORS[simulation.ruleset.key]
    uncovered_generators = ALL_ACTION_WEIGHTS.keys() - inapplicable_generators
    simulation.reset_database()
    while uncovered_generators and simulation.step_count < MAX_COVERAGE_STEPS:
        prerequisites = {
            PREREQUISITES.get(generator, generator) for generator in uncovered_generators
        }
        raised_weights = dict.fromkeys(
            uncovered_generators | prerequisites, UNCOVERED_GENERATOR_WEIGHT
        )
        step = simulation.run_step(random, ALL_ACTION_WEIGHTS | raised_weights)
        # The test above checks the common steps, and this one adds the rare ones.
        if step.generator in uncovered_generators:
            assert_invariants(step)
        uncovered_generators -= simulation.accepted_counts.keys()
    assert not uncovered_generators
    public_text = simulation.render_public_text()
    assert "private" in public_text and PRIVATE_TEXT_PREFIX not in public_text


def test_undo_restores_snapshot_before_each_step(simulation):
    @settings(LONG_RUN_SETTINGS)
    @given(RANDOM_STRATEGY)
    def run_and_undo_steps(random):
        simulation.reset_database()
        steps = [
            simulation.run_step(random, UNDOABLE_ACTION_WEIGHTS) for _ in range(UNDO_STEP_COUNT)
        ]
        for step in reversed(steps):
            if any(entry.undo_data for entry in step.list_inserted_rows("journal_entries")):
                result, _ = simulation.run_use_case(GM_ID, undo.undo_action)
                # An owner's withdrawal of a join request stands.
                if isinstance(result.event, CharacterInvited):
                    break
                simulation.refresh_snapshot()
            expected_rows = serialize_without_journal(step.before)
            assert serialize_without_journal(simulation.snapshot) == expected_rows, step.generator

    run_and_undo_steps()
    assert simulation.accepted_counts.total() > simulation.rejected_counts.total()
