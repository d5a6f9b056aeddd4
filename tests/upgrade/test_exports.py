"""Version 1 export files import losslessly, and a migrated database exports the same data."""
import json

import pytest

from tests.cogs.data.helpers import get_attachment_content, upload_file
from tests.upgrade.differences import EXPORT_DIFFERENCES, apply_text_differences
from tests.upgrade.recordings import FIXTURES_DIRECTORY


def read_export(file_name):
    return (FIXTURES_DIRECTORY / "exports" / file_name).read_bytes()


@pytest.mark.parametrize(
    "file_name, member_key, scope", [("user.json", "ann", None), ("guild.json", "admin", "Server")]
)
async def test_data_export_equals_released_export(upgraded_guilds, file_name, member_key, scope):
    member = upgraded_guilds.get_member("lounge", member_key)
    response = await member.run_command("data export", scope=scope)
    expected_export = apply_text_differences(json.loads(read_export(file_name)), EXPORT_DIFFERENCES)
    document = json.loads(get_attachment_content(response))
    # These fields were added after the first release.
    for mission in document.get("missions", ()):
        del mission["scenes"], mission["tracks"]
    assert document == expected_export


@pytest.mark.parametrize("file_name", ["character.json", "user.json", "guild.json"])
async def test_released_export_imports_every_character_losslessly(
    upgraded_guilds, admin, file_name
):
    content = read_export(file_name)
    for character in json.loads(content)["characters"]:
        await admin.click_button(await upload_file(admin, content, name=character["name"]), "Save")
        response = await admin.run_command("character export", character=character["name"])
        assert json.loads(get_attachment_content(response))["characters"] == [character]
