"""A character's sheet, with only what their game has."""

from collections.abc import Iterable, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Card, Field, Row, Select, SelectOption, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import bold, escape, meter, person, story
from bot.cards.phrases.kinds import wording
from bot.cards.phrases.names import Names
from bot.cards.phrases.next_steps import at_the_brink, villain_phase
from bot.cards.play import fights
from bot.cards.play.items import GREY
from bot.cards.sheets import playbook
from bot.cards.sheets.cast import description
from engine.grammar import a, capital, plural
from engine.model.changes import Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.queries import (
    ASK_WHICH,
    EARNED,
    KINDS,
    counters,
    crises_of,
    known,
    level,
    loyalty,
    penalties,
    playable,
    stat_label,
    track_of,
)
from engine.rulebook.schema.moves import HOOKS, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Lasts
from engine.text import counted, listed, signed
from engine.typed.spreads import is_standard

MORE_MOVES = "?"
_SCREEN, _LINE = 27, 42  # On a phone: the lines that fit under a sheet's heading, and their length.
_OBJECT_FORMS = {"she": "her", "her": "her", "he": "him", "him": "him", "it": "it"}


def sheet_card(campaign: Campaign, character: Character, *, own: bool = False) -> Card:
    game, state = campaign.game, campaign.state
    pronouns = character.pronouns or ("" if character.bare else game.words.pronouns)
    about = [
        escape(book.label if (book := game.playbook(character.playbook)) else character.playbook),
        escape(pronouns),
        f"played by {person(campaign.settings.people, character.player)}",
    ]
    fields = _fields(game, state, character, brief=False)
    if _height(character.look, fields) > _SCREEN:
        fields = _fields(game, state, character, brief=True)
    advanced = any(game.advances[key].gives == "stat" for key in character.advances)
    states = {
        "retired": character.retired,
        escape(game.words.villain): character.villain,
        "hidden": character.privacy,
    }
    return Card(
        " · ".join([escape(character.name), *(word for word, true in states.items() if true)]),
        [" · ".join(filter(None, about)), *description(character), *story(character.look).split("\n")],
        fields,
        [*_move_menu(campaign, character), *_playbook_menu(campaign, character)]
        if own and not character.retired
        else (),
        GREY if character.retired else game.colour,
        header=isolate(campaign.name),
        footer=""
        if advanced
        or not character.player
        or is_standard(game, character.stats)
        or any(tuple(character.stats.values()) in book.spreads for book in game.playbooks)
        else "Not a standard spread.",
        thumbnail=character.portrait,
        source=control(campaign.id, "page", "sheet", character.id),
    )


def _fields(game: Game, state: State, character: Character, *, brief: bool) -> list[Field]:
    """A full sheet is `brief`: it keeps every fact, and leaves what they mean to /rules."""
    stats = [_stat(game, character, key, brief=brief) for key in game.stats]
    plain = brief and not character.conditions
    perils = [
        key for key, track in game.tracks.items() if track.on_every_sheet and key not in character.veiled
    ]
    others = _listed(game, state, character)
    own = tracks(game, state, character, counters(game, character)) + others.pop("Counters", [])
    if character.bare:
        stats = stats if any(character.stats.values()) else []
        perils = [key for key in perils if key in character.tracks]
    order = state.plan.orders.get(character.id)
    return [
        Field("Side order, in private", [story(order.text)] if order else []),
        Field(_heading(game.words.stat), _run_on(stats) if plain else stats),
        Field(_heading(game.words.track), tracks(game, state, character, perils)),
        Field("In the fight", _bars(game, state, character)),
        Field("Counters", _run_on(own) if brief else own),
        *(_hooks(game, state, character) if game.hooks else []),
        *_experience(game, character),
        *_conditions(game, character, brief=brief),
        Field("Bonuses", _bonuses(game, character, brief=brief)),
        Field("Tags", [story(tag.in_full) + _until(game, tag.lasts) for tag in character.tags]),
        *(Field(heading, _run_on(entries)) for heading, entries in others.items()),
        *_own_moves(game, character),
        *playbook.fields(game, state, character),
    ]


