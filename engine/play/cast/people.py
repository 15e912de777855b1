"""The people whom the GMs play: describing them, and giving a stranger a sheet."""

from typing import TypeVar

from msgspec.structs import replace

from engine import limits
from engine.model.actions import CreateNpc, Describe, Promote
from engine.model.changes import aimed_at
from engine.model.events import Described, Edited
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.story import Stranger
from engine.play.cast.characters import free_name, join, new_name
from engine.play.core.aims import follow_target
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.story import strangers
from engine.refusals import Refused
from engine.sight import audience, gms_own
from engine.text import fold, plain, tidy
from engine.typed.spreads import read_stats

Person = Character | Stranger
PersonT = TypeVar("PersonT", bound=Person)


def people(state: State) -> dict[str, Person]:
    """Everyone whom no player plays, once each and by key: those with a sheet, then the latest met."""
    sheets = {c.id: c for c in state.characters if not c.player}
    names = {plain(sheet.name) for sheet in sheets.values()}
    met = (s for s in reversed(state.strangers) if s.about or s.truth or plain(s.name) not in names)
    return {**sheets, **{strangers.key_of(stranger): stranger for stranger in met}}


def person_of(state: State, key: str) -> Person:
    if person := people(state).get(key):
        return person
    raise Refused("They have been renamed, forgotten or given a sheet since. /cast lists everyone.")


def create(turn: Turn, deed: CreateNpc) -> None:
    """Give someone new a sheet, or add to what is known of someone already met."""
    name, said = tidy(deed.name, limits.TITLE, "name", required=True), (deed.pronouns, deed.about, deed.truth)
    words = Describe("", None, deed.pronouns or None, deed.about or None, deed.truth or None)
    sheet = next((c for c in turn.state.characters if not c.player and plain(c.name) == plain(name)), None)
    met = sheet or strangers.called(turn, name)
    if met and any(said) and not (deed.stats or deed.hidden):
        _correct(turn, met, words)
    elif isinstance(met, Stranger) and not (deed.hidden and not met.privacy):
        _check_place(turn, met, _described(turn, met, words))
        give_sheet(turn, met, _described(turn, met, words), deed.stats)
    else:
        turn.privacy = turn.secret if deed.hidden else turn.privacy
        _join(turn, _described(turn, Stranger(name), words), deed.stats)


def describe(turn: Turn, deed: Describe) -> None:
    if deed.who:
        _correct(turn, person_of(turn.state, deed.who), deed)
    else:
        introduce(turn, _described(turn, Stranger(deed.name or ""), deed))


def introduce(turn: Turn, stranger: Stranger) -> None:
    """Put someone new among the strangers, known wherever this is played."""
    name, here = tidy(stranger.name, limits.TITLE, "name", required=True), audience(turn.privacy)
    known = [c.name for c in turn.state.characters if here.knows(c)]
    known += [other.name for other in turn.state.strangers if here.sees(other.privacy)]
    if plain(name) in map(plain, known):
        raise Refused(f"There is someone called {name} already. Pick another name.")
    strangers.keep(turn, replace(stranger, name=name, privacy=turn.privacy))
    turn.emit(Described(name, new=True))


def promote(turn: Turn, deed: Promote) -> None:
    met = person_of(turn.state, deed.who)
    if isinstance(met, Character):
        raise Refused(f"{met.name} has a sheet already.")
    give_sheet(turn, met, met)


def give_sheet(turn: Turn, met: Stranger, described: Stranger, stats: str = "") -> Character:
    """Give a stranger a sheet. They stay as private as they were, and known to whoever met them."""
    if len(met.name) > limits.NAME:
        raise Refused(
            f"A sheet's name has at most {limits.NAME} characters. Shorten theirs from /cast first."
        )
    turn.privacy = met.privacy
    turn.state = replace(turn.state, strangers=tuple(s for s in turn.state.strangers if s != met))
    sheet = _join(turn, described, stats)
    if all(fold(other.name) != fold(met.name) for other in turn.state.strangers):
        follow_target(turn, aimed_at(None, met.name), sheet.id)
    sheet = replace(turn.sheet(sheet.id), met_as=met.name)
    if met.privacy and met.privacy.by:
        sheet = replace(sheet, privacy=replace(met.privacy, shown_to=(met.privacy.by,)))
    turn.put(sheet)
    return sheet


def _join(turn: Turn, who: Stranger, stats: str) -> Character:
    name, bare = new_name(turn, who.name), not stats.strip()
    values = dict.fromkeys(turn.game.stats, 0) if bare else read_stats(turn.game, stats)
    sheet = Character(
        turn.mint(), name, None, values, who.pronouns, about=who.about, truth=who.truth, bare=bare
    )
    join(turn, sheet)
    return turn.sheet(sheet.id)


def _described(turn: Turn, person: PersonT, deed: Describe) -> PersonT:
    if deed.pronouns is not None:
        person = replace(person, pronouns=tidy(deed.pronouns, limits.NAME, "pronouns text"))
    for part, what in (("about", "description"), ("truth", "hidden part")):
        if (typed := getattr(deed, part)) is not None:
            text = tidy(typed, limits.LOOK, what, lines=True)
            person = replace(person, **{part: getattr(person, part).rewritten(text, turn.actor.person)})
    return person


def _check_place(turn: Turn, before: Person, after: Person) -> None:
    shown = (before.name, before.pronouns, before.about) != (after.name, after.pronouns, after.about)
    if shown and audience(before.privacy) != audience(turn.privacy):
        confirm_leaving(turn, f"{before.name} is known elsewhere, and this will be seen there.", "Change it")


def _correct(turn: Turn, before: Person, deed: Describe) -> None:
    after = _described(turn, before, deed)
    name = before.name if deed.name is None else tidy(deed.name, limits.TITLE, "name", required=True)
    if after == before and name == before.name:
        raise Refused(f"That is what /cast says of {name} already, so nothing changed.")
    _check_place(turn, before, replace(after, name=name))
    only_truth = replace(after, name=name, truth=before.truth) == before
    turn.privacy = Privacy() if only_truth else gms_own(before.privacy)
    if isinstance(after, Character):
        turn.put(replace(after, name=free_name(turn, name, after.id)))
        turn.emit(Described(name, after.id) if name == before.name else Edited(after.id, before.name))
        return
    turn.state = replace(
        turn.state, strangers=tuple(after if s == before else s for s in turn.state.strangers)
    )
    if name != before.name:
        strangers.rename(turn, after, name)
    if after != before:
        turn.emit(Described(name))
