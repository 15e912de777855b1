"""/rules: its list, and finding any move, topic or word in it."""

import re

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Card, Field, Row, Select, SelectOption, control, selects
from bot.cards.kit.markup import escape, prose
from bot.cards.reference import glossary
from bot.cards.reference.move_rules import labelled, move_card, rulings_field
from bot.cards.reference.terms import forms_of, terms
from engine.grammar import a
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.text import bare, find, fold, plain, same


def topics(game: Game) -> dict[str, str]:
    """The name of all that /rules explains, by key. All but a move's key have a mark, so none clash."""
    found = {f"#{key}": name for key, name in names(game.topics).items()} | names(game.moves)
    words = {f"?{word}": word for word in terms(game) if not _topic_on(game, word)}
    taken = set(map(fold, found.values()))
    for key, name in (glossary.things(game) | words).items():
        # Where two things share a name, both can still be asked for.
        kind = "word" if key in words else key.partition(":")[0]
        found[key] = f"{name} ({kind})" if fold(name) in taken else name
        taken.add(fold(name))
    return found


def _topic_on(game: Game, word: str) -> str | None:
    """The game's own topic whose name holds this word."""
    return next(
        (
            f"#{key}"
            for key, topic in game.topics.items()
            if any(f" {fold(form)} " in f" {fold(topic.name)} " for form in forms_of(game, word))
        ),
        None,
    )


def find_topic(game: Game, typed: str) -> str | None:
    """The key of the topic that was typed: by its name, its plural, a part of it or a word in its text."""
    every, wanted = topics(game), plain(typed).removesuffix(" (unofficial)")
    if not wanted:
        return None
    if found := same(typed, every) or same(wanted, every):
        return found[0]
    for word in terms(game):
        if wanted in map(plain, forms_of(game, word)):
            return _topic_on(game, word) or f"?{word}"
    holding = [key for key, name in every.items() if wanted in plain(name) or wanted in bare(name)]
    if holding:
        return find(typed, every) or (holding[0] if len(holding) == 1 else None)
    texts = {f"#{key}": " ".join((topic.about, *topic.rulings)) for key, topic in game.topics.items()}
    whole_word = re.compile(rf"\b{re.escape(wanted)}\b")
    return next((key for key, text in texts.items() if whole_word.search(plain(text))), find(typed, every))


def index_card(campaign: Campaign) -> Card:
    game = campaign.game
    groups: dict[str, list[str]] = {}
    for key, rule in game.moves.items():
        group = index_of(game).headings[key]
        groups.setdefault(f"{group} (unofficial)" if rule.unofficial else group, []).append(rule.name)
    credit = escape(game.credit) + (f" [Read the game]({game.link})" if game.link else "")
    return Card(
        escape(game.name),
        [escape(game.about), credit, "", "Give `/rules` any word from a sheet or card."],
        [Field(escape(group), [escape(" · ".join(moves))]) for group, moves in groups.items()],
        _pickers(campaign),
        game.colour,
        source=control(campaign.id, "page", "rules", ""),
        by_screen=True,
    )


def _pickers(campaign: Campaign) -> list[Row]:
    """The selects of /rules. With more moves than one holds, the rest are reached through their groups."""
    game, headings = campaign.game, set(index_of(campaign.game).headings.values())
    moves, groups, others = [], [], []
    common = set(index_of(game).common)  # First, as the list may have no room for the rest.
    for number, (key, name) in sorted(
        enumerate(topics(game).items()), key=lambda each: each[1][0] not in common
    ):
        if key in game.moves:
            moves.append(SelectOption(labelled(game.moves[key]), str(number)))
        elif len(game.moves) > SELECT_OPTIONS and (heading := glossary.heading_of(game, key)) in headings:
            groups.append(SelectOption(heading, str(number)))
        else:
            others.append(SelectOption(name, str(number)))
    rows: list[Row] = [
        Select(control(campaign.id, "topic", kind), f"Look up {a(kind)}", options[:SELECT_OPTIONS])
        for kind, options in (("move", moves), ("rule", others))
        if options
    ]
    return [*rows[:1], *selects(control(campaign.id, "topic"), "Moves by group", groups)[:2], *rows[1:]]


def _moves_under(campaign: Campaign, heading: str, every: list[str]) -> list[Row]:
    game = campaign.game
    options = [
        SelectOption(labelled(game.moves[key]), str(every.index(key)), game.moves[key].about)
        for key, its in index_of(game).headings.items()
        if its == heading
    ]
    return selects(control(campaign.id, "topic"), "Look up a move", options)[:4]


def topic_card(campaign: Campaign, key: str) -> Card:
    game, every = campaign.game, topics(campaign.game)
    if key in game.moves:
        card = move_card(game, key)
    elif key.startswith("#"):
        topic = game.topics[key[1:]]
        card = Card(escape(topic.name), [prose(topic.about)], [rulings_field(topic.rulings)])
    elif key.startswith("?"):
        card = Card(escape(every[key]), [prose(terms(game)[key[1:]])])
    else:
        card = Card(escape(every[key]), glossary.explain(game, key))
        card = replace(card, rows=_moves_under(campaign, glossary.heading_of(game, key), list(every)))
    return replace(
        card,
        colour=game.colour,
        source=control(campaign.id, "page", "rules", list(every).index(key)),
        by_screen=True,
    )
