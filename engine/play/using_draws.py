"""Turning a draw into play, in one action: a mission begins, someone is met, or something happens."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import AddClock, StartMission, UseDraw
from engine.model.draws import Draw, Drawn, DrawnEnemy
from engine.model.events import InPrivate, Noted, Ordered
from engine.model.playing import Roles
from engine.model.privacy import Privacy
from engine.model.story import Stranger
from engine.model.written import Written
from engine.play.cast.people import introduce
from engine.play.core.turn import Turn
from engine.play.draws.draws import ONLY, offered, parts_of
from engine.play.moves.resolving.reactions import apply_and_ask, play_steps
from engine.play.story import clocks, scenes
from engine.refusals import Refused
from engine.rulebook.schema import tables
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Effect
from engine.rulebook.schema.tables import Becomes
from engine.text import plain, tidy

KEPT_BACK: tuple[Becomes, ...] = ("truth", "enemy", "note", "secret")  # The parts that the table isn't told.
_OF_A_PERSON: tuple[Becomes, ...] = ("person", "pronouns", "about")
Labelled = list[tuple[str, Drawn]]


def becoming(game: Game, made: Draw, *kinds: Becomes) -> Labelled:
    """The parts that become any of these, each with its heading."""
    parts = parts_of(game, made.table)
    return [(p.name, made.parts[key]) for key, p in parts.items() if key in made.parts and p.becomes in kinds]


def monsters(game: Game, made: Draw) -> list[Drawn]:
    """The parts that can enter a fight."""
    marked = [each for _, each in becoming(game, made, "enemy")]
    return [
        each for each in made.parts.values() if each in marked or (each.threat and each.name and each.number)
    ]


def may_use(game: Game, made: Draw, *, gm: bool) -> bool:
    """Whether someone may put a draw into play. Anyone may add a person, and the rest is for a GM."""
    effects = any(drawn.then for drawn in made.parts.values())
    if len(becoming(game, made, *_OF_A_PERSON, "truth")) == len(made.parts) and not effects:
        return bool(becoming(game, made, "person"))
    return gm and (effects or ONLY not in made.parts or made.table not in offered(game, gm=False))


def told(game: Game, made: Draw) -> list[tuple[str, str]]:
    """What the table hears of a draw, but for its title, as headings and words."""
    lines = []
    for key, part in parts_of(game, made.table).items():
        if (drawn := made.parts.get(key)) and part.becomes == "person":
            pronouns = "".join(f" ({each.text})" for _, each in becoming(game, made, "pronouns"))
            about = _about(game, made)
            # Someone of whom all is kept back is only a new face in the cast.
            lines += [(part.name, _sentences(drawn.text + pronouns, about))] if about else []
        elif drawn and part.becomes in ("briefing", "clock", "award"):
            lines.append(("" if key == ONLY else part.name, worded(drawn, part.becomes)))
    return lines


def _about(game: Game, made: Draw) -> str:
    """A drawn person's description. Its first part says who they are, and gets no heading."""
    parts = enumerate(becoming(game, made, "about"))
    return _sentences(
        *(f"{heading}: {drawn.text}" if later else drawn.text for later, (heading, drawn) in parts)
    )


def worded(drawn: Drawn, becomes: Becomes) -> str:
    heading = str(drawn.number) if becomes == "award" else drawn.name
    return _sentences(heading, drawn.text) if heading else drawn.text


def _sentences(*texts: str) -> str:
    return " ".join(text if text.rstrip('”"').endswith((".", "!", "?")) else f"{text}." for text in texts)


