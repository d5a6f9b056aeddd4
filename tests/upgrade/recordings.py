"""Loading the fixture files, and replaying recorded interactions through the fake Discord."""
import json
import re
from pathlib import Path

from tools.fake_discord import Message
from tools.fake_discord.guild import Channel

FIXTURES_DIRECTORY = Path(__file__).parent / "fixtures"
DISCORD_STATE = json.loads((FIXTURES_DIRECTORY / "discord.json").read_bytes())

_DRAFT_ID_PATTERN = re.compile(r"\b(?=\d*[a-f])[0-9a-f]{16}\b|(?<=retry:)\d{16}$")


def read_records(file_name):
    return list(map(json.loads, (FIXTURES_DIRECTORY / file_name).read_bytes().splitlines()))


class RecordedGuilds:
    """The guilds, channels and members of `discord.json`, created in a fake Discord."""

    def __init__(self, discord, private_channel_names=()):
        guilds = {
            name: discord.add_guild(name, guild_id)
            for name, guild_id in DISCORD_STATE["guilds"].items()
        }
        self._channels = {}
        for name, channel in DISCORD_STATE["channels"].items():
            parent = self._channels.get(channel["parent"])
            self._channels[name] = Channel(
                guilds[channel["guild"]], name, parent, channel["id"], name in private_channel_names
            )
        self._members = {
            (guild, key): guild.add_member(member["name"], member["is_manager"], (), member["id"])
            for guild in guilds.values()
            for key, member in DISCORD_STATE["members"].items()
        }

    def add_message(self, channel_id, message_id):
        """Create an empty message. An unknown `channel_id` adds a channel to the guild of #hall."""
        guild = self._channels["hall"].guild
        channel = guild.discord.channels.get(channel_id) or Channel(
            guild, "extra", None, channel_id
        )
        message = guild.discord.messages[message_id] = Message(channel)
        message.id = message_id

    def get_member(self, channel_name, member_key):
        channel = self._channels[channel_name]
        return self._members[channel.guild, member_key].copy_to_channel(channel)

    async def replay_step(self, step):
        """Return the step's actual responses, under the keys of its recorded responses."""
        member = self.get_member(step["channel"], step["member"])
        if "custom_id" in step:
            response = await member.click_custom_id(step["custom_id"])
        else:
            response = await member.run_command(step["command"], **step.get("options", {}))
        responses = {"expected": _summarize_response(response)}
        if "modal_values" in step:
            response = await member.submit_modal(response, step["modal_values"])
            responses["expected_after_submit"] = _summarize_response(response)
        return responses


def _summarize_response(response):
    if modal := response.modal:
        fields = {
            label: [field.default_value, field.option_labels]
            for label, field in modal.fields.items()
        }
        return {"title": modal.title, "fields": fields}
    message = response.message
    buttons = [
        f"{button['label']}={_DRAFT_ID_PATTERN.sub('DRAFT', button['custom_id'])}"
        for button in message.get_components()
    ]
    summary = {"text": message.text, "ephemeral": message.is_ephemeral, "buttons": buttons}
    if message.files:
        summary["files"] = {name: content.decode() for name, content in message.files.items()}
    return summary
