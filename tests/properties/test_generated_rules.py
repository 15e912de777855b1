"""Whatever a game and its table define can be looked up, and put in a form or else kept out of it."""

from random import Random

from bot.campaign import Campaign, Settings
from bot.cards.reference import rules
from bot.cards.setup import forms, guides
from bot.cards.setup.help import PAGES, help_card
from bot.delivery.messages import to_modal
from engine import Actor
from engine.rulebook.form import moves as form
from tests.kit import limits
from tests.kit.chance.random_games import random_game
from tests.kit.chance.random_moves import random_library
from tests.kit.drawing import check_card


async def test_generated_games_are_explained_within_discords_limits(long):
    for seed in range(25 if long else 3):
        chance = Random(seed)
        game = random_game(chance)
        game = game.with_homebrew(random_library(chance, game))
        campaign = Campaign(1, 1, "Any", game, Settings(("1",)))
        check_card(guides.started_card(campaign))
        for card in (rules.index_card(campaign), *(help_card(campaign, Actor("1", True), p) for p in PAGES)):
            check_card(card)
        for key, name in rules.topics(game).items():
            assert rules.find_topic(game, name) == key, seed
            check_card(rules.topic_card(campaign, key))
        filled = [form.filled(game, key) for key in game.homebrew if form.fits(game, key)]
        for opened in (
            forms.new_character_form(campaign),
            *(forms.move_form(game, "1", t) for t in [{}, *filled]),
        ):
            limits.check_callback({"type": 9, "data": to_modal(opened).to_dict()})
