"""Whether a game's file makes sense as a whole."""

import re

from engine import limits
from engine.grammar import a
from engine.rulebook.checks.effects import check_effect, check_throw
from engine.rulebook.checks.parts import check_parts, check_rolled, check_spreads
from engine.rulebook.checks.steps import check_then, check_written
from engine.rulebook.checks.wording import check_key, check_line, check_names, known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import CRITICAL, FLAT, HOOKS, NO_ROLL, THEN
from engine.rulebook.schema.parts import Advance, HookRules, Named
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ALL, ANY, CHOSEN, Retire
from engine.rulebook.shapes import Flaw, Where, numbered

# A band's id is a key of each move, where it would hide one of these.
_NO_BAND = (THEN, CRITICAL, "name", "about", "roll", "target", "changes", "reacts")


def check_basics(game: Game) -> None:
    """Check what moves can't be read without: the dice, the bands and the stats."""
    check_key(game.id, limits.TITLE, ("id",))
    check_line(game.name, ("name",))
    if game.link and not re.fullmatch(r"https?://[^\s<>()]+", game.link):
        raise Flaw(
            ("link",), "this must be a web address that starts with https://, with no spaces or brackets."
        )
    for key in game.words.__struct_fields__:
        check_line(getattr(game.words, key), ("words", key), "word")
    if not 1 <= len(game.dice) <= 4 or not all(2 <= sides <= 20 for sides in game.dice):
        raise Flaw(("dice",), "give the sides of one to four dice, each from 2 to 20. 2d6 is [6, 6].")
    if (span := game.modifier_range) and (len(span) != 2 or not span[0] <= 0 <= span[1]):
        raise Flaw(("modifier_range",), "give the lowest and the highest, with 0 between them, like [-3, 4].")
    _check_bands(game)
    _check_stats(game)
    for key, throw in game.throws.items():
        if not key.isalpha():
            raise Flaw(("throws", key), "a throw's key is one word, like damage.")
        check_throw(throw, {}, ("throws", key), signed=False)


def _check_bands(game: Game) -> None:
    if not 2 <= len(game.bands) <= sizes.BANDS:
        raise Flaw(("bands",), f"give 2 to {sizes.BANDS} bands, worst first.")
    floor = 0
    for band, where in numbered(game.bands, ("bands",)):
        check_key(band.id, limits.TITLE, (*where, "id"), *_NO_BAND)
        if "\n" in band.mark:
            raise Flaw((*where, "mark"), "a mark is a symbol or two, on one line.")
        if band is not game.bands[0]:
            if band.least <= floor:
                raise Flaw(where, f"bands go worst first, so {band.name} needs a “least” above {floor}.")
            floor = band.least
    if len({band.id for band in game.bands}) < len(game.bands):
        raise Flaw(("bands",), "each band needs an “id” of its own.")
    check_names("bands", {band.id: Named(band.name) for band in game.bands})
    if game.critical and game.critical < floor:
        raise Flaw(("critical",), f"a critical is {a(game.bands[-1].name)} too, so this is {floor} or more.")


def _check_stats(game: Game) -> None:
    if not game.stats:
        if any(game.spreads):
            raise Flaw(
                ("stats",), 'give at least one, like nerve = { name = "Nerve" }, or leave out “spreads” too.'
            )
        return
    for key, stat in game.stats.items():
        check_key(key, sizes.BUTTON_KEY, ("stats", key), ANY, NO_ROLL, FLAT, HOOKS, CHOSEN)
        if not any(letter.isalpha() for letter in stat.name):
            raise Flaw(("stats", key), "a stat's name needs a letter, to be told from its value.")
    check_names("stats", game.stats)
    if len(game.stat_range) != 2 or game.stat_range[0] > game.stat_range[1]:
        raise Flaw(("stat_range",), "give the lowest and the highest value, like [-1, 3].")
    if not game.spreads:
        raise Flaw(
            ("spreads",), "give at least one, with a value for each stat, for anyone with no playbook."
        )
    check_spreads(game, game.spreads, ("spreads",))


