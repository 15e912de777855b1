"""The phrases that are effects. To teach the form another, add a row to one of the two tables.

A pattern is matched against a whole clause, in lower case, less its subject, its duration and its verb's -s.
`Lexicon` has what may stand between angle brackets.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine import limits
from engine.refusals import Refused
from engine.rulebook.form.doubts import Unclear
from engine.rulebook.form.made import Made
from engine.rulebook.form.vocabulary import GM, Lexicon, number
from engine.rulebook.schema import sizes
from engine.rulebook.schema import steps as s
from engine.rulebook.schema.moves import NO_ROLL
from engine.rulebook.schema.parts import Bonus
from engine.rulebook.schema.steps import ALL, ANY, CHOSEN, Lasts, Step, Who

_LARGEST = 10
_UP, _DOWN = "{whose}{counted} +{n}{over}", "{whose}{counted} -{n}{over}"
_PLUS = r"(?P<plus>(?:take|get|gain) \+.+)"

# Other ways to say a phrase, applied in order. A <role> in one is whom the effect lands on.
IDIOMS = {
    r"<rest>,? (?:and|but) so do (?:you|they)": "{rest} for you both",
    r"(?:give|grant) <role> <rest>": "take {rest}",
    r"(?:give|grant) <rest> to <role>": "take {rest}",
    r"(?:deal|inflict) <role> <rest>": "suffer {rest}",
    r"(?:deal|inflict|do) <rest> (?:on|to|upon) <role>": "suffer {rest}",
    r"(?P<other>deal|inflict) <rest>": "suffer {rest}",
    r"heal <role> (?:for |of )?(?P<rest>\d.+)": "heal {rest}",
    r"<clear> <rest> from <role>": "{clear} {rest}",
    r"<rest> for (?P<role>you both)": "{rest}",
    r"(?!take \+|mark )<rest> for <role>": "{rest}",
    r"(?P<rest>[+-].+) to <role>": "{rest}",
    # Bonuses.
    rf"(?:when|whenever|if) (?P<rest>you [^,]+), (?:you )?{_PLUS}": "{plus} when {rest}",
    rf"(?:while|as long as|so long as) (?P<rest>[^,]+), (?:you )?{_PLUS}": "{plus} while {rest}",
    r"(?:the )?next time (?P<rest>you [^,]+), (?:you )?<take> <signed>": "take {signed} forward when {rest}",
    r"<take> <signed> (?:the )?next time <rest>": "take {signed} forward when {rest}",
    r"<take> (?P<rest>\d (?:forward|ongoing).*)": "take +{rest}",
    r"add <n> (?P<rest>to \w+ (?:next )?rolls?.*)": "take +{n} {rest}",
    r"subtract <n> from (?P<rest>\w+ (?:next )?rolls?.*)": "take -{n} to {rest}",
    # A number on a sheet.
    r"(?:<take> )?<signed> ?(?:to )?<whose><counted><over>": "{whose}{counted} {signed}{over}",
    r"<whose><counted>:? ?<signed><over>": "{whose}{counted} {signed}{over}",
    r"(?:gain|get|add|earn|receive) <n><more>(?:to )?<whose><counted><over>": _UP,
    r"(?:lose|spend|pay|burn|give up) <n><more><whose><counted><over>": _DOWN,
    r"(?:increase|raise|advance) <whose><counted><over> by <n>": _UP,
    r"(?:reduce|lower|decrease|drop) <whose><counted><over> by <n>": _DOWN,
    r"<whose><counted><over> (?:rises|increases|goes up)(?: by)? <n>": _UP,
    r"<whose><counted><over> (?:falls|drops|decreases|goes down)(?: by)? <n>": _DOWN,
    r"<take> <experience>": "{experience} +1",
    r"<take> <n><more><experience>(?: points?)?": "{experience} +{n}",
    r"(?:take|mark|have|hold) <n><more><hooks><over>": "{hooks} +{n}{over}",
    r"(?:take|gain) <n>(?= on )<over>": "hook +{n}{over}",
    r"lose <n>(?= on )<over>": "hook -{n}{over}",
    r"(?:erase|clear|remove) <n><more><hooks><over>": "{hooks} -{n}{over}",
    r"mark (?P<rest>\D+) (?P<n>once|twice)": "mark {n} {rest}",
    r"mark <n> <experience>": "{experience} +{n}",
    r"(?:mark|gain|take|suffer) <whose><track>": "mark 1 {whose}{track}",
    r"(?:re)?set <whose><track> to <n>": "{whose}{track} becomes {n}",
    r"<clear> all (?:of )?<whose><track>": "{whose}{track} becomes 0",
}


class Clause(NamedTuple):
    """A phrase that matched, and what it is read with."""

    found: Mapping[str, str]  # By piece. Empty where that was left out.
    words: Lexicon
    made: Made
    typed: str
    who: Who
    lasts: Lasts | None

    def size(self, sign: int = 1, most: int = _LARGEST) -> int | str:
        """A number, or dice."""
        typed = (self.found.get("signed") or self.found.get("n") or "1").replace(" ", "")
        if re.search(r"d\d", typed):
            return ("-" if sign < 0 else "") + typed.removeprefix("+")
        if not 0 < abs(number(typed)) <= most:
            raise Refused(f"That changes a number by 1 to {most}, and “{self.typed}” doesn't.")
        return sign * number(typed)

    @property
    def amount(self) -> int:
        if isinstance(size := self.size(), str):
            raise Unclear
        return size

    @property
    def track(self) -> str:
        """The key of the track that was named. Empty for "a Peril", which the roller picks."""
        name = self.found["track"]
        return self.words.tracks.get(name) or self.words.tracks.get(name.removesuffix("s"), "")

    def key(self, piece: str, table: Mapping[str, str]) -> str:
        return table.get(self.found[piece], "")


def _track(c: Clause, sign: int = 1) -> list[Step]:
    if c.track:
        most = max(_LARGEST, c.words.game.tracks[c.track].top)
        return [s.ChangeTrack(c.track, c.size(sign, most), who=c.who)]
    if c.who != "roller":
        raise Unclear
    return [s.Ask("roller", among="tracks", then=(s.ChangeTrack(CHOSEN, c.size(sign)),))]


def _marked(c: Clause, sign: int) -> list[Step]:
    """The effect of "mark 2" or "clear 2". On a track that runs down, it asks which way is meant."""
    if (track := c.words.game.tracks.get(c.track)) and track.down:
        ways = {"Up": "+", "Down": "−"}
        raise Unclear("which way", {way: _reworded(c, track.name, to) for way, to in ways.items()})
    return _track(c, sign)


def _reworded(c: Clause, name: str, sign: str) -> str:
    return f"{name} {sign}{c.size(most=sizes.TOP)} for {c.who.capitalize()}"


def _damage(c: Clause) -> list[Step]:
    """Damage or healing, on the game's health and less any armour. With no such track, it asks which."""
    words, tracks, heals = c.words, c.words.game.tracks, bool(c.found["heals"])
    if not words.health:
        own = [track for track in tracks.values() if track.on_every_sheet and c.found["n"]][:5]
        raise Unclear("which track", {t.name: _reworded(c, t.name, "+−"[t.down != heals]) for t in own})
    sign = -1 if tracks[words.health].down != heals else 1
    if not (c.found["n"] or "damage" in words.game.throws):
        raise Unclear
    by = c.size(sign, sizes.TOP) if c.found["n"] else "-damage" if sign < 0 else "damage"
    if heals or c.found["pierces"] or c.found["extra"] or not words.armour:  # Armour counts only once.
        return [s.ChangeTrack(words.health, by, who=c.who)]
    if c.who not in ("roller", "target"):  # A test reads no one else's sheet.
        raise Unclear
    armour = s.Test(track=words.armour, who="roller" if c.who == "roller" else "target")
    return [s.ChangeTrack(words.health, by, who=c.who, less=(armour,))]


