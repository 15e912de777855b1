"""What a sheet says, in the order that it matters in play. A character has only the sections that apply."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.campaign import Campaign
from bot.cards.kit.markup import bold, escape, meter, story
from bot.cards.phrases.kinds import wording
from bot.cards.phrases.kinds.marks import related
from bot.cards.phrases.names import Names
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import at_the_brink, villain_phase
from bot.cards.sheets.cast import description
from engine.grammar import a, capital, plural
from engine.model.changes import Slot, key_for
from engine.model.open_items import OpenItem
from engine.model.sheets import Character
from engine.model.state import State
from engine.queries import (
    EARNED,
    KINDS,
    counters,
    crises_of,
    known,
    knows,
    level,
    levels_to_spend,
    loyal_to,
    loyalty,
    penalties,
    pools,
    question,
    relationships_of,
    tolls_of,
    track_of,
)
from engine.rulebook.index import index_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Lasts
from engine.text import counted, listed, signed

_OBJECT_FORMS = {"she": "her", "her": "her", "he": "him", "him": "him", "it": "it"}


class Section(NamedTuple):
    name: str
    entries: Sequence[str]  # For the front of the sheet.
    in_full: Sequence[str] = ()  # With the zeros and the definitions, if it has any.
    named: bool = True  # On the front. Some speak for themselves.
    between: str = " · "


def sections(campaign: Campaign, sheet: Character, secret: str) -> list[Section]:
    game, state = campaign.game, campaign.state
    narrator, order = Narrator(game, state.names), state.plan.orders.get(sheet.id)
    shown = [key for key in game.tracks if key not in sheet.veiled]
    perils = [k for k in shown if game.tracks[k].on_every_sheet and (not sheet.bare or k in sheet.tracks)]
    marked = [k for k in perils if game.tracks[k].down or level(game, state, sheet.id, k)]
    fighting = state.fight_of(sheet.id) and not sheet.veiled
    bars = [key for key in game.bars if fighting and not game.tracks[key].on_every_sheet]
    own = [key for key in counters(game, sheet) if key in shown and key not in game.bars]
    paid = tolls_of(game, sheet) if fighting else ()  # Not those of a fight that its reader is kept from.
    experience, ready = _experience(game, sheet)
    others, spare = _by_kind(game, state, sheet), levels_to_spend(sheet)
    waiting = waiting_for(campaign, sheet)
    due = {crisis.track for crisis in crises_of(state, sheet.id) if crisis not in waiting}

    def meters(keys: Iterable[str]) -> list[str]:
        return [_meter(game, state, sheet, key, due=key in due) for key in keys]

    every = [
        _prose("About", description(sheet), named=False),
        Section("Waits for you", [narrator.title(item) for item in waiting]),
        *(experience if ready else []),
        Section("Levels", [f"**{counted(spare, 'level')} to spend**"] if spare else [], named=False),
        _conditions(game, sheet),
        _prose("In the fight", meters(bars), named=False),
        Section(f"Owes {counted(len(paid), 'condition')}", [escape(narrator.tolls(paid))] if paid else []),
        Section(_heading(game.words.track), meters(marked), meters(perils), named=False, between="\n"),
        _stats(game, sheet),
        *_hooks(game, state, sheet),
        Section("Counters", meters(own) + others.pop("Counters", []), named=False),
        Section("Shared", meters(pools(game, sheet))),
        _prose("Side order, in private", [story(order.text)] if order else []),
        _bonuses(game, sheet),
        *([] if ready else experience),
        _prose(f"The {escape(game.words.villain)} phase", villain_phase(game) if sheet.villain else []),
        Section("Tags", [story(tag.in_full) + _until(game, tag.lasts) for tag in sheet.tags]),
        *(Section(*each) for each in others.items()),
        *_moves(game, sheet),
        _prose("Relationships", _relationships(game, state, sheet)),
        _prose("Loyalty, declared", [story(sheet.declared.text)]),
        _prose(
            "Secret loyalty" if loyal_to(game, sheet) else "Secret",
            [story(secret) * (secret != sheet.declared.text)],
        ),
        _prose("Look", [story(sheet.look)], named=False),
    ]
    return [section for section in every if section.entries or section.in_full]


def waiting_for(campaign: Campaign, sheet: Character) -> list[OpenItem]:
    """What is hers to answer, the latest first. Only her own player is told."""
    mine = sheet.player and sheet.player == campaign.viewer.person
    asked = ((item, question(campaign.game, campaign.state, item)) for item in campaign.state.open if mine)
    return [item for item, each in asked if each and sheet.id in each.who][::-1]


def _prose(name: str, lines: Sequence[str], *, named: bool = True) -> Section:
    return Section(name, [line for line in lines if line], named=named, between="\n")


def _heading(word: str) -> str:
    return escape(capital(plural(word)))


def _until(game: Game, lasts: Lasts) -> str:
    return {"scene": " *(this scene)*", "mission": f" *(this {escape(game.words.mission)})*"}.get(lasts, "")


def _meter(game: Game, state: State, sheet: Character, key: str, *, due: bool) -> str:
    rule = track_of(game, state, sheet.id, key)
    line = f"{escape(rule.name)} {meter(level(game, state, sheet.id, key), rule.top)}"
    return line + f" · **{escape(game.words.crisis)} due**" * due


def _stats(game: Game, sheet: Character) -> Section:
    entries, in_full = [], []
    for key, stat in game.stats.items() if any(sheet.stats.values()) or not sheet.bare else ():
        value, less = f"{escape(stat.name)} {signed(sheet.stats[key])}", penalties(game, sheet, key)
        rolls = f"rolls **{signed(sheet.stats[key] + sum(by for _, by in less))}**"
        why = "".join(f", {escape(condition)} {signed(by)}" for condition, by in less)
        entries.append(f"{value} ({rolls})" if less else value)
        in_full.append(
            f"{value}{why}: {rolls}" if less else value + f" · *{escape(stat.about)}*" * bool(stat.about)
        )
    return Section(_heading(game.words.stat), entries, in_full, named=False)


def _conditions(game: Game, sheet: Character) -> Section:
    villain, marked = a(escape(game.words.villain)), [game.conditions[key] for key in sheet.conditions]
    entries = [escape(c.name) for c in marked]
    if sheet.villain:
        return Section("Conditions", [*entries, f"{capital(villain)} can clear none."])
    in_full = [
        bold(c.name)
        + (f": to clear it, {escape(c.first)}; then an ally {escape(c.ally)}." if c.first and c.ally else "")
        + (f": to clear it, {escape(c.first)}." if c.first and c.alone else "")
        for c in marked
    ]
    brink = [f"**One more makes {villain}.**"] if marked and at_the_brink(game, len(marked)) else []
    return Section("Conditions", entries + brink, in_full)


def _hooks(game: Game, state: State, sheet: Character) -> Iterator[Section]:
    pronouns = sheet.pronouns or ("they" if sheet.bare else game.words.pronouns)
    first, *rest = [word.strip() for word in pronouns.lower().split("/")]
    them = _OBJECT_FORMS.get(first) or (rest[0] if rest and rest[0].isalpha() and first != "they" else "them")
    held = [(sheet.hooks.get(other.id, 0), other) for other in state.characters]
    held_in = [(other.hooks.get(sheet.id, 0), other) for other in state.characters]
    for way, counts in (("held", held), (f"in {escape(them)}", held_in)):
        counts.sort(key=lambda pair: (pair[1].retired, -pair[0]))
        entries = [f"{escape(other.name)} {n}" + " *(retired)*" * other.retired for n, other in counts if n]
        yield Section(f"{escape(game.words.hooks)} {way}", entries)


def _experience(game: Game, sheet: Character) -> tuple[list[Section], int]:
    """The sheet's section on Experience, and how many Advances that would buy."""
    unseen, advance = loyalty(sheet, EARNED), escape(game.words.advance)
    if not game.experience or not (sheet.experience or unseen or sheet.advances):
        return [], 0
    ready, spare = 0, sheet.experience + unseen
    while spare >= (price := game.experience.price(len(sheet.advances) + ready)) and game.advances:
        ready, spare = ready + 1, spare - price
    entries = [f"{sheet.experience}" + f", and {unseen} in secret" * bool(unseen)]
    if game.advances:
        short = f"{price - spare} more for {a(advance)}"
        entries.append(f"**{counted(ready, advance)} ready**" if ready else short)
    counts = {key: sheet.advances.count(key) for key in sheet.advances}
    taken = [escape(game.advances[key].name) + f" ×{n}" * (n > 1) for key, n in counts.items()]
    in_full = [" · ".join(entries), f"Taken: {listed(taken)}"] if taken else []
    return [
        Section(escape(game.words.experience), entries * bool(sheet.experience or unseen), in_full)
    ], ready


