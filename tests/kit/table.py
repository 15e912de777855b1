"""A table that plays straight against the engine. Each character's player has her name."""

from itertools import count

from msgspec.structs import replace

from engine import actions, apply, built_in_games, load, save
from engine.model.actions import Action, Actor, HouseRules
from engine.model.events import Opened
from engine.model.open_items import Crisis
from engine.model.state import State
from engine.play.moves.cutting_in.stakes import openings, roll_token
from engine.play.moves.resolving.foresight import if_picked, when_done
from engine.queries import question
from engine.rulebook.library import homebrew
from engine.rulebook.schema.rules import Library
from engine.sheet.reading import Sheets
from engine.soundness import check_state
from tests.kit.chance.dice import LoadedDice

GM = "gm"
SPIES, PACTS = built_in_games()["in-love-and-war"], built_in_games()["sealed-pacts"]


def learned_moves(game):
    """A game's moves that must be learned, as if a table had written them."""
    return Library({key: move for key, move in game.moves.items() if move.learned})


class Table:
    def __init__(self, game):
        self.game, self.state, self.events = game, State(), ()
        self.dice, self.house = LoadedDice(), HouseRules()
        self.now, self.place, self.privacy = 1000, "channel", None
        self._ids, self.made = count(1), None

    def action(self, person, deed):
        actor = Actor(person, person == GM)
        return Action(f"a{next(self._ids)}", actor, deed, self.now, self.place, self.house, self.privacy)

    def interrupting(self):
        self.house = replace(self.house, interrupt=True)
        return self

    def do(self, person, deed):
        state, self.events = apply(self.game, self.state, self.action(person, deed), self.dice)
        check_state(self.game, state)
        self.state = load(save(state), State)
        assert self.state == state
        return self

    def gm(self, deed):
        return self.do(GM, deed)

    def join(self, name, stats, player=None):
        return self.do(player or name, actions.CreateCharacter(name, stats))

    def join_as(self, name, playbook, *picks, stats="2 1 1"):
        return self.do(name, actions.CreateCharacter(name, stats, playbook, picks=picks))

    def relate(self, name, question, other):
        return self.do(name, actions.AnswerQuestion(question, self[other].id))

    def write(self, toml):
        moves = homebrew.merged(self.game, homebrew.read_file(self.game, toml.encode()))
        self.game = self.game.with_homebrew(moves)
        return self

    def learn(self, name, *moves):
        for move in moves:
            self.gm(actions.Learn(move, character=name))
        return self

    def __getitem__(self, name):
        return next(character for character in self.state.characters if character.name == name)

    def hooks(self, holder, target, by):
        return self.gm(actions.AdjustHooks(holder, target, by))

    def track(self, name, track, by):
        return self.gm(actions.AdjustTrack(name, track, by))

    def experience(self, name, by):
        return self.gm(actions.AdjustExperience(name, by))

    def mark(self, name, *conditions):
        for condition in conditions:
            self.gm(actions.Inflict(name, condition))
        return self

    def end_scene(self):
        return self.gm(actions.EndScene())

    def move(self, name, move, target="", *, dice=(), **options):
        self.dice.load(*dice)
        self.do(self[name].player or GM, actions.StartMove(move, target, character=name, **options))
        self.made = next(event.item.id for event in self.events if isinstance(event, Opened))
        return self

    def latest(self, key=None):
        """The last move made, or the one with this id, while it is open or can be cut in on."""
        finished = self.state.finished(key or self.made)
        return finished.move if finished else self.state.item(key or self.made)

    def cut_in(self, person, kind, *values, on=None, **options):
        """Press a button on that move's card, as it was last drawn."""
        move = self.latest(on)
        return self.do(
            person, kind(*values, item=on or self.made, token=roll_token(move) if move else "", **options)
        )

    def shift(self, person, by, **options):
        return self.cut_in(person, actions.SpendHook, by, **options)

    @property
    def offered(self):
        """The places of what can be claimed on the last move made, by name."""
        move = self.latest()
        return {move.offers[n].name: n for n in openings(self.game, self.state, move).offers} if move else {}

    def claim(self, person, name, **options):
        return self.cut_in(person, actions.Claim, self.offered[name], **options)

    @property
    def item(self):
        """The newest open thing, a Crisis only if there is nothing else."""
        return ([item for item in self.state.open if not isinstance(item, Crisis)] or self.state.open[:1])[-1]

    @property
    def question(self):
        return question(self.game, self.state, self.item)

    @property
    def labels(self):
        return [choice.label for choice in self.question.choices]

    def warnings(self, move=None):
        """Whether each choice would make a villain."""
        move, sheets = move or self.item, Sheets(self.game, self.state)
        anyway, asked = when_done(sheets, move, move.steps[1:]), question(self.game, self.state, move)
        return [bool(if_picked(sheets, move, choice, anyway).villains) for choice in asked.choices]

    @property
    def waiting_for(self):
        return [self.state.names.get(who, GM) for who in self.question.who]

    @property
    def roll(self):
        """The move as the last action left it."""
        items = [event.item for event in self.events if hasattr(getattr(event, "item", None), "roll")]
        return (self.state.item(items[-1].id) or items[-1]) if items else self.item

    def press(self, person, kind, *values, **options):
        return self.do(person, kind(*values, item=self.item.id, token=self.item.token, **options))

    def answer(self, person, *labels, **options):
        keys = {choice.label: choice.key for choice in self.question.choices}
        return self.press(person, actions.Answer, tuple(keys[label] for label in labels), **options)

    def spend(self, person, by, **options):
        return self.press(person, actions.SpendHook, by, **options)

    def stand(self, *people, **options):
        for person in people:
            self.press(person, actions.LetStand, **options)
        return self

    def settle(self, person=GM):
        return self.press(person, actions.Settle)

    def settle_if_waiting(self):
        return self.settle() if any(getattr(item, "provisional", False) for item in self.state.open) else self

    def hooks_between(self, one, other):
        return self[one].hooks.get(self[other].id, 0), self[other].hooks.get(self[one].id, 0)