def _item(c: Clause) -> list[Step]:
    """The effect of gaining or losing an item. For one that the game doesn't name, it asks first."""
    thing = c.found.get("item") or c.found["thing"]
    typed = re.search(re.escape(thing), c.typed, re.IGNORECASE)
    name = c.words.items.get(thing) or (typed[0] if typed else thing)
    if "verb" in c.found:
        sign = "+" if c.found["verb"] in ("gain", "get") else "−"
        raise Unclear("unread", {"It is an item": _reworded(c, f"Item: {name}", sign)})
    return [s.ChangeItem(name, c.size(most=sizes.TOP), who=c.who)]


def _healed(c: Clause) -> list[Step]:
    track = c.words.game.tracks.get(c.track)
    return _track(c, 1 if track and (track.down or not track.on_every_sheet) else -1)


def _shared(c: Clause) -> list[Step]:
    if not (c.track and c.words.game.tracks[c.track].shared):
        raise Unclear
    return [s.ChangeTrack(c.track, -c.amount if c.found["less"] else c.amount)]


def _set(c: Clause) -> list[Step]:
    if not (c.track and c.found["n"].isdigit() and int(c.found["n"]) <= sizes.TOP):
        raise Unclear
    return [s.ChangeTrack(c.track, to=number(c.found["n"]), who=c.who)]


