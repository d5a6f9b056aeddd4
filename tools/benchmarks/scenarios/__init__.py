"""Interaction sequences that together use every command, button, modal and autocomplete.

`set_up_mission` runs first, and `tear_down_mission` runs last. The REPEATABLE_SCENARIOS run in any
order. Each deletes before it creates, so it also runs in a mission at maximum capacity.

Buttons that appear only on paginated or truncated messages are clicked by custom id.
"""

from collections.abc import Awaitable, Callable

from tools.benchmarks.driver import MissionDriver
from tools.benchmarks.scenarios import (
    approvals,
    autocomplete,
    characters,
    contests,
    context_menus,
    dilemmas,
    missions,
    pending,
    rolls,
    scenes,
    task_calls,
    tracks,
    turn_orders,
)
from tools.benchmarks.scenarios.missions import set_up_mission, tear_down_mission

__all__ = [
    "ALL_SCENARIOS",
    "REPEATABLE_SCENARIOS",
    "TYPICAL_SCENARIOS",
    "Scenario",
    "set_up_mission",
    "tear_down_mission",
]

Scenario = Callable[[MissionDriver], Awaitable[None]]

REPEATABLE_SCENARIOS: tuple[Scenario, ...] = (
    dilemmas.offer_dilemma_by_command,
    dilemmas.offer_dilemma_by_button,
    dilemmas.suggest_dilemmas,
    dilemmas.veto_answer,
    dilemmas.recover_drive,
    approvals.request_to_join,
    approvals.request_sheet_change,
    rolls.roll_dice,
    rolls.adjust_roll_and_spend_momentum,
    rolls.reveal_secret_roll,
    rolls.spend_determination,
    rolls.spend_on_dice,
    rolls.adjust_pools,
    task_calls.roll_called_tasks,
    task_calls.offer_dilemma_on_task,
    contests.oppose_rolls,
    tracks.run_extended_task,
    turn_orders.play_round,
    scenes.run_parallel_scenes,
    pending.answer_dilemma_remotely,
    pending.roll_task_remotely,
    pending.set_notification_level,
    context_menus.offer_dilemma_from_post,
    context_menus.show_user_sheet,
    autocomplete.autocomplete_options,
    characters.view_and_edit_sheets,
    characters.edit_beliefs,
    characters.set_rating,
    characters.export_and_import_character,
    missions.leave_and_rejoin_mission,
    missions.administer_mission,
    missions.view_log_and_mission_list,
)
ALL_SCENARIOS: tuple[Scenario, ...] = (set_up_mission, *REPEATABLE_SCENARIOS, tear_down_mission)

# Produces the distribution of journal entries of a typical mission.
TYPICAL_SCENARIOS: tuple[Scenario, ...] = (
    dilemmas.offer_dilemma_by_command,
    dilemmas.offer_dilemma_by_button,
    rolls.spend_determination,
    *[rolls.roll_dice] * 3,
)