def use(turn: Turn, deed: UseDraw) -> None:
    game, made, gm = turn.game, deed.draw, turn.actor.gm
    if made.table not in offered(game, gm=gm) or not may_use(game, made, gm=gm):
        raise Refused("That draw isn't yours to put into play. A GM can, with /draw.")
    playing = {None, *turn.state.playing}
    if not all({drawn.character, drawn.other} <= playing for drawn in made.parts.values()):
        raise Refused("Someone whom that is about has left play. Draw it again.")
    lines = "\n".join(f"{heading}: {words}" if heading else words for heading, words in told(game, made))
    said = _written(turn, lines, becoming(game, made, "briefing", "clock", "award", *_OF_A_PERSON))
    if title := becoming(game, made, "title"):
        scenes.begin_mission(turn, StartMission(title[0][1].text, said.text), said.author)
    elif becoming(game, made, "briefing"):
        turn.emit(Noted(tidy(said.text, limits.STORY, "text", lines=True), author=said.author))
    for _, clock in becoming(game, made, "clock"):
        _add_clock(turn, clock)
        if title:
            plan, added = turn.state.plan, list(turn.state.clocks)[-1]
            turn.state = replace(turn.state, plan=replace(plan, clocks=(*plan.clocks, added)))
    for _, person in becoming(game, made, "person"):
        introduce(turn, _stranger(turn, made, person.text))
    for drawn in made.parts.values():
        _happen(turn, game.tables[made.table].name, drawn)
    _keep_back(turn, made)


def _written(turn: Turn, text: str, parts: Labelled) -> Written:
    """`text` with its author: the actor if any of these parts was edited, or else nobody."""
    return Written(text, turn.actor.person if any(drawn.edited for _, drawn in parts) else "")


def _listed(turn: Turn, parts: Labelled, limit: int) -> Written:
    text = "\n".join(f"{heading}: {drawn.text}" for heading, drawn in parts)
    return _written(turn, tidy(text, limit, " and ".join(h.lower() for h, _ in parts), lines=True), parts)


def _stranger(turn: Turn, made: Draw, name: str) -> Stranger:
    pronouns = "".join(drawn.text for _, drawn in becoming(turn.game, made, "pronouns"))
    about = becoming(turn.game, made, "about")
    text = tidy(_about(turn.game, made), limits.LOOK, "description")
    truth = _listed(turn, becoming(turn.game, made, "truth"), limits.LOOK)
    return Stranger(name, None, pronouns, _written(turn, text, about), truth)


def _add_clock(turn: Turn, drawn: Drawn) -> None:
    """Add a drawn clock, with a number after its name if that is taken."""
    taken = {plain(clock.name) for clock in turn.state.clocks.values()}
    names = (f"{drawn.name} {number}" if number > 1 else drawn.name for number in range(1, len(taken) + 2))
    clocks.add(turn, AddClock(next(name for name in names if plain(name) not in taken), drawn.number or 1))


def _happen(turn: Turn, name: str, drawn: Drawn) -> None:
    roles = Roles(drawn.character, drawn.other, privacy=turn.privacy)
    if drawn.secret and drawn.character:
        others = (key for key in turn.state.tested if key in turn.state.names and key != drawn.character)
        turn.state = replace(turn.state, tested=(*others, drawn.character))
    if all(isinstance(step, Effect) for step in drawn.then):
        apply_and_ask(turn, name, turn.sheets.gather(drawn.then, roles), roles)
    else:
        play_steps(turn, name, roles, drawn.then)


def _keep_back(turn: Turn, made: Draw) -> None:
    game, plan = turn.game, turn.state.plan
    enemies = [
        DrawnEnemy(m.name, m.number or 1, m.threat, _written(turn, m.text, [("", m)]))
        for m in monsters(game, made)
    ]
    if enemies:
        plan = replace(plan, enemies=tuple(enemies))
    for _, award in becoming(game, made, "award"):
        plan = replace(plan, award=award.number)
    notes = becoming(game, made, "note") + (
        [] if becoming(game, made, "person") else becoming(game, made, "truth")
    )
    if note := _listed(turn, notes, tables.CARD):
        _in_private(turn, Privacy(), Noted(note.text, author=note.author))
    for heading, order in becoming(game, made, "secret"):
        spy, words = turn.sheet(order.character or ""), _written(turn, order.text, [(heading, order)])
        plan = replace(plan, orders={**plan.orders, spy.id: words})
        _in_private(turn, Privacy(spy.player or ""), Ordered(spy.name, words))
    turn.state = replace(turn.state, plan=plan)


def _in_private(turn: Turn, privacy: Privacy, event: Noted | Ordered) -> None:
    for each in (InPrivate(privacy), event, InPrivate(turn.privacy)):
        turn.emit(each)
