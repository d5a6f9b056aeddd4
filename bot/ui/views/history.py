"""A mission's recap and log, and a character's history."""
from collections import Counter
from dataclasses import replace
from datetime import datetime, timezone
from itertools import groupby
from typing import Sequence

from discord import ButtonStyle

from bot.models import BeliefEventType, Mission, ParticipantStatus
from bot.repositories.journal import LogEntry
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_count
from bot.service.cards import create_card_key
from bot.service.history import FIRST_PAGE_CURSOR, LOG_PAGE_SIZE, CharacterArc, Recap
from bot.sheets.history import SheetHistoryEntry
from bot.ui import custom_ids
from bot.ui.markup import escape_text, get_utf16_length, truncate_utf16
from bot.ui.pagination import MAX_PAGE_LENGTH
from bot.ui.payloads import Button, ButtonLine, Line, MessagePayload
from bot.ui.views.characters import create_restore_button
from bot.ui.views.common import (
    format_belief,
    format_directives,
    format_event,
    format_section,
    format_text,
)

_HISTORY_VERBS = {
    BeliefEventType.COMPLIED: "Complied with",
    BeliefEventType.CHALLENGED: "Challenged",
    BeliefEventType.CROSSED_OUT: "Challenged and crossed out",
    BeliefEventType.REFUSED: "Refused a point over",
    BeliefEventType.REWRITTEN: "Rewrote",
    BeliefEventType.RECOVERED: "Recovered",
    BeliefEventType.REMOVED: "Let go of",
    BeliefEventType.GAINED: "Took up",
}
_DILEMMA_EVENT_TYPES = (
    BeliefEventType.COMPLIED,
    BeliefEventType.CHALLENGED,
    BeliefEventType.CROSSED_OUT,
    BeliefEventType.REFUSED,
)
# Reserves part of MAX_PAGE_LENGTH for the entry's timestamp and user name.
_MAX_LOG_TEXT_LENGTH = MAX_PAGE_LENGTH - 300


def render_recap(recap: Recap) -> MessagePayload:
    mission, ruleset = recap.mission, get_ruleset(recap.mission)
    restore_lines = [
        ButtonLine(
            f"• {escape_text(belief.character.name)}: {format_belief(belief)}",
            [create_restore_button(belief.character, belief, len(recap.crossed_out_beliefs))],
        )
        for belief in recap.crossed_out_beliefs
        if belief.character
    ]
    restore_own_button = Button(
        ruleset.restore_verb, custom_ids.RestoreOwnBelief(mission.id), ButtonStyle.success
    )
    title = escape_text(mission.title)
    return MessagePayload(
        f"The {ruleset.mission_noun} “{title}” is over. {_format_totals(recap)}",
        ruleset,
        title=f"Recap: {title}",
        lines=[
            *format_section(f"Still to {ruleset.restore_verb.lower()}", restore_lines),
            *_format_recap_lines(recap),
        ],
        buttons=[restore_own_button] if len(restore_lines) > 1 else [],
        source=custom_ids.ShowRecap(mission.id),
        card_key=create_card_key(mission) if restore_lines else None,
    )


def format_log_file_header(recap: Recap) -> str:
    """Format the start of a Markdown document, which `format_log_file_entries` continues."""
    mission = recap.mission
    summary = f"{get_ruleset(mission).name}. {_format_totals(recap)}"
    lines = [f"# {escape_text(mission.title)}", "", summary]
    lines += [f"{line}  " for line in _format_recap_lines(recap)]
    return "\n".join([*lines, "", "## Log", "", ""])


def format_log_file_entries(audience: Audience, entries: Sequence[LogEntry]) -> str:
    return "".join(
        f"- {datetime.fromtimestamp(entry.created_at, timezone.utc):%Y-%m-%d %H:%M} UTC · "
        f"{_format_log_entry(audience, entry)}\n"
        for entry in entries
    )


