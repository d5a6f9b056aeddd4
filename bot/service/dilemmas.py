"""Offering, suggesting, approving and answering dilemmas."""
from bot.events.dilemmas import ActionAbandoned, ComplicationNamed, DilemmaUpdated
from bot.models import (
    Belief,
    Character,
    Choice,
    Dilemma,
    Participant,
    RequestStatus,
    Roll,
    Scene,
    TaskCall,
    TestScope,
)
from bot.models.locations import MessageLocation
from bot.models.user_text import EMPTY_TEXT
from bot.repositories.row_changes import RowChange
from bot.rules import (
    answers,
    dilemmas,
    limits,
    permissions,
    requests,
    sheet_diffs,
    spends,
    stat_constraints,
)
from bot.rules.errors import RuleError
from bot.rules.mission_channels import is_channel_deleted
from bot.rules.rulesets import get_ruleset
from bot.service import resolvers
from bot.service.cards import create_card_key
from bot.service.sheet_log import log_in_other_mission
from bot.service.unit_of_work import ActionResult, UnitOfWork

_OFFER_ACTION = "offer Determination"


def list_offer_targets(uow: UnitOfWork, mission_id: int) -> list[Character]:
    """Return the characters to whom this GM can make an offer, with NPCs last."""
    mission = uow.missions.get_by_id(mission_id)
    permissions.require_running_mission(mission)
    permissions.require_gm(mission, uow.user_id, _OFFER_ACTION)
    characters = resolvers.list_characters_with_npcs(uow, mission, mission.active_participants)
    if not characters:
        raise RuleError("Nobody has joined yet. Players take a seat with the board's Join button.")
    return sorted(characters, key=lambda character: character.is_npc)


def get_offer_target(uow: UnitOfWork, mission_id: int, character_id: int) -> Participant:
    participant = resolvers.get_participant(uow, mission_id, character_id)
    permissions.require_gm(participant.mission, uow.user_id, _OFFER_ACTION)
    return participant


def list_offerable_beliefs(participant: Participant) -> list[Belief]:
    beliefs = spends.list_applicable_beliefs(participant)
    return [belief for belief in beliefs if not dilemmas.get_offer_error(participant, belief)]


def require_offerable_beliefs(participant: Participant) -> list[Belief]:
    if beliefs := list_offerable_beliefs(participant):
        return beliefs
    raise RuleError(
        f"{participant.character.name} has no {get_ruleset(participant.mission).belief_noun} left "
        "to test just now. Settle what is open first: /mission status leads back to it."
    )


def offer_dilemma(
    uow: UnitOfWork,
    participant: Participant,
    belief_query: str,
    situation: str | None = None,
    complication: str | None = None,
    test_scope: TestScope | None = None,
    choice: Choice | None = None,
    post_message_id: int | None = None,
    task_call: TaskCall | None = None,
) -> Dilemma:
    # Checked before the belief is resolved, because that error lists the character's beliefs.
    permissions.require_gm(participant.mission, uow.user_id, _OFFER_ACTION)
    belief = spends.resolve_applicable_belief(participant, belief_query)
    scene = uow.get_or_open_scene(participant.mission)
    dilemma = dilemmas.offer_dilemma(
        uow.user_id,
        participant,
        scene,
        belief,
        uow.accept_optional_text(situation, limits.SITUATION),
        uow.accept_optional_text(complication, limits.COMPLICATION),
        test_scope or _get_default_test_scope(uow, participant, scene, belief),
        choice,
        task_call,
    )
    if post_message_id:
        dilemma.post = MessageLocation(uow.actor.channel_id, post_message_id)
    return _record_dilemma(uow, uow.add_model(dilemma), is_new=True)


def suggest_dilemma(
    uow: UnitOfWork,
    participant: Participant,
    belief_query: str,
    situation: str,
    test_scope: TestScope | None = None,
    choice: Choice | None = None,
) -> Dilemma:
    permissions.require_owner(participant.character, uow.user_id, "suggest a dilemma for them")
    permissions.require_control(participant, uow.user_id, "suggest that")
    situation_text = uow.accept_text(situation, limits.SITUATION)
    belief = spends.resolve_applicable_belief(participant, belief_query)
    scene = uow.get_or_open_scene(participant.mission)
    test_scope = test_scope or _get_default_test_scope(uow, participant, scene, belief)
    dilemma = dilemmas.suggest_dilemma(
        participant, scene, belief, situation_text, test_scope, choice
    )
    return _record_dilemma(uow, uow.add_model(dilemma), is_new=True)


def approve_dilemma(uow: UnitOfWork, dilemma_id: int) -> Dilemma:
    dilemma = _get_dilemma_in_open_scene(uow, dilemma_id)
    dilemmas.approve_dilemma(uow.user_id, dilemma)
    return _record_dilemma(uow, dilemma)


def answer_dilemma(uow: UnitOfWork, dilemma_id: int, choice: Choice) -> Dilemma:
    dilemma = _get_dilemma_in_open_scene(uow, dilemma_id)
    dilemmas.answer_dilemma(uow.user_id, dilemma, choice)
    return _record_dilemma(uow, dilemma)


def get_dilemma_awaiting_complication(uow: UnitOfWork, dilemma_id: int) -> Dilemma:
    dilemma = uow.dilemmas.get_by_id(dilemma_id)
    dilemmas.authorize_complication(uow.user_id, dilemma)
    return dilemma


