"""Ephemeral messages about missions: pickers, the list of missions and the prompt to end one."""
from typing import Callable, Sequence

from discord import ButtonStyle

from bot.models import Character, Mission
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_count, truncate_text
from bot.service import missions
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.custom_ids import CustomId
from bot.ui.markup import escape_text, format_mention
from bot.ui.payloads import Button, ButtonLine, Line, MessagePayload


def render_character_picker(
    prompt: str,
    characters: Sequence[Character],
    create_custom_id: Callable[[int], CustomId],
    source: CustomId,
) -> MessagePayload:
    """Render one button for each character. `create_custom_id` takes the character's id."""
    lines = [
        ButtonLine(
            f"• {escape_text(character.name)} · "
            f"{'NPC' if character.is_npc else format_mention(character.owner_id)}",
            [Button(character.name, create_custom_id(character.id))],
        )
        for character in characters
    ]
    ruleset = get_ruleset(characters[0])
    return MessagePayload(prompt, ruleset, lines=lines, is_ephemeral=True, source=source)


def render_mission_list(uow: UnitOfWork) -> MessagePayload:
    lines: list[Line] = []
    for mission in missions.list_user_missions(uow):
        title, ruleset = _get_readable_title(uow, mission), get_ruleset(mission)
        text = f"**{escape_text(title)}** · {ruleset.name} · <#{mission.channel_id}>"
        label = f"End: {truncate_text(title)}"
        button = Button(label, custom_ids.PromptEndMission(mission.id))
        lines.append(ButtonLine(text, [button]) if missions.can_end_mission(uow, mission) else text)
    if not lines:
        content = "You are in no running game. Begin one with /mission start."
        return MessagePayload(content, is_ephemeral=True)
    content = f"{format_count(len(lines), 'game')} running."
    return MessagePayload(content, lines=lines, is_ephemeral=True, source=custom_ids.ListMissions())


def render_end_prompt(uow: UnitOfWork, mission: Mission) -> MessagePayload:
    title = escape_text(_get_readable_title(uow, mission))
    return MessagePayload(
        f"End “{title}”? Open dilemmas lapse, Determination does not carry "
        "over, and this cannot be undone.",
        buttons=[Button("End mission", custom_ids.EndMission(mission.id), ButtonStyle.danger)],
        is_ephemeral=True,
    )


def _get_readable_title(uow: UnitOfWork, mission: Mission) -> str:
    owner_ids = (member.character.owner_id for member in mission.crew)
    return uow.get_user_audience(mission).grant_privilege(*owner_ids).filter_text(mission.title)
