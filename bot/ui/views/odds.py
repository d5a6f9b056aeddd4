"""The response to /odds."""
from fractions import Fraction
from math import floor

from bot.rules import dice
from bot.rules.odds import Odds
from bot.service.odds import OddsReport
from bot.ui.markup import escape_text
from bot.ui.payloads import MessagePayload
from bot.ui.views.rolls import format_thresholds


def render_odds(report: OddsReport) -> MessagePayload:
    target, base_odds = report.target, report.odds[0]
    lines = [format_thresholds(target.number, target.critical_threshold)]
    for odds in report.odds:
        bought_count = odds.bought_count
        cost_suffix = f", cost {dice.calculate_dice_cost(bought_count)}" if bought_count else ""
        lines += [
            f"\n**{dice.BASE_DICE_COUNT + bought_count} dice** "
            f"({bought_count} bought{cost_suffix})",
            *(
                f"{label} {format_percentage(value)}"
                for label, value in _list_choices(report, odds)
            ),
        ]
    advice = (
        "One die is already set." if report.has_set_die else escape_text(report.spend_error or "")
    )
    if not advice:
        lines.append(
            "\nA re-roll is played as well as can be, and costs nothing if the roll passes."
        )
        is_reroll_better = base_odds.with_reroll >= base_odds.with_set_die
        best_spend = "Keeping it for a re-roll" if is_reroll_better else "Setting a die"
        advice = f"{best_spend} makes the most of a point."
    (_, base_probability), *_ = _list_choices(report, base_odds)
    content = (
        f"{target.label} at Difficulty {report.difficulty}: "
        f"{format_percentage(base_probability)} on two dice. {advice}"
    )
    return MessagePayload(content, report.ruleset, "Chance to pass", lines, is_ephemeral=True)


def format_percentage(probability: Fraction) -> str:
    """Round half up to one decimal place."""
    return f"{floor(probability * 1000 + Fraction(1, 2)) / 10:.1f}%"


def _list_choices(report: OddsReport, odds: Odds) -> list[tuple[str, Fraction]]:
    if report.has_set_die:
        return [("With the set die", odds.with_set_die)]
    spends = [("Set a die", odds.with_set_die), ("Re-roll", odds.with_reroll)]
    return [("No spend", odds.without_spend), *([] if report.spend_error else spends)]
