"""Deeds at random, legal and not."""

from contextlib import suppress

from engine import Refused, actions
from engine.model.actions import Action, Actor, HouseRules
from engine.model.events import Noted
from engine.model.open_items import Bribe, Move, SessionZero
from engine.model.privacy import Privacy
from engine.model.story import Tie
from engine.play.moves.cutting_in.stakes import openings, roll_token
from engine.play.moves.known import playable
from engine.queries import Drawer, draw, offered, people, question
from engine.sheet.kinds.loyalty import ASKED, loyalty

PEOPLE = ("1", "2", "3")
GM, PRIVATE = "9", "3"
NAMES = ("Ange", "Béa", "**x", "@everyone", "שלום", "👩‍🚀" * 13, "_" * 40)
WORDS = ("", "", "a note", "*" * 300, "\u202e", "x" * 301)


def random_picks(chance, asked):
    keys = [choice.key for choice in asked.choices]
    return tuple(chance.sample(keys, chance.randint(asked.least, asked.most)))


def random_press(chance, game, state, item):
    """On the card of something open, or of a move that has just finished."""
    pick, asked = chance.choice, state.item(item.id) and question(game, state, item)
    where = {"item": item.id, "token": pick([item.token] * 9 + ["old"]), "confirmed": chance.random() < 0.8}
    picks = random_picks(chance, asked) if asked and asked.choices and chance.random() < 0.9 else ("0", "0")
    presses = [actions.WaveOff(**where), actions.Withdraw(**where), actions.Cancel(item.id)]
    presses += [actions.Answer(picks, "The Baron", **where)] * (20 if asked and asked.choices else 1)
    presses += [actions.Withdraw(**where)] * (8 if isinstance(item, Bribe) else 0)
    waits = [actions.LetStand(pick([False, True]), **where), actions.Settle(**where)]
    presses += waits * (8 if asked and asked.stakes else 1)
    if isinstance(item, SessionZero):
        holder, subject = (pick(list(state.names) or ["nobody"]) for _ in range(2))
        presses += [actions.SayTies((Tie(holder, subject, pick(WORDS), pick([0, 1, 9])),), **where)] * 30
    if isinstance(item, Move):
        presses += [actions.Narrate(item, pick(WORDS))] * 2
        found, where = openings(game, state, item), where | {"token": roll_token(item)}
        presses += [actions.SpendHook(pick([1, -1]), **where)] * (10 if found.stakes else 1)
        presses += [actions.Claim(pick(found.offers or [0, 99]), **where)] * (10 if found.offers else 1)
    return pick(presses)


def random_story(chance, state):
    pick = chance.choice
    clock = pick([*(clock.name for clock in state.clocks.values()), pick(NAMES)])
    stranger = pick([*(stranger.name for stranger in state.strangers), "nobody"])
    return pick(
        [
            actions.AddNote(pick(WORDS), private=pick([False, True])),
            actions.Dismiss(pick([*(move.id for move in state.unnarrated), "gone"])),
            *[actions.Narrate(move, pick(WORDS)) for move in state.unnarrated[-1:]],
            actions.AddClock(pick(NAMES), pick([0, 4, 6]), hidden=pick([False, True])),
            actions.TickClock(clock, pick([-1, 1, 9])),
            actions.EditClock(clock, pick(["", *NAMES]), pick([None, 2, 8])),
            actions.RenameScene(pick(NAMES), pick([None, 1])),
            actions.RenameMission(pick(NAMES), state.mission, 1),
            actions.ChangeNote(
                pick(["corrected", "struck"]), pick(range(9)), "", Noted("a"), None, pick(WORDS)
            ),
            actions.RevealClock(clock),
            actions.RemoveClock(clock),
            actions.ChangeStranger(stranger, pick(["", *NAMES]), forget=pick([False, True])),
            actions.OpenSessionZero(),
            actions.Describe(pick(["", *people(state)]), pick(NAMES), about=pick(WORDS), truth=pick(WORDS)),
            actions.Promote(pick([*people(state), "nobody"])),
        ]
    )