def _bonuses(game: Game, sheet: Character) -> Section:
    entries = [f"{escape(name)} {signed(by)}" for name, by in sheet.held("one-off").items()]
    in_full = [f"{bold(name)}: {signed(by)} on the next roll" for name, by in sheet.held("one-off").items()]
    for key in dict.fromkeys(sheet.bonuses):
        if bonus := game.bonuses.get(key):
            left = f" ×{sheet.bonuses.count(key)}" * (sheet.bonuses.count(key) > 1)
            what = signed(bonus.by) if bonus.by else "advantage" if bonus.advantage > 0 else "disadvantage"
            plainly = f"{what} {'forward' if bonus.uses else 'ongoing'}{_until(game, bonus.lasts)}"
            entries.append(f"{escape(bonus.name)} {what if bonus.by else f'({what})'}{left}")
            in_full.append(f"{bold(bonus.name)}{left}: {escape(bonus.about) or plainly}")
    return Section("Bonuses", entries, in_full)


def _by_kind(game: Game, state: State, sheet: Character) -> dict[str, list[str]]:
    """The kinds whose wording says how a sheet lists them, by heading."""
    names, found = Names(game, state.names), {}
    for kind, keys in sorted(sheet.slots.items()):
        counts = {key: KINDS[kind].read(game, state, Slot(sheet.id, kind, key)) for key in keys}
        if (words := wording(kind)).heading:
            found[words.heading] = [words.held(names, key, count) for key, count in counts.items() if count]
    return found


