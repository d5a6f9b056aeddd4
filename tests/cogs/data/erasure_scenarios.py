"""Interaction sequences that store the id and text of the member `target` in every table.

All text that `target` enters contains TEXT_MARKER, except text that is stored in the sheet or
history of another member's character, which belongs to the character's owner.
"""
from tests.cogs.helpers import submit_button_modal
from tools.sample_data import DUTY_STATEMENT, FAITH_STATEMENT, ILSA_SHEET, SEFA_SHEET, TOVAN_SHEET
from tools.scenarios import create_character, end_mission, join_mission

TEXT_MARKER = "Zq"
STAT_PAIR = "Daring + Security"


async def run_checked_command(member, command_name, /, **option_values):
    """Run a command, and assert that the response is a modal or a public message."""
    response = await member.run_command(command_name, **option_values)
    assert response.modal or not response.is_ephemeral, response.rendered_text
    return response


async def submit_checked_modal(member, message, button_label, inputs):
    """Submit the modal that `button_label` opens, and assert that the response is public."""
    response = await submit_button_modal(member, message, button_label, inputs)
    assert not response.is_ephemeral, response.rendered_text
    return response


async def populate_as_player(target, gm, player):
    """Have `target` act in a mission that stays active. Return a roll that `target` assisted."""
    board = await run_checked_command(gm, "mission start", title="The Silent Relay")
    await join_mission(player, board, ILSA_SHEET)
    sheet = await join_mission(
        target, board, {**ILSA_SHEET, "Name": "Zq Hero", "Values": "Zq first\nZq second"}
    )
    await submit_checked_modal(
        target, sheet, "Details", {"Name": "Zq Renamed", "Focuses": "Zq focus"}
    )
    suggestion = await run_checked_command(target, "suggest", belief="first", situation="Zq plea")
    await gm.click_button(suggestion, "Approve")
    await run_checked_command(
        gm, "offer", character="Zq", belief="second", choice="Comply", complication="Hurt"
    )
    target_roll = await run_checked_command(
        target, "roll", stats=STAT_PAIR, task="Zq task", determination="second"
    )
    await submit_checked_modal(player, target_roll, "Assist", {"Stats": STAT_PAIR})
    await submit_checked_modal(
        target, target_roll, "Re-roll", {"Dice": ["Die 2"], "Talent": "Zq knack"}
    )
    await run_checked_command(
        target, "spend", benefit="Special Technique", belief="second", detail="Zq talent"
    )
    await run_checked_command(target, "momentum", change=1, reason="Zq reason")
    await run_checked_command(gm, "undo")
    await run_checked_command(target, "roll", stats=STAT_PAIR)
    await run_checked_command(gm, "mission gm", user=target)
    await _populate_tasks(target, player)
    await run_checked_command(target, "trait add", text="Zq fog", lasting=True)
    await run_checked_command(target, "trait add", text="Zq smoke")
    await run_checked_command(target, "scene start", title="Zq bridge")
    await run_checked_command(gm, "mission gm", user=target, remove=True)
    await run_checked_command(player, "threat", change=1, reason=f"Blame <@{target.id}>")
    for inputs in ({}, {"Helper": ["no sheet"]}, {"Helper": ["no sheet"], "Name": "Zq ship"}):
        assisted_roll = await run_checked_command(
            player, "roll", stats=STAT_PAIR, difficulty=1, task="Open the hatch"
        )
        await submit_checked_modal(target, assisted_roll, "Assist", {"Stats": "10+4", **inputs})
    return assisted_roll


