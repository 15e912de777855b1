"""The Hook map, with a legend that gives every name as it was typed."""

from bot import hookmap
from bot.campaign import Campaign
from bot.cards.kit.card import Card, Upload, control
from bot.cards.kit.markup import bold, escape


def map_card(campaign: Campaign, picture: bool) -> Card:
    """The Hook map's card. It is slow with `picture`, so call it in a worker."""
    cast, hooks_word = campaign.state.characters, escape(campaign.game.words.hooks)
    place = {character.id: index for index, character in enumerate(cast)}
    names = {character.id: escape(character.name) for character in cast}
    legend = []
    for index, character in enumerate(cast):
        held = ", ".join(f"{count} in {names[key]}" for key, count in character.hooks.items())
        who = f"`{hookmap.mark(index)}` {bold(character.name)}" + (" (retired)" if character.retired else "")
        legend.append(f"{who}: {held or f'no {hooks_word}'}")
    upload = None
    if picture:
        spies = [hookmap.Spy(character.name, character.retired) for character in cast]
        hooks = {(place[c.id], place[key]): count for c in cast for key, count in c.hooks.items()}
        words = campaign.game.words
        nouns = hookmap.Nouns(words.character, words.characters, words.hook, words.hooks)
        upload = Upload(
            "hook-map.png",
            hookmap.draw(campaign.name, spies, hooks, nouns),
            hookmap.alt_text(spies, hooks, nouns),
        )
    source = control(campaign.id, "page", "map", "")
    return Card(
        f"Who holds {hooks_word} in whom", legend, colour=campaign.game.colour, upload=upload, source=source
    )
