"""Plain-text rendering of messages."""

from tools.playground.rendering import render_message


async def test_render_message_wraps_to_width(member):
    response = await member.run_command("offer", is_ephemeral=True)
    assert render_message(response.message, width=23).splitlines() == [
        "An offer",
        "▌ Offer",
        "▌ Bold and *escaped*",
        "▌",
        "▌ Determination",
        "▌ 1 → 2",
        "[ Comply ] [ Edit ]",
        "( Veto )",
        "[ Make a selection ▾ ]",
        "  ( ) 1. Duty",
        "  ( ) 2. Faith",
        "(only you can see this)",
    ]
