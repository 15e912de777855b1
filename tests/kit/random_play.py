"""Deeds at random, legal and not."""

from engine import actions, question
from engine.actions import Action, Actor, HouseRules

PEOPLE = ("1", "2", "3")
GM = "9"
NAMES = ("Ange", "Béa", "**x", "@everyone", "שלום", "👩‍🚀" * 13, "_" * 40)
WORDS = ("", "", "a note", "*" * 300, "\u202e", "x" * 301)


def random_deed(chance, game, state):
    pick = chance.choice

    def someone():
        return pick([*[c.id for c in state.in_play] * 4, *state.names.values(), "nobody"])

    def stat():
        return pick([*game.stats, "luck"])

    def condition():
        return pick([*game.conditions, ""])

    def own_move():
        return pick([*game.homebrew, "none"])

    def spread():
        return " ".join(map(str, pick(game.standard_spreads())))

    def amount():
        return pick([-2, -1, 0, 1, 1, 2, 3, 5])

    item = pick(state.open) if state.open else None
    if item and chance.random() < 0.5:
        asked = question(game, state, item)
        where = {
            "item": item.id,
            "token": pick([item.token] * 9 + ["old"]),
            "confirmed": chance.random() < 0.8,
        }
        keys = [choice.key for choice in asked.choices] if asked else []
        picks = (
            chance.sample(keys, min(len(keys), pick([asked.least, asked.most, asked.most, 0])))
            if keys
            else ["0"]
        )
        presses = [
            actions.SpendHook(pick([1, -1]), **where),
            actions.LetStand(pick([False, True]), **where),
            actions.Settle(**where),
        ]
        others = [actions.WaveOff(**where), actions.Withdraw(**where), actions.Cancel(item.id)]
        return pick(
            [actions.Answer(tuple(picks), **where)] * 12
            + presses * (12 if asked and asked.stakes else 1)
            + others
        )

    me = {"character": pick(["", someone()]), "confirmed": True}
    moves = [actions.StartMove(pick(list(game.moves)), someone(), note=pick(WORDS), **me) for _ in range(12)]
    return pick(
        [
            *moves,
            actions.StartMove(
                pick(list(game.moves)), pick(["", '"a guard"']), pick(["", stat()]), modifier=amount(), **me
            ),
            actions.PlainRoll(pick(["", stat()]), secret=pick([False, True]), **me),
            *[actions.CreateCharacter(pick(NAMES), spread())] * (20 if len(state.in_play) < 3 else 1),
            actions.CreateNpc(pick(NAMES)),
            actions.EditCharacter(pick(NAMES), look=pick(WORDS), **me),
            actions.SwitchCharacter(**me),
            actions.RetireCharacter(**me),
            *[actions.Restore(pick(NAMES))] * 4,
            actions.Assign(someone(), pick(PEOPLE)),
            *[actions.OfferBribe(someone(), pick(WORDS[2:]), **me)] * 5,
            actions.TakeAdvance(**me),
            actions.Recover(condition(), someone(), **me),
            actions.Learn(own_move(), **me),
            actions.Forget(someone(), own_move()),
            *[actions.AdjustTrack(someone(), pick([*game.tracks, ""]), amount())] * 4,
            *[actions.AdjustHooks(someone(), someone(), amount())] * 4,
            actions.AdjustExperience(someone(), 5),
            actions.SetStat(someone(), stat(), amount()),
            actions.SetTag(someone(), pick(WORDS), pick([False, True])),
            *[actions.Inflict(someone(), condition())] * 3,
            actions.Lift(someone(), condition()),
            actions.EndFight(someone(), tuple(chance.sample(list(game.tolls), min(len(game.tolls), 2)))),
            actions.Redeem(someone()),
            *[actions.EndScene(pick(WORDS))] * 2,
            actions.StartMission(pick(NAMES)),
            actions.EndMission(amount(), tuple(state.names)),
        ]
    )


def random_action(chance, game, state, number):
    person = chance.choice([*PEOPLE, GM, GM, GM])
    deed = random_deed(chance, game, state)
    return Action(
        f"r{number}", Actor(person, person == GM), deed, number * 20, chance.choice("12"), HouseRules()
    )
