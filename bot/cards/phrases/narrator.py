"""The phrases that cards, the log and the recap share, so that all three tell a thing the same way."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.cards.kit.markup import bold, escape
from engine.grammar import a
from engine.model.changes import Reacted
from engine.model.events import Changed, Event, Marked
from engine.model.items import (
    Bribe,
    Crisis,
    Debt,
    Item,
    Move,
    Offer,
    Pick,
    Recovery,
    Roll,
    SessionZero,
    SpentHook,
)
from engine.play.moves.landing import band_at
from engine.rulebook.schema.rules import Band, Condition, Game, Named, name_of
from engine.rulebook.schema.steps import Say
from engine.text import listed, signed

BY_GM = " *(by the GM)*"


@dataclass(frozen=True)
class Narrator:
    game: Game
    names: Mapping[str, str]
    people: Mapping[str, str] = field(default_factory=dict)

    def plain(self, key: str | None, otherwise: str = "") -> str:
        return self.names.get(key or "", otherwise or "someone")

    def name(self, key: str | None, otherwise: str = "") -> str:
        return bold(self.plain(key, otherwise))

    def text(self, template: str, move: Move) -> str:
        """A move's own words, with its placeholders filled."""
        people = {"roller": self.plain(move.roller), "target": self.plain(move.target, move.stranger)}
        filled = re.sub(r"\{(roller|target)\}", lambda found: people[found[1]], template)
        return escape(
            filled[:1].upper() + filled[1:] if template.startswith("{target}") and not move.target else filled
        )

    def title(self, item: Item) -> str:
        match item:
            case Move():
                arrow = ", helped by" if item.crisis else " →"
                aimed = (
                    f"{arrow} {self.name(item.target, item.stranger)}" if item.target or item.stranger else ""
                )
                return f"{self.name(item.roller, 'The table')}'s {escape(item.name)}{aimed}"
            case Bribe():
                return (
                    f"{self.name(item.briber)}'s {escape(self.game.words.bribe)} → {self.name(item.target)}"
                )
            case Crisis():
                crisis = f"{name_of(self.game.tracks, item.track)} {self.game.words.crisis}"
                return f"{self.name(item.character)}'s {escape(crisis)}"
            case SessionZero():
                return "Session zero"
            case Debt():
                return f"{self.name(item.character)}'s condition from {escape(item.cause)}"
            case Recovery():
                condition = escape(name_of(self.game.conditions, item.condition))
                return f"{self.name(item.character)}'s recovery from {condition}"

    def dice(self, move: Move) -> str:
        if move.roll is None:
            return f"No dice: {escape(move.fixed_by)}." if move.fixed_by else ""
        parts = [f"🎲 {_faces(move.roll)}" + (" (real dice)" if move.roll.real else "")]
        parts += [f"{escape(name)} {signed(by)}" for name, by in move.roll.modifiers]
        parts += [f"spent {signed(sum(spend.by for spend in move.spends))}"] if move.spends else []
        return f"{' · '.join(parts)} = **{str(move.total).replace('-', '−')}**"

    def band_of(self, move: Move) -> Band:
        """Where it landed, or where it stands so far."""
        return self.game.band_called(move.band or band_at(self.game, move, move.total) or "")

    def band(self, move: Move) -> str:
        least = (
            move.rule in self.game.moves and self.game.moves[move.rule].critical_at
        ) or self.game.critical
        critical = least is not None and move.roll is not None and move.total >= least
        critical = critical and self.band_of(move) == self.game.bands[-1]
        return escape(self.band_of(move).name) + (", a critical" if critical else "")

    def spend(self, spend: SpentHook) -> str:
        who, whom, hook = (
            self.name(spend.holder),
            escape(self.plain(spend.subject)),
            escape(self.game.words.hook),
        )
        return f"{who} spends {a(hook)} in {whom} for {signed(spend.by)} ({spend.left} left)" + (
            BY_GM if spend.by_gm else ""
        )

    def claim(self, offer: Offer) -> str:
        when = f": {escape(offer.change.when)}" if offer.change.when else ""
        again = ", and the dice are thrown again" if offer.change.reroll else ""
        return f"{self.name(offer.owner)} uses {escape(offer.name)}{again}{when}" + (
            BY_GM if offer.by_gm else ""
        )

    def reaction(self, reacted: Reacted) -> str:
        move = Move("", "", 0, "", rule="", name="", roller=reacted.character, target=reacted.target)
        says = " ".join(self.text(say.say, move) for say in reacted.says)
        return f"{self.name(reacted.character)}'s {escape(reacted.move)}" + (
            f": {says}" if says else " comes into play"
        )

    def pick(self, pick: Pick) -> str:
        labels = listed(f"“{escape(label.strip('“”'))}”" for label in pick.labels) or "none"
        return f"{self.name(pick.who, 'The GM')} picks {labels}" + (BY_GM if pick.by_gm else "")

    def story(self, move: Move) -> list[str]:
        band = self.game.band_called(move.band or "")
        lines = [
            self.text(line.say, move) if isinstance(line, Say) else self.pick(line) for line in move.story
        ]
        return [escape(band.gm), *lines] if band.gm else lines

    def changes(self, events: Sequence[Event], item: Item) -> list[str]:
        """What an item did, given the events that closed it."""
        own = [event for event in events if isinstance(event, Changed | Marked) and event.item == item.id]
        reactions = [self.reaction(e) for e in events if isinstance(e, Reacted) and e.item == item.id]
        if isinstance(item, Debt):
            # Each pick but the last was marked by an earlier action.
            last = [name_of(self.game.conditions, event.key) for event in own]
            earlier = [label for pick in item.picks for label in pick.labels if label not in last]
            own[:0] = [Marked(item.character, "condition", label) for label in earlier]
        return [*reactions, *filter(None, map(self.change, own))]

    def change(self, event: Changed | Marked) -> str:
        who, words = self.name(event.character, "The table"), self.game.words
        if isinstance(event, Marked):
            return "" if event.what == "used" else f"{who} {self._mark(event)}"
        if event.what == "stat":
            stat = escape(name_of(self.game.stats, event.key))
            return f"{who}: {stat} {signed(event.before)} → {signed(event.after)}"
        what = {
            "track": escape(name_of(self.game.tracks, event.key)),
            "hooks": f"{escape(words.hooks)} in {escape(self.plain(event.key))}",
            "experience": escape(words.experience),
            "uses": f"uses of {escape(name_of(self.game.bonuses, event.key))}",
        }[event.what]
        cost = self.game.experience.advance if self.game.experience and self.game.advances else None
        ready = event.what == "experience" and cost and event.before < cost <= event.after
        return f"{who}: {what} {event.before} → {event.after}" + (" (enough for `/advance`)" if ready else "")

    def _mark(self, event: Marked) -> str:
        game = self.game
        rules: dict[str, Mapping[str, Named | Condition]] = {
            "condition": game.conditions,
            "bonus": game.bonuses,
            "advance": game.advances,
            "crisis": game.tracks,
        }
        key = escape(name_of(rules.get(event.what, {}), event.key))
        bonus, crisis, villain = (
            game.bonuses.get(event.key),
            escape(game.words.crisis),
            escape(game.words.villain),
        )
        by = f" ({signed(bonus.by)})" if bonus and bonus.by else ""
        phrases = {
            "condition": (f"is now {key}", f"is no longer {key}"),
            "bonus": (f"holds the {key} bonus{by}", f"no longer holds the {key} bonus"),
            "tag": (f"gains the tag “{key}”", f"loses the tag “{key}”"),
            "tag-refused": (f"has no room for the tag “{key}”",) * 2,
            "move": (f"learns {key}", f"forgets {key}"),
            "advance": (f"takes {a(escape(game.words.advance))}: {key}",) * 2,
            "crisis": (
                f"faces {a(f'**{key} {crisis}**')} when the scene ends",
                f"is spared the {key} {crisis}",
            ),
            "villain": (f"becomes {a(f'**{villain}**')}", f"is {a(villain)} no more"),
            "retired": ("is retired", "is back in play"),
            "hidden": ("is hidden", "is revealed"),
            "active": ("takes the stage",) * 2,
        }
        return phrases[event.what][not event.on]


def _faces(roll: Roll) -> str:
    if not roll.advantage:
        return " + ".join(map(str, roll.dice))
    kept = [*roll.dice, roll.spare]
    kept.remove(roll.dropped)
    why = "advantage" if roll.advantage > 0 else "disadvantage"
    return f"{' + '.join(map(str, kept))} ({why} drops a {roll.dropped})"