async def _populate_tasks(target, player):
    """Have `target`, a GM with a character, use calls, tracks, contests and secret rolls."""
    await run_checked_command(target, "track add", name="Zq repairs", size=50)
    await target.run_command("track add", name="Zq doom", size=50, secret=True)
    for member, track in ((player, "repairs"), (target, "doom")):
        call = await run_checked_command(
            target, "task", stats=STAT_PAIR, difficulty=0, description="Zq call", track=track
        )
        roll = await member.click_button(call, "Roll")
    await run_checked_command(target, "momentum", change=2)
    inputs = {"Spend": ["Create"], "Detail": "Zq cover"}
    await submit_checked_modal(target, roll, "Spend Momentum", inputs)
    for character in ("Zq", "Ilsa", None):
        await run_checked_command(
            target, "task", stats=STAT_PAIR, description="Zq open call", character=character
        )
    for defender, attacker, name in ((target, player, "Zq"), (player, target, "Ilsa")):
        await run_checked_command(defender, "roll", stats=STAT_PAIR)
        await run_checked_command(attacker, "roll", stats=STAT_PAIR, opposing=name)
    for options in ({}, {"npc": "Zq spy"}, {"character": "Ilsa"}):
        roll = await target.run_command("roll", stats="9+4", task="Zq ruse", secret=True, **options)
        assert "Reveal" in roll.button_labels


async def populate_as_former_gm(target, gm, player):
    """Have `target` edit the sheet of `player` as GM, then start a mission without `target`."""
    board = await run_checked_command(
        target, "mission start", title="The past", objective="Follow orders"
    )
    await join_mission(player, board, TOVAN_SHEET)
    await run_checked_command(target, "directive add", kind="Prohibition", text="Zq ban")
    await create_character(target, {"Name": "Zq villain", "Values": "Zq greed"}, npc=True)
    await run_checked_command(target, "roll", stats="10+4", character="villain")
    await run_checked_command(target, "threat", change=3)
    await run_checked_command(target, "roll", stats="10+4", npc="Zq guard", determination="Zq duty")
    await run_checked_command(
        player, "spend", benefit="Special Technique", belief="orders", detail="Lockpick"
    )
    await run_checked_command(
        target,
        "offer",
        character="Tovan",
        belief="twice",
        situation="A fire",
        complication="Zq burn",
        choice="Comply",
    )
    await run_checked_command(target, "trait add", text="Scarred", character="Tovan", lasting=True)
    for old_value, new_text in (("twice", "A value"), ("engine", "Another value")):
        await run_checked_command(
            target, "value rewrite", character="Tovan", value=old_value, text=new_text
        )
    await end_mission(target)
    board = await run_checked_command(gm, "mission start", title="The sequel", keep_crew=True)
    await player.click_button(board, "Join")
    await run_checked_command(gm, "trait add", text="Decorated", character="Tovan", lasting=True)


async def populate_as_only_gm(target, player):
    """Have `target` run a Dune mission with pending requests. Return its board."""
    board = await run_checked_command(target, "mission start", title="The adventure", game="Dune")
    await join_mission(player, board, SEFA_SHEET)
    await join_mission(
        target, board, {**SEFA_SHEET, "Name": "Zq noble", "Drives": "Duty 8: Zq oath"}
    )
    await run_checked_command(
        target,
        "offer",
        character="Sefa",
        belief=DUTY_STATEMENT,
        situation="A duel",
        choice="Challenge",
    )
    await run_checked_command(player, "roll", stats="Duty + Move")
    recovery_modal = await run_checked_command(player, "drive recover", drive="Duty")
    await player.submit_modal(recovery_modal, {"New": "Kin first"})
    await run_checked_command(
        target, "offer", character="Sefa", belief=FAITH_STATEMENT, situation="Zq storm"
    )
    await run_checked_command(
        target, "spend", benefit="Declaration", belief="oath", detail="Zq ally"
    )
    return board.message


async def populate_outside_missions(target):
    """Have `target` roll, use /notify, and create and delete a character, outside any mission."""
    await run_checked_command(target, "roll", stats="10+4", task="Zq practice")
    await target.run_command("notify", level="Required")
    await create_character(target, {"Name": "Zq gone", "Values": "Zq regret"})
    await target.run_command("character delete", character="gone")
