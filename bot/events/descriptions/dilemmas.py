"""The descriptions of events about dilemmas."""

from bot.events import dilemmas
from bot.events.descriptions.base import (
    CLOSED_PHRASES,
    describe_value,
    format_optional,
    join_sentences,
)
from bot.models import Choice, RequestStatus, TaskCall

_CHOICE_VERBS = {
    Choice.COMPLY: "complies with",
    Choice.CHALLENGE: "challenges",
    Choice.REFUSE: "refuses the point offered for",
}


@describe_value.register
def _describe_dilemma_updated(event: dilemmas.DilemmaUpdated) -> str:
    belief_name = " ".join(filter(None, (event.stat, event.belief_kind)))
    belief_phrase = (
        f"the {belief_name} “{event.belief_text}”"
        if event.belief_text
        else f"a private {belief_name}"
    )
    if event.status in CLOSED_PHRASES:
        return (
            f"{event.character_name}'s dilemma on {belief_phrase} {CLOSED_PHRASES[event.status]}."
        )
    if event.choice:
        verb = _CHOICE_VERBS[event.choice]
    elif event.status is RequestStatus.AWAITING_APPROVAL:
        verb = "suggests a dilemma on"
    else:
        verb = "faces a dilemma over"
    return join_sentences(
        f"{event.character_name} {verb} {belief_phrase}.",
        format_optional("Complication: “{}”.", event.complication),
        format_optional("Situation: {}", event.situation),
    )


@describe_value.register
def _describe_complication_named(event: dilemmas.ComplicationNamed) -> str:
    return f"{event.character_name}'s complication is “{event.complication}”."


@describe_value.register
def _describe_reminder_sent(event: dilemmas.ReminderSent) -> str:
    subject = "a called roll" if event.table_name == TaskCall.__tablename__ else "an open dilemma"
    return f"The GM reminds {event.character_name or 'everyone'} of {subject}."


@describe_value.register
def _describe_action_abandoned(event: dilemmas.ActionAbandoned) -> str:
    return f"{event.character_name} abandons the action, which ends the terms on {event.stat}."
