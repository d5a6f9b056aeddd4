"""Scenarios for rolls, Determination spends and the Momentum and Threat pools."""

from tools.benchmarks.driver import MissionDriver, PendingInteraction
from tools.benchmarks.responses import get_button_argument
from tools.benchmarks.scenarios.dilemmas import adjust_determination, end_scene
from tools.fake_discord import InteractionResponse, Member
from tools.fake_discord.commands import OptionValue


async def roll_dice(driver: MissionDriver) -> None:
    gm, player, inputs = driver.gm, driver.players[1], driver.inputs
    options: dict[str, OptionValue] = {"stats": inputs.stats, "difficulty": 2, "focus": True}
    await driver.measure_read(
        player.run_command("odds", **options), "5 dice", "%", is_ephemeral=True
    )
    roll = await driver.measure_write(player.run_command("roll", **options), "[Re-roll]")
    await _modify_and_veto_roll(driver, roll)
    options |= {"buy": 2, "pay": "Threat", "determination": inputs.belief_text}
    await driver.measure_write(
        player.run_command("roll", **options), "1 → 0", variant="bought dice and Determination"
    )
    await adjust_determination(driver, "Tovan", 1)
    await driver.measure_write(
        gm.run_command("roll", stats="10+3", difficulty=1, npc="A sentry"),
        "A sentry",
        variant="NPC",
    )


async def adjust_roll_and_spend_momentum(driver: MissionDriver) -> None:
    player = driver.players[1]
    # Any dice pass at Difficulty 0, and the bonus pays for the spend.
    options: dict[str, OptionValue] = {"difficulty": 0, "bonus_momentum": 1}
    roll = await driver.measure_write(
        player.run_command("roll", stats=driver.inputs.stats, **options),
        "[Spend Momentum]",
        variant="bonus Momentum",
    )
    modal = await driver.measure_modal(player.click_button(roll, "Adjust"))
    await driver.measure_write(
        player.submit_modal(modal, {"Adjustment": ["Turn the focus on"]}), "focus up to"
    )
    modal = await driver.measure_modal(player.click_button(roll, "Spend Momentum"))
    spend_inputs = {"Spend": ["Something else"], "Detail": "A closer look"}
    await driver.measure_write(player.submit_modal(modal, spend_inputs), "A closer look")


async def reveal_secret_roll(driver: MissionDriver) -> None:
    player = driver.players[1]
    roll = await driver.measure_write(
        player.run_command("roll", stats=driver.inputs.stats, difficulty=1, secret=True),
        "[Reveal]",
        variant="secret",
        is_ephemeral=True,
    )
    await roll.wait_for_followup()
    notice = await driver.measure_write(
        player.click_button(roll, "Reveal"), "Revealed", is_ephemeral=True
    )
    await notice.wait_for_followup()


async def spend_determination(driver: MissionDriver) -> None:
    spend = await driver.measure_write(send_spend(driver, driver.players[0]), "1 → 0")
    await driver.measure_write(driver.gm.click_button(spend, "Veto"), "0 → 1")
    await end_scene(driver)


async def spend_on_dice(driver: MissionDriver) -> None:
    player, inputs = driver.players[0], driver.inputs
    options = {"benefit": inputs.set_die_benefit, "belief": inputs.belief_text}
    spend = await driver.measure_write(
        player.run_command("spend", **options), "1 → 0", variant="set die"
    )
    await driver.measure_write(player.click_button(spend, "Rolled elsewhere"), "rolled elsewhere")
    await adjust_determination(driver, "Ilsa", 1)
    await driver.measure_write(player.run_command("spend", **options), "1 → 0", variant="set die")
    await driver.measure_write(
        player.run_command("roll", stats=inputs.stats), "(set)", variant="after a spend"
    )
    await adjust_determination(driver, "Ilsa", 1)
    await driver.measure_write(player.run_command("roll", stats=inputs.stats), "[Re-roll]")
    options["benefit"] = inputs.reroll_benefit
    await driver.measure_modal(player.run_command("spend", **options), variant="re-roll")
    await end_scene(driver)


async def adjust_pools(driver: MissionDriver) -> None:
    for member, pool_name in ((driver.players[0], "Momentum"), (driver.gm, "Threat")):
        command_name = pool_name.lower()
        await driver.measure_read(member.run_command(command_name), pool_name, variant="show")
        for delta in (1, -1):
            await driver.measure_write(member.run_command(command_name, change=delta), pool_name)


def send_spend(driver: MissionDriver, player: Member) -> PendingInteraction:
    inputs = driver.inputs
    return player.run_command(
        "spend", benefit=inputs.benefit, belief=inputs.belief_text, detail="Old friends"
    )


async def _modify_and_veto_roll(driver: MissionDriver, roll: InteractionResponse) -> None:
    gm, player, assistant, inputs = driver.gm, roll.member, driver.players[2], driver.inputs
    roll_id = get_button_argument(roll, "reroll")
    modal = await driver.measure_modal(assistant.click_button(roll, "Assist"))
    await driver.measure_write(assistant.submit_modal(modal, {"Stats": inputs.stats}), "Marek")
    modal = await driver.measure_modal(gm.click_button(roll, "Difficulty"))
    await driver.measure_write(gm.submit_modal(modal, {"Difficulty": "3"}), "Difficulty 3")
    modal = await driver.measure_modal(player.click_button(roll, "Re-roll"))
    reroll_inputs = {"Dice": ["Die 1", "Die 2"], inputs.belief_label: [inputs.belief_text]}
    await driver.measure_write(player.submit_modal(modal, reroll_inputs), "1 → 0")
    await driver.measure_read(player.click_custom_id(f"roll:{roll_id}"), "[Veto re-roll]")
    await driver.measure_write(
        driver.click_new_button(gm, roll, "Veto re-roll"), "0 → 1", variant="re-roll"
    )
    await driver.measure_write(gm.click_button(roll, "Veto"), "veto")
