"""A move explained, from the same data that plays it."""

from collections.abc import Iterable, Iterator

from bot.cards.kit.card import Card, Field
from bot.cards.kit.markup import escape, prose
from bot.cards.phrases import standing
from bot.cards.phrases.changes import holding
from bot.cards.phrases.outlines import outline
from bot.cards.phrases.reader import price, reader, spoken
from engine.grammar import a
from engine.rulebook.schema.moves import CRITICAL, FLAT, HOOKS, NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Band, Game
from engine.rulebook.schema.steps import ANY
from engine.text import listed, signed


def labelled(rule: MoveRule) -> str:
    """Its name as plain text, with the mark that an unofficial one always carries."""
    return f"{rule.name} (unofficial)" if rule.unofficial else rule.name


def rolls(game: Game, rule: MoveRule) -> str:
    if rule.roll in game.stats:
        return game.stats[rule.roll].name
    if rule.standing_only:
        return "always on"
    kinds = {
        HOOKS: f"{game.words.hooks} in the target",
        ANY: f"any {game.words.stat}",
        FLAT: f"no {game.words.stat}",
    }
    return kinds.get(rule.roll, "no roll")


def band_range(game: Game, band: Band) -> str:
    following = game.bands[game.bands.index(band) + 1 :]
    if not following:
        return f"{band.least} or more"
    most = following[0].least - 1
    if band == game.bands[0]:
        return f"{most} or less"
    return str(most) if band.least == most else f"{band.least}–{most}"


def rulings_field(rulings: Iterable[str]) -> Field:
    return Field("Our rulings, where the game is silent or unclear", [f"• {prose(text)}" for text in rulings])


def move_card(game: Game, key: str) -> Card:
    rule = game.moves[key]
    told = [standing.change_lines(game, change) for change in rule.changes]
    told += [standing.reaction_lines(game, reaction) for reaction in rule.reacts]
    always = [line for first, *rest in told for line in ("▸ " * (len(told) > 1) + first, *rest)]
    if any(change.claimed for change in rule.changes):
        always.append("*When you may, the roll's card has a button for it.*")
    fields = [*_outcomes(game, rule), Field("While you have this move", always), rulings_field(rule.rulings)]
    return Card(
        escape(labelled(rule)),
        [escape(rule.about), spoken(" ".join([*_roll(game, key, rule), *_terms(game, rule)]))],
        [Field(name, list(map(spoken, lines))) for name, lines in fields],
        colour=game.colour,
    )


def _roll(game: Game, key: str, rule: MoveRule) -> Iterator[str]:
    if rule.standing_only:
        return
    if rule.roll == NO_ROLL:
        yield "It has no roll."
        return
    hooks = escape(game.words.hooks)
    helped = game.hooks and game.crisis_track(key)
    yield f"Roll with {'your ' * (rule.roll == HOOKS)}{escape(rolls(game, rule))}" + (
        f", or with your {hooks} in a helper." if helped else "."
    )
    if game.hook_rules.roll_costs and (helped or rule.roll == HOOKS):
        yield f"{f'Rolling with {hooks}' if helped else 'That'} costs one of them."
    if rule.modifier:
        yield f"Take {standing.modifier(game, rule.modifier, rule.per, reader(game).names)}."
    if span := game.modifier_range:
        yield f"The whole modifier is kept between {signed(span[0])} and {signed(span[1])}."
    if rule.advantage:
        yield f"You have {standing.advantage(rule.advantage)}."


def _terms(game: Game, rule: MoveRule) -> Iterator[str]:
    you, limits = reader(game), []
    if rule.once:
        limits.append(f"once {a(standing.span(game, rule.once))}{' on each target' if rule.each else ''}")
    if rule.needs:
        limits.append(f"only if {holding(game, rule.needs, you.names)}")
    if limits:
        yield f"You can make it {', and '.join(limits)}."
    if rule.cost:
        yield price(you, rule.cost)
    if rule.answers:
        yield "It answers another's roll, by a button on that roll's card. Nobody can cut in on this one."
    if rule.intimate:
        yield "Its target may say “Not this”."
    if rule.villain:
        yield f"Only {a(escape(game.words.villain))} makes it."
    if rule.requires:
        yield f"It is learned after {escape(listed(name_of(game.moves, key) for key in rule.requires))}."
    if rule.replaces:
        yield f"It takes the place of {escape(name_of(game.moves, rule.replaces))}."
    if rule.learn_needs:
        yield f"You can learn it only if {holding(game, rule.learn_needs, you.names)}."
    if rule.part_of:
        yield f"It comes with {escape(name_of(game.moves, rule.part_of))}."


def _outcomes(game: Game, rule: MoveRule) -> Iterator[Field]:
    narrator = reader(game)
    if rule.roll == NO_ROLL:
        yield Field("What happens", outline(narrator, rule.outcomes.get(THEN, ())))
        return
    if steps := rule.outcomes.get(CRITICAL):
        name = f"A critical: {rule.critical_at or game.critical} or more"
        yield Field(name, [f"As {a(escape(game.bands[-1].name))}, and then:", *outline(narrator, steps)])
    for band in reversed(game.bands):
        by = rule.answers.get(band.id)
        lines = [
            escape(band.gm),
            *([f"The target's roll takes {signed(by)}."] if by else []),
            *outline(narrator, (*rule.outcomes.get(band.id, ()), *band.then)),
        ]
        yield Field(f"{escape(band.mark)} {escape(band.name)}: {band_range(game, band)}".strip(), lines)
