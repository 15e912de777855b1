"""The phrases that cards, the log and the recap share, so that all three tell a thing the same way."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.cards.kit.markup import bold, escape
from engine.events import Changed, Event, Marked
from engine.rulebook.rules import Band, Condition, Game, Named, name_of
from engine.rulebook.steps import Say
from engine.state import Bribe, Crisis, Debt, Item, Move, Pick, Recovery, SpentHook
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
                aimed = f" → {self.name(item.target, item.stranger)}" if item.target or item.stranger else ""
                return f"{self.name(item.roller, 'The table')}'s {escape(item.name)}{aimed}"
            case Bribe():
                return f"{self.name(item.briber)}'s bribe → {self.name(item.target)}"
            case Crisis():
                return f"{self.name(item.character)}'s {escape(name_of(self.game.tracks, item.track))} Crisis"
            case Debt():
                return f"{self.name(item.character)}'s condition from {escape(item.cause)}"
            case Recovery():
                condition = escape(name_of(self.game.conditions, item.condition))
                return f"{self.name(item.character)}'s recovery from {condition}"

    def dice(self, move: Move) -> str:
        if move.roll is None:
            return f"No dice: {escape(move.fixed_by)}." if move.fixed_by else ""
        parts = ["🎲 " + " + ".join(map(str, move.roll.dice)) + (" (real dice)" if move.roll.real else "")]
        parts += [f"{escape(name)} {signed(by)}" for name, by in move.roll.modifiers]
        parts += [f"spent {signed(sum(spend.by for spend in move.spends))}"] if move.spends else []
        return f"{' · '.join(parts)} = **{str(move.total).replace('-', '−')}**"

    def band_of(self, move: Move) -> Band:
        """Where it landed, or where it stands so far."""
        return self.game.band_called(move.band) if move.band else self.game.band(move.total)

    def band(self, move: Move) -> str:
        critical = (
            self.game.critical is not None and move.roll is not None and move.total >= self.game.critical
        )
        return escape(self.band_of(move).name) + (", a critical" if critical else "")

    def spend(self, spend: SpentHook) -> str:
        who, whom = self.name(spend.holder), escape(self.plain(spend.subject))
        return f"{who} spends a Hook in {whom} for {signed(spend.by)} ({spend.left} left)" + (
            BY_GM if spend.by_gm else ""
        )

    def pick(self, pick: Pick) -> str:
        labels = listed(f"“{escape(label)}”" for label in pick.labels) or "none"
        return f"{self.name(pick.who, 'The GM')} picks {labels}" + (BY_GM if pick.by_gm else "")

    def story(self, move: Move) -> list[str]:
        band = self.game.band_called(move.band or "")
        lines = [
            self.text(line.say, move) if isinstance(line, Say) else self.pick(line) for line in move.story
        ]
        return [escape(band.gm), *lines] if band.gm else lines

    def changes(self, events: Iterable[Event], item: Item) -> list[str]:
        """What an item did, given the events that closed it."""
        own = [event for event in events if isinstance(event, Changed | Marked) and event.item == item.id]
        if isinstance(item, Debt):
            # Each pick but the last was marked by an earlier action.
            last = [name_of(self.game.conditions, event.key) for event in own]
            earlier = [label for pick in item.picks for label in pick.labels if label not in last]
            own[:0] = [Marked(item.character, "condition", label) for label in earlier]
        return [self.change(event) for event in own]

    def change(self, event: Changed | Marked) -> str:
        who = self.name(event.character)
        if isinstance(event, Marked):
            return f"{who} {self._mark(event)}"
        if event.what == "stat":
            stat = escape(name_of(self.game.stats, event.key))
            return f"{who}: {stat} {signed(event.before)} → {signed(event.after)}"
        what = {
            "track": escape(name_of(self.game.tracks, event.key)),
            "hooks": f"Hooks in {escape(self.plain(event.key))}",
            "experience": "Experience",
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
        phrases = {
            "condition": (f"is now {key}", f"is no longer {key}"),
            "bonus": (f"holds the {key} bonus (+1)", f"no longer holds the {key} bonus"),
            "tag": (f"gains the tag “{key}”", f"loses the tag “{key}”"),
            "tag-refused": (f"has no room for the tag “{key}”",) * 2,
            "move": (f"learns {key}", f"forgets {key}"),
            "advance": (f"takes an Advance: {key}",) * 2,
            "crisis": (f"faces a **{key} Crisis** when the scene ends", f"is spared the {key} Crisis"),
            "villain": ("becomes a **villain**", "is a villain no more"),
            "retired": ("is retired", "is back in play"),
            "active": ("takes the stage",) * 2,
        }
        return phrases[event.what][not event.on]
