"""The words that any card may use, in this game's own terms. A game's topic of that name says it better."""

from collections.abc import Iterable

from bot.cards.reference.move_rules import band_range
from engine.grammar import a, capital, plural
from engine.rulebook.schema.rules import Game, names
from engine.text import listed, signed


def terms(game: Game) -> dict[str, str]:
    """Plain text that may hold commands, by the word."""
    found = _always(game) | {word: text for there, word, text in _by_part(game) if there}
    return {capital(word): capital(text) for word, text in found.items()}


def _always(game: Game) -> dict[str, str]:
    words, (least, most) = game.words, game.stat_range if game.stats else (0, 0)
    dice = " + ".join(f"{game.dice.count(sides)}d{sides}" for sides in dict.fromkeys(game.dice))
    bands = "; ".join(f"{band.name}, {band_range(game, band)}" for band in game.bands)
    books = listed(book.label for book in game.playbooks)
    return {
        words.character: "Whom a player plays. /character create makes one, and /sheet shows one.",
        words.stat: f"What a move adds to the dice, from {signed(least)} to {signed(most)}: "
        f"{listed(names(game.stats).values())}."
        if game.stats
        else f"{game.name} has none.",
        "rolling": f"Roll {dice}, and add what the move names: {bands}.",
        words.playbook: f"The kind of {words.character} that someone is" + (f": {books}." if books else "."),
        words.own_move: "A move that only those who learn it have. /homebrew list shows this table's, "
        "and /homebrew learn learns one.",
        "scene": "A stretch of the story. A GM closes it with /scene end, and what lasts a scene ends too.",
        "tag": "A few words on a sheet that stay true for a while. A GM adds or removes one with /gm tag.",
        "modifier": "A number added to one roll for its circumstances: the “modifier” option of /move.",
        "advantage": "Throw one more die, and drop the worst. With disadvantage, drop the best.",
        "real dice": "Dice thrown at your own table and typed into /move, if /campaign settings allows it.",
        "retired": "Out of play. The sheet can still be read, and a GM can /gm restore it.",
        "clock": "A GM's countdown to something in the story: /clock add.",
        "unofficial": f"Written for this bot, and no part of {game.name} as its author published it.",
    }


def _by_part(game: Game) -> Iterable[tuple[object, str, str]]:
    words, experience = game.words, game.experience
    tracks = [track for track in game.tracks.values() if track.on_every_sheet]
    crises = [f"{track.name} {track.brink}" for track in game.tracks.values() if track.crisis]
    spends = game.has("Hook spends")
    spending = " Spend one on a roll's card, to shift it by +1 or −1." if spends else ""
    price = f"{experience.advance if experience else 0} {words.experience}"
    return [
        (game.hooks, words.hook, f"What one {words.character} holds in another. /map draws them.{spending}"),
        (spends, "grace time", f"How long a roll stays open to {words.hooks}: see /campaign info."),
        (spends, "let it stand", f"On a roll that waits: you spend no more {words.hooks} on it."),
        (spends, "settle", f"On a roll that waits: it stands as it is, whoever still holds {words.hooks}."),
        (game.has("bribes"), words.bribe, f"Spend {a(words.hook)} in someone, to ask something: /bribe."),
        (tracks, words.track, f"A number that the story moves: {listed(track.name for track in tracks)}."),
        (crises, words.crisis, f"A move that falls due at {listed(crises, 'or')}, when the scene ends."),
        (game.bonuses, "bonus", f"A change to later rolls: {listed(names(game.bonuses).values())}."),
        (experience, words.experience, "Earned in play, and kept on the sheet."),
        (
            game.advances,
            words.advance,
            f"{price} buys one, with /advance: {listed(names(game.advances).values(), 'or')}.",
        ),
        (game.has("missions"), words.mission, _mission(game)),
        (game.conditions, "condition", f"{listed(names(game.conditions).values())}. /recover clears one."),
        (game.conditions, "recovery", "The scene in which a condition is cleared: /recover."),
        (game.tolls, "fight", f"Each of these costs a condition: {listed(names(game.tolls).values())}."),
        (game.villain, words.villain, "What one condition too many makes of someone, until /gm redeem."),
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
