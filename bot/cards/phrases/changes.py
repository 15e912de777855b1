"""A change to a sheet, and a test of one, in words. `kinds` has those of each kind of slot."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.cards.kit.markup import escape
from bot.cards.phrases.kinds import wording
from bot.cards.phrases.names import Names
from bot.cards.phrases.sums import working
from engine.grammar import capital
from engine.model.changes import EVERY, GONE, IDLE, NO_HARM, NOBODY, Delta, Edit, Slot, Sum
from engine.model.playing import Gathered, Roles
from engine.queries import KINDS, People, intent
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    OTHERS,
    ChangeHooks,
    Counted,
    Effect,
    Relate,
    Test,
    affected,
    is_rider,
)
from engine.rulebook.schema.throws import read_throw
from engine.text import listed, signed

_ROLES = Roles("roller", "target")
_PLACEHOLDERS = {"roller": "{roller}", "target": "{target}"}
_IDLE = {
    GONE: "An effect does nothing, as who or what it was for has gone",
    NOBODY: "An effect on everyone else does nothing, as there is nobody else",
    NO_HARM: "No harm is done, so there is none to raise or lessen",
}


def happened(names: Names, delta: Delta) -> str:
    """What a delta did, or why it did nothing. Empty if that isn't worth a line."""
    words = wording(delta.kind)
    if delta.kind == IDLE:
        return f"*{_IDLE.get(delta.key, _IDLE[GONE])}*"
    if delta.has_no_sheet and delta.name:
        return escape(f"{delta.name} {signed(delta.cut)} for someone with no sheet{working(delta.sums)}")
    if delta.has_no_sheet:
        return f"*Someone with no sheet has no {escape(words.plural(names.game))}*"
    told = (words.did if delta.by else words.idle)(names, delta, names.name(delta.character, "The table"))
    return told and told + escape(working(delta.sums))


def promised(names: Names, edit: Edit) -> str:
    phrase = wording(edit.slot.kind).will(names, edit, who := names.whom(edit.slot.character))
    return capital(phrase) if edit.slot.character not in names.names and phrase.startswith(who) else phrase


def pointless(names: Names, delta: Delta) -> str:
    """Why an effect that is still to come will do nothing. To lose what one lacks is no news."""
    if delta.has_no_sheet and delta.name:
        return happened(names, delta)
    if delta.has_no_sheet or delta.cut < 0:
        return ""
    return wording(delta.kind).idle(names, delta, names.whom(delta.character))


def asked_by(game: Game, effect: Effect, people: People = _PLACEHOLDERS, roles: Roles = _ROLES) -> Edit:
    """What an effect asks, with no sheet to try it on."""
    cast = {"roller": roles.roller or "", "target": roles.target or ""}
    subject = effect.subject if isinstance(effect, ChangeHooks | Relate) else ""
    who = affected(effect)
    dice = (
        Sum(*read_throw(effect.by, {}))
        if isinstance(effect, Counted) and isinstance(effect.by, str)
        else None
    )
    whose = cast.get(who, who)
    return intent(
        game,
        Gathered(effect, whose, cast.get(subject, subject), sum=dice, aim=roles.other_end(whose)),
        people,
    )


def short(game: Game, edit: Edit) -> str:
    """Plain text for a button. Empty for what a button leaves to the card."""
    words = wording(edit.slot.kind)
    return words.short(game, edit) if words.on_buttons else ""


def costs(game: Game, effects: Iterable[Effect]) -> str:
    """Plain text that can follow “costs”."""
    whose = {"target": " for the target", OTHERS: " for everyone else"}
    return ", ".join(
        wording((edit := asked_by(game, effect)).slot.kind).as_cost(game, edit)
        + roughly(effect)
        + whose.get(affected(effect), "")
        for effect in effects
    )


def roughly(effect: Effect) -> str:
    """A short suffix for an amount that is worked out, such as "or more", where `reckoning` won't fit."""
    if not isinstance(effect, Counted):
        return ""
    ways = [word for word, terms in (("more", effect.plus), ("less", effect.less)) if terms]
    if is_rider(effect):
        return f": {' or '.join(ways) or 'piercing'}"
    return (" for each" if effect.per else "") + "".join(f" or {way}" for way in ways)


def reckoning(game: Game, effect: Effect, people: People) -> str:
    """A suffix for an amount, with all that it is worked out from: ", plus X, less Y"."""
    if not isinstance(effect, Counted):
        return ""
    parts = [for_each(game, effect.per, people)] if effect.per else []
    for word, terms in (("plus", effect.plus), ("less", effect.less), ("piercing", effect.pierce)):
        parts += [f"{word} {listed(_term(game, term, people) for term in terms)}"] if terms else []
    return "".join(f", {part}" for part in parts)


def _term(game: Game, term: int | str | Test, people: People) -> str:
    if not isinstance(term, Test):
        return escape(str(term))
    names, slot, who = _tested(game, term, people)
    words = wording(slot.kind)
    if term.least is term.most is None and words.each(names, slot, who) and slot.key != EVERY:
        return f"{who}'s {words.called(names, slot.key)}"
    return f"1 {for_each(game, term, people)}"


def _tested(game: Game, test: Test, people: People) -> tuple[Names, Slot, str]:
    names, (kind, key) = Names(game, people), test.reads
    slot = KINDS[kind].tested(game, test.who, key, _ROLES, people)
    return names, slot, names.whom(slot.character)


def holding(game: Game, tests: Iterable[Test], people: People) -> str:
    """Tests in words, to follow an “if”. `people` are names, by role."""
    found = ((test, *_tested(game, test, people)) for test in tests)
    return listed(wording(slot.kind).holds(names, test, slot, who) for test, names, slot, who in found)


def for_each(game: Game, test: Test, people: People) -> str:
    """A `per` test in words, such as "for each Hook", to follow the amount that it multiplies."""
    names, slot, who = _tested(game, test, people)
    if (each := wording(slot.kind).each(names, slot, who)) is None:
        return f"if {holding(game, [replace(test, least=None, most=None)], people)}"
    bounds = [
        f"{word} {n}" for word, n in (("at least", test.least), ("at most", test.most)) if n is not None
    ]
    return f"for each {each}" + (f" (counting {listed(bounds)})" if bounds else "")
