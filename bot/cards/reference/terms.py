"""The words that any card may use, in this game's own terms. A game's topic of that name says it better."""

from collections.abc import Iterable

from bot.cards.phrases.sums import dice_named
from bot.cards.reference.move_rules import band_range
from engine.grammar import a, capital, plural
from engine.queries import offered
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.text import listed, signed


def terms(game: Game) -> dict[str, str]:
    """Each term's definition, as plain text that may hold commands."""
    found = _always(game) | {word: text for there, word, text in _by_part(game) if there}
    return {capital(word): capital(text) for word, text in found.items()}


def _always(game: Game) -> dict[str, str]:
    words, (least, most) = game.words, game.stat_range if game.stats else (0, 0)
    bands = listed(f"{band_range(game, band)} is {a(band.name)}" for band in game.bands)
    books = listed((book.label for book in game.playbooks), "or")
    return {
        words.character: "Someone who has a sheet. /character create makes yours, and /sheet shows it.",
        words.stat: f"What a move adds to the dice, from {signed(least)} to {signed(most)}: "
        f"{listed(names(game.stats).values())}."
        if game.stats
        else f"{game.name} has none.",
        "rolling": f"Roll {dice_named(game.dice)}, and add what the move names. A total of {bands}.",
        words.playbook: f"The kind of {words.character} that someone is" + (f": {books}." if books else "."),
        words.own_move: "A move that only those who learn it have. /homebrew list shows this table's, "
        "and /homebrew learn learns one.",
        "scene": "A stretch of the story. A GM closes it with /scene end, and what lasts a scene ends too.",
        "tag": "A few words on a sheet that stay true for a while. Use your /sheet, or a GM's /gm tag.",
        "modifier": "A number added to one roll for its circumstances: the “modifier” option of /move.",
        "advantage": "Throw one more die, and drop the worst. With disadvantage, drop the best. "
        "Some moves give it, and /move has an option for it.",
        "call": "A GM's request for a move, by /gm call. Roll it or decline: nobody waits for it.",
        "one-off bonus": "A number that a GM names and gives with /gm bonus. Your next roll uses it up.",
        "item": "Something that you carry, with a count. Use /item add, /item use and /item give.",
        "real dice": "Dice thrown at your own table and typed into /move, if /campaign settings allows it.",
        "retired": "Out of play. The sheet can still be read, and a GM can /gm restore it.",
        "clock": "A GM's countdown to something in the story: /clock add.",
    }


def _by_part(game: Game) -> Iterable[tuple[object, str, str]]:
    words, experience = game.words, game.experience
    tracks = [track for track in game.tracks.values() if track.on_every_sheet]
    crises = [
        f"{'as soon as' if track.crisis_now else 'after a scene in which'} {track.name} is {track.brink}"
        for track in game.tracks.values()
        if track.crisis
    ]
    spends = game.has("Hook spends")
    spending = " Spend one on a roll's card, to shift it by +1 or −1." if spends else ""
    price = f"{experience.advance if experience else 0} {words.experience}"
    price += f", and {experience.rises} more for each one taken," if experience and experience.rises else ""
    return [
        (game.hooks, words.hook, f"What one {words.character} holds in another. /map draws them.{spending}"),
        (spends, "grace time", f"How long a roll stays open to {words.hooks}: see /campaign info."),
        (spends, "let it stand", f"On a roll that waits: you spend no more {words.hooks} on it."),
        (spends, "settle", f"On a roll that waits: it stands as it is, whoever still holds {words.hooks}."),
        (game.has("bribes"), words.bribe, f"Spend {a(words.hook)} in someone, to ask something: /bribe."),
        (tracks, words.track, f"A number that the story moves: {listed(track.name for track in tracks)}."),
        (crises, words.crisis, f"A move that you must make {listed(crises, 'or')}."),
        (game.bonuses, "bonus", f"A change to later rolls: {listed(names(game.bonuses).values())}."),
        (experience, words.experience, "Earned in play, and kept on the sheet."),
        (
            game.advances,
            words.advance,
            f"{price} buys one, with /advance: {listed(names(game.advances).values(), 'or')}.",
        ),
        (game.has("missions"), words.mission, _mission(game)),
        (
            game.conditions,
            "condition",
            f"One of {listed(names(game.conditions).values(), 'or')}. /recover clears one.",
        ),
        (game.conditions, "recovery", "The scene in which a condition is cleared: /recover."),
        (game.tolls, "fight", f"Each of these costs a condition: {listed(names(game.tolls).values())}."),
        (game.villain, words.villain, "What one condition too many makes of someone, until /gm redeem."),
        (
            any(rule.unofficial for rule in game.moves.values()),
            "unofficial",
            f"Written for this bot, and no part of {game.name} as its author published it. "
            "A GM can hide all of it, in /campaign settings.",
        ),
        (offered(game, gm=True), "draw", "A random idea from one of this game's tables, by /draw."),
        (game.critical, "critical", f"A roll of {game.critical} or more. Some moves do more on one."),
        (
            any(rule.intimate for rule in game.moves.values()),
            "not this",
            "A button for the target of an intimate move. It calls the whole move off, with no reason asked.",
        ),
    ]


def _mission(game: Game) -> str:
    text = "A run of scenes, from a GM's /mission start to /mission end."
    if game.experience and game.experience.mission:
        awards = listed(map(str, game.experience.mission), "or")
        text += f" At its end, each who took part earns {awards} {game.words.experience}."
    return text


def forms_of(game: Game, word: str) -> set[str]:
    """The word, and its plural."""
    words = game.words
    own = {capital(words.character): words.characters, capital(words.hook): words.hooks}
    return {word, own.get(word) or plural(word)}
