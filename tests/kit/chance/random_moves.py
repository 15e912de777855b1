"""Moves at random, from the whole language, as the tables of a TOML file. Some make no sense."""

from contextlib import suppress
from typing import get_args

import tomli_w

from engine import Refused
from engine.rulebook.library import homebrew
from engine.rulebook.schema.rules import Library
from engine.rulebook.schema.standing import Trigger

TEXTS = ("It happens.", "{roller} looks away.", "**_@everyone", "Ünï 👩‍🚀", "A long one. " * 45)
ITEMS = ("Rope", "rope", "*Salve*")
SPANS = ("scene", "mission")
LASTS = (*SPANS, "removed")


class Writer:
    def __init__(self, chance, game):
        self.chance, self.game, self.pick = chance, game, chance.choice
        self.bands = [band.id for band in game.bands]

    def maybe(self, odds, **makers):
        """Each key with these odds, and only if the game has something for it to name."""
        made = {}
        for key, make in makers.items():
            if self.chance.random() < odds:
                with suppress(IndexError):
                    made[key.rstrip("_")] = make()
        return made

    def one_of(self, *makers):
        while True:
            with suppress(IndexError):
                return self.pick(makers)()

    def some(self, make, most=2):
        return [make() for _ in range(self.chance.randint(1, most))]

    def key(self, table, *words):
        return self.pick([*table, *words] if table else [])

    def need(self, part, table):
        return self.pick([table] if self.game.has(part) else [])

    def amount(self):
        return self.pick([-2, -1, -1, 1, 1, 2, 5])

    def text(self, aimed=False):
        return self.pick([*TEXTS, *(["{target} answers."] if aimed else [])])

    def rolled(self):
        return self.key([key for key, move in self.game.moves.items() if move.roll != "none"])

    def learnable(self):
        return [key for key in self.game.moves if self.game.must_learn(key)]

    def test(self, aimed):
        game = self.game
        read = self.one_of(
            lambda: {"track": self.key(game.tracks)},
            lambda: self.need("Hooks", {"hooks": self.pick(["any", "target"] if aimed else ["any"])}),
            lambda: {"condition": self.key(game.conditions, "any")},
            lambda: {"bonus": self.key(game.bonuses)},
            lambda: {"tag": "Marked"},
            lambda: {"item": self.pick(ITEMS)},
            lambda: {"relationship": "any"},
            lambda: {"stat": self.key(game.stats)},
            lambda: self.need("Experience", {"experience": True}),
        )
        if aimed and read.get("hooks") != "target":
            read |= self.maybe(0.3, who=lambda: "target")
        return read | self.pick([{}, {}, {"most": 0}, {"most": 0}, {"least": 1, "most": 3}])

    def reckoned(self, aimed, dice):
        def terms():
            return self.some(lambda: self.pick([1, self.test(aimed)]))

        by = self.pick([self.amount()] * 4 + ["-1d4", "2d4-3", *self.game.throws] * dice)
        if dice and by == "2d4-3" and self.pick([True, False]):
            return {"by": self.pick(["-best of 2d4", "worst of 3d4+1"]), "less": "1d4"}
        more = self.maybe(0.15, per=lambda: self.test(aimed), plus=terms, less=terms)
        return {"by": by, **more, **(self.maybe(0.4, pierce=terms) if "less" in more else {})}

    def effect(self, aimed, *, cost=False, among=None):
        game, pick = self.game, self.pick
        who = (
            "chosen" if among == "characters" else pick(["roller"] * 4 + ["others"] + ["target"] * 2 * aimed)
        )
        other = "roller" if who != "roller" else "target" if aimed else "others"

        def track():
            key = "chosen" if among == "tracks" else self.key(game.tracks)
            by = self.reckoned(aimed, not cost)
            whose = {} if key in game.tracks and game.tracks[key].shared else {"who": who}
            rider = [] if cost else [pick([{"plus": "1d4"}, {"less": 1}, {"pierce": 2}])]
            return {"track": key, **whose, **pick([by, by, by, by, *rider, {"to": pick([0, 1])}])}

        def stat():
            change = pick([{"by": pick([-1, 1])}, {"swap": self.key(game.stats)}])
            if "by" in change and who in ("roller", "target") and not cost:
                change |= self.maybe(0.4, else_=lambda: [self.effect(aimed, cost=True)])
            return {"stat": "chosen" if among == "stats" else self.key(game.stats), "who": who, **change}

        if among in ("tracks", "stats"):
            return track() if among == "tracks" else stat()
        gifts = [
            lambda: {"tag": "Sure", "lasts": "scene", "move": self.rolled(), "band": pick(self.bands)},
            lambda: {"learn": self.key(self.learnable(), "any"), "who": who},
            lambda: (
                {"top": self.key(game.tracks), "by": pick([1, "1d4"]), "who": who}
                | self.maybe(
                    0.5, per=lambda: self.test(aimed), plus=lambda: [1], less=lambda: [1], pierce=lambda: [1]
                )
            ),
            lambda: {"relate": self.key([key for book in game.playbooks for key in book.questions] * aimed)},
            lambda: pick([{"retire": who}] if self.chance.random() < 0.2 else []),
        ]
        return self.one_of(
            track,
            track,
            stat,
            lambda: {
                "item": pick(ITEMS),
                "who": who,
                **pick([self.reckoned(aimed, not cost)] * 5 + [{"to": 0}]),
            },
            lambda: self.need("Hooks", {"hooks": pick([-1, 1]), "holder": who, "in": other}),
            lambda: self.need("Experience", {"experience": self.amount(), "who": who}),
            lambda: {"condition": self.key(game.conditions, "any", "any"), "who": who},
            lambda: {"clear": self.key(game.conditions, "any", "any", "all"), "who": who},
            lambda: {"bonus": self.key(game.bonuses), "who": who, "remove": pick([False, False, True])},
            lambda: {"tag": "Marked", "who": who, "remove": True},
            lambda: {"tag": "Marked", "lasts": pick(LASTS), "who": who, "cut_off": pick([False, True])},
            *([] if cost else gifts),
        )

    def cost(self, aimed):
        return [self.effect(aimed, cost=True)]

    def option(self, number, aimed, depth):
        return {
            "label": f"Option {number}",
            **self.maybe(0.1, literal=lambda: True),
            **self.maybe(0.8, then=lambda: self.steps(aimed, depth + 1)),
            **self.maybe(0.2, needs=lambda: [self.test(aimed)], cost=lambda: self.cost(aimed)),
        }

    def ask(self, aimed, depth):
        ask = {"ask": self.pick(["roller", "roller", "gm", *(["target"] if aimed else [])])}
        ask |= self.pick([{}, {}, {"least": 0}, {"least": 2}, {"most": 2}])
        ask |= self.maybe(0.15, per=lambda: self.test(aimed), bare=lambda: True, prompt=self.text)
        if self.chance.random() < 0.1:
            return {"ask": ask["ask"], "prompt": "Who?", "typed": True, "then": [{"tag": "Marked"}]}
        if self.chance.random() < 0.7:
            return ask | {"options": [self.option(n, aimed, depth) for n in range(self.pick([2, 3]))]}
        among = self.pick(["characters", "characters", "tracks", "stats"])
        return ask | {"among": among, "then": [self.effect(aimed, among=among)]}

    def make(self, aimed):
        who = self.pick(["roller", "roller", *(["target"] if aimed else [])])
        made = self.pick([*self.game.moves, *(["any"] * 3 if aimed else [])] or ["any"])
        return {
            "make": made,
            "who": who,
            **self.maybe(0.2, at=lambda: "chosen", modifier=self.amount),
            **self.maybe(0.5 * (made == "any"), stat=lambda: self.key(self.game.stats)),
        }

    def steps(self, aimed, depth=0, *, silent=False):
        def branch():
            return self.steps(aimed, depth + 1, silent=silent)

        def say():
            return {"say": self.text(aimed)} | self.pick(
                [{}, {"gm": True}, {"speaker": "roller"}, {"draw": "place"}]
            )

        makers = [lambda: self.effect(aimed)] * 3
        if depth < 2:
            makers += [lambda: {"if": self.test(aimed), "then": branch(), **self.maybe(0.5, else_=branch)}]
        if not silent:
            makers += [say, *[lambda: self.ask(aimed, depth)] * (2 - min(depth, 2))]
            makers += [lambda: self.make(aimed)] * (self.chance.random() < 0.4)
        return self.some(lambda: self.pick(makers)())

    def change(self):
        pick, whose = self.pick, self.pick(["own", "own", "own", "others", "against"])

        def stat():
            return self.key(self.game.stats)

        def limits():
            return self.maybe(0.3, band=lambda: pick(self.bands), total=lambda: self.game.bands[-1].least)

        def then():
            return self.steps(True, 1, silent=whose != "own" and self.chance.random() < 0.7)

        does = self.one_of(
            lambda: {"modifier": self.amount(), **self.maybe(0.3, per=lambda: self.test(True))},
            lambda: {"roll": stat()},
            lambda: {"counts": 3},
            lambda: {"advantage": pick([-1, 1])},
            lambda: {"reroll": True},
            lambda: {"result": pick(self.bands)},
            lambda: {"then": then(), "instead": pick([False, False, True]), **limits()},
            lambda: {"picks": pick([-1, 1]), **limits()},
            lambda: {"options": [self.option(self.chance.randint(10, 99), True, 1)]},
        )
        return {
            "whose": whose,
            **does,
            **self.maybe(0.4, move=lambda: self.key(self.game.moves)),
            **self.maybe(
                0.25, when=lambda: "it rains", cost=lambda: self.cost(True), once=lambda: pick(SPANS)
            ),
            **self.maybe(0.15, stat=stat, if_=lambda: self.test(True)),
        }

    def reaction(self):
        on = self.pick(get_args(Trigger))
        aimed, subject = on.startswith("hook"), on.partition("-")[0]
        about = {"track": self.game.tracks, "condition": self.game.conditions}
        only = self.maybe(0.4, **{subject: lambda: self.key(about.get(subject))})
        limits = self.maybe(0.25, once=lambda: self.pick(SPANS), if_=lambda: self.test(aimed))
        return {"on": on, "then": self.steps(aimed, 1), **only, **limits}

    def move(self, name):
        game, pick = self.game, self.pick
        move = {"name": name, **self.maybe(0.5, about=self.text)}
        move |= self.maybe(0.4, changes=lambda: self.some(self.change), reacts=lambda: [self.reaction()])
        move |= pick([{}, {"everyone": True}, {"everyone": True}, {"learned": True}])
        move |= self.maybe(0.08, part_of=lambda: self.key(self.learnable()))
        if "learned" in move:
            move |= self.maybe(
                0.3,
                requires=lambda: self.key(self.learnable()),
                replaces=lambda: self.key(self.learnable()),
                learn_needs=lambda: [self.test(False)],
            )
        move |= self.maybe(0.08, villain=lambda: self.need("villains", True))
        if move.keys() & {"changes", "reacts"} and self.chance.random() < 0.6:
            return move
        roll = pick([*game.stats, "any", "flat", "flat", "none", "none", *(["hooks"] if game.hooks else [])])
        aimed = roll == "hooks" or self.chance.random() < 0.5
        if aimed:
            move |= {"target": pick(["character", "anyone"]), "intimate": pick([False, True])}
        move |= self.maybe(
            0.2, needs=lambda: [self.test(aimed)], cost=lambda: self.cost(aimed), once=lambda: pick(SPANS)
        )
        if aimed and "once" in move:
            move |= self.maybe(0.5, each=lambda: True)
        if roll == "none":
            return move | {"then": self.steps(aimed)}
        move |= {
            "roll": roll,
            **{band: self.steps(aimed) for band in self.bands if self.chance.random() < 0.7},
        }
        extras = [
            {"modifier": 1, **self.maybe(0.6, per=lambda: self.test(aimed))},
            {"advantage": pick([-1, 1])},
            {"answers": {self.bands[-1]: pick([-2, 1])}, "target": "character"},
            {"critical": self.steps(aimed, 1), "critical_at": game.bands[-1].least + 1},
        ]
        return move | pick([{}, {}, *extras])

    def counter(self, name):
        return {
            "name": name,
            "top": self.pick([2, 3, 20, 100]),
            **self.maybe(0.4, resets=lambda: self.pick(SPANS)),
            **self.pick([{"each": True}, *[self.maybe(0.4, start=lambda: 2, shared=lambda: True)] * 2]),
        }

    def bonus(self, name):
        by = self.pick([-1, 1, 2])
        return {
            "name": name,
            "by": by,
            "uses": self.pick([0, 1, 1, 2]),
            "lasts": self.pick(LASTS),
            "automatic": by < 0 or self.pick([False, True]),
            **self.maybe(0.2, move=self.rolled, stat=lambda: self.key(self.game.stats), advantage=lambda: 1),
        }

    def playbook(self, name):
        moves = self.chance.sample(self.learnable(), min(len(self.learnable()), 3))
        starts = self.maybe(0.6, then=lambda: self.steps(False, 1), spreads=lambda: [self.game.spreads[0]])
        starts |= self.maybe(0.5, tops=lambda: {self.key(self.game.tracks): self.pick([2, 30])})
        starts |= self.maybe(0.5, throws=lambda: {self.key(self.game.throws): "2d6+1"})
        return {"name": name, "moves": moves[:1], "choose": moves[1:], **starts}


def random_library(chance, game, moves=8):
    """What a table might have written for `game`, checked. `game.with_homebrew` plays it."""
    base = game = game.base or game
    wanted = [("tracks", "counter")] * 2 + [("bonuses", "bonus")] * 2 + [("moves", "move")] * moves
    for number, (kind, maker) in enumerate([*wanted, ("playbooks", "playbook")]):
        while True:
            table = getattr(Writer(chance, game), maker)(f"Own {maker} {number}")
            with suppress(Refused):
                added = homebrew.read_file(base, tomli_w.dumps({kind: {f"own-{number}": table}}).encode())
                game = game.with_homebrew(homebrew.merged(game, added))
                break
    return Library(game.homebrew, game.parts)
