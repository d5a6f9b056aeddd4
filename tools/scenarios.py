"""Interaction sequences that set up characters and missions through the fake Discord."""

from collections.abc import Mapping

from tools.fake_discord import InteractionResponse, Member, Message
from tools.fake_discord.commands import OptionValue
from tools.sample_data import (
    ILSA_SHEET,
    OBJECTIVE_DIRECTIVE,
    ORRIN_SHEET,
    PROHIBITION_DIRECTIVE,
    SEFA_SHEET,
    TOVAN_SHEET,
)


async def join_mission(
    member: Member, board: Message | InteractionResponse, sheet: Mapping[str, str]
) -> InteractionResponse:
    """Click Join on `board`, and submit `sheet` in the character modal."""
    return await member.submit_modal(await member.click_button(board, "Join"), sheet)


async def create_character(
    member: Member, sheet: Mapping[str, str], **option_values: OptionValue
) -> InteractionResponse:
    """Run `/character create` with `option_values`, and submit `sheet` in the modal."""
    response = await member.run_command("character create", name=sheet["Name"], **option_values)
    return await member.submit_modal(response, sheet)


async def start_sta_mission(gm: Member, first_player: Member, second_player: Member) -> Message:
    """Start a Star Trek Adventures mission with Ilsa and Tovan, and return its board."""
    response = await gm.run_command(
        "mission start",
        title="The Silent Relay",
        objective=OBJECTIVE_DIRECTIVE,
        prohibition=PROHIBITION_DIRECTIVE,
    )
    return await _join_players(response, (first_player, ILSA_SHEET), (second_player, TOVAN_SHEET))


async def start_dune_mission(gm: Member, first_player: Member, second_player: Member) -> Message:
    """Start a Dune mission with Sefa and Orrin, and return its board."""
    response = await gm.run_command("mission start", title="The Salt Ledger", game="Dune")
    return await _join_players(response, (first_player, SEFA_SHEET), (second_player, ORRIN_SHEET))


async def end_mission(gm: Member) -> InteractionResponse:
    """Run `/mission end`, and click its confirmation button."""
    return await gm.click_button(await gm.run_command("mission end"), "End mission")


async def _join_players(
    start_response: InteractionResponse, *player_sheets: tuple[Member, Mapping[str, str]]
) -> Message:
    board = start_response.message
    assert board is not None, f"/mission start returned no message: {start_response!r}"
    for player, sheet in player_sheets:
        await join_mission(player, board, sheet)
    return board