def name_complication(uow: UnitOfWork, dilemma_id: int, raw_text: str) -> Dilemma:
    dilemma = uow.dilemmas.get_by_id(dilemma_id)
    complication = uow.accept_text(raw_text, limits.COMPLICATION)
    dilemmas.name_complication(uow.user_id, dilemma, complication)
    uow.record_event(create_complication_event(dilemma), dilemma.mission, dilemma.character)
    return dilemma


def veto_answer(uow: UnitOfWork, dilemma_id: int) -> Dilemma:
    dilemma = uow.dilemmas.get_by_id(dilemma_id)
    old_sheet = sheet_diffs.create_snapshot(dilemma.character)
    answers.veto_answer(uow.user_id, dilemma)
    history_entry, dilemma.history_entry = dilemma.history_entry, None
    uow.session.delete(history_entry)
    _record_dilemma(uow, dilemma)
    log_in_other_mission(uow, dilemma.character, old_sheet)
    return dilemma


def repeat_offer(uow: UnitOfWork, dilemma_id: int) -> Dilemma:
    """Offer a vetoed dilemma again, with its original text."""
    vetoed_dilemma = uow.dilemmas.get_by_id(dilemma_id)
    permissions.require_gm(vetoed_dilemma.mission, uow.user_id, _OFFER_ACTION)
    requests.require_status(vetoed_dilemma, RequestStatus.VETOED)
    participant, belief = vetoed_dilemma.participant, answers.find_current_belief(vetoed_dilemma)
    if belief is None:
        raise RuleError("The words that it was about have changed since. Use /offer.")
    scene = uow.get_or_open_scene(participant.mission, vetoed_dilemma.location)
    test_scope = vetoed_dilemma.test_scope
    if test_scope is not TestScope.NONE:
        roll = dilemmas.find_bindable_roll(participant, scene, belief.stat)
        test_scope = TestScope.LAST if roll and roll is vetoed_dilemma.roll else TestScope.NEXT
    call = vetoed_dilemma.task_call
    dilemma = dilemmas.offer_dilemma(
        uow.user_id,
        participant,
        scene,
        belief,
        vetoed_dilemma.situation,
        vetoed_dilemma.complication,
        test_scope,
        task_call=call if call and call.status.is_pending else None,
    )
    dilemma.post = vetoed_dilemma.post
    return _record_dilemma(uow, uow.add_model(dilemma), is_new=True)


def abandon_test(uow: UnitOfWork, dilemma_id: int) -> ActionResult:
    dilemma = uow.dilemmas.get_by_id(dilemma_id)
    stat = answers.abandon_test(uow.user_id, dilemma)
    event = ActionAbandoned(character_name=dilemma.character.attributed_name, stat=stat)
    uow.stale_cards.add(create_card_key(dilemma))
    return uow.record_event(event, dilemma.mission, dilemma.character)


def create_dilemma_event(dilemma: Dilemma) -> DilemmaUpdated:
    """Describe the dilemma's current status, without its situation or complication."""
    return DilemmaUpdated(
        character_name=dilemma.character.attributed_name,
        belief_kind=dilemma.belief_kind,
        belief_text=dilemma.belief_text,
        stat=dilemma.stat,
        status=dilemma.status,
        choice=dilemmas.get_final_choice(dilemma),
    )


def create_complication_event(dilemma: Dilemma) -> ComplicationNamed:
    return ComplicationNamed(
        character_name=dilemma.character.attributed_name, complication=dilemma.complication
    )


def _get_dilemma_in_open_scene(uow: UnitOfWork, dilemma_id: int) -> Dilemma:
    """Move a pending dilemma whose scene has ended to the next scene in the same channel."""
    dilemma = uow.dilemmas.get_by_id(dilemma_id)
    if dilemma.status.is_pending and not dilemma.scene.is_open:
        # A scene in a deleted channel could never be ended.
        is_deleted = is_channel_deleted(dilemma.mission, dilemma.location.channel_id)
        location = None if is_deleted else dilemma.location
        dilemma.scene = uow.get_or_open_scene(dilemma.mission, location)
    return dilemma


def _get_default_test_scope(
    uow: UnitOfWork, participant: Participant, scene: Scene, belief: Belief
) -> TestScope:
    """Return LAST if the scene's latest action made or modified a roll on the belief's stat."""
    roll = dilemmas.find_bindable_roll(participant, scene, belief.stat)
    if roll is None or stat_constraints.find_constraint(roll, belief.stat):
        return TestScope.NEXT
    entry = uow.journal.find_latest_undoable_entry(participant.mission.id, scene.channel_id)
    changes = [RowChange(**change) for change in entry.undo_data] if entry else []
    is_latest_action = any(
        (change.table, change.row_id) == (Roll.__tablename__, roll.id) for change in changes
    )
    return TestScope.LAST if is_latest_action else TestScope.NEXT


def _record_dilemma(uow: UnitOfWork, dilemma: Dilemma, *, is_new: bool = False) -> Dilemma:
    if is_new:
        dilemma.created_at = uow.now
    event = create_dilemma_event(dilemma)
    detail_fields = {
        "complication": dilemma.complication if event.choice is Choice.COMPLY else EMPTY_TEXT,
        "situation": dilemma.situation if is_new else EMPTY_TEXT,
    }
    uow.record_event(event.copy(update=detail_fields), dilemma.mission, dilemma.character)
    return dilemma