def check_game(game: Game) -> None:
    """Check all of a game that `check_basics` leaves, which may name moves."""
    check_parts(game)
    check_names("playbooks", {f"#{number}": book for number, book in enumerate(game.playbooks, 1)})
    if sum(track.on_every_sheet for track in game.tracks.values()) > sizes.SHEET_TRACKS:
        raise Flaw(("tracks",), f"every sheet may have {sizes.SHEET_TRACKS}. Give the rest counter = true.")
    if len(game.bars) > sizes.BARS:
        raise Flaw(("tracks",), f"a fight's card has room for {sizes.BARS} bars.")
    for band, where in numbered(game.bands, ("bands",)):
        check_then(game, band.then, where, aimed=True, retires=True)
    _check_conditions(game)
    _check_hook_rules(game)
    if game.advances and not game.experience:
        raise Flaw(("advances",), "these are bought with Experience, so add an [experience] table.")
    for key, advance in game.advances.items():
        check_key(key, limits.TITLE, ("advances", key))
        _check_advance(game, advance, ("advances", key))
    check_names("advances", game.advances)
    check_names("topics", game.topics)
    if game.own_moves.most is not None and game.own_moves.most > limits.KNOWN_MOVES:
        raise Flaw(("own_moves", "most"), f"a sheet holds {limits.KNOWN_MOVES} moves at the most.")


def _check_conditions(game: Game) -> None:
    for key, condition in game.conditions.items():
        where = ("conditions", key)
        check_key(key, sizes.BUTTON_KEY, where, ANY, ALL)
        if condition.stat:
            known("stat", condition.stat, game.stats, (*where, "stat"))
        check_rolled(game, condition.move, (*where, "move"))
        if condition.penalty and not (condition.stat or condition.move):
            raise Flaw(where, "say which “stat” or “move” takes the penalty.")
        if condition.alone and condition.ally:
            raise Flaw(where, "one that is cleared “alone” has no “ally”. Say how in “first”.")
        if condition.move and not condition.penalty:
            raise Flaw(where, "say what those moves lose, like penalty = 2.")
    for key, toll in game.tolls.items():
        check_key(key, sizes.BUTTON_KEY, ("tolls", key))
        if toll.empties:
            known("bar", toll.empties, game.bars, ("tolls", key, "empties"))
    check_names("conditions", game.conditions)
    check_names("tolls", game.tolls)
    if game.tolls and not game.conditions:
        raise Flaw(("tolls",), "each of these costs a condition, so add [conditions].")
    if game.villain and not game.conditions:
        raise Flaw(("villain",), "one condition too many makes a villain, so add [conditions].")


def _check_hook_rules(game: Game) -> None:
    if game.hook_rules != HookRules() and not game.hooks:
        raise Flaw(("hook_rules",), "these need hooks = true, above the file's first [table].")
    where = ("hook_rules", "bribe")
    for effect, here in numbered(game.hook_rules.bribe, where):
        if isinstance(effect, Retire):
            raise Flaw(here, "only a move that someone makes can end a story.")
        check_effect(game, effect, here, aimed=True, among=None)
    check_written(game, game.hook_rules.bribe, where)


def _check_advance(game: Game, advance: Advance, where: Where) -> None:
    if advance.gives != "move" and bool(advance.then) != (advance.gives == "steps"):
        raise Flaw(where, '“then” and gives = "steps" go together. It may follow gives = "move" too.')
    if advance.among and (advance.gives != "move" or not game.playbooks):
        raise Flaw(where, '“among” is for gives = "move", in a game with playbooks.')
    for name in advance.only:
        known("playbook", name, [book.name for book in game.playbooks], (*where, "only"))
    if advance.gives == "stat" and not game.stats:
        raise Flaw(where, f"{game.name} has no stats to raise. Say what this “gives”.")
    if advance.gives == "relief" and not any(track.on_every_sheet for track in game.tracks.values()):
        raise Flaw(where, f"{game.name} has no tracks to relieve.")
    check_then(game, advance.then, where, aimed=False, retires=True)