def random_deed(chance, game, state):
    pick = chance.choice

    def someone():
        return pick([*[c.id for c in state.in_play] * 4, *state.names.values(), "nobody"])

    def stat():
        return pick([*game.stats, "luck"])

    def condition():
        return pick([*game.conditions, ""])

    def own_move():
        return pick([*game.homebrew, *filter(game.must_learn, game.moves), "none"])

    def spread():
        return " ".join(map(str, pick(game.standard_spreads())))

    def amount():
        return pick([-2, -1, 0, 1, 1, 2, 3, 5])

    items = [*state.open, *(finished.move for finished in state.recent)]
    if items and chance.random() < 0.55:
        return random_press(chance, game, state, pick(items))

    me = {"character": pick(["", someone()]), "confirmed": True}
    if state.in_play and chance.random() < 0.35:
        roller = pick(state.in_play)
        move = pick(list(playable(game, state, roller) or game.moves or ["none"]))
        options = {
            "note": pick(WORDS),
            "secret": chance.random() < 0.1,
            "bonus": pick(["", "", "", "none", "all"]),
        }
        return actions.StartMove(
            move, pick([*[someone()] * 4, "", '"a guard"']), character=roller.id, **options
        )
    if game.tables and chance.random() < 0.02 and (tables := offered(game, gm=True)):
        with suppress(Refused):
            return actions.UseDraw(draw(Drawer(game, state, chance, (), {}), pick(list(tables))))
    if game.bars and chance.random() < 0.25:
        return pick(
            [
                actions.StartFight(pick(WORDS), pick([False, True])),
                actions.FinishFight(confirmed=True),
                actions.BringDrawn(),
                actions.NextRound(),
                actions.JoinFight(**me),
                actions.LeaveFight(**me),
                actions.SizeBars(pick([1, 6, 20]), pick(["", someone()])),
                *[actions.SetEnemy(pick([*NAMES, "Kite", "Whale"]), pick([1, 8, 30]), pick(WORDS))] * 2,
                *[actions.Harm(someone(), pick(["3", "12", "-4", "2d6"]), pick(["", *game.bars]))] * 4,
            ]
        )
    if (asked := [c.id for c in state.in_play if loyalty(c, ASKED)]) and chance.random() < 0.2:
        return actions.WeighLoyalty(pick([False, True]), character=pick(asked), confirmed=True)
    if chance.random() < 0.1:
        return random_story(chance, state)
    playbook = pick(["", *(book.name for book in (*game.playbooks[:1], *game.playbooks[-1:]))])
    questions = [key for book in game.playbooks[:1] for key in book.questions] or ["none"]
    return pick(
        [
            actions.StartMove(
                pick(list(game.moves) or ["none"]),
                pick(["", '"a guard"']),
                pick(["", stat()]),
                modifier=amount(),
                **me,
            ),
            actions.PlainRoll(pick(["", stat()]), secret=pick([False, True]), **me),
            *[actions.CreateCharacter(pick(NAMES), spread(), playbook)]
            * (20 if len(state.in_play) < 3 else 1),
            actions.CreateNpc(pick(NAMES), hidden=pick([False, True])),
            actions.Reveal(someone(), someone()),
            actions.Reveal(someone(), "Everyone", confirmed=True),
            actions.RevealPast(),
            actions.Away(pick([0, 1000, None])),
            actions.RemoveCharacter(someone()),
            actions.EditCharacter(pick(NAMES), look=pick(WORDS), **me),
            actions.SwitchCharacter(**me),
            actions.RetireCharacter(**me),
            *[actions.Restore(pick(NAMES))] * 4,
            actions.Assign(someone(), pick(PEOPLE)),
            *[actions.OfferBribe(someone(), pick(WORDS[2:]), **me)] * 5,
            actions.TakeAdvance(**me),
            *[actions.AnswerQuestion(pick(questions), someone(), **me)] * 4,
            *[actions.DeclareLoyalty(pick(WORDS), **me)] * 3,
            actions.GrantLevel(pick(["", someone()])),
            *[actions.Carry(pick(["add", "use", "give"]), pick(["Rope", *WORDS]), 1, someone(), **me)] * 3,
            actions.Recover(condition(), someone(), **me),
            *[actions.Learn(own_move(), **me)] * 6,
            *[actions.SetBonus(someone(), pick([*game.bonuses, ""]), chance.random() < 0.2)] * 2,
            actions.SetBonus(someone(), pick(NAMES), by=amount()),
            *[actions.CallFor(someone(), pick(list(game.moves)), pick(WORDS))] * 2,
            *[actions.Adjust(someone(), amount())] * 2,
            actions.AdjustOwn(amount(), tag=pick(WORDS), **me),
            actions.PlainRoll(advantage=pick([-1, 0, 1]), dice=pick(["", "4d6kh3", "d20-d4+3", "0d"]), **me),
            actions.Forget(someone(), own_move()),
            *[actions.AdjustTrack(someone(), pick([*game.tracks, ""]), amount())] * 4,
            *[actions.AdjustHooks(someone(), someone(), amount())] * 4,
            actions.AdjustExperience(someone(), 5),
            actions.SetStat(someone(), stat(), amount()),
            actions.SetTag(someone(), pick(WORDS), pick([False, True])),
            *[actions.Inflict(someone(), condition())] * 3,
            actions.Lift(someone(), condition()),
            actions.TakeToll(someone(), tuple(chance.sample(list(game.tolls), min(len(game.tolls), 2)))),
            actions.Redeem(someone()),
            *[actions.EndScene(pick(WORDS), last=chance.random() < 0.2)] * 2,
            actions.StartScene(pick(NAMES)),
            actions.StartMission(pick(NAMES)),
            actions.EndMission(amount(), tuple(state.names)),
        ]
    )


def random_action(chance, game, state, number):
    """The table changes now and then between waiting and interrupting, and in its pace."""
    deed, place = random_deed(chance, game, state), chance.choice([*"11122", PRIVATE])
    players = {character.id: character.player or GM for character in state.characters}
    # Mostly by someone who may, so that play gets somewhere.
    likely = players.get(getattr(deed, "character", ""), GM)
    if isinstance(deed, actions.GmDeed):
        likely = GM
    elif isinstance(deed, actions.CreateCharacter):
        likely = chance.choice(PEOPLE)
    person = chance.choice([*PEOPLE, GM, *[likely] * 6])
    privacy = Privacy(person, place, tuple(sorted({GM, PEOPLE[0], person}))) if place == PRIVATE else None
    house = HouseRules(interrupt=number // 60 % 3 > 0, by_post=number // 100 % 2 > 0)
    return Action(f"r{number}", Actor(person, person == GM), deed, number * 5, place, house, privacy)