def _by_how_much(c: Clause) -> list[Step]:
    name, whose = c.found["track"].capitalize(), f"for {c.who.capitalize()}"
    raise Unclear("how many", {"By 1": f"{name} −1 {whose}", "To 0": f"{name} becomes 0 {whose}"})


def _hooks(c: Clause) -> list[Step]:
    step = s.ChangeHooks(c.amount, c.who)
    named = c.found["over"].strip().partition(" ")[2]
    over = c.words.roles.get(named, (step.subject,))
    stranger = named.startswith("the ") and named not in (*c.words.roles, "the other")
    if over == (c.who,) or len(over) > 1 or (stranger and c.who != "roller"):
        raise Unclear
    return [step if over == (step.subject,) else s.ChangeHooks(step.hooks, c.who, over[0])]


def _how_long(c: Clause, more: dict[str, str]) -> Unclear:
    spans = ("this scene", f"this {c.words.game.words.mission}")
    return Unclear("how long", {span.capitalize(): f"{c.typed} {span}" for span in spans} | more)


def _stat(c: Clause) -> list[Step]:
    stat = c.key("stat", c.words.stats)
    if c.lasts is None:
        once = f"{c.who.capitalize()} takes {c.amount:+d} forward to {c.words.game.stats[stat].name}"
        raise _how_long(c, {"The next roll": once, "For good": f"{c.typed} for good"})
    if c.lasts == "removed":
        return [s.ChangeStat(stat, c.amount, who=c.who)]
    bonus = Bonus("", lasts=c.lasts, by=c.amount, uses=0, automatic=True, stat=stat)
    return [s.GrantBonus(c.made.bonus(bonus), c.who)]


def _bonus(c: Clause) -> list[Step]:
    """The effect that gives a bonus. One that holds only in some circumstance must be claimed."""
    words, only, kind, move = c.words, c.found["only"], c.found["kind"], c.key("move", c.words.moves)
    once, ends = kind == "forward" or bool(c.found["next"]), only.startswith(("until", "while", "as long"))
    if (
        (only and c.amount < 0 and not ends)  # Nobody would claim it.
        or (only.startswith(("to ", "on ", "for ")) and not (kind or once))
        or words.names_a_sheet(only)
        or words.pattern(r"\b(?:and|but|then|if|unless|instead|each|every|per)\b|^to <role>$").search(only)
        or words.pattern(r"\bor (?:<role>|<take>)\b|^for (?:the|an?|\d|one|two|three)\b").search(only)
        or (move and words.game.moves[move].roll == NO_ROLL)
        or len(only) > limits.NOTE
    ):
        raise Unclear
    if not (once or c.lasts or ends or (only and kind)):
        forward = re.sub(r"(\d)(?: ongoing)?", r"\1 forward", c.typed, count=1)
        raise _how_long(c, {"The next roll": forward, "Until a GM removes it": f"{c.typed} until removed"})
    automatic = not only or c.amount < 0 or only.startswith("until")
    stat = c.key("stat", words.stats) or None
    bonus = Bonus("", only, c.lasts or "removed", c.amount, uses=int(once), automatic=automatic, stat=stat)
    return [s.GrantBonus(c.made.bonus(bonus, move), c.who)]


def _one_more(c: Clause) -> list[Step]:
    """The effect of "Mark one too", in a game that has nothing but conditions to mark."""
    game = c.words.game
    if not game.conditions or any(track.on_every_sheet for track in game.tracks.values()):
        raise Unclear
    return [s.TakeCondition(ANY, c.who) if c.found["mark"] else s.ClearCondition(ANY, c.who)]


def _gm_picks_a_condition(c: Clause) -> list[Step]:
    options = [
        s.Option(each.name, (s.TakeCondition(key, c.who),)) for key, each in c.words.game.conditions.items()
    ]
    return [s.Ask("gm", options=tuple(options))] if options else []


def _make(c: Clause) -> list[Step]:
    if c.who != "roller" and c.who != "target":
        raise Unclear
    return [s.Make(c.key("move", c.words.moves), c.who, modifier=c.amount if c.found["signed"] else 0)]


def _hold(c: Clause) -> list[Step]:
    if c.who != "roller":  # Only one who knows the move could spend it.
        raise Unclear
    return [s.ChangeTrack(c.made.hold(), c.amount)]


