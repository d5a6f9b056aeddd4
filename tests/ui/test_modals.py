"""A modal field's custom id is a stable key, so its label can change."""
from bot.sheets import fields
from tools.sample_data import DISTRESS_CALL_VALUE


def get_keys_by_label(response):
    modal_fields = response.modal.fields
    return {label: field.custom_id.partition(":")[0] for label, field in modal_fields.items()}


async def test_create_modal_uses_same_keys_for_each_ruleset(player):
    sta_modal = await player.run_command(
        "character create", name="Ilsa", game="Star Trek Adventures"
    )
    assert get_keys_by_label(sta_modal) == {
        "Name": "name",
        "Values": "beliefs",
        "Attributes": "ratings_0",
        "Departments": "ratings_1",
    }
    dune_modal = await player.run_command("character create", name="Ilsa", game="Dune")
    assert get_keys_by_label(dune_modal) == {
        "Name": "name",
        "Drives": "beliefs",
        "Skills": "ratings_1",
    }


async def test_submission_is_parsed_after_labels_change(player, monkeypatch):
    modal = await player.run_command("character create", name="Ilsa", game="Star Trek Adventures")
    get_field_labels = fields.get_field_labels
    monkeypatch.setattr(
        fields,
        "get_field_labels",
        lambda ruleset: {key: f"New {label}" for key, label in get_field_labels(ruleset).items()},
    )
    sheet = await player.submit_modal(modal, {"Values": DISTRESS_CALL_VALUE})
    assert "Ilsa is created" in sheet.rendered_text and DISTRESS_CALL_VALUE in sheet.rendered_text


async def test_edit_modals_use_stable_keys(sta_board, player):
    assert get_keys_by_label(await player.click_custom_id("edit:1")) == {
        "Values": "beliefs",
        "Attributes": "ratings_0",
        "Departments": "ratings_1",
    }
    assert get_keys_by_label(await player.click_custom_id("details:1")) == {
        "Name": "name",
        "Focuses": "focuses",
        "Talents": "talents",
        "Traits": "traits",
    }


async def test_offer_and_recovery_modals_use_stable_keys(dune_board, gm, player):
    picker = await gm.click_button(dune_board, "Offer Determination")
    assert get_keys_by_label(await gm.click_button(picker, "Sefa")) == {
        "Drive statement": "belief",
        "Situation": "situation",
        "Complication": "complication",
        "Test at hand": "test_scope",
    }
    await gm.run_command("offer", character="Sefa", belief="Duty", choice="Challenge", test="None")
    recovery_modal = await player.run_command("drive recover", drive="duty")
    assert get_keys_by_label(recovery_modal) == {"How": "raised_stat", "New statement": "text"}


async def test_roll_modals_use_stable_keys(sta_board, gm, player, other_player):
    roll = await player.run_command("roll", stats="daring conn")
    assert get_keys_by_label(await player.click_button(roll, "Re-roll")) == {
        "Dice": "dice",
        "Value or Directive": "belief",
        "Talent": "talent",
    }
    assert get_keys_by_label(await other_player.click_button(roll, "Assist")) == {
        "Stats": "stats",
        "Focus": "focus",
        "Helper": "character",
        "Name": "name",
    }
    difficulty_modal = await gm.click_button(roll, "Difficulty")
    assert get_keys_by_label(difficulty_modal) == {"Difficulty": "difficulty"}


async def test_second_modal_on_mobile_does_not_show_cached_text(player):
    player = player.copy_to_mobile()
    modal = await player.run_command("character create", name="Ilsa")
    assert "Ilsa" in (await player.submit_modal(modal, {"Values": "Trust nobody"})).text
    fields = (await player.run_command("character create", name="Tovan")).modal.fields
    assert "Trust nobody" not in [field.default_value for field in fields.values()]
