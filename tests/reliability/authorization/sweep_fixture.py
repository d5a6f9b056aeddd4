"""A guild with rows in every table, whose texts contain markers for detecting data leaks."""
import re
from dataclasses import dataclass

from bot.models import Effect
from bot.rules.rulesets import RULESETS
from bot.sheets.sheet import Sheet, SheetBelief
from bot.ui import custom_ids
from tests.reliability.helpers import preview_sheet, save_sheet
from tools.fake_discord import Member
from tools.scenarios import end_mission

GUILD_MARKER, SECRET_MARKER = "zzguild", "zzsecret"
# All of an NPC's ratings are 19, so only its sheet can produce this target number.
SECRET_PATTERN = re.compile(f"{SECRET_MARKER}|target 38", re.IGNORECASE)
GUILD_PATTERN = re.compile(f"{GUILD_MARKER}|{SECRET_PATTERN.pattern}", re.IGNORECASE)


@dataclass
class SweepFixture:
    ruleset_key: str
    gm: Member
    player: Member
    # For every action, at least one of these members is authorized.
    authorized_members: list[Member]
    # Pairs of a member and a pattern that must not match any response visible to that member.
    unauthorized_members: list[tuple[Member, re.Pattern]]


def create_marked_sheet(
    ruleset_key, name, marker, *, is_npc=False, belief_words=("first", "second", "third", "fourth")
):
    ruleset = RULESETS[ruleset_key]
    stats = ruleset.belief_stats or [None] * len(belief_words)
    return Sheet(
        name=name,
        ruleset_key=ruleset_key,
        is_npc=is_npc,
        ratings=dict.fromkeys(ruleset.stat_names, 19 if is_npc else 7),
        beliefs=[
            SheetBelief(text=f"{word} {marker}", stat=stat)
            for word, stat in zip(belief_words, stats)
        ],
        focuses=[f"Focus {marker}"],
        talents=[f"Talent {marker}"],
        traits=[f"Trait {marker}"],
    )


async def create_sweep_fixture(discord, ruleset_key):
    guild, other_guild = discord.add_guild(), discord.add_guild()
    gm, player, other_player = (guild.add_member(name) for name in ("gm", "ann", "ben"))
    admin = guild.add_member("admin", can_manage_guild=True)
    other_gm = guild.add_member("other gm").copy_to_channel(guild.add_channel())
    other_guild_gm = other_guild.add_member("gm", can_manage_guild=True, user_id=gm.id)
    await admin.run_command("settings", values=5)
    for member in (other_gm, other_guild_gm):
        await member.run_command("mission start", title="Elsewhere", game=ruleset_key)
    for member, name in ((player, "Ilsa"), (other_player, "Tovan")):
        sheet = create_marked_sheet(ruleset_key, f"{name} {GUILD_MARKER}", GUILD_MARKER)
        await save_sheet(member, sheet)
    for name in (f"Varek {SECRET_MARKER}", f"Unseen {SECRET_MARKER}", f"Korr {GUILD_MARKER}"):
        await save_sheet(gm, create_marked_sheet(ruleset_key, name, SECRET_MARKER, is_npc=True))

    await gm.run_command("mission start", title=f"Past {GUILD_MARKER}", game=ruleset_key)
    await player.run_command("mission join")
    await gm.run_command("offer", character="Ilsa", belief="fourth", choice="Challenge")
    await end_mission(gm)
    await _populate_running_mission(gm, player, other_player, ruleset_key)
    guild_members = (other_player, other_gm, other_gm.copy_to_channel(gm.channel), admin)
    return SweepFixture(
        ruleset_key,
        gm,
        player,
        [player, gm, admin, gm.copy_to_channel(guild.add_channel())],
        [*((member, SECRET_PATTERN) for member in guild_members), (other_guild_gm, GUILD_PATTERN)],
    )


