"""Model factories, and a driver that calls the rules for one participant."""
from copy import copy
from itertools import count

import pytest

from bot.models import Belief, Character, Choice, GameMaster, Mission, Roll, UserText
from bot.models.locations import ChannelLocation
from bot.models.scenes import list_open_scenes
from bot.rules import (
    adjustments,
    approvals,
    assists,
    dice,
    dilemmas,
    momentum_spends,
    participants,
    rolls,
    scenes,
    spends,
    stats,
    tracks,
    traits,
)
from bot.rules.errors import RuleError
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import get_ruleset
from tools.dice import ScriptedRandom

GM_ID, OTHER_GM_ID, OUTSIDER_ID = 1, 2, 3
HOME, THREAD = ChannelLocation(10), ChannelLocation(11, 10)
BELIEF_LIMIT = 2
DEFAULT_SITUATION = "The hour is late"
TRAIT_OPTION, PROGRESS_OPTION = "Create, change or remove a trait", "Add progress"
QUESTION_OPTION = "Ask a question"

_row_ids = count(100)


def expect_rule_error(pattern):
    return pytest.raises(RuleError, match=pattern)


def create_mission(ruleset, gm_id=GM_ID):
    return Mission(
        id=next(_row_ids),
        channel_id=HOME.channel_id,
        ruleset_key=ruleset.key,
        title=UserText("A trial"),
        game_masters=[GameMaster(user_id=gm_id)],
    )


def get_or_open_scene(mission, location=HOME):
    open_scenes = (scene for scene in list_open_scenes(mission) if scene.location == location)
    return next(open_scenes, None) or scenes.open_scene(mission, location)


def close_home_scene(mission):
    scenes.close_scene(get_or_open_scene(mission))


def start_conflict(mission):
    scenes.set_conflict(get_or_open_scene(mission), True)


def create_character(ruleset, name, ratings, belief_pairs, **column_values):
    """`belief_pairs` holds (stat or None, text) pairs."""
    kind = ruleset.character_belief_kind.name
    beliefs = [Belief(kind=kind, stat=stat, text=UserText(text)) for stat, text in belief_pairs]
    defaults = {"id": next(_row_ids), "owner_id": next(_row_ids)}
    return Character(
        ruleset_key=ruleset.key,
        name=name,
        ratings=ratings,
        beliefs=beliefs,
        **defaults | column_values,
    )


def approve_request(user_id, request):
    approvals.approve_request(user_id, request, BELIEF_LIMIT)


def create_random(*faces):
    return ScriptedRandom().queue_faces(*faces)


def roll_faces(roll, expression, faces, character=None, has_focus=False, belief=None, **options):
    """Complete `roll`, with `faces` as the first values that the random generator returns."""
    target = stats.parse_target(get_ruleset(roll), expression, character, has_focus)
    rolls.roll_dice(roll, target, RollOptions(**options), create_random(*faces), belief)
    return roll


def create_track(mission, size, resistance=0, difficulty=None, name="Repairs"):
    track = tracks.add_track(mission, UserText(name), size)
    track.resistance, track.difficulty = resistance, difficulty
    return track


def adjust_roll(roll, adjustment, trait_text="", user_id=GM_ID):
    adjustments.adjust_roll(user_id, roll, adjustment, UserText(trait_text))


def get_pools(mission):
    return mission.momentum, mission.threat


def get_faces(roll):
    return [die.face for die in roll.dice]


def get_score_summary(roll):
    score = dice.score_roll(roll)
    return score.success_count, score.is_passed, score.momentum, score.complication_count


