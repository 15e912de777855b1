"""Draws all that a campaign can show, and holds every page to Discord's limits."""

from bot.cards.kit.paging import page
from bot.cards.play import items
from bot.cards.reference import odds, rules
from bot.cards.setup import guides, homebrew
from bot.cards.sheets import board, pending, sheet
from bot.cards.story import chapters, history, recap
from bot.delivery.messages import to_edit
from engine.model.events import Closed
from tests.kit import limits


def _check_page(card, number=0):
    """True if it leads to another."""
    sent = to_edit(card, number)
    embeds, view = [sent["embed"].to_dict()] if sent["embed"] else [], sent["view"]
    limits.check_message(
        {"content": sent["content"], "embeds": embeds, "components": view and view.to_components()}
    )
    rows = page(card, number).rows
    return bool(rows) and isinstance(rows[-1], list) and rows[-1][-1].label == "Next page"


def check_card(card):
    assert not all(_check_page(card, number) for number in range(10**4))


def check_campaign(campaign, lines):
    state = campaign.state
    cards = [
        board.board_card(campaign),
        pending.pending_card(campaign, 0, {}, dict.fromkeys(range(25), "*" * 60), pending.Personal()),
        guides.info_card(campaign, [1]),
    ]
    cards += [sheet.posted_card(campaign, character, 0, own=True) for character in state.characters]
    cards += [sheet.more_card(campaign, character, "") for character in state.characters]
    cards += [items.open_card(campaign, item) for item in state.open]
    cards += [history.log_card(campaign, lines, "", older=False, newer=False)]
    for line in lines:
        cards += [items.closed_card(campaign, line, e) for e in line.entry.events if isinstance(e, Closed)]
    for card in cards:
        check_card(card)
    if lines:
        assert recap.recap(campaign, chapters.Chapter(), [line.entry for line in lines]).startswith("# ")


def check_rules(campaign):
    game = campaign.game
    check_card(homebrew.homebrew_card(campaign))
    check_card(rules.index_card(campaign))
    for key in rules.topics(game):
        if key in game.homebrew or ":" in key:
            check_card(rules.topic_card(campaign, key))
    for character in campaign.state.characters[:1]:
        check_card(odds.odds_card(campaign, character, game.moves, None, one=False))
