"""A minimal discord.py bot that exercises the fake Discord. Runnable with `python -m`."""

import io
import os

import discord
from discord import app_commands, ui

crew_group = app_commands.Group(name="crew", description="Manage the crew")


@crew_group.command(name="add", description="Echo the option values")
@app_commands.choices(ruleset=[app_commands.Choice(name="Dune", value="dune")])
async def add_crew_member(
    interaction,
    name: app_commands.Range[str, 1, 20],
    ruleset: str = "sta",
    rank: app_commands.Range[int, 1, 5] = 1,
    is_npc: bool = False,
    user: discord.Member = None,
    role: discord.Role = None,
    file: discord.Attachment = None,
):
    resolved_values = [
        user and user.mention,
        role and role.name,
        file and (await file.read()).decode(),
    ]
    option_values = [name, ruleset, rank, is_npc, *filter(None, resolved_values)]
    await interaction.response.send_message(" ".join(map(str, option_values)))


@add_crew_member.autocomplete("name")
async def autocomplete_name(interaction, partial_value):
    choice_name = f"{partial_value}sa of {interaction.namespace.ruleset or 'sta'}"
    return [app_commands.Choice(name=choice_name, value="1")]


@app_commands.command(name="shard", description="Report the shard id and process id")
async def report_shard(interaction):
    await interaction.response.send_message(f"{interaction.guild.shard_id} {os.getpid()}")


@app_commands.command(name="offer", description="Send a message with an embed and components")
async def send_offer(interaction, is_ephemeral: bool = False):
    embed = discord.Embed(title="Offer", description=r"**Bold** and \*escaped\*")
    embed.add_field(name="Determination", value="1 → 2")
    await interaction.response.send_message(
        "An offer", embed=embed, view=OfferView(), ephemeral=is_ephemeral
    )


@app_commands.context_menu(name="Quote")
async def quote_message(interaction, message: discord.Message):
    author_type = "webhook" if message.webhook_id else "user"
    await interaction.response.send_message(
        f"{author_type} {message.author.name}: {message.clean_content}"
    )


@app_commands.context_menu(name="Greet member")
async def greet_member(interaction, member: discord.Member):
    await interaction.response.send_message(f"Hello, {member.display_name}")


class OfferView(ui.View):
    def __init__(self):
        super().__init__(timeout=None)

    @ui.button(label="Comply")
    async def handle_comply(self, interaction, button):
        await interaction.response.edit_message(content="Complied", embed=None, view=None)
        await interaction.followup.send(file=discord.File(io.BytesIO(b"log"), "log.md"))

    @ui.button(label="Edit")
    async def handle_edit(self, interaction, button):
        await interaction.response.send_modal(SheetModal())

    @ui.button(label="Veto", disabled=True)
    async def handle_veto(self, interaction, button):
        raise AssertionError('The disabled button "Veto" received a click')

    @ui.select(options=[discord.SelectOption(label=label) for label in ("Duty", "Faith")])
    async def handle_drive_selection(self, interaction, select):
        await interaction.response.send_message(select.values[0], ephemeral=True)


class SheetModal(ui.Modal, title="Sheet"):
    name_field = ui.Label(text="Name", component=ui.TextInput(default="Ilsa", max_length=10))
    values_field = ui.Label(
        text="Values, one per line", component=ui.TextInput(style=discord.TextStyle.long)
    )
    dice_field = ui.Label(
        text="Dice",
        component=ui.Select(
            options=[
                discord.SelectOption(
                    label=f"Die {die_number}: {die_number}7", value=str(die_number)
                )
                for die_number in (1, 2, 3)
            ],
            max_values=2,
            required=False,
        ),
    )

    async def on_submit(self, interaction):
        name = self.name_field.component.value
        value_lines = self.values_field.component.value.splitlines()
        selected_dice = self.dice_field.component.values
        await interaction.response.edit_message(content=f"{name} {value_lines} {selected_dice}")


class EchoButton(ui.DynamicItem[ui.Button], template=r"echo:(\d+)"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        await interaction.response.send_message(f"{self.custom_id} in {interaction.guild_id}")


class SampleBot(discord.AutoShardedClient):
    """A bot whose `/custom` command calls `custom_handler`, and which records `event_names`."""

    def __init__(self, **client_options):
        super().__init__(
            intents=discord.Intents(guilds=True), guild_ready_timeout=0.01, **client_options
        )
        self.custom_handler = None
        self.event_names = []
        self.tree = app_commands.CommandTree(self)
        for command in (crew_group, report_shard, send_offer, quote_message, greet_member):
            self.tree.add_command(command)

        @self.tree.command(name="custom", description="Call custom_handler")
        async def call_custom_handler(interaction):
            await self.custom_handler(interaction)

    async def setup_hook(self):
        self.add_dynamic_items(EchoButton)
        await self.tree.sync()

    def dispatch(self, event_name, /, *args, **kwargs):
        if event_name.startswith(("guild_", "raw_thread_", "resumed")):
            self.event_names.append(event_name)
        super().dispatch(event_name, *args, **kwargs)


if __name__ == "__main__":
    shard_id, shard_count = map(int, os.environ.get("SHARD", "0/1").split("/"))
    print("Database:", os.environ.get("DATABASE_URL"))
    SampleBot(shard_ids=[shard_id], shard_count=shard_count).run(os.environ["DISCORD_TOKEN"])
