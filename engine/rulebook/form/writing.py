"""Steps written back as words that the form reads as the same steps."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.rulebook.form.made import HOLD, bonus_terms
from engine.rulebook.form.passages import joined
from engine.rulebook.library.homebrew import made_for
from engine.rulebook.schema import steps as s
from engine.rulebook.schema.parts import name_of, names
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ALL, ANY, Ask, If, Option, Say, Step, Test
from engine.text import signed

_ROLES = {"roller": "Roller", "target": "Target", "others": "Everyone else", "chosen": "An ally"}


class Writer:
    """Writes steps as the form's text. What it has no words for is left out, which `fits` then notices."""

    def __init__(self, game: Game, key: str) -> None:
        self._game, self._key = game, key

    def text(self, steps: Iterable[Step]) -> str:
        return "\n".join(self._lines(steps, "roller"))

    def _lines(self, steps: Iterable[Step], addressed: str) -> Iterator[str]:
        for step in steps:
            match step:
                case Say():
                    yield step.say
                case Ask(options=[Option(cost=[_, *_]) as offer]):
                    may = f"{_ROLES.get(step.ask)} may {offer.label[0].lower()}{offer.label[1:]}."
                    yield _in_a_row([step.prompt, may])
                case Ask(options=[_, *_]):
                    yield from self._choice(step)
                case Ask(among="characters"):
                    yield " and ".join(self._lines(step.then, ""))
                case If(tests=[test]):
                    then, otherwise = (
                        " and ".join(self._lines(way, "")) for way in (step.then, step.otherwise)
                    )
                    yield f"If {self._test(test)}, {then}." + (
                        f" Otherwise, {otherwise}." if otherwise else ""
                    )
                case _:
                    yield self._effect(step, addressed)

    def _choice(self, ask: Ask) -> Iterator[str]:
        who = {"roller": "Pick", "target": "Target picks", "gm": "The GM picks"}[ask.ask]
        yield _in_a_row([ask.prompt, f"{who} {_count(ask)}:"])
        for option in ask.options:
            then = _in_a_row(list(self._lines(option.then, "" if ask.ask == "target" else "roller")))
            yield f"- {option.label}: {then}" if then else f"- {option.label}"

    def _test(self, test: Test) -> str:
        game, who = self._game, _ROLES[test.who]
        if test.track:
            return f"{who}'s {name_of(game.tracks, test.track)} is {test.least} or more"
        if test.hooks:
            return f"{who} has a {game.words.hook} in {_ROLES.get(test.hooks)}"
        return f"{who} has {names(game.conditions).get(test.condition or '', 'a condition')} marked"

    def _effect(self, step: Step, addressed: str) -> str:
        game, words, role = self._game, self._game.words, getattr(step, "who", "roller")
        who = _ROLES[role]
        whose = "" if role == addressed else f" for {who}"
        conditions = {ANY: "a condition", ALL: "every condition"} | names(game.conditions)
        match step:
            case s.ChangeTrack() if step.track == made_for(self._key, HOLD):
                return f"{who} holds {step.by}"
            case s.ChangeTrack(to=int(value)):
                return f"{name_of(game.tracks, step.track)} becomes {value}{whose}"
            case s.ChangeTrack(less=[_]):
                size = str(step.by).lstrip("-")
                return f"{who} suffers {'' if size == 'damage' else f'{size} '}damage"
            case s.ChangeTrack():
                return f"{name_of(game.tracks, step.track)} {_signed(step.by)}{whose}"
            case s.ChangeItem():
                return f"Item: {step.item} {_signed(step.by)}{whose}"
            case Ask(among="tracks", then=[s.ChangeTrack(by=by)]):
                return f"{words.track} {_signed(by)}{whose}"
            case s.ChangeHooks(hooks=by):
                count = f"{abs(by)} {words.hook if abs(by) == 1 else words.hooks}"
                over = f" in {_ROLES[step.subject]}"
                return f"{_ROLES[step.holder]} {'gains' if by > 0 else 'loses'} {count}{over}"
            case s.GiveExperience():
                return f"{words.experience} {signed(step.experience)}{whose}"
            case s.ChangeStat(swap=str(other)):
                return f"{who} swaps {name_of(game.stats, step.stat)} and {name_of(game.stats, other)}"
            case s.ChangeStat():
                return f"{name_of(game.stats, step.stat)} {signed(step.by)}{whose} for good"
            case s.TakeCondition():
                return f"{who} takes {conditions.get(step.condition)}"
            case s.ClearCondition():
                return f"{who} clears {conditions.get(step.clear)}"
            case s.GrantBonus(remove=False) if step.bonus.startswith(made_for(self._key)):
                return f"{who} takes {bonus_terms(game, game.bonuses[step.bonus])}"
            case s.GrantBonus(remove=False):
                return f"{who} gains the {name_of(game.bonuses, step.bonus)} bonus"
            case s.GrantTag(remove=False):
                lasts = {"scene": " this scene", "mission": f" this {words.mission}", "removed": ""}
                return f"{who} gains the tag “{step.tag}”{lasts[step.lasts]}"
            case s.LearnMove():
                return f"{who} learns {'a move' if step.learn == ANY else name_of(game.moves, step.learn)}"
            case s.Make():
                modifier = f" at {signed(step.modifier)}" if step.modifier else ""
                return f"{who} makes {name_of(game.moves, step.make)}{modifier}"
            case s.Retire():
                return f"{_ROLES[step.retire]} is retired"
            case _:
                return ""


def _signed(by: int | str) -> str:
    return signed(by) if isinstance(by, int) else by if by.startswith(("+", "-")) else f"+{by}"


def _in_a_row(parts: list[str]) -> str:
    *most, last = list(filter(None, parts)) or [""]
    return "".join(part + (" " if part.endswith((".", "!", "?")) else "; ") for part in most) + last


def _count(ask: Ask) -> str:
    if not ask.least:
        return f"up to {ask.most}" if ask.most else "any"
    return f"{ask.least} to {ask.most}" if ask.most else str(ask.least)


def plainest(steps: Iterable[Step]) -> tuple[Step, ...]:
    """The same steps, as the form would give them: a file has more than one way to say some."""

    def plain(step: Step) -> Step:
        if isinstance(step, s.ChangeHooks) and step.subject == replace(step, over=None).subject:
            return replace(step, over=None)
        if isinstance(step, Ask):
            return replace(step, options=tuple(replace(o, then=plainest(o.then)) for o in step.options))
        return step

    return joined(map(plain, steps))
