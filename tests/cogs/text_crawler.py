"""Collecting all text that a member can obtain through commands, buttons and autocomplete."""
import json
import re

# Matches the labels of the buttons that display data without changing it.
_READ_BUTTON_PATTERN = re.compile(r"Open \d|All open cards|Older|Next page|History|End: ")


def serialize_message(message):
    """Return the content, embeds, components and files of `message` as one string."""
    file_texts = (content.decode() for content in message.files.values())
    return "\n".join([json.dumps(message.body, ensure_ascii=False), *file_texts])


async def crawl_commands(member, character_name):
    """Return the text of each read command's response, and of its read buttons, by source."""
    commands = [
        ("help", {}),
        ("log", {}),
        ("log", {"character": character_name}),
        ("mission status", {}),
        ("mission list", {}),
        ("character list", {}),
        ("character show", {"character": character_name}),
        ("character history", {"character": character_name}),
        ("character export", {"character": character_name}),
        ("data export", {}),
        ("data export", {"scope": "Server"}),
    ]
    texts, visited_custom_ids = {}, set()

    async def visit_message(source, message):
        texts[source] = serialize_message(message)
        for label, custom_id in zip(message.button_labels, message.custom_ids):
            if _READ_BUTTON_PATTERN.match(label) and custom_id not in visited_custom_ids:
                visited_custom_ids.add(custom_id)
                response = await member.click_custom_id(custom_id, message)
                await visit_message(f"{source} > {label}", response.message)

    for command_name, option_values in commands:
        response = await member.run_command(command_name, **option_values)
        await visit_message(f"/{command_name} {option_values}", response.message)
    return texts


async def crawl_autocomplete(member, character_name):
    """Return the choices of every option that has autocomplete, by source."""
    texts = {}
    for command in member.discord.invocable_commands.values():
        for option_name, option in command.options.items():
            if option.get("autocomplete"):
                has_character = "character" in command.options and option_name != "character"
                option_values = {"character": character_name} if has_character else {}
                choices = await member.request_autocomplete(
                    command.name, option_name, **option_values
                )
                texts[f"/{command.name} {option_name}"] = repr(choices)
    return texts


async def crawl_member_text(member, character_name):
    """Return the text of all read commands and of all autocomplete choices as one string."""
    command_texts = await crawl_commands(member, character_name)
    autocomplete_texts = await crawl_autocomplete(member, character_name)
    return "\n".join([*command_texts.values(), *autocomplete_texts.values()])


def serialize_public_messages(discord):
    messages = discord.messages.values()
    return "\n".join(serialize_message(message) for message in messages if not message.is_ephemeral)
