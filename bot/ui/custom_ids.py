"""Typed custom ids of buttons and modals.

A custom id is its prefix and its field values, joined by colons, as in "answer:12:Comply". Posted
messages store them indefinitely, so prefixes and field order are a wire format and never change.
A modal uses the custom id of the button that opens it.
"""
from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Callable, ClassVar, get_type_hints

from bot.models import Choice

_CLASSES_BY_PREFIX: dict[str, type[CustomId]] = {}


class CustomId:
    """Subclasses are frozen dataclasses, and pass their prefix as the `prefix` keyword."""

    prefix: ClassVar[str]

    def __init_subclass__(cls, prefix: str | None = None) -> None:
        if prefix:
            cls.prefix = prefix
            _CLASSES_BY_PREFIX[prefix] = cls


def serialize_custom_id(custom_id: CustomId) -> str:
    return ":".join([custom_id.prefix, *map(_serialize_field, vars(custom_id).values())])


def parse_custom_id(text: str) -> CustomId:
    """Invert `serialize_custom_id`. Raise ValueError if `text` is not a valid custom id."""
    prefix, _, arguments = text.partition(":")
    if prefix not in _CLASSES_BY_PREFIX:
        raise ValueError(f"unknown custom id prefix {prefix!r}")
    id_class = _CLASSES_BY_PREFIX[prefix]
    parsers = _get_field_parsers(prefix)
    # The last field can be a nested custom id, which contains colons.
    values = arguments.split(":", len(parsers) - 1) if arguments else []
    return id_class(*(parse(value) for parse, value in zip(parsers, values, strict=True)))


def _serialize_field(value: CustomId | Enum | str | int) -> str:
    if isinstance(value, CustomId):
        return serialize_custom_id(value)
    if isinstance(value, Enum):
        return str(value.value)
    return value if isinstance(value, str) else str(int(value))


@cache
def _get_field_parsers(prefix: str) -> list[Callable[[str], object]]:
    parsers: dict[type, Callable[[str], object]] = {
        bool: lambda text: text == "1",
        CustomId: parse_custom_id,
    }
    type_hints = get_type_hints(_CLASSES_BY_PREFIX[prefix])
    return [parsers.get(hint, hint) for name, hint in type_hints.items() if name != "prefix"]


# General


@dataclass(frozen=True)
class ShowPage(CustomId, prefix="page"):
    page_index: int
    source: CustomId


@dataclass(frozen=True)
class ReopenModal(CustomId, prefix="retry"):
    draft_id: str


@dataclass(frozen=True)
class ConfirmErase(CustomId, prefix="erase"):
    draft_id: str


# Characters


@dataclass(frozen=True)
class ShowSheet(CustomId, prefix="sheet"):
    character_id: int


@dataclass(frozen=True)
class ShowHistory(CustomId, prefix="history"):
    character_id: int


@dataclass(frozen=True)
class ListCharacters(CustomId, prefix="characters"):
    pass


@dataclass(frozen=True)
class ListUserCharacters(CustomId, prefix="user-characters"):
    user_id: int


@dataclass(frozen=True)
class CreateCharacter(CustomId, prefix="create"):
    ruleset_key: str
    is_npc: bool
    # The mission to join, or 0.
    mission_id: int


@dataclass(frozen=True)
class EditSheet(CustomId, prefix="edit"):
    character_id: int


@dataclass(frozen=True)
class EditDetails(CustomId, prefix="details"):
    character_id: int


@dataclass(frozen=True)
class SaveImport(CustomId, prefix="import"):
    draft_id: str
    should_replace: bool


@dataclass(frozen=True)
class RestoreCharacter(CustomId, prefix="undelete"):
    draft_id: str


@dataclass(frozen=True)
class ShowImportPreview(CustomId, prefix="preview"):
    draft_id: str


@dataclass(frozen=True)
class RestoreBelief(CustomId, prefix="mend"):
    belief_id: int


@dataclass(frozen=True)
class RestoreOwnBelief(CustomId, prefix="mend-mine"):
    mission_id: int


# Missions


@dataclass(frozen=True)
class ShowBoard(CustomId, prefix="board"):
    mission_id: int


@dataclass(frozen=True)
class ShowBoardCopy(CustomId, prefix="board-copy"):
    mission_id: int


@dataclass(frozen=True)
class JoinMission(CustomId, prefix="join"):
    mission_id: int


@dataclass(frozen=True)
class ListJoinableCharacters(CustomId, prefix="joiners"):
    mission_id: int


@dataclass(frozen=True)
class JoinWithCharacter(CustomId, prefix="join-as"):
    mission_id: int
    character_id: int


@dataclass(frozen=True)
class ListMissions(CustomId, prefix="missions"):
    pass


@dataclass(frozen=True)
class PromptEndMission(CustomId, prefix="ask-to-end"):
    mission_id: int


@dataclass(frozen=True)
class EndMission(CustomId, prefix="end"):
    mission_id: int


@dataclass(frozen=True)
class ShowRecap(CustomId, prefix="recap"):
    mission_id: int


@dataclass(frozen=True)
class ShowLog(CustomId, prefix="log"):
    mission_id: int
    # The character to filter by, or 0.
    character_id: int
    before_id: int


@dataclass(frozen=True)
class ShowRecentLog(ShowLog, prefix="log-since"):
    after_id: int


@dataclass(frozen=True)
class EndScene(CustomId, prefix="end-scene"):
    scene_id: int
    should_drop_momentum: bool


