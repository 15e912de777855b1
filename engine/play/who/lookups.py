"""Finds who and what a deed means, and asks when that is unclear."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.actions import CharacterDeed
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.sight import Viewer, audience
from engine.text import bare, find, fold, listed, nearest, plain, same, starting, tidy, unquoted

SOMEONE_ELSE, SOMEONE_NEW = "Someone else", "Someone new"
_STRANGERS_OFFERED = 10
_ASKING_FOR = {"character": "Who acts?", "target": "Who is it aimed at?", "ally": "Who helps you through it?"}
_STRANGER = re.compile(rf"({SOMEONE_ELSE}|{SOMEONE_NEW})(?: ?:(.*))?", re.IGNORECASE | re.DOTALL)
_PLAYERS = re.compile(r"(?:<@[^<>\s]+>)+$")


def stranger(name: str) -> str:
    """What a deed says for someone with no sheet, even if a sheet has that name."""
    return f"{SOMEONE_ELSE}: {name}"


def or_played_by(typed: str, people: Iterable[str]) -> str:
    """What a deed says for a name that may be one of these people's, and so mean their character."""
    return typed + "".join(f"<@{person}>" for person in people)


def _words_and_players(typed: str) -> tuple[str, list[str]]:
    players = _PLAYERS.search(typed)
    return (typed[: players.start()], players[0][2:-1].split("><@")) if players else (typed, [])


def _names(cast: Iterable[Character]) -> dict[str, str]:
    return {character.id: character.name for character in cast}


def meant(typed: str, cast: Sequence[Character], likely: Sequence[Character]) -> list[Character]:
    """Everyone in `cast` whom `typed` may mean. The start of a name counts only among the `likely`."""
    words, players = _words_and_players(typed)
    names, name = _names(cast), words.removeprefix("@")
    keys = same(typed, names) or same(words, names)
    if not keys:
        keys = [c.id for c in likely if c.player in players] or [c.id for c in cast if c.player in players]
        if not keys or name == words:
            keys += same(name, names) or starting(name, _names(likely))
    return [character for character in cast if character.id in keys]


def choose(
    turn: Turn, field: str, names: Mapping[str, str], what: str, extra: Sequence[Completion] = ()
) -> str:
    """The id in `{id: name}` that the deed's `field` means."""
    typed: str = getattr(turn.deed, field)
    if found := find(typed, names):
        return found
    raise _unclear(turn, field, typed, names, what, extra)


def _unclear(
    turn: Turn, field: str, typed: str, names: Mapping[str, str], what: str, extra: Sequence[Completion]
) -> Refused:
    near = nearest(typed, names) if fold(typed) else []
    if not fold(typed):
        acts = field != "character" or isinstance(turn.deed, CharacterDeed)  # Or a GM does it to them.
        prompt = _ASKING_FOR[field] if acts and field in _ASKING_FOR else f"Which {what}?"
    elif len(starting(typed, names)) > 1:
        prompt = f"“{typed[:60]}” could be more than one {what}. Which did you mean?"
    else:
        prompt = f"There is no {what} called “{typed[:60]}” here. Did you mean one of these?"
    if not names and not extra:
        return Refused(f"There is no {what} to choose here yet. /help says how to begin.")
    return Needs(prompt, [*_completions(turn, field, {key: names[key] for key in near or names}), *extra])


def _completions(turn: Turn, field: str, names: Mapping[str, str]) -> list[Completion]:
    return [Completion(name, replace(turn.deed, **{field: key})) for key, name in names.items()]


def character_in(
    turn: Turn, field: str, among: Sequence[Character] | None = None, extra: Sequence[Completion] = ()
) -> Character:
    """The character in play that the deed's `field` names. `among` are the ones to suggest."""
    typed: str = getattr(turn.deed, field)
    pool, what = turn.seen.in_play if among is None else among, turn.game.words.character
    found = meant(typed, turn.seen.characters, pool)
    allowed = [c for c in found if not c.retired or c.id in _names(pool)]
    here = audience(turn.privacy)
    if len(allowed) == 1 and (hidden := hidden_namesakes(typed, allowed[0], pool, turn.viewer, here)):
        raise Needs(
            f"{allowed[0].name} shares that name with {listed(c.name for c in hidden)}, who is hidden here. "
            "Which did you mean?",
            [
                *_completions(turn, field, _names(allowed)),
                *_completions(turn, field, {c.id: f"{c.name} (hidden)" for c in hidden}),
            ],
        )
    if len(allowed) == 1:
        return turn.sheet(allowed[0].id)
    if found and not allowed:
        raise Refused(f"{found[-1].name} is retired. A GM can bring a character back with /gm restore.")
    words, players = _words_and_players(typed)
    if allowed:
        who = f"“{words[:60]}” could be" if words else "That member plays"
        prompt = f"{who} more than one {what}. Which did you mean?"
    elif players and not words and (pool or extra):
        prompt = f"That member plays no {what} here. Did you mean one of these?"
    else:
        raise _unclear(turn, field, words, _names(pool), what, extra)
    raise Needs(prompt, [*_completions(turn, field, _names(allowed or pool)), *extra])