def _bars(game: Game, state: State, character: Character) -> list[str]:
    own = [key for key in game.bars if not game.tracks[key].on_every_sheet]
    shown = own and state.fight_of(character.id) and not character.veiled
    return [fights.bars(game, state, character.id, [key]) for key in own if shown]


def _listed(game: Game, state: State, character: Character) -> dict[str, list[str]]:
    """The kinds whose wording says how a sheet lists them, by heading."""
    names, found = Names(game, state.names), {}
    for kind, keys in sorted(character.slots.items()):
        counts = {key: KINDS[kind].read(game, state, Slot(character.id, kind, key)) for key in keys}
        if (words := wording(kind)).heading:
            found[words.heading] = [words.held(names, key, count) for key, count in counts.items() if count]
    return found


def _height(look: str, fields: Iterable[Field]) -> float:
    shown = [field for field in fields if field.lines]
    lines = [*look.splitlines(), *(line for field in shown for line in field.lines)]
    return 1.5 * len(shown) + sum(len(line) // _LINE + 1 for line in lines)


def _run_on(entries: Sequence[str]) -> list[str]:
    """A few to a line. A page may break between lines, and so never inside a name."""
    return [" · ".join(entries[start : start + 5]) for start in range(0, len(entries), 5)]


def _heading(word: str) -> str:
    return escape(capital(plural(word)))


def _stat(game: Game, character: Character, key: str, *, brief: bool) -> str:
    name, value, less = escape(game.stats[key].name), character.stats[key], penalties(game, character, key)
    if not less:
        about = game.stats[key].about
        return f"{name} {signed(value)}" + (f" · *{escape(about)}*" if about and not brief else "")
    why = ", ".join(f"{escape(condition)} {signed(by)}" for condition, by in less)
    return f"{name} {signed(value)}, {why}: rolls **{signed(value + sum(by for _, by in less))}**"


def tracks(game: Game, state: State, character: Character, keys: Iterable[str]) -> list[str]:
    due = {
        crisis.track: f" · **{escape(game.words.crisis)} due**" for crisis in crises_of(state, character.id)
    }
    rules = {key: track_of(game, state, character.id, key) for key in keys}
    return [
        f"{escape(rule.name)} {meter(level(game, state, character.id, key), rule.top)}{due.get(key, '')}"
        for key, rule in rules.items()
    ]


def _until(game: Game, lasts: Lasts) -> str:
    return {"scene": " *(this scene)*", "mission": f" *(this {escape(game.words.mission)})*"}.get(lasts, "")


def _bonuses(game: Game, character: Character, *, brief: bool) -> list[str]:
    lines = [f"{bold(name)}: {signed(by)} on the next roll" for name, by in character.held("one-off").items()]
    for key in dict.fromkeys(character.bonuses):
        if bonus := game.bonuses.get(key):
            left = f" ×{character.bonuses.count(key)}" if character.bonuses.count(key) > 1 else ""
            what = signed(bonus.by) if bonus.by else "advantage" if bonus.advantage > 0 else "disadvantage"
            about = (
                escape(bonus.about)
                or f"{what} {'forward' if bonus.uses else 'ongoing'}{_until(game, bonus.lasts)}"
            )
            lines.append(f"{bold(bonus.name)}{left}: {what if brief else about}")
    return _run_on(lines) if brief else lines


def _own_moves(game: Game, character: Character) -> list[Field]:
    heading = _heading(game.words.own_move)
    names: dict[bool, list[str]] = {False: [], True: []}
    for entry in known(game, character):
        rule = game.moves[entry.move]
        names[rule.unofficial].append(
            escape(rule.name) + (" *(used)*" if entry.move in character.used else "")
        )
    return [Field(heading, _run_on(names[False])), Field(f"{heading} (unofficial)", _run_on(names[True]))]


def _about(rule: MoveRule) -> str:
    return f"Unofficial. {rule.about}" if rule.unofficial else rule.about


def _hooks(game: Game, state: State, character: Character) -> list[Field]:
    def line(other: Character, count: int) -> str:
        return f"{escape(other.name)}: {count}" + (" *(retired)*" if other.retired else "")

    held = [
        line(other, character.hooks[other.id]) for other in state.characters if other.id in character.hooks
    ]
    owed = [
        line(other, other.hooks[character.id]) for other in state.characters if character.id in other.hooks
    ]
    hooks = escape(game.words.hooks)
    first, *rest = [
        word.strip()
        for word in (character.pronouns or ("they" if character.bare else game.words.pronouns))
        .lower()
        .split("/")
    ]
    them = _OBJECT_FORMS.get(first) or (rest[0] if rest and rest[0].isalpha() and first != "they" else "them")
    return [
        Field(f"{hooks} held", _run_on(held) or ["None"]),
        Field(f"{hooks} in {escape(them)}", _run_on(owed) or ["None"]),
    ]


def _experience(game: Game, character: Character) -> list[Field]:
    if not game.experience or (character.bare and not character.experience):
        return []
    unseen = loyalty(character, EARNED)
    ready, short = divmod(character.experience + unseen, game.experience.advance)
    lines = [
        f"{counted(ready, escape(game.words.advance))} ready: `/advance`"
        if ready
        else f"{game.experience.advance - short} more for {a(escape(game.words.advance))}"
    ]
    counts = {key: character.advances.count(key) for key in character.advances}
    taken = [
        escape(game.advances[key].name) + (f" ×{count}" if count > 1 else "") for key, count in counts.items()
    ]
    lines += [f"Taken: {listed(taken)}"] if taken else []
    return [
        Field(
            f"{escape(game.words.experience)}: {character.experience}"
            + (f", and {unseen} in secret" if unseen else ""),
            lines if game.advances else ["Earned so far"],
        )
    ]


def _conditions(game: Game, character: Character, *, brief: bool) -> list[Field]:
    if not game.conditions or (character.bare and not character.conditions):
        return []
    villain = escape(game.words.villain)
    marked = (game.conditions[key] for key in character.conditions)
    lines = [
        bold(c.name)
        + (f": to clear it, {escape(c.first)}; then an ally {escape(c.ally)}." if c.first and c.ally else "")
        + (f": to clear it, {escape(c.first)}." if c.first and c.alone else "")
        for c in marked
    ]
    if character.villain:
        every = escape(listed(game.conditions[key].name for key in character.conditions))
        return [
            Field("Conditions", [f"{every}. {capital(a(villain))} can clear none."]),
            Field(f"The {villain} phase", villain_phase(game)),
        ]
    if brief and lines:
        names = [bold(game.conditions[key].name) for key in character.conditions]
        lines = [*_run_on(names), "`/rules` says how to clear each."]
    if at_the_brink(game, len(character.conditions)):
        lines.append(f"**One more makes {a(villain)}.**")
    return [Field("Conditions", [*lines, "Play the scene with `/recover`."] if lines else ["None"])]


def move_label(game: Game, character: Character, rule: MoveRule) -> str:
    if rule.roll in game.stats:
        return f"{rule.name} ({stat_label(game, character, rule.roll)})"
    return f"{rule.name} ({game.words.hooks})" if rule.roll == HOOKS else rule.name


def _move_menu(campaign: Campaign, character: Character) -> list[Row]:
    moves = playable(campaign.game, campaign.state, character)
    options = [
        SelectOption(move_label(campaign.game, character, rule), key, _about(rule))
        for key, rule in moves.items()
    ]
    if len(options) > SELECT_OPTIONS:
        options[SELECT_OPTIONS - 1 :] = [SelectOption("All moves…", MORE_MOVES)]
    return [Select(control(campaign.id, "move", character.id), "Make a move", options)] if options else []


def _playbook_menu(campaign: Campaign, character: Character) -> list[Row]:
    """Offered to a player's character until they have one."""
    game = campaign.game
    options = [SelectOption(book.label, book.name, book.about) for book in game.playbooks]
    if len(options) > SELECT_OPTIONS:
        options[SELECT_OPTIONS - 1 :] = [SelectOption("All of them…", ASK_WHICH)]
    if character.playbook or not character.player or not options:
        return []
    return [
        Select(control(campaign.id, "playbook", character.id), f"Choose {a(game.words.playbook)}", options)
    ]
