"""The phrases that cards, the log and the recap share, so that all three tell a thing the same way."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.kit.markup import escape
from bot.cards.phrases.changes import happened
from bot.cards.phrases.names import Names, between
from bot.cards.phrases.sums import dice_named
from engine.grammar import a
from engine.model.changes import Delta, Reacted
from engine.model.events import Event
from engine.model.open_items import Bribe, Call, Crisis, Debt, Fight, Move, OpenItem, Recovery, SessionZero
from engine.model.playing import Pick
from engine.model.rolls import Offer, Roll, SpentHook
from engine.queries import ANSWERS, UNSAID, band_at, fight_title
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Band
from engine.rulebook.schema.steps import Say
from engine.text import listed, signed

BY_GM = " *(by the GM)*"
_UNMADE = {
    "needs": "what it needs is lacking",
    "cost": "its cost can't be paid",
    "used": "it has been used already",
    "barred": "the GM says what happens instead",
    "by-hand": "it can't start by itself here, so use `/move`",
    "nothing": "there is no such move to make",
}


class Narrator(Names):
    """Tells the items of a campaign: their titles, dice, answers and changes."""

    def title(self, item: OpenItem) -> str:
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
            case Call():
                return f"The call for {self.name(item.character)}'s {escape(item.name)}"
            case Fight():
                return escape(fight_title(item))
            case SessionZero():
                return "Session zero"
            case Debt():
                return f"{self.name(item.character)}'s condition from {self.cause(item)}"
            case Recovery():
                condition = escape(name_of(self.game.conditions, item.condition))
                return f"{self.name(item.character)}'s recovery from {condition}"
            case _:
                assert_never(item)

    def dice(self, move: Move) -> str:
        if move.roll is None:
            return (
                f"No dice: {escape(move.fixed_by) or 'something that happened in private'}."
                if move.band
                else ""
            )
        named = "" if move.roll.pool or self.game.dice == (6, 6) else f"{dice_named(self.game.dice)}: "
        parts = [f"🎲 {named}{_faces(move.roll)}" + _whose(move.roll)]
        parts += [f"{escape(name)} {signed(by)}".strip() for name, by in move.roll.modifiers]
        parts += [f"spent {signed(move.spent)}"] if move.spends else []
        if (kept := move.roll.kept(added := move.roll.added + move.spent)) != added:
            parts.append(f"*{signed(added)} is held to {signed(kept)}*")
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
        if spend.unnamed:
            return f"**Someone** spends {a(hook)} in {whom} for {signed(spend.by)}"
        return f"{who} spends {a(hook)} in {whom} for {signed(spend.by)} ({spend.left} left)" + (
            BY_GM if spend.by_gm else ""
        )

    def claim(self, offer: Offer) -> str:
        when = f": {escape(offer.change.when)}" if offer.change.when not in ("", UNSAID) else ""
        again = ", and the dice are thrown again" if offer.change.reroll else ""
        again += ", which changes nothing" if offer.move and not offer.by else ""
        return f"{self.name(offer.owner)} uses {escape(offer.name)}{again}{when}" + (
            BY_GM if offer.by_gm else ""
        )

    def reaction(self, reacted: Reacted) -> str:
        if reacted.unmade:
            who = self.name(reacted.character, "Someone with no sheet")
            return f"{who} doesn't make {escape(reacted.move) or 'another move'}: {_UNMADE[reacted.unmade]}"
        move = between(reacted.character, reacted.target)
        says = " ".join(self._said(say, move) for say in reacted.says)
        says = "Too much is happening at once, so this is skipped." if reacted.skipped else says
        return f"{self.name(reacted.character)}'s {escape(reacted.move)}" + (
            f": {says}" if says else " comes into play"
        )

    def _said(self, say: Say, move: Move) -> str:
        undrawn = " (nothing could be drawn, so the GM says what)" if say.draw else ""
        return (self.text(say.say, move) + undrawn).strip()

    def pick(self, pick: Pick) -> str:
        if pick.written is not None:
            said = f"{self.name(pick.who, 'The GM')} answers “{escape(pick.written.text) or '(erased)'}”"
            return said + (BY_GM if pick.by_gm else "")
        own = [ANSWERS.get(key, key) for key in pick.keys]
        labels = listed(f"“{escape(label.strip('“”'))}”" for label in pick.labels or own) or "none"
        return f"{self.name(pick.who, 'The GM')} picks {labels}" + (BY_GM if pick.by_gm else "")

    def story(self, move: Move) -> list[str]:
        band = self.game.band_called(move.band or "")
        lines = [self._said(line, move) if isinstance(line, Say) else self.pick(line) for line in move.story]
        return [escape(band.gm), *lines] if band.gm else lines

    def changes(self, events: Sequence[Event], item: OpenItem) -> list[str]:
        """What an item did, given the events that closed it."""
        own = [event for event in events if isinstance(event, Delta) and event.item == item.id]
        reactions = [self.reaction(e) for e in events if isinstance(e, Reacted) and e.item == item.id]
        if isinstance(item, Debt):
            # Each pick but the last was marked by an earlier action.
            last = [name_of(self.game.conditions, event.key) for event in own]
            earlier = [label for pick in item.picks for label in pick.labels if label not in last]
            own[:0] = [Delta(item.character, "condition", "", 0, 1, name=label) for label in earlier]
        return [*reactions, *filter(None, (happened(self, delta) for delta in own))]

    def cause(self, debt: Debt) -> str:
        return escape(
            f"the fight ({self.tolls(debt.tolls)})" if debt.tolls else debt.cause or "the GM's word"
        )

    def tolls(self, keys: Sequence[str]) -> str:
        return listed(name_of(self.game.tolls, key) for key in keys)


def _whose(roll: Roll) -> str:
    real_spare = roll.real_spare if roll.advantage else roll.real
    if real_spare == roll.real:
        return " (real dice)" if roll.real else ""
    return f" (the bot threw {'' if roll.real else 'all but '}the {roll.spare})"


def _faces(roll: Roll) -> str:
    why = "advantage" if roll.advantage > 0 else "disadvantage"
    if roll.pool:
        kept = " + ".join(map(str, roll.dice)).replace("+ -", "− ").replace("-", "−")
        return f"{escape(roll.pool)}{f' with {why}' if roll.advantage else ''}: {kept}" + (
            f" (drops {listed(map(str, roll.unkept))})" if roll.unkept else ""
        )
    if not roll.advantage:
        return " + ".join(map(str, roll.dice))
    faces = [*roll.dice, roll.spare]
    faces.remove(roll.dropped)
    return f"{' + '.join(map(str, faces))} ({why} drops a {roll.dropped})"
