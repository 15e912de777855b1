"""The random player, set on any game: all that it reaches must be sound, fit its card, and finish."""

from contextlib import suppress

from msgspec.structs import replace

from bot.campaign import Campaign, Settings
from bot.cards.play import items
from bot.cards.reference import odds, rules
from bot.cards.setup import homebrew
from bot.store.tables.entries import JournalEntry, Record
from engine import Action, Actor, HouseRules, Needs, Refused, State, actions, apply
from engine.model.open_items import Bribe, Debt, Move, Recovery
from engine.play.moves.cutting_in.stakes import openings, roll_token
from engine.queries import question
from engine.soundness import check_state
from tests.kit.chance.random_play import GM, PEOPLE, random_action
from tests.kit.drawing import check_campaign, check_card


def play_game(chance, game, count):
    """Three characters, each with most of the moves that can be learned. Returns the last state."""
    state = State()
    for person in PEOPLE:
        book = chance.choice([*(book.name for book in game.playbooks), ""])
        deed = actions.CreateCharacter(f"P{person}", playbook=book)
        state, _ = _take(chance, game, state, Action(f"c{person}", Actor(person), deed))
        for number, key in enumerate(game.moves):
            if game.must_learn(key) and chance.random() < 0.7:
                deed = actions.Learn(key, character=f"P{person}", confirmed=True)
                state, _ = _take(chance, game, state, Action(f"l{person}{number}", Actor(GM, gm=True), deed))
    check_rule_cards(_campaign(game, state))
    return play_at_random(chance, game, state, count)


def check_rule_cards(campaign):
    """Each whole, as a screen is only a part of one."""
    game = campaign.game
    cards = [homebrew.homebrew_card(campaign), rules.index_card(campaign)]
    cards += [rules.topic_card(campaign, key) for key in game.homebrew or rules.topics(game)]
    cards += [odds.odds_card(campaign, c, game.moves, None, one=False) for c in campaign.state.characters[:1]]
    for card in cards:
        check_card(card)


def play_at_random(chance, game, state, count):
    check_state(game, state)
    house, lines, run = HouseRules(interrupt=chance.random() < 0.7), [], chance.getrandbits(16)
    for number in range(count):
        action = replace(random_action(chance, game, state, number), id=f"{run}-{number}", house=house)
        if deed := _what_standing_moves_need(chance, game, state):
            action = replace(action, actor=Actor(GM, gm=True), deed=deed)
        state, events = _take(chance, game, state, action)
        if events:
            check_state(game, state)
            lines.append(Record(number, JournalEntry(action.at, action.actor, "deed", events, state.names)))
            for item in state.open[-1:]:
                check_card(items.open_card(_campaign(game, state), item))
    check_campaign(_campaign(game, state), lines)
    _finish(chance, game, state)
    return state


def _campaign(game, state):
    return Campaign(2**62, 1, "Random", game, Settings((GM,)), state)


def _what_standing_moves_need(chance, game, state):
    moves = [*(item for item in state.open if isinstance(item, Move)), *(done.move for done in state.recent)]
    claims = [(move, number) for move in moves for number in openings(game, state, move).offers]
    if claims and chance.random() < 0.4:
        move, number = chance.choice(claims)
        return actions.Claim(number, item=move.id, token=roll_token(move), confirmed=True)
    return actions.EndScene(last=True) if chance.random() < 0.02 else None


def _take(chance, game, state, action):
    with suppress(Refused):
        try:
            return apply(game, state, action, chance)
        except Needs as asked:
            way = chance.choice(asked.completions)
            if not way.write:
                return _take(chance, game, state, replace(action, deed=way.deed))
    return state, ()


def _finish(chance, game, state):
    for number in range(2000):
        # A recovery waits for any condition that is owed.
        waiting = [item for item in state.open if isinstance(item, Move | Bribe | Debt | Recovery)]
        item = min(waiting, key=lambda item: isinstance(item, Recovery), default=None)
        if item is None:
            return
        asked, where = question(game, state, item), {"item": item.id, "token": item.token, "confirmed": True}
        free_first = sorted(asked.choices, key=lambda choice: bool(choice.cost))
        deed = actions.Answer(tuple(choice.key for choice in free_first[: asked.least]), "The Baron", **where)
        if getattr(item, "provisional", False):
            deed = actions.Settle(**where)
        state, _ = apply(game, state, Action(f"z{number}", Actor(GM, gm=True), deed), chance)
    raise AssertionError("Play never ends.")
