"""What the form made of some text, in a short notation that tests can write by hand."""

from engine.rulebook.form import moves as form
from engine.rulebook.form.reading import AS_PRINTED
from engine.rulebook.library import homebrew
from engine.rulebook.schema import steps as s


def pasted(game, text, box=None, roll=AS_PRINTED):
    box = box or next(iter(form.band_boxes(game)), form.OUTCOMES)
    return form.read(game, {"name": "Trial", "roll": roll, box: text})


def saved(game, reading):
    """The game with this move in it, checked as any is."""
    return game.with_homebrew(homebrew.merged(game, reading.library))


def gists(game, reading):
    game, move = saved(game, reading), reading.move
    spent = [(*m.cost, *m.outcomes.get("then", ())) for m in reading.library.moves.values() if m.part_of]
    parts = {"cost": move.cost, **move.outcomes, "spend": spent[0] if spent else ()}
    return {part: text for part, steps in parts.items() if (text := gist(game, steps))}


def gist(game, steps):
    return ", ".join(_one(game, step) for step in steps if not isinstance(step, s.Say))


def _one(game, step):
    match step:
        case s.Ask(among=str(among)):
            return f"among {among} ({gist(game, step.then)})"
        case s.Ask():
            options = " | ".join(gist(game, (*o.cost, *o.then)) for o in step.options)
            return f"{step.ask} picks {step.least}-{step.most_of(len(step.options))} ({options})"
        case s.Make():
            return f"{step.who} makes {step.make}{step.modifier:+d}"
        case s.If(tests=[test]):
            read = test.condition or (
                f"hooks in {test.hooks}" if test.hooks else f"{test.track}>={test.least}"
            )
            otherwise = f" else {gist(game, step.otherwise)}" if step.otherwise else ""
            return f"if {test.who}:{read} then {gist(game, step.then)}{otherwise}"
        case _:
            return f"{s.affected(step)}:{_effect(game, step)}"


def _effect(game, step):
    match step:
        case s.ChangeTrack():
            by = (
                f"={step.to}"
                if not step.by
                else f"{step.by:+d}"
                if isinstance(step.by, int)
                else f" {step.by}"
            )
            return (
                step.track.rpartition("--")[2] + by + "".join(f" less {t.who}:{t.track}" for t in step.less)
            )
        case s.ChangeItem():
            return f"item {step.item} {step.by}"
        case s.ChangeHooks():
            return f"hooks{step.hooks:+d} in {step.subject}"
        case s.GiveExperience():
            return f"xp{step.experience:+d}"
        case s.TakeCondition():
            return f"mark {step.condition}"
        case s.ClearCondition():
            return f"clear {step.clear}"
        case s.ChangeStat():
            return f"swap {step.stat} {step.swap}" if step.swap else f"{step.stat}{step.by:+d}"
        case s.GrantTag():
            return f"tag {step.tag} {step.lasts}"
        case s.GrantBonus() if "--" in step.bonus:
            bonus = game.bonuses[step.bonus]
            words = [f"{bonus.by:+d}", "forward" if bonus.uses else "ongoing", bonus.stat, *bonus.move]
            words += [bonus.lasts != "removed" and bonus.lasts, not bonus.automatic and "claimed"]
            return " ".join(filter(None, words))
        case s.GrantBonus():
            return f"bonus {step.bonus}"
        case _:
            return type(step).__name__