def hidden_namesakes(
    typed: str, found: Character, pool: Sequence[Character], viewer: Viewer, here: Viewer
) -> list[Character]:
    """Those whom a name may have been meant for, such as a hidden Mara who became “Mara 2”."""
    name = plain(found.name[: limits.NAME - 4])
    if typed == found.id or not here.knows(found) or not _words_and_players(typed)[0]:
        return []
    hidden = (c for c in pool if not here.knows(c) and viewer.knows(c))
    return [c for c in hidden if plain(c.name).startswith(f"{name} ")]


def _met_before(turn: Turn, name: str) -> list[str]:
    """The strangers known here, the latest first, whom `name` may be short for."""
    here, wanted = audience(turn.privacy), bare(name)
    met = dict.fromkeys(s.name for s in reversed(turn.state.strangers) if here.sees(s.privacy))
    return [each for each in met if f" {wanted}" in f" {bare(each)}"]


def _stranger_called(turn: Turn, field: str, name: str) -> str:
    """Someone already met, if that is their name or plainly the start of it. If it may be, this asks."""
    name = tidy(name, limits.TITLE, "name", required=True)
    known = same(name, {s.name: s.name for s in turn.seen.strangers})
    if len(set(map(plain, known))) == 1:
        return known[0]
    met = known or _met_before(turn, name)
    if not met:
        return name
    # A whole word may be another's whole name: “the guard”, beside “the guard captain”.
    if len(met) == 1 and starting(name, {met[0]: met[0]}) and f"{bare(name)} " not in bare(met[0]):
        return met[0]
    new = Completion(f"{SOMEONE_NEW}: {name}", replace(turn.deed, **{field: f"{SOMEONE_NEW}: {name}"}))
    raise Needs(f"Is “{name[:60]}” someone already met?", [*_strangers(turn, field, met), new])


def _strangers(turn: Turn, field: str, met: Iterable[str]) -> list[Completion]:
    return _completions(turn, field, {stranger(name): name for name in met})


def other_party(turn: Turn, field: str, me: Character, *, free_text: bool = False) -> tuple[str | None, str]:
    """Another character's id, or else the name of someone with no sheet."""
    typed: str = getattr(turn.deed, field).strip()
    cast, others = turn.seen.characters, [c for c in turn.seen.in_play if c.id != me.id]
    words, _ = _words_and_players(typed)
    name, found = unquoted(words), meant(typed, cast, others)
    unknown = fold(name) and not found and not name.startswith("@")
    if (said := _STRANGER.fullmatch(words)) and not same(words, _names(cast)):
        if said[2] is not None and fold(said[1]) == fold(SOMEONE_NEW):
            return None, tidy(said[2], limits.TITLE, "name", required=True)
        if said[2] is not None:
            return None, _stranger_called(turn, field, said[2])
        turn.deed, name = replace(turn.deed, **{field: ""}), ""
    elif (not same(words, _names(cast)) and same(name, {s.name: s.name for s in turn.seen.strangers})) or (
        unknown
        and (name != words or _met_before(turn, name) or (free_text and not nearest(name, _names(cast))))
    ):
        return None, _stranger_called(turn, field, name)
    someone_else = Completion(
        SOMEONE_ELSE, replace(turn.deed, **{field: stranger(name)}), write=None if fold(name) else "target"
    )
    if found and name != words == typed and not same(words, _names(cast)):
        # Quotes say a stranger, and the start of a name says a sheet.
        raise Needs(f"Who is “{name[:60]}”?", [*_completions(turn, field, _names(found)), someone_else])
    extra = [*_strangers(turn, field, _met_before(turn, name)[:_STRANGERS_OFFERED]), someone_else]
    return not_oneself(character_in(turn, field, others, extra), me).id, ""


def not_oneself(other: Character, me: Character) -> Character:
    if other.id == me.id:
        raise Refused(f"That takes two, and {me.name} can't be both. Name someone else.")
    return other