def render_log_page(
    audience: Audience,
    mission: Mission,
    entries: Sequence[LogEntry],
    page: custom_ids.ShowLog,
) -> MessagePayload:
    lines: list[str] = []
    page_length = 0
    for entry in entries[:LOG_PAGE_SIZE]:
        line = (
            f"<t:{entry.created_at}:R> {_format_log_entry(audience, entry, _MAX_LOG_TEXT_LENGTH)}"
        )
        page_length += get_utf16_length(line) + 1
        if page_length > MAX_PAGE_LENGTH:
            break
        lines.append(line)
    cursors = {"Newest": FIRST_PAGE_CURSOR} if page.before_id != FIRST_PAGE_CURSOR else {}
    if len(entries) > len(lines):
        cursors["Older"] = entries[len(lines) - 1].id
    is_partial = isinstance(page, custom_ids.ShowRecentLog)
    scope = " since your last action" if is_partial else ""
    return MessagePayload(
        f"The log of “{escape_text(mission.title)}”{scope}, newest first.",
        get_ruleset(mission),
        lines=lines or ["Nothing new." if is_partial else "Nothing yet."],
        buttons=[
            Button(label, replace(page, before_id=cursor)) for label, cursor in cursors.items()
        ],
        is_ephemeral=True,
        is_update=True,
    )


def render_character_history(arc: CharacterArc) -> MessagePayload:
    character, entries = arc.character, arc.latest_entries
    ruleset, character_name = get_ruleset(character), escape_text(character.name)
    lines: list[Line] = []
    for title, mission_entries in groupby(entries, lambda entry: entry.mission_title):
        heading = escape_text(title) or f"Between {ruleset.mission_noun}s"
        lines += format_section(heading, list(map(_format_history_entry, mission_entries)))
    content = f"{character_name}'s arc so far: {format_count(arc.entry_count, 'turning point')}."
    if arc.entry_count > len(entries):
        content += f" Here are the latest {len(entries)}. /character export has them all."
    return MessagePayload(
        content,
        ruleset,
        title=character_name,
        lines=lines or ["Nothing has been tested yet. /suggest brings on a dilemma."],
        is_ephemeral=True,
        source=custom_ids.ShowHistory(character.id),
    )


def _format_totals(recap: Recap) -> str:
    dilemma_count = sum(recap.history_counts[event_type] for event_type in _DILEMMA_EVENT_TYPES)
    scene_count_label = format_count(max(1, recap.mission.scene_count), "scene")
    return f"{scene_count_label}, {format_count(dilemma_count, 'dilemma')}."


def _format_recap_lines(recap: Recap) -> list[Line]:
    lines, audience = format_directives(recap.mission), recap.audience
    listed_count = sum(map(len, recap.history.values()))
    is_complete = listed_count == recap.history_counts.total()
    if not is_complete:
        lines.append(f"\nHere are the latest {listed_count} turning points. The log has them all.")
    for participant in recap.mission.participants:
        entries = recap.history.get(participant.character_id, ())
        history_lines = list(map(_format_history_entry, entries))
        spend_lines = [
            f"• Drew on “{format_text(audience, text)}” for {format_count(count, 'point')}"
            for text, count in recap.spend_counts.get(participant.id, Counter()).items()
        ]
        if history_lines or spend_lines or participant.status is ParticipantStatus.FINISHED:
            if is_complete and not history_lines:
                history_lines = ["• Faced no dilemma this time"]
            heading = escape_text(participant.character.name)
            lines += format_section(heading, history_lines + spend_lines)
    return lines


def _format_history_entry(entry: SheetHistoryEntry) -> str:
    verb = _HISTORY_VERBS[entry.event_type]
    line = f"• {verb} “{escape_text(entry.text)}” ({escape_text(entry.belief_name)})"
    if entry.new_text and entry.new_text != entry.text:
        line += f" → **“{escape_text(entry.new_text)}”**"
    return f"{line}  \n↳ {escape_text(entry.situation)}" if entry.situation else line


def _format_log_entry(audience: Audience, entry: LogEntry, max_length: int | None = None) -> str:
    text = format_event(
        audience.grant_privilege(entry.subject_user_id), entry.event, entry.resource_changes
    )
    if max_length:
        text = truncate_utf16(text, max_length)
    if entry.is_undone:
        text = f"~~{text}~~ (undone)"
    return f"**{escape_text(entry.user_name)}**: {text}"
