"""A scene of random contests, extended tasks, spends and adjustments, for the veto order test."""
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from bot.models import Effect, Roll, Spend, Track
from bot.rules import adjustments, momentum_spends, rolls, scoring
from bot.rules.adjustments import Adjustment
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.rulesets import DUNE, STA
from tests.rules.conftest import DRIVE_RATINGS, SKILL_RATINGS, STA_RATINGS, STATEMENTS, VALUES
from tests.rules.helpers import (
    GM_ID,
    PROGRESS_OPTION,
    QUESTION_OPTION,
    TRAIT_OPTION,
    ParticipantDriver,
    adjust_roll,
    create_character,
    create_mission,
    create_track,
)

_ACTION_COUNT = 16
_FACES = (1, 1, 5, 19, 20)
_TRAIT_TEXTS = ("Smoke", "Cover")
# Maps a ruleset key to a sheet's ratings and beliefs, and a roll expression.
_SAMPLES = {
    STA.key: (STA_RATINGS, VALUES, "daring security"),
    DUNE.key: (DRIVE_RATINGS | SKILL_RATINGS, STATEMENTS, "duty battle"),
}


@dataclass
class _Scene:
    random: Random
    players: list[ParticipantDriver]
    expression: str
    track: Track
    targets: list[Roll | Spend] = field(default_factory=list)

    def pick_roll(self):
        """Return one of the last two rolls, and its roller."""
        roll = self.random.choice([row for row in self.targets if isinstance(row, Roll)][-2:])
        return roll, next(user for user in self.players if user.participant is roll.participant)

    def pick_trait_change(self):
        """Return the text of a trait to add, and that of a trait to remove."""
        player = self.players[0]
        removed_text = self.random.choice([None, *player.scene.traits, *player.traits])
        return self.random.choice(["", *_TRAIT_TEXTS]), removed_text


def play_task_scene(random):
    """Return a player after random actions, and the rolls and spends of those actions."""
    ruleset = random.choice([STA, DUNE])
    mission, (ratings, beliefs, expression) = create_mission(ruleset), _SAMPLES[ruleset.key]
    players = [
        ParticipantDriver(mission, create_character(ruleset, name, ratings, beliefs, **columns))
        for name, columns in (("A", {}), ("B", {}), ("C", {"is_npc": True, "owner_id": GM_ID}))
    ]
    players[0].participant.determination = 3
    mission.momentum = random.randrange(7)
    scene = _Scene(random, players, expression, create_track(mission, 12))
    _make_roll(scene)
    for _ in range(_ACTION_COUNT):
        with suppress(RuleError):
            random.choice(_ACTIONS)(scene)
    return players[0], scene.targets


def _make_roll(scene, player=None, defence=None):
    random = scene.random
    roll = (player or random.choice(scene.players)).roll_dice(
        scene.expression,
        *random.choices(_FACES, k=2),
        difficulty=random.choice([None, 0, 2]),
        bonus_momentum=random.randrange(2),
        track=random.choice([None, scene.track]),
        defence=defence,
    )
    scene.targets.append(roll)


def _oppose_roll(scene):
    defence, defender = scene.pick_roll()
    if scoring.can_oppose(defence):
        opponents = [player for player in scene.players if player is not defender]
        _make_roll(scene, scene.random.choice(opponents), defence)


def _reroll_die(scene):
    roll, player = scene.pick_roll()
    belief = player.character.beliefs[0].text
    player.reroll_dice(roll, {1: scene.random.choice(_FACES)}, belief)
    scene.targets.append(rolls.find_dice_spend(roll))


def _assist_roll(scene):
    roll, _ = scene.pick_roll()
    for player in scene.players:
        if player.participant is not roll.participant:
            face = scene.random.choice(_FACES)
            player.assist_roll(roll, scene.expression, face, payment=Payment.BOTH)


def _adjust_roll(scene):
    roll, _ = scene.pick_roll()
    adjustment = scene.random.choice(adjustments.list_adjustments(roll))
    is_trait = adjustment is Adjustment.CONVERT_TO_TRAIT
    adjust_roll(roll, adjustment, f"Complication {scene.random.random()}" if is_trait else "")


def _spend_momentum(scene):
    roll, player = scene.pick_roll()
    player.spend_momentum(roll, scene.random.choice([PROGRESS_OPTION, QUESTION_OPTION]))


def _buy_trait(scene):
    roll, player = scene.pick_roll()
    # Without a transaction, a rejected spend would leave its trait behind.
    pool = player.mission.threat if roll.is_npc else player.mission.momentum
    if pool + sum(momentum_spends.get_extra_momentum(roll)) >= 2:
        player.spend_momentum(roll, TRAIT_OPTION, 1, *scene.pick_trait_change())


def _declare_trait(scene):
    player, (added_text, removed_text) = scene.players[0], scene.pick_trait_change()
    if not any(text.startswith(added_text or "-") for text in player.scene.traits):
        belief = player.character.beliefs[0].text
        spend = player.spend_point(Effect.DECLARE_TRAIT, belief, added_text, removed_text, False)
        scene.targets.append(spend)


_ACTIONS = (
    _make_roll,
    _make_roll,
    _oppose_roll,
    _oppose_roll,
    _reroll_die,
    _assist_roll,
    _adjust_roll,
    _adjust_roll,
    _spend_momentum,
    _buy_trait,
    _declare_trait,
)
