"""Routing by custom id."""
from tests.support.custom_ids import list_custom_id_classes

UNKNOWN_CUSTOM_ID_TEXT = "no longer does anything"


async def test_router_has_button_handler_for_every_custom_id_class(bot):
    assert set(bot.dispatcher.router.button_handlers) == set(list_custom_id_classes())


async def test_unknown_or_malformed_button_returns_ephemeral_error(player):
    for custom_id in ("unknown:1", "join:one", "answer:1"):
        response = await player.click_custom_id(custom_id)
        assert response.is_ephemeral and UNKNOWN_CUSTOM_ID_TEXT in response.rendered_text


async def test_modal_without_handler_returns_ephemeral_error(player):
    # "join:1" is valid, but only for a button.
    for custom_id in ("unknown:1", "edit:one", "join:1"):
        response = await player.submit_custom_id(custom_id, {"name": "Ilsa"})
        assert response.is_ephemeral and UNKNOWN_CUSTOM_ID_TEXT in response.rendered_text
