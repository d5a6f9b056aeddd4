"""The board's Join button, and the character picker that it can open."""
from functools import partial
from typing import Sequence

from bot.cogs.base import BaseCog
from bot.models import Character, Mission
from bot.rules.rulesets import get_ruleset
from bot.service import participants
from bot.service.game_service import UseCase
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.modals.characters import build_create_modal
from bot.ui.payloads import Button, Response
from bot.ui.router import handle_button, use_read_transaction, use_write_transaction
from bot.ui.views.missions import render_character_picker
from bot.ui.views.requests import render_sheet_or_request


class JoinCog(BaseCog):
    @handle_button(custom_ids.JoinMission)
    async def join_mission(
        self, context: InteractionContext, custom_id: custom_ids.JoinMission
    ) -> Response:
        return await join_or_prompt_for_character(
            context, lambda uow: uow.missions.get_by_id(custom_id.mission_id)
        )

    @handle_button(custom_ids.ListJoinableCharacters)
    @use_read_transaction
    def show_picker_page(
        self, uow: UnitOfWork, custom_id: custom_ids.ListJoinableCharacters
    ) -> Response:
        mission = uow.missions.get_by_id(custom_id.mission_id)
        return _prompt_for_character(
            uow, mission, participants.list_joinable_characters(uow, mission)
        )

    @handle_button(custom_ids.JoinWithCharacter)
    @use_write_transaction
    def join_with_selection(
        self, uow: UnitOfWork, custom_id: custom_ids.JoinWithCharacter
    ) -> Response:
        return _join_with_selection(uow, custom_id)


async def join_or_prompt_for_character(
    context: InteractionContext, load_mission: UseCase[Mission]
) -> Response:
    """Join with the user's only available character, or else prompt for one."""

    def prompt_or_select_character(uow: UnitOfWork) -> Response | custom_ids.JoinWithCharacter:
        mission = load_mission(uow)
        characters = participants.list_joinable_characters(uow, mission)
        # A repeated click must not add a second character without confirmation.
        has_joined = any(member.character.owner_id == uow.user_id for member in mission.crew)
        if len(characters) == 1 and not has_joined:
            return custom_ids.JoinWithCharacter(mission.id, characters[0].id)
        return _prompt_for_character(uow, mission, characters)

    # A modal cannot be deferred, so it must not wait for the write lock.
    result = await context.read(prompt_or_select_character)
    if not isinstance(result, custom_ids.JoinWithCharacter):
        return result
    selection = result
    return await context.write(lambda uow: _join_with_selection(uow, selection))


def join_with_character(uow: UnitOfWork, mission: Mission, character: Character) -> Response:
    request = participants.join_mission(uow, mission, character)
    return render_sheet_or_request(uow, character, request)


def _join_with_selection(uow: UnitOfWork, selection: custom_ids.JoinWithCharacter) -> Response:
    mission = uow.missions.get_by_id(selection.mission_id)
    return join_with_character(uow, mission, uow.characters.get_by_id(selection.character_id))


def _prompt_for_character(
    uow: UnitOfWork, mission: Mission, characters: Sequence[Character]
) -> Response:
    if not characters:
        return build_create_modal(
            get_ruleset(mission),
            is_npc=False,
            mission_id=mission.id,
            unavailable_characters=participants.list_characters_in_other_missions(uow, mission),
        )
    payload = render_character_picker(
        "Who joins?",
        characters,
        partial(custom_ids.JoinWithCharacter, mission.id),
        source=custom_ids.ListJoinableCharacters(mission.id),
    )
    custom_id = custom_ids.CreateCharacter(mission.ruleset_key, is_npc=False, mission_id=mission.id)
    payload.buttons = [Button("New character", custom_id)]
    return payload