@dataclass(frozen=True)
class SkipUndo(CustomId, prefix="skip"):
    mission_id: int
    entry_id: int


# Dilemmas and other pending requests


@dataclass(frozen=True)
class ListPendingRequests(CustomId, prefix="open-cards"):
    mission_id: int


@dataclass(frozen=True)
class ShowApproval(CustomId, prefix="approval"):
    request_id: int


@dataclass(frozen=True)
class RequestAction(CustomId):
    # True for an ApprovalRequest, and False for a Dilemma.
    is_approval: bool
    request_id: int


class RepostRequest(RequestAction, prefix="repost"):
    pass


class ApproveRequest(RequestAction, prefix="approve"):
    pass


class DeclineRequest(RequestAction, prefix="decline"):
    pass


class WithdrawRequest(RequestAction, prefix="withdraw"):
    pass


@dataclass(frozen=True)
class ActRemotely(CustomId, prefix="remote"):
    """Performs `action` as if the user were in the channel of the card that it concerns."""

    action: CustomId


@dataclass(frozen=True)
class ListPending(CustomId, prefix="pending"):
    pass


@dataclass(frozen=True)
class SendReminder(CustomId, prefix="remind"):
    dilemma_id: int


@dataclass(frozen=True)
class ListOfferTargets(CustomId, prefix="targets"):
    mission_id: int


@dataclass(frozen=True)
class OfferDilemma(CustomId, prefix="offer"):
    mission_id: int
    character_id: int


@dataclass(frozen=True)
class OfferFromPost(OfferDilemma, prefix="post-offer"):
    message_id: int


@dataclass(frozen=True)
class ListPostTargets(CustomId, prefix="post-targets"):
    mission_id: int
    draft_id: str


@dataclass(frozen=True)
class SelectPostTarget(CustomId, prefix="post-target"):
    mission_id: int
    draft_id: str
    character_id: int


@dataclass(frozen=True)
class AnswerDilemma(CustomId, prefix="answer"):
    dilemma_id: int
    choice: Choice


@dataclass(frozen=True)
class NameComplication(CustomId, prefix="complication"):
    dilemma_id: int


class AnswerComplicationPrompt(NameComplication, prefix="complication-prompt"):
    """The same action on the GM's prompt, whose response updates the prompt and not the card."""


@dataclass(frozen=True)
class VetoAnswer(CustomId, prefix="veto-answer"):
    dilemma_id: int


@dataclass(frozen=True)
class RepeatOffer(CustomId, prefix="offer-again"):
    dilemma_id: int


@dataclass(frozen=True)
class AbandonAction(CustomId, prefix="abandon"):
    dilemma_id: int


# Rolls and spends


@dataclass(frozen=True)
class ShowRoll(CustomId, prefix="roll"):
    roll_id: int


@dataclass(frozen=True)
class RerollDice(CustomId, prefix="reroll"):
    roll_id: int


@dataclass(frozen=True)
class AssistRoll(CustomId, prefix="assist"):
    roll_id: int


@dataclass(frozen=True)
class SetDifficulty(CustomId, prefix="difficulty"):
    roll_id: int


@dataclass(frozen=True)
class VetoRoll(CustomId, prefix="veto-roll"):
    roll_id: int


@dataclass(frozen=True)
class VetoSpend(CustomId, prefix="veto-spend"):
    spend_id: int


@dataclass(frozen=True)
class ReleaseSpend(CustomId, prefix="rolled-elsewhere"):
    spend_id: int


@dataclass(frozen=True)
class OpposeRoll(CustomId, prefix="oppose"):
    roll_id: int


@dataclass(frozen=True)
class SpendMomentum(CustomId, prefix="spend-momentum"):
    roll_id: int


@dataclass(frozen=True)
class AdjustRoll(CustomId, prefix="adjust"):
    roll_id: int


@dataclass(frozen=True)
class RevealRoll(CustomId, prefix="reveal"):
    roll_id: int


# Task calls


@dataclass(frozen=True)
class ShowTask(CustomId, prefix="task"):
    task_call_id: int


class RepostTask(ShowTask, prefix="repost-task"):
    pass


@dataclass(frozen=True)
class TaskAction(CustomId):
    task_call_id: int


class WithdrawTask(TaskAction, prefix="withdraw-task"):
    pass


class RemindOfTask(TaskAction, prefix="remind-task"):
    pass


@dataclass(frozen=True)
class RollTask(TaskAction, prefix="roll-task"):
    # Empty if the stat or the character can require a choice.
    stat: str


@dataclass(frozen=True)
class RollTaskWithOptions(TaskAction, prefix="roll-with"):
    # 0 if the character is not chosen yet.
    character_id: int


@dataclass(frozen=True)
class OfferOnTask(TaskAction, prefix="task-offer"):
    # 0 if the character is not chosen yet.
    character_id: int


# Turn order


@dataclass(frozen=True)
class ShowRound(CustomId, prefix="round"):
    scene_id: int


@dataclass(frozen=True)
class EndTurn(CustomId, prefix="end-turn"):
    scene_id: int
    turn_number: int
    should_keep_initiative: bool


@dataclass(frozen=True)
class AddCombatants(CustomId, prefix="add-npc"):
    scene_id: int


@dataclass(frozen=True)
class PassTurns(CustomId, prefix="pass-turn"):
    scene_id: int