_BONUS = (
    r"(?:<take> )?(?:an? )?<signed>(?: bonus| penalty)?(?: ?(?P<kind>forward|ongoing))?"
    r"(?: (?:to|on|with|for|when rolling) (?:(?P<next>(?:your|their|her|his|the) next|their(?= roll$))"
    r"|all|every|any)? ?(?:your |their )?(?:rolls? (?:with |to |using )?)?"
    r"\+?(?:<stat>|<move>|rolls?|moves?)(?: rolls?)?)?"
    r"(?: (?P<only>(?:when|whenever|while|against|until|to|on|for|with|acting|as long as) [^,;:]+))?"
)
_DAMAGE = (
    r"(?:take|suffer|(?P<heals>heal|recover)) (?P<extra>\+|an (?:extra|additional) )?"
    r"(?:<n><more>|(?:your )?(?=damage))(?:harm|damage)"
    r"(?:,? \(?(?:(?P<pierces>ap|armou?r[- ]piercing|(?:that )?ignor(?:es|ing) armou?r)|less armou?r)\)?)?"
)
TIMED = (_stat, _bonus)  # Only these can last for a while.
PHRASES: dict[str, Callable[[Clause], list[Step]]] = {
    _DAMAGE: _damage,
    r"<whose><track> <signed>": _track,
    r"(?:heal|recover|regain|restore) <n><more><whose><track>": _healed,
    r"(?:take|mark|suffer) <n><more><whose><track>": lambda c: _marked(c, 1),
    r"<clear> <n><more><whose><track>": lambda c: _marked(c, -1),
    r"the \w+ (?:also )?(?:gains|earns|(?P<less>loses)) <n> <track>": _shared,
    r"<whose><track> becomes <n>": _set,
    r"(?:<clear>|reduce|lower) <whose><track>": _by_how_much,
    r"<whose><experience> <signed>": lambda c: [s.GiveExperience(c.amount, c.who)],
    r"<whose><hooks> <signed><over>": _hooks,
    r"(?:(?:<take>|become) (?:the )?(?:condition:? )?|condition: |(?:is|are) (?:now )?)<condition>"
    r"(?: condition)?": lambda c: [s.TakeCondition(c.key("condition", c.words.conditions), c.who)],
    rf"<take> a condition of {GM}['’]s (?:choice|choosing)": _gm_picks_a_condition,
    r"<take> <n><more><conditions>": lambda c: [s.TakeCondition(ANY, c.who)] * c.amount,
    r"(?:<clear> <whose>(?:the )?(?:condition )?|(?:is|are) no longer )<condition>(?: condition)?": (
        lambda c: [s.ClearCondition(c.key("condition", c.words.conditions), c.who)]
    ),
    r"<clear> (?:any )?<n><more><whose>(?:marked )?<conditions>": (
        lambda c: [s.ClearCondition(ANY, c.who)] * c.amount
    ),
    r"<clear> (?:all|every) (?:of )?<whose><conditions>": lambda c: [s.ClearCondition(ALL, c.who)],
    r"(?:(?:<take>|hold) (?:the |an? )?(?=.+ bonus)|(?=.+ bonus)|bonus: |(?:gain|get|become|is|are) )"
    r"(?:an? )?<bonus>(?: bonus)?": lambda c: [s.GrantBonus(c.key("bonus", c.words.bonuses), c.who)],
    r"(?:(?P<mark>mark)|clear) (?:one|another)": _one_more,
    r"<whose><stat> <signed>": _stat,
    r"swap <whose><stat> (?:and|with|for) (?:your |their )?<other_stat>": lambda c: [
        s.ChangeStat(c.key("stat", c.words.stats), swap=c.key("other_stat", c.words.stats), who=c.who)
    ],
    _BONUS: _bonus,
    r"hold \+?(?!an?\b|another|both|once|twice)<n>(?: more)?": _hold,
    r"<take> \+?<n><more>holds?": _hold,
    r"learn (?:<move>|a (?:new )?move)": lambda c: [s.LearnMove(c.key("move", c.words.moves) or ANY, c.who)],
    r"(?:make|roll)s? (?:the )?<move>(?: move)?(?: (?:at|with) <signed>)?": _make,
    r"(?:is|are) retired": lambda c: [s.Retire(c.who)],
    r"(?:<item>|item: (?P<thing>[^,:]{1,40}?)) <signed>": _item,
    r"(?P<verb>gain|get|lose|spend) (?=\d)<n> (?P<thing>[^\W\d]{1,20}(?: (?!and )[^\W\d]{1,19})?)": _item,
}
