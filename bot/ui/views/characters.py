"""A character's sheet, the list of characters, and the preview of an import."""
from typing import Sequence

from discord import ButtonStyle

from bot.models import Belief, Character, Participant
from bot.models.missions import list_participations
from bot.rules import limits
from bot.rules.pools import STARTING_DETERMINATION
from bot.rules.privacy import Audience
from bot.rules.rulesets import RULESETS, get_ruleset
from bot.rules.spends import list_borrowed_talents
from bot.rules.text import format_count, truncate_text
from bot.service.cards import create_card_key
from bot.service.unit_of_work import UnitOfWork
from bot.sheets import fields
from bot.sheets.sheet import Sheet, create_sheet
from bot.ui import custom_ids
from bot.ui.drafts import Draft
from bot.ui.markup import escape_text, format_mention
from bot.ui.payloads import Button, Line, MessagePayload
from bot.ui.views.common import (
    format_belief,
    format_bullets,
    format_determination,
    format_result,
    format_section,
)


def render_sheet(uow: UnitOfWork, character: Character) -> MessagePayload:
    """Render the sheet. If `uow` recorded an event, its description is the message content."""
    ruleset, character_name = get_ruleset(character), escape_text(character.name)
    status, participations = _format_status(character), list_participations(character)
    # An NPC's state in one mission must not be shown in another.
    participant = participations[0] if len(participations) == 1 else None
    audience = uow.get_channel_audience(participant.mission if participant else None)
    if character.is_npc:
        audience = uow.get_user_audience().grant_privilege(uow.user_id)
    crossed_out_beliefs = [belief for belief in character.beliefs if belief.is_crossed_out]
    return MessagePayload(
        format_result(uow, uow.result) if uow.result else f"{character_name}: {status}",
        ruleset,
        title=character_name,
        lines=[
            f"{ruleset.name} · played by {format_mention(character.owner_id)}",
            status,
            *format_sheet(
                create_sheet(character), *_format_participant(uow, audience, participant)
            ),
        ],
        buttons=[
            Button("Edit", custom_ids.EditSheet(character.id)),
            Button("Details", custom_ids.EditDetails(character.id)),
            Button("History", custom_ids.ShowHistory(character.id)),
            *(
                create_restore_button(character, belief, len(crossed_out_beliefs))
                for belief in crossed_out_beliefs
            ),
        ],
        is_ephemeral=character.is_npc,
        source=custom_ids.ShowSheet(character.id),
        # Any other sheet has no button that can become invalid.
        card_key=create_card_key(character) if crossed_out_beliefs else None,
    )


def create_restore_button(character: Character, belief: Belief, button_count: int) -> Button:
    """Create a Rewrite or Recover button, which names the belief if there are several."""
    label = get_ruleset(character).restore_verb
    if button_count > 1:
        belief_name = belief.stat or truncate_text(belief.text, 24)
        label += f": {belief_name} ({truncate_text(character.name, 16)})"
    return Button(label, custom_ids.RestoreBelief(belief.id), ButtonStyle.primary)


def render_character_list(characters: Sequence[Character]) -> MessagePayload:
    if not characters:
        content = "There are no characters here yet. Make one with /character create."
        return MessagePayload(content, is_ephemeral=True)
    return MessagePayload(
        f"{format_count(len(characters), 'character')} in this server, with yours first.",
        lines=[
            f"**{escape_text(character.name)}**{' (NPC)' if character.is_npc else ''} · "
            f"{get_ruleset(character).name} · {format_mention(character.owner_id)}"
            for character in characters
        ],
        is_ephemeral=True,
        source=custom_ids.ListCharacters(),
    )


def render_import_preview(draft: Draft[Sheet], unused_name: str) -> MessagePayload:
    sheet = draft.value
    ruleset, character_name = RULESETS[sheet.ruleset_key], escape_text(sheet.name)
    sentences = [f"Save {character_name}? This preview expires in 24 hours."]
    buttons = [Button("Save", custom_ids.SaveImport(draft.id, False), ButtonStyle.success)]
    if unused_name != sheet.name:
        sentences.append(
            "You already have a character of that name. Save keeps both, as "
            f"“{escape_text(unused_name)}”. Replace overwrites the one that you have."
        )
        buttons.append(Button("Replace", custom_ids.SaveImport(draft.id, True), ButtonStyle.danger))
    if len(sheet.beliefs) > limits.MAX_BELIEFS:
        sentences.append(
            f"The file has {len(sheet.beliefs)} {ruleset.beliefs_label}, and a sheet has room for "
            f"{limits.MAX_BELIEFS}, so you will pick which to keep."
        )
    lines = [ruleset.name, *format_sheet(sheet)]
    if sheet.history:
        lines.append(f"\nHistory: {format_count(len(sheet.history), 'entry', 'entries')}")
    source = custom_ids.ShowImportPreview(draft.id)
    return MessagePayload(
        " ".join(sentences),
        ruleset,
        character_name,
        lines,
        buttons,
        is_ephemeral=True,
        source=source,
    )


def _format_status(character: Character) -> str:
    if character.is_npc:
        return "NPC, running on Threat"
    if participations := list_participations(character):
        return f"Determination {format_determination(participations[0].determination)}"
    return (
        f"Determination {format_determination(STARTING_DETERMINATION)} "
        f"at the start of each {get_ruleset(character).mission_noun}"
    )


def _format_participant(
    uow: UnitOfWork, audience: Audience, participant: Participant | None
) -> tuple[list[str], list[str]]:
    """Return the lines of the participant's borrowed talents, and of its traits."""
    if participant is None:
        return [], []
    talents = [talent.text for talent in participant.borrowed_talents]
    if talents and uow.is_in_mission(participant.mission):
        scene = uow.find_scene(participant.mission)
        talents = list_borrowed_talents(participant, scene) if scene else []
    trait_suffix = f" (this {get_ruleset(participant.character).mission_noun})"
    return (
        format_bullets(map(audience.filter_text, talents), " (this scene)"),
        format_bullets(map(audience.filter_text, participant.traits), trait_suffix),
    )


def format_sheet(
    sheet: Sheet, extra_talent_lines: Sequence[str] = (), extra_trait_lines: Sequence[str] = ()
) -> list[Line]:
    ruleset = RULESETS[sheet.ruleset_key]
    lines = format_section(ruleset.beliefs_label, _format_beliefs(sheet) or ["None yet."])
    for group in fields.get_rating_groups(ruleset).values():
        ratings = fields.format_ratings(sheet.ratings, group)
        lines += format_section(group.plural, [ratings] if ratings else [])
    talents = [*format_bullets(sheet.talents), *extra_talent_lines]
    traits = [*format_bullets(sheet.traits), *extra_trait_lines]
    lines += format_section("Focuses", format_bullets(sheet.focuses))
    return lines + format_section("Talents", talents) + format_section("Traits", traits)


def _format_beliefs(sheet: Sheet) -> list[str]:
    stats = RULESETS[sheet.ruleset_key].belief_stats
    if not stats:
        return [f"• {format_belief(belief)}" for belief in sheet.beliefs]
    statements = {belief.stat: f": {format_belief(belief)}" for belief in sheet.beliefs}
    return [
        f"• {stat} {sheet.ratings.get(stat, '(no score)')}{statements.get(stat, '')}"
        for stat in sorted(stats, key=lambda stat: -sheet.ratings.get(stat, 0))
    ]
