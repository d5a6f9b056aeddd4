"""The response to /help, using the terminology of the channel's ruleset."""
from enum import Enum

from bot.models import Effect
from bot.rules import pools
from bot.rules.rulesets.schema import Ruleset
from bot.ui.markup import escape_text
from bot.ui.payloads import MessagePayload


class HelpTopic(Enum):
    START = "Start"
    DILEMMAS = "Dilemmas"
    ROLLING = "Rolling"
    SPENDING = "Spending"
    CHARACTERS = "Characters"
    GM = "GM"
    DATA = "Data"
    PLAY_BY_POST = "Play-by-post"


_BENEFIT_DESCRIPTIONS = {
    Effect.SET_DIE: "One die counts as a 1. Add `determination` to your /roll, or /spend first and "
    "your next roll has it. With your own dice, press Rolled elsewhere on that spend.",
    Effect.REROLL: "Roll any of the dice again. Press Re-roll on your roll, or use /spend.",
    Effect.BORROW_TALENT: "Have a talent that you lack, for this scene. Use /spend.",
    Effect.DECLARE_TRAIT: "Create, change or remove one of your traits. Use /spend.",
    Effect.EXTRA_ACTION: "In a conflict, act again at once. Use /spend.",
    Effect.USE_TALENT: "Whatever a talent of yours buys with a point. Use /spend.",
}
_STAT_CONSTRAINT_DESCRIPTION = (
    "\nAn answer's terms hold until that test is rolled, the scene ends, "
    "or the GM presses **Action abandoned**."
)


def render_help(ruleset: Ruleset, topic: HelpTopic, next_step: str) -> MessagePayload:
    title = f"{ruleset.name}: {topic.value}"
    content = f"Next: {escape_text(next_step)}"
    return MessagePayload(content, ruleset, title, _format_topic(ruleset, topic), is_ephemeral=True)


def _format_topic(ruleset: Ruleset, topic: HelpTopic) -> list[str]:
    example_stats = f"{ruleset.stat_groups[0].names[0]} + {ruleset.stat_groups[1].names[0]}"
    belief_noun, test_noun = ruleset.belief_noun, ruleset.test_noun
    belief_kind = ruleset.character_belief_kind
    stat_placeholder = f"that {ruleset.stat_groups[0].singular}"
    return {
        HelpTopic.START: [
            f"Everyone begins each {ruleset.mission_noun} with "
            f"{pools.STARTING_DETERMINATION} Determination, and holds at most "
            f"{pools.MAX_DETERMINATION}.",
            f"\n**Earn** a point when a {belief_noun} gets in your way: the GM uses /offer, "
            "or you use /suggest.",
            f"\n**Spend** one on a {test_noun} that a {belief_noun} supports: /roll or /spend.",
            "\nFor more, give /help a topic. This bot is unofficial.",
        ],
        HelpTopic.DILEMMAS: [
            f"The GM uses /offer, or approves your /suggest. On a {belief_kind.name}:",
            *(
                f"\n**{choice.value}** · "
                f"{'+1 Determination' if outcome.grants_point else 'no point'}\n"
                + outcome.description.format(stat=stat_placeholder)
                for choice, outcome in belief_kind.outcomes.items()
            ),
            "\nThe card says what each choice costs, and waits as long as you need.",
            "\nPressed the wrong one? Until the scene ends, the GM can **Veto** the answer.",
            *([_STAT_CONSTRAINT_DESCRIPTION] if ruleset.has_stat_beliefs else []),
        ],
        HelpTopic.ROLLING: [
            f"`/roll stats:{example_stats} difficulty:2`, or with numbers, `stats:10+4`.",
            "\n`focus` widens the criticals. `buy` adds dice, for 1, 2 and 3 Momentum or Threat.",
            "\nThen the card has **Re-roll**, **Adjust** and **Spend Momentum** for you, "
            "and **Assist** for your friends.",
            "\nFor a contest, the defender rolls with no Difficulty, and you press **Oppose**.",
            "\n/odds says whether to set a die now or keep the point.",
        ],
        HelpTopic.SPENDING: [
            f"A point buys one benefit, for a {test_noun} that a {belief_noun} supports.",
            *(
                f"\n**{benefit_name}**\n{_BENEFIT_DESCRIPTIONS[effect]}"
                for effect, benefit_name in ruleset.benefits.items()
            ),
        ],
        HelpTopic.CHARACTERS: [
            "**Join** on the board makes one in one form. "
            f"Only {ruleset.beliefs_label} are needed.",
            "\n/character edits, imports and exports. "
            f"{ruleset.beliefs_command} changes one line.",
            "\nIn play, every edit is in the log. Once a character has acted, a change to their "
            f"{ruleset.beliefs_label} goes to the GM to **Approve**, as does a further character.",
            f"\nWhat is crossed out comes back with **{ruleset.restore_verb}**, "
            "on the recap or the sheet.",
        ],
        HelpTopic.GM: [
            "/mission start, /offer, /scene end and /mission end carry an evening.",
            "\n/task calls for a roll, and /track keeps count of an extended task.",
            "\n/undo takes back the latest action. **Veto** reaches any roll, spend or "
            "answer in this scene.",
            "\n**Approve** or **Decline** what players ask for. "
            "/mission status brings the board to you, with every open card.",
            "\n/determination, /momentum, /threat and /trait make corrections. /log shows it all.",
            "\nFor NPCs, use `/roll npc` or `/character create npc`.",
        ],
        HelpTopic.DATA: [
            "I keep characters and each game's log, for this server only. "
            "I see a message only when someone uses Offer Determination on it.",
            "\nText typed in a private channel or thread shows only there, and to its author, "
            "the character's player and the GMs. What goes on a sheet is public.",
            "\n/data export gives you a copy. /data erase deletes it for good.",
        ],
        HelpTopic.PLAY_BY_POST: [
            "Each thread has its own scene. The GM names it with /scene start, and brings in "
            "other channels or a forum with /mission link.",
            "\n/pending lists what waits for you, and `/log since_my_last_action` what you "
            "missed. /notify sets when I ping you.",
            "\nGMs: on a player's post, choose Apps › **Offer Determination**.",
        ],
    }[topic]
