"""The button and modal that oppose a roll."""
from dataclasses import replace

from bot.cogs.base import BaseCog
from bot.repositories.characters import OPTION_VALUE_PREFIX
from bot.rules import permissions, spends
from bot.rules.rulesets import get_ruleset
from bot.service import contests, rolls
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.modals import roll_options
from bot.ui.payloads import ModalField, ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.rolls import render_roll

_DEFAULT_NPC_NAME = "An NPC"


class ContestCog(BaseCog):
    @handle_button(custom_ids.OpposeRoll)
    @use_read_transaction
    def open_oppose_modal(self, uow: UnitOfWork, custom_id: custom_ids.OpposeRoll) -> Response:
        defence = contests.get_opposable_roll(uow, custom_id.roll_id)
        mission = defence.mission or uow.missions.find_running()
        fields: list[ModalField] = []
        if mission:
            opponents = contests.list_opponents(uow, mission, defence)
            is_gm = permissions.is_gm(mission, uow.user_id)
            own_crew = uow.participants.list_owned_crew()
            if is_gm or len(own_crew) > 1:
                fields = roll_options.create_roller_fields(opponents, uow.user_id, is_gm)
            elif own_crew:
                beliefs = spends.list_die_setting_beliefs(own_crew[0])
                fields = roll_options.create_player_fields(get_ruleset(mission), beliefs)
        defender_name = uow.get_user_audience(mission).filter_text(defence.roller_name)
        return roll_options.build_oppose_modal(defence, defender_name, fields)

    @handle_modal(custom_ids.OpposeRoll)
    @use_write_transaction
    def submit_attack(
        self, uow: UnitOfWork, custom_id: custom_ids.OpposeRoll, values: ModalValues
    ) -> Response:
        defence = contests.get_opposable_roll(uow, custom_id.roll_id)
        # The name text input takes precedence over the select menu's default.
        npc_name = values.get_text(roll_options.NAME_KEY).strip() or None
        character_id = None if npc_name else values.get_selection(roll_options.CHARACTER_KEY)
        if roll_options.CHARACTER_KEY in values.selections and not character_id:
            npc_name = npc_name or _DEFAULT_NPC_NAME
        roll = rolls.make_roll(
            uow,
            values.get_text(roll_options.STATS_KEY),
            replace(roll_options.parse_roll_options(values), defence=defence),
            has_focus=roll_options.parse_focus(values),
            belief_query=values.get_selection(roll_options.BELIEF_KEY),
            character_query=character_id and f"{OPTION_VALUE_PREFIX}{character_id}",
            npc_name=npc_name,
        )
        return render_roll(uow, roll)
