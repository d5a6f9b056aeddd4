"""Modals that offer a dilemma and name its complication."""
from typing import Sequence

from bot.models import Belief, Dilemma, Participant, TaskCall, TestScope
from bot.rules import limits
from bot.rules.beliefs import create_belief_option
from bot.rules.matching import create_plain_option
from bot.rules.rulesets import get_ruleset
from bot.service.posts import Quote
from bot.ui import custom_ids
from bot.ui.payloads import ModalField, ModalSpec, SelectField, TextField

BELIEF_KEY = "belief"
SITUATION_KEY = "situation"
COMPLICATION_KEY = "complication"
TEST_SCOPE_KEY = "test_scope"


def build_offer_modal(
    participant: Participant,
    beliefs: Sequence[Belief],
    quote: Quote | None = None,
    task_call: TaskCall | None = None,
) -> ModalSpec:
    ruleset, character = get_ruleset(participant.mission), participant.character
    fields: list[ModalField] = [
        SelectField(BELIEF_KEY, ruleset.belief_noun, list(map(create_belief_option, beliefs))),
        TextField(
            SITUATION_KEY,
            "Situation",
            "What makes it hard?",
            default=quote.text if quote else "",
            is_required=False,
            max_length=limits.SITUATION.max_length,
        ),
        TextField(
            COMPLICATION_KEY,
            "Complication",
            "What goes wrong if they comply? You can also name it afterwards.",
            is_required=False,
            max_length=limits.COMPLICATION.max_length,
        ),
    ]
    if ruleset.has_stat_beliefs and not task_call:
        fields.append(
            SelectField(
                TEST_SCOPE_KEY,
                "Test at hand",
                [create_plain_option(scope.value) for scope in TestScope],
                "If left empty: Last if that Drive has just been rolled, and otherwise Next",
                is_required=False,
            )
        )
    custom_id: custom_ids.CustomId = custom_ids.OfferDilemma(participant.mission.id, character.id)
    if quote:
        custom_id = custom_ids.OfferFromPost(participant.mission.id, character.id, quote.message_id)
    elif task_call:
        custom_id = custom_ids.OfferOnTask(task_call.id, character.id)
    return ModalSpec(f"A dilemma for {character.name}", custom_id, fields)


def build_complication_modal(dilemma: Dilemma) -> ModalSpec:
    field = TextField(
        COMPLICATION_KEY,
        "Complication",
        f"It stays on {dilemma.participant.character.name} as a trait.",
        max_length=limits.COMPLICATION.max_length,
    )
    return ModalSpec("What goes wrong?", custom_ids.NameComplication(dilemma.id), [field])
