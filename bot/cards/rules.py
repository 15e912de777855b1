"""/rules and the table's own moves: told from the same data that plays them."""

from collections.abc import Iterable, Iterator

from bot.campaign import Campaign
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.markup import bold, escape, prose
from bot.cards.phrases import previews
from bot.cards.phrases.narrator import Narrator
from engine.play.moves.known import knows
from engine.rulebook.rules import HOOKS, THEN, Band, Game, MoveRule, names
from engine.rulebook.steps import ANY, Ask, Step
from engine.state import Move
from engine.text import find, fold, listed, signed

_RULINGS = "Our rulings, where the game is silent or unclear"
_ANYONE = Move("", "", 0, "", "", "", "roller", "target")


def topics(game: Game) -> dict[str, str]:
    """A move's key can be any word, so the other kinds carry a mark that no key has."""
    conditions = {f"!{key}": name for key, name in names(game.conditions).items()}
    return {f"#{key}": name for key, name in names(game.topics).items()} | conditions | names(game.moves)


def find_topic(game: Game, typed: str) -> str | None:
    """By the short word too: “advances” finds “Experience and Advances”."""
    every = topics(game)
    holding = [key for key, name in every.items() if fold(typed) and fold(typed) in fold(name)]
    return find(typed, every) or (holding[0] if len(holding) == 1 else None)


def rolls(game: Game, rule: MoveRule) -> str:
    if rule.roll in game.stats:
        return game.stats[rule.roll].name
    return {HOOKS: "Hooks in the target", ANY: f"any {game.words.stat}"}.get(rule.roll, "no roll")


def band_range(game: Game, band: Band) -> str:
    following = game.bands[game.bands.index(band) + 1 :]
    if not following:
        return f"{band.least} or more"
    return (
        f"{following[0].least - 1} or less"
        if band == game.bands[0]
        else f"{band.least}–{following[0].least - 1}"
    )


def index_card(campaign: Campaign) -> Card:
    game = campaign.game
    groups: dict[str, list[str]] = {}
    for key, rule in game.moves.items():
        group = f"{game.words.own_move}s" if key in game.homebrew else rule.group or "Moves"
        groups.setdefault(group, []).append(f"{bold(rule.name)} ({escape(rolls(game, rule))})")
    subjects = [*names(game.topics).values(), *names(game.conditions).values()]
    fields = [
        *(Field(escape(group), lines) for group, lines in groups.items()),
        Field("Topics", [escape(", ".join(subjects))]),
    ]
    credit = escape(game.credit) + (f" [Read the game]({game.link})" if game.link else "")
    body = [escape(game.about), "Look up any of these with `/rules topic`."]
    source = control(campaign.id, "page", "rules", "")
    return Card(
        escape(game.name), body, [*fields, Field("Credit", [credit])], colour=game.colour, source=source
    )


def topic_card(campaign: Campaign, key: str) -> Card:
    game = campaign.game
    fields: list[Field] = []
    rulings: Iterable[str] = ()
    if key.startswith("#"):
        topic = game.topics[key[1:]]
        body, rulings = [prose(topic.about)], topic.rulings
    elif key.startswith("!"):
        condition = game.conditions[key[1:]]
        body = [
            escape(condition.mood),
            f"{escape(game.stats[condition.stat].name)} {signed(-condition.penalty)} on every roll.",
        ]
        fields = [
            Field(
                "To clear it", [f"First, {escape(condition.first)}. Then an ally {escape(condition.ally)}."]
            )
        ]
    else:
        rule = game.moves[key]
        cost = " Rolling with Hooks costs one of them." * bool(
            rule.roll == HOOKS or (game.hooks and game.crisis_track(key))
        )
        helped = ", or Hooks in a helper" * bool(game.crisis_track(key) and game.hooks)
        body = [
            escape(rule.about),
            f"Rolls: {escape(rolls(game, rule))}{helped}.{cost}" + " For villains only." * rule.villain,
        ]
        fields, rulings = list(_outcomes(game, rule)), rule.rulings
    return Card(
        escape(topics(game)[key]),
        body,
        [*fields, Field(_RULINGS, [f"• {prose(ruling)}" for ruling in rulings])],
        colour=game.colour,
        header=game.name,
        source=control(campaign.id, "page", "rules", list(topics(game)).index(key)),
    )


def _outcomes(game: Game, rule: MoveRule) -> Iterator[Field]:
    narrator = Narrator(game, {"roller": "Roller", "target": "Target"})
    if THEN in rule.outcomes:
        yield Field("What happens", list(_steps(narrator, rule.outcomes[THEN])))
    for band in reversed(game.bands if rolls(game, rule) != "no roll" else ()):
        lines = [escape(band.gm), *_steps(narrator, rule.outcomes.get(band.id, ()))]
        yield Field(f"{band.mark} {escape(band.name)}: {band_range(game, band)}", lines)


def _steps(narrator: Narrator, steps: Iterable[Step], depth: int = 0) -> Iterator[str]:
    for step in steps:
        if not isinstance(step, Ask) or step.among:
            yield from previews.phrases(narrator, _ANYONE, [step])
            continue
        who = narrator.plain(step.ask, "The GM")
        count = previews.picks(narrator, _ANYONE, step)
        yield f"{narrator.text(step.prompt, _ANYONE)} {who} picks {count}:".strip()
        for option in step.options:
            then = " ".join(_steps(narrator, option.then, depth + 1))
            yield f"{'◦' if depth else '•'} {bold(option.label)}" + (f": {then}" if then else "")


def homebrew_card(campaign: Campaign) -> Card:
    game, body = campaign.game, []
    for key, rule in game.homebrew.items():
        knowers = listed(escape(c.name) for c in campaign.state.characters if knows(c, key))
        who = (
            "villains only"
            if rule.villain
            else "anyone"
            if rule.everyone
            else f"known by {knowers or 'nobody yet'}"
        )
        body.append(f"{bold(rule.name)} ({escape(rolls(game, rule))}): {who}")
    how = (
        "`/rules` shows one, and `/homebrew learn` learns it."
        if body
        else "None yet. A GM writes one with `/homebrew add`."
    )
    title = f"This table's {escape(game.words.own_move)}s"
    return Card(
        title, [*body, "", how], colour=game.colour, source=control(campaign.id, "page", "homebrew", "")
    )