def _moves(game: Game, sheet: Character) -> Iterator[Section]:
    moves = {entry.move: game.moves[entry.move] for entry in known(game, sheet)}
    for unofficial in (False, True):
        names = {
            key: escape(rule.name) + " *(used)*" * (key in sheet.used)
            for key, rule in moves.items()
            if rule.unofficial == unofficial
        }
        in_full = [
            f"**{name}**" + f": {escape(moves[k].about)}" * bool(moves[k].about) for k, name in names.items()
        ]
        yield Section(
            _heading(game.words.own_move) + " (unofficial)" * unofficial, list(names.values()), in_full
        )
    counts = ((book, sum(knows(sheet, key) for key in book.levels)) for book in game.playbooks)
    yield Section(
        _heading(game.words.playbook), [f"{escape(book.name)}, level {n}" for book, n in counts if n]
    )


def _relationships(game: Game, state: State, sheet: Character) -> list[str]:
    names, questions = Names(game, state.names), index_of(game).questions
    answered = [
        related(names, Slot(sheet.id, "", key_for(key, other))) + " *(key)*" * questions[key].key
        for key, other in relationships_of(sheet).items()
        if key in questions and other in state.names
    ]
    return answered + [f"{escape(state.names[key])}: {story(words)}" for key, words in sheet.ties.items()]
