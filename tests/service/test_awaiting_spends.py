"""Spends that await a roll, across transactions and with undo."""
import pytest

from bot.service import pools, rolls, spends
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import create_participant_loader
from tools.sample_data import PROMISE_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")

load_ilsa = create_participant_loader("Ilsa")


async def set_die(player):
    return await player.write(spends.spend_determination, load_ilsa, "Perfect", PROMISE_VALUE)


async def test_set_die_applies_to_next_roll_and_is_refunded_by_its_veto(gm, player):
    await gm.verify_undo(lambda: set_die(player))
    roll = await gm.verify_undo(lambda: player.write(rolls.make_roll, "daring sec"))
    assert [die.is_set for die in roll.dice] == [True, False]
    await gm.verify_undo(lambda: gm.write(rolls.veto_roll, roll.id))
    assert await gm.get_determination("Ilsa") == 1


async def test_released_die_applies_to_no_roll(gm, player):
    spend = await set_die(player)
    await gm.verify_undo(lambda: player.write(spends.release_spend, spend.id))
    assert not (await player.write(rolls.make_roll, "daring sec")).dice[0].is_set


async def test_reroll_target_is_latest_roll_without_dice_spend(gm, player):
    arguments = (spends.find_reroll_target, load_ilsa, "Moment of Inspiration", PROMISE_VALUE)
    assert await player.read(*arguments) is None
    roll = await player.write(rolls.make_roll, "daring sec")
    target_roll, belief = await player.read(*arguments)
    assert (target_roll.id, belief.text) == (roll.id, PROMISE_VALUE)
    await gm.write(pools.correct_determination, "Ilsa", 1, "A gift")
    await player.write(rolls.make_roll, "daring sec", belief_query=PROMISE_VALUE)
    with expect_rule_error("once is the limit"):
        await player.read(*arguments)