class ParticipantDriver:
    """Calls the rules for one character. A `belief` argument is a belief's text or its stat."""

    def __init__(self, mission, character):
        self.character, self.user_id = character, character.owner_id
        self.location = HOME
        self.join_mission(mission)

    @property
    def scene(self):
        return get_or_open_scene(self.mission, self.location)

    @property
    def determination(self):
        return self.participant.determination

    @property
    def traits(self):
        return [trait.text for trait in traits.list_traits(self.participant)]

    @property
    def belief_texts(self):
        return [belief.text for belief in self.character.beliefs]

    def switch_location(self, location):
        """Return a driver for the same participant that acts in `location`."""
        driver = copy(self)
        driver.location = location
        return driver

    def join_mission(self, mission):
        add_participant = (
            participants.add_npc if self.character.is_npc else participants.join_mission
        )
        self.mission, self.participant = mission, add_participant(mission, self.character)

    def leave_mission(self):
        participants.leave_mission(self.participant)

    def get_belief(self, text_or_stat):
        if text_or_stat is None:
            return None
        beliefs = spends.list_applicable_beliefs(self.participant)
        return next(belief for belief in beliefs if text_or_stat in (belief.text, belief.stat))

    def receive_offer(self, belief, situation=DEFAULT_SITUATION, complication="", **options):
        texts = UserText(situation), UserText(complication)
        return dilemmas.offer_dilemma(
            GM_ID, self.participant, self.scene, self.get_belief(belief), *texts, **options
        )

    def suggest_dilemma(self, belief, situation=DEFAULT_SITUATION, **options):
        return dilemmas.suggest_dilemma(
            self.participant, self.scene, self.get_belief(belief), UserText(situation), **options
        )

    def answer_dilemma(self, dilemma, choice):
        dilemmas.answer_dilemma(self.user_id, dilemma, choice)
        return dilemma

    def comply_with_belief(self, belief, **options):
        return self.answer_dilemma(self.receive_offer(belief, **options), Choice.COMPLY)

    def challenge_belief(self, belief, **options):
        return self.answer_dilemma(self.receive_offer(belief, **options), Choice.CHALLENGE)

    def refuse_offer(self, belief, **options):
        return self.answer_dilemma(self.receive_offer(belief, **options), Choice.REFUSE)

    def create_roll(self):
        character = self.character
        return Roll(
            user_id=self.user_id,
            mission=self.mission,
            scene=self.scene,
            participant=self.participant,
            ruleset_key=character.ruleset_key,
            roller_name=character.attributed_name,
            is_npc=character.is_npc,
        )

    def roll_dice(self, expression, *faces, belief=None, **options):
        options["belief"] = self.get_belief(belief)
        return roll_faces(self.create_roll(), expression, faces, self.character, **options)

    def reroll_dice(self, roll, faces_by_index, belief=None, talent=""):
        random = create_random(*faces_by_index.values())
        rolls.reroll_dice(
            self.user_id, roll, faces_by_index, random, self.get_belief(belief), UserText(talent)
        )

    def assist_roll(self, roll, expression, face, has_focus=False, **options):
        target = stats.parse_target(get_ruleset(roll), expression, self.character, has_focus)
        assists.add_assist(
            self.user_id, roll, self.participant, target, create_random(face), **options
        )

    def find_trait(self, text):
        """Return the trait with this `text` of the participant, its scene or its mission."""
        candidates = traits.list_distinct_traits([self.participant, self.scene, self.mission])
        return next((trait for trait in candidates if trait.text == text), None)

    def spend_momentum(self, roll, option_name, count=1, detail="", removed_trait=None):
        momentum_spends.authorize_spend(self.user_id, roll)
        return momentum_spends.buy_option(
            roll, option_name, count, UserText(detail), self.find_trait(removed_trait)
        )

    def spend_point(self, effect, belief=None, detail="", removed_trait=None, is_lasting=None):
        return spends.spend_determination(
            self.participant,
            self.scene,
            effect,
            self.get_belief(belief),
            UserText(detail),
            self.find_trait(removed_trait),
            is_lasting,
        )


def get_constraints(target):
    """Return the latest constraint on each stat of a participant or a roll."""
    return {entry.stat: entry.constraint for entry in target.stat_constraints}
