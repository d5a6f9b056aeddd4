"""Describing a roll as an event, and recording an action on one."""
from sqlalchemy.orm.attributes import get_history

from bot.events.base import Event
from bot.events.rolls import ContestResult, RollMade, RollResult, RollVetoed
from bot.events.tasks import TrackChange, TrackMarked
from bot.models import Character, Roll
from bot.models.user_text import EMPTY_TEXT
from bot.rules import dice, rolls
from bot.service.tracks import create_track_change
from bot.service.unit_of_work import UnitOfWork


def create_roll_result(roll: Roll) -> RollResult:
    score = dice.score_roll(roll)
    return RollResult(
        roller_name=roll.roller_name,
        stats_label=roll.stats_label,
        faces=tuple(die.face for die in roll.dice),
        success_count=score.success_count,
        complication_count=score.complication_count,
        difficulty=roll.difficulty,
        earns_threat=roll.is_npc,
        is_success_at_cost=score.is_at_cost,
        is_secret=roll.is_secret,
        contest=_create_contest_result(roll),
        track_change=create_public_track_change(roll),
    )


def create_public_track_change(roll: Roll) -> TrackChange | None:
    track = roll.track
    if track is None or track.is_secret or track.is_removed or roll.is_secret:
        return None
    if roll.difficulty is None:
        return None
    return create_track_change(track, roll.progress_marked, roll.breakthrough_count)


def create_veto_event(roll: Roll) -> RollVetoed:
    return RollVetoed(roller_name=roll.roller_name, stats_label=roll.stats_label)


def record_new_roll(uow: UnitOfWork, roll: Roll, character: Character | None) -> Roll:
    spend = rolls.find_dice_spend(roll)
    belief_text = spend.belief_text if spend else EMPTY_TEXT
    event = RollMade(result=create_roll_result(roll), belief_text=belief_text, task=roll.task)
    return record_roll_event(uow, event, roll, character)


def record_roll_event(
    uow: UnitOfWork, event: Event, roll: Roll, character: Character | None = None
) -> Roll:
    """Record `event` for `character`, which defaults to the one who made `roll`."""
    secret_change = _create_secret_track_change(roll)
    uow.record_event(
        event,
        roll.mission,
        character or roll.character,
        is_secret=roll.is_secret,
        subject_user_id=roll.user_id if roll.is_secret else None,
    )
    if secret_change:
        uow.record_extra_event(
            TrackMarked(track_change=secret_change), roll.mission_id, is_secret=True
        )
    return roll


def _create_secret_track_change(roll: Roll) -> TrackChange | None:
    """Return the unflushed change to a secret track, which only the GMs' log shows."""
    track = roll.track
    if track is None or not track.is_secret:
        return None
    change = track.total - next(iter(get_history(track, "total").deleted or ()), track.total)
    return create_track_change(track, change, roll.breakthrough_count) if change else None


def _create_contest_result(roll: Roll) -> ContestResult | None:
    attack = roll.attack or roll
    if attack.defence is None or attack.is_secret:
        return None
    is_passed = dice.score_roll(attack).is_passed
    winner, loser = (attack, attack.defence) if is_passed else (attack.defence, attack)
    return ContestResult(
        winner_name=winner.roller_name,
        loser_name=loser.roller_name,
        amount=winner.momentum_earned,
        earns_threat=winner.is_npc,
    )
