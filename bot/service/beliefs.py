"""Adding, rewriting and removing Values and Drive statements."""
from bot.events.base import Event
from bot.events.characters import BeliefAdded, BeliefRemoved, BeliefRewritten, DriveSet
from bot.models import ApprovalRequest, Belief, Character
from bot.models.approvals import SheetProposal
from bot.models.sheet_changes import RatingChange
from bot.models.user_text import EMPTY_TEXT
from bot.repositories.characters import SearchScope
from bot.rules import beliefs, limits, sheet_diffs
from bot.rules.errors import RuleError
from bot.rules.matching import create_plain_option, resolve_query
from bot.rules.rulesets import get_ruleset
from bot.rules.sheet_proposals import create_belief_change, submit_proposal
from bot.rules.stats import validate_rating
from bot.rules.text import validate_text
from bot.service import approvals, resolvers
from bot.service.characters import record_sheet_event
from bot.service.sheet_log import log_in_other_mission
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.markers import strip_markers


def resolve_belief_owner(
    uow: UnitOfWork, query: str | None, *, has_stat_beliefs: bool
) -> Character:
    """Resolve the character for /drive if `has_stat_beliefs`, or else for /value."""
    character = resolvers.resolve_character(uow, query, SearchScope.MANAGED)
    ruleset = get_ruleset(character)
    if ruleset.has_stat_beliefs != has_stat_beliefs:
        raise RuleError(
            f"{character.name} has {ruleset.beliefs_label}. Use {ruleset.beliefs_command}."
        )
    return character


def resolve_value(character: Character, query: str) -> Belief:
    noun = get_ruleset(character).character_belief_kind.name
    return beliefs.resolve_belief(query, character.beliefs, noun)


def resolve_stat(character: Character, query: str) -> str:
    """Resolve `query` to one of `belief_stats`, by stat name or by statement."""
    ruleset = get_ruleset(character)
    options = {belief.stat: beliefs.create_belief_option(belief) for belief in character.beliefs}
    return resolve_query(
        query,
        ruleset.belief_stats,
        lambda stat: options.get(stat) or create_plain_option(stat),
        ruleset.stat_groups[0].singular,
    )


def parse_belief_text(raw_text: str, *, is_required: bool = True) -> str:
    return validate_text(strip_markers(raw_text), limits.BELIEF_TEXT, is_required=is_required)


def add_belief(uow: UnitOfWork, character: Character, raw_text: str) -> ApprovalRequest | None:
    change = create_belief_change(character, None, parse_belief_text(raw_text))
    kind = get_ruleset(character).character_belief_kind.name
    event = BeliefAdded(character_name=character.attributed_name, kind=kind, text=change.new_text)
    return _submit_proposal(uow, character, None, SheetProposal(belief_changes=(change,)), event)


def rewrite_belief(
    uow: UnitOfWork, character: Character, belief: Belief, raw_text: str
) -> ApprovalRequest | None:
    change = create_belief_change(character, belief, parse_belief_text(raw_text))
    event = BeliefRewritten(
        character_name=character.attributed_name, old_text=belief.text, new_text=change.new_text
    )
    return _submit_proposal(uow, character, belief, SheetProposal(belief_changes=(change,)), event)


def remove_belief(uow: UnitOfWork, character: Character, belief: Belief) -> ApprovalRequest | None:
    change = create_belief_change(character, belief, "")
    event = BeliefRemoved(
        character_name=character.attributed_name, kind=belief.kind, text=belief.text
    )
    return _submit_proposal(uow, character, belief, SheetProposal(belief_changes=(change,)), event)


def set_drive(
    uow: UnitOfWork, character: Character, stat: str, rating: int | None, raw_text: str | None
) -> ApprovalRequest | None:
    if rating is None and raw_text is None:
        raise RuleError(f"Give {stat} a score, a statement, or both.")
    belief, rating_change, belief_change = character.find_belief(stat), None, None
    if rating is not None:
        old_rating = character.ratings.get(stat)
        rating_change = RatingChange(stat=stat, before=old_rating, after=validate_rating(rating))
    if raw_text is not None:
        statement = parse_belief_text(raw_text)
        if belief is None or belief.is_crossed_out or statement != belief.text or rating is None:
            belief_change = create_belief_change(character, belief, statement, stat)
    if belief_change and rating == character.ratings.get(stat):
        rating_change = None
    proposal = SheetProposal(
        belief_changes=(belief_change,) if belief_change else (),
        rating_changes=(rating_change,) if rating_change else (),
    )
    event = DriveSet(
        character_name=character.attributed_name,
        stat=stat,
        rating_change=rating_change,
        statement=belief_change.new_text if belief_change else EMPTY_TEXT,
        old_statement=belief_change.old_text if belief_change else EMPTY_TEXT,
    )
    return _submit_proposal(uow, character, belief, proposal, event)


def get_restorable_belief(uow: UnitOfWork, belief_id: int) -> tuple[Character, Belief]:
    """Return a crossed-out belief that the user may restore, or ask to restore."""
    belief = uow.characters.get_belief_by_id(belief_id)
    assert belief.character, "the query joins the character"
    if not belief.is_crossed_out:
        raise RuleError("That is no longer crossed out. /character show has today's wording.")
    authorize_restore(uow, belief.character, belief)
    return belief.character, belief


def get_next_restorable_belief(uow: UnitOfWork, mission_id: int) -> tuple[Character, Belief]:
    """Return the first of the user's beliefs that was crossed out in `mission_id`."""
    belief = uow.characters.find_owned_crossed_out_belief(mission_id)
    if belief is None:
        raise RuleError("Nothing of yours is still crossed out from that story.")
    return get_restorable_belief(uow, belief.id)


def authorize_restore(uow: UnitOfWork, character: Character, belief: Belief) -> None:
    # The owner can always request the change.
    if character.owner_id != uow.user_id:
        beliefs.authorize_edit(uow.user_id, character, belief, beliefs.EditKind.REWRITE)


def _submit_proposal(
    uow: UnitOfWork,
    character: Character,
    belief: Belief | None,
    proposal: SheetProposal,
    applied_event: Event,
) -> ApprovalRequest | None:
    """Apply a change to `belief` and record `applied_event`, or else record a request."""
    mission = beliefs.find_related_mission(character, belief)
    old_sheet = sheet_diffs.create_snapshot(character)
    request = submit_proposal(uow.user_id, character, proposal, uow.get_guild().belief_limit)
    if request:
        applied_diff = sheet_diffs.compute_diff(old_sheet, character)
        approvals.record_request(uow, uow.add_model(request), applied_diff=applied_diff)
    else:
        record_sheet_event(uow, applied_event, character, mission)
    log_in_other_mission(uow, character, old_sheet)
    return request
