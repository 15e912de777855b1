"""A character's sheet, with only what their game has."""

from bot.campaign import Campaign
from bot.cards.items import GREY
from bot.cards.kit.card import SELECT_OPTIONS, Card, Field, Option, Row, Select, control
from bot.cards.kit.markup import bold, escape, isolate, meter, person
from bot.cards.phrases.next_steps import at_the_brink, villain_phase
from engine.play.conditions.owed import penalties
from engine.play.moves.known import known, playable
from engine.play.moves.modifiers import stat_label
from engine.play.spreads import is_standard
from engine.play.tracks import crises_of
from engine.rulebook.rules import HOOKS, Game, MoveRule
from engine.state import Character, State
from engine.text import counted, listed, signed

MORE_MOVES = "?"
_OBJECT_FORMS = {"she": "her", "her": "her", "he": "him", "him": "him", "it": "it"}


def sheet_card(campaign: Campaign, character: Character, *, own: bool = False) -> Card:
    game, state = campaign.game, campaign.state
    pronouns = character.pronouns or game.words.pronouns
    about = [
        escape(character.playbook),
        escape(pronouns),
        f"played by {person(campaign.settings.people, character.player)}",
    ]
    fields = [
        Field(_plural(game.words.stat), [_stat(game, character, key) for key in game.stats]),
        Field(_plural(game.words.track), tracks(game, state, character)),
        *(_hooks(state, character, pronouns) if game.hooks else []),
        *_experience(game, character),
        *_conditions(game, character),
        Field(
            "Bonuses",
            [f"{bold(game.bonuses[k].name)}: {escape(game.bonuses[k].about)}" for k in character.bonuses],
        ),
        Field(
            "Tags", [escape(tag.text) + " *(this scene)*" * (tag.lasts == "scene") for tag in character.tags]
        ),
        Field(
            _plural(game.words.own_move), [escape(game.moves[k.move].name) for k in known(game, character)]
        ),
    ]
    advanced = any(game.advances[key].gives == "stat" for key in character.advances)
    return Card(
        escape(character.name) + " · retired" * character.retired + " · villain" * character.villain,
        [" · ".join(filter(None, about)), *escape(character.look).split("\n")],
        fields,
        _move_menu(campaign, character) if own and not character.retired else (),
        GREY if character.retired else game.colour,
        header=isolate(campaign.name),
        footer=""
        if advanced or not character.player or is_standard(game, character.stats)
        else "Not a standard spread.",
        thumbnail=character.portrait,
        source=control(campaign.id, "page", "sheet", character.id),
    )


def _plural(word: str) -> str:
    return escape(f"{word[0].upper()}{word[1:]}s")


def _stat(game: Game, character: Character, key: str) -> str:
    name, value, less = escape(game.stats[key].name), character.stats[key], penalties(game, character, key)
    if not less:
        return f"{name} {signed(value)}"
    why = ", ".join(f"{escape(condition)} {signed(by)}" for condition, by in less)
    return f"{name} {signed(value)}, {why}: rolls **{signed(value + sum(by for _, by in less))}**"


def tracks(game: Game, state: State, character: Character) -> list[str]:
    due = {crisis.track for crisis in crises_of(state, character.id)}
    return [
        f"{escape(track.name)} {meter(character.tracks.get(key, 0), track.top)}"
        + " · **Crisis due**" * (key in due)
        for key, track in game.tracks.items()
    ]


def _hooks(state: State, character: Character, pronouns: str) -> list[Field]:
    def line(other: Character, count: int) -> str:
        return f"{escape(other.name)}: {count}" + " *(retired)*" * other.retired

    held = [
        line(other, character.hooks[other.id]) for other in state.characters if other.id in character.hooks
    ]
    owed = [
        line(other, other.hooks[character.id]) for other in state.characters if character.id in other.hooks
    ]
    first, *rest = [word.strip() for word in pronouns.lower().split("/")]
    them = _OBJECT_FORMS.get(first) or (rest[0] if rest and rest[0].isalpha() and first != "they" else "them")
    return [Field("Hooks held", held or ["None"]), Field(f"Hooks in {escape(them)}", owed or ["None"])]


def _experience(game: Game, character: Character) -> list[Field]:
    if not game.experience:
        return []
    ready, short = divmod(character.experience, game.experience.advance)
    lines = [
        f"{counted(ready, 'Advance')} ready: `/advance`"
        if ready
        else f"{game.experience.advance - short} more for an Advance"
    ]
    counts = {key: character.advances.count(key) for key in character.advances}
    taken = [escape(game.advances[key].name) + f" ×{count}" * (count > 1) for key, count in counts.items()]
    lines += [f"Taken: {listed(taken)}"] if taken else []
    return [Field(f"Experience: {character.experience}", lines if game.advances else ["Earned so far"])]


def _conditions(game: Game, character: Character) -> list[Field]:
    if not game.conditions:
        return []
    marked = (game.conditions[key] for key in character.conditions)
    lines = [
        f"{bold(c.name)}: to clear it, {escape(c.first)}; then an ally {escape(c.ally)}." for c in marked
    ]
    if character.villain:
        every = escape(listed(game.conditions[key].name for key in character.conditions))
        return [
            Field("Conditions", [f"{every}. A villain can clear none."]),
            Field("The villain phase", villain_phase(game)),
        ]
    if at_the_brink(game, len(lines)):
        lines.append("**One more makes a villain.**")
    return [Field("Conditions", [*lines, "Play the scene with `/recover`."] if lines else ["None"])]


def move_label(game: Game, character: Character, rule: MoveRule) -> str:
    if rule.roll in game.stats:
        return f"{rule.name} ({stat_label(game, character, rule.roll)})"
    return rule.name + " (Hooks)" * (rule.roll == HOOKS)


def _move_menu(campaign: Campaign, character: Character) -> list[Row]:
    moves = playable(campaign.game, campaign.state, character)
    options = [
        Option(move_label(campaign.game, character, rule), key, rule.about) for key, rule in moves.items()
    ]
    if len(options) > SELECT_OPTIONS:
        options[SELECT_OPTIONS - 1 :] = [Option("All moves…", MORE_MOVES)]
    return [Select(control(campaign.id, "move", character.id), "Make a move", options)] if options else []
