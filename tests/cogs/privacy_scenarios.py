"""Interaction sequences that write a distinct marker into each free-text field of a mission."""
import re

from tests.cogs.helpers import assert_public, submit_button_modal

_MARKER_PATTERN = re.compile(r"marker-([a-z]+)", re.IGNORECASE)


def find_markers(text):
    """Return the suffix of each `marker-<suffix>` in `text`."""
    return set(_MARKER_PATTERN.findall(text))


async def _run_public_command(member, command_name, /, **option_values):
    return assert_public(await member.run_command(command_name, **option_values))


async def _submit_public_modal(member, message, button_label, inputs):
    return assert_public(await submit_button_modal(member, message, button_label, inputs))


async def write_sta_markers(gm, player):
    """Write markers for Ilsa, and leave requests pending. Return the markers."""
    offer = await _run_public_command(
        gm, "offer", character="Ilsa", belief="distress", situation="marker-situation"
    )
    await player.click_button(offer, "Comply")
    await _submit_public_modal(gm, offer, "Name the complication", {"Comp": "marker-named"})
    await _run_public_command(
        gm,
        "offer",
        character="Ilsa",
        belief="rule",
        situation="marker-challenge",
        choice="Challenge",
    )
    await _run_public_command(
        gm, "offer", character="Ilsa", belief="distress", complication="marker-complication"
    )
    await _run_public_command(player, "suggest", belief="survey", situation="marker-suggestion")
    await _run_public_command(
        player, "spend", benefit="Special Technique", belief="radio", detail="marker-technique"
    )
    await _run_public_command(player, "spend", benefit="Talent", detail="marker-talent")
    roll = await _run_public_command(player, "roll", stats="daring conn", task="marker-task")
    await _submit_public_modal(
        player, roll, "Re-roll", {"Dice": ["Die 1"], "Talent": "marker-reroll"}
    )
    await _submit_public_modal(gm, roll, "Assist", {"Stats": "9+2", "Name": "marker-assistant"})
    await _run_public_command(player, "momentum", change=1, reason="marker-momentum")
    await _run_public_command(player, "threat", change=9, reason="marker-threat")
    await _run_public_command(gm, "determination", character="Ilsa", change=1, reason="marker-gift")
    npc_roll = await _run_public_command(
        gm, "roll", stats="9+2", npc="marker-npc", determination="marker-motive"
    )
    await gm.click_button(npc_roll, "Veto")
    await _run_public_command(gm, "trait add", text="marker-scene")
    await _run_public_command(gm, "trait add", text="marker-lasting", lasting=True)
    await _run_public_command(gm, "trait add", text="marker-trait", character="Ilsa")
    await _run_public_command(gm, "trait add", text="marker-undone")
    return set(
        "situation named challenge complication suggestion technique talent task reroll assistant "
        "momentum threat gift npc motive scene lasting trait undone".split()
    )


async def write_dune_markers(gm, player):
    """Write markers for Sefa, in the fields that only Dune has. Return the markers."""
    await _run_public_command(
        gm,
        "offer",
        character="Sefa",
        belief="Truth",
        situation="marker-situation",
        choice="Challenge",
        test="None",
    )
    await _run_public_command(gm, "trait add", text="marker-trait", character="Sefa")
    await _run_public_command(player, "spend", benefit="Declaration", belief="Duty", trait="marker")
    await _run_public_command(gm, "scene conflict")
    await _run_public_command(
        player, "spend", benefit="Extra Action", belief="Duty", detail="marker-action"
    )
    await _run_public_command(gm, "trait add", text="marker-undone")
    return {"situation", "trait", "action", "undone"}