async def _populate_running_mission(gm, player, other_player, ruleset_key):
    npc_stats, player_stats = ("duty+3", "faith+3") if ruleset_key == "dune" else ("9+3", "9+3")
    call_stats = "Faith + Move" if ruleset_key == "dune" else "Daring + Security"
    await gm.run_command("mission start", title=f"Relay {GUILD_MARKER}")
    await other_player.run_command("mission join")
    await gm.run_command("directive add", kind="Prohibition", text=f"Order {GUILD_MARKER}")
    await gm.run_command("determination", character="Ilsa", change=2, reason=GUILD_MARKER)
    await gm.run_command("momentum", change=3)
    conflict = await gm.run_command("scene conflict")
    npc_names = f"Guard, Sniper {GUILD_MARKER}"
    await gm.submit_modal(await gm.click_button(conflict, "Add NPC"), {"NPCs": npc_names})
    await gm.submit_modal(await gm.click_button(conflict, "End turn"), {"Who acts next": "Ilsa"})
    await gm.run_command("trait add", text=f"Fog {GUILD_MARKER}")
    await gm.run_command("trait add", text=f"Wound {SECRET_MARKER}", character="Varek")
    await gm.run_command("track add", name=f"Repair {GUILD_MARKER}", size=12)
    await gm.run_command("track add", name=f"Doom {SECRET_MARKER}", size=12, secret=True)
    for member, options in (
        (gm, {"stats": npc_stats, "character": "Varek"}),
        (player, {"stats": player_stats}),
    ):
        await member.run_command("roll", task=SECRET_MARKER, difficulty=0, secret=True, **options)
    await gm.run_command("roll", stats=npc_stats, character="Korr")
    answer = await gm.run_command("offer", character="Tovan", belief="third", choice="Refuse")
    await gm.click_button(answer, "Veto")
    await gm.run_command("offer", character="Ilsa", belief="third", choice="Challenge")
    await gm.run_command("offer", character="Ilsa", belief="first", choice="Comply")
    await player.run_command("spend", benefit="Talent", detail=f"Bold {GUILD_MARKER}")
    await player.run_command("roll", stats=player_stats, task=GUILD_MARKER, difficulty=0)
    call_options = {"stats": call_stats, "difficulty": 0, "description": GUILD_MARKER}
    await gm.run_command("task", track="Repair", **call_options)
    await gm.run_command("task", track="Doom", character="Ilsa", **call_options)
    set_die_benefit = RULESETS[ruleset_key].benefits[Effect.SET_DIE]
    await player.run_command("spend", benefit=set_die_benefit, belief="first")
    await gm.run_command("offer", character="Ilsa", belief="first", situation=GUILD_MARKER)
    await player.run_command("suggest", belief="second", situation=GUILD_MARKER)
    response = await player.run_command("drive recover", drive="Justice")
    if response.modal:
        await player.submit_modal(response, {"New statement": f"Anew {GUILD_MARKER}"})
    for name in ("Spare", "Applicant"):
        sheet = create_marked_sheet(ruleset_key, f"{name} {GUILD_MARKER}", GUILD_MARKER)
        await save_sheet(player, sheet)
    await _create_approval_requests(player, ruleset_key)


async def _create_approval_requests(player, ruleset_key):
    join_request = await player.run_command("mission join", character="Applicant")
    if ruleset_key == "dune":
        command_name, options = "drive set", {"drive": "Faith", "statement": GUILD_MARKER}
    else:
        command_name, options = "value rewrite", {"value": "second", "text": GUILD_MARKER}
    sheet_request = await player.run_command(command_name, character="Ilsa", **options)
    for request in (join_request, sheet_request):
        assert "Approve" in request.button_labels, request.text


async def create_drafts(fixture):
    """Return the id of a new draft for each custom id prefix that takes one."""
    player, name = fixture.player, f"Typed {SECRET_MARKER}"
    oversized_sheet = create_marked_sheet(
        fixture.ruleset_key,
        f"Draft {SECRET_MARKER}",
        SECRET_MARKER,
        is_npc=True,
        belief_words="abcdefghi",
    )
    modal = (await player.run_command("character create", name=name)).modal
    responses = [
        await preview_sheet(player, oversized_sheet),
        await player.submit_custom_id(modal.custom_id, {modal.fields["Name"].custom_id: name}),
        await fixture.gm.run_command("data erase"),
    ]
    draft_ids = dict(response.message.custom_ids[0].split(":")[:2] for response in responses)
    sheet = create_marked_sheet(fixture.ruleset_key, name, SECRET_MARKER, is_npc=True)
    preview = await preview_sheet(player, sheet)
    post = await player.send_message(SECRET_MARKER, proxy_name="Narrator")
    picker = await fixture.gm.run_context_menu("Offer Determination", post)
    post_draft_id = custom_ids.parse_custom_id(picker.message.custom_ids[0]).draft_id
    return draft_ids | {
        custom_ids.ListPostTargets.prefix: post_draft_id,
        custom_ids.SelectPostTarget.prefix: post_draft_id,
        custom_ids.RestoreCharacter.prefix: preview.message.custom_ids[0].split(":")[1],
        custom_ids.ShowImportPreview.prefix: draft_ids[custom_ids.SaveImport.prefix],
    }
