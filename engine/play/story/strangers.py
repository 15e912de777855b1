"""People with no sheet, remembered once they are named."""

from hashlib import blake2b

from msgspec.structs import replace

from engine import limits
from engine.model.actions import ChangeStranger
from engine.model.changes import aimed_at
from engine.model.events import Opened, StrangerChanged
from engine.model.open_items import Move, Recovery
from engine.model.privacy import Privacy
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.model.story import Stranger
from engine.play.core.aims import follow_target
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.who.lookups import choose
from engine.refusals import Refused
from engine.sight import audience, gms_own
from engine.text import plain, tidy
from engine.values import rebuilt


def remember(turn: Turn) -> None:
    for event in turn.events:
        if isinstance(event, Opened) and isinstance(event.item, Move | Recovery) and event.item.stranger:
            met = Stranger(event.item.stranger, event.item.privacy)
            same = (other for other in turn.state.strangers if plain(other.name) == plain(met.name))
            keep(turn, next((other for other in same if _is_theirs(met.privacy, other)), met))


def keep(turn: Turn, met: Stranger) -> None:
    """Keep a stranger as the latest met. Once named in the open, only what was said in private is hidden."""
    others = [other for other in turn.state.strangers if other != met]
    for other in () if met.privacy else [each for each in others if plain(each.name) == plain(met.name)]:
        others.remove(other)
        if said := [words for words in (met.truth, other.truth, other.about) if words]:
            text = "\n".join(words.text for words in said if words.author == said[0].author)
            met = replace(met, truth=replace(said[0], text=text[: limits.LOOK]))
    if len(others) >= limits.STRANGERS:
        others.remove(next((other for other in others if not (other.about or other.truth)), others[0]))
    turn.state = replace(turn.state, strangers=(*others, met))


def key_of(stranger: Stranger) -> str:
    """What a control calls them: a name is too long for its id, and namesakes may be met in private."""
    where = audience(stranger.privacy)
    return "~" + blake2b(f"{plain(stranger.name)}/{where}".encode(), digest_size=6).hexdigest()


def called(turn: Turn, name: str) -> Stranger | None:
    """Whoever has exactly this name: the one met here, if there are several."""
    namesakes = [stranger for stranger in turn.state.strangers if plain(stranger.name) == plain(name)]
    return next((s for s in namesakes if _is_theirs(turn.privacy, s)), next(iter(namesakes), None))


def tags_about(state: State, character: Character, name: str) -> list[Tag]:
    """A sheet's tags that end in this name, as “Invested in the baker” does. The longest name wins."""
    names = {name, *state.names.values(), *(stranger.name for stranger in state.strangers)}

    def about(tag: Tag) -> str:
        return max(
            (each for each in names if tag.text.lower().endswith(f" {each.lower()}")), key=len, default=""
        )

    return [tag for tag in character.tags if about(tag).lower() == name.lower()]


def _chosen(turn: Turn, deed: ChangeStranger) -> Stranger:
    """Of several with one name, the one who was met here."""
    known = turn.state.strangers
    if not known:
        raise Refused("Nobody without a sheet has been named yet. /cast lists everyone.")
    name = choose(turn, "name", {stranger.name: stranger.name for stranger in known}, "name")
    namesakes = [stranger for stranger in known if plain(stranger.name) == plain(name)]
    here = [stranger for stranger in namesakes if _is_theirs(deed.met or turn.privacy, stranger)]
    if here or len(namesakes) == 1:
        return (here or namesakes)[0]
    ways = [
        Completion(_how_met(turn, number, each), replace(deed, met=each.privacy))
        for number, each in enumerate(namesakes, 1)
    ]
    raise Needs(f"More than one “{name}” was met in private. Which? Or use this where they were met.", ways)


def _how_met(turn: Turn, number: int, stranger: Stranger) -> str:
    spy = turn.state.played_by(stranger.privacy.by) if stranger.privacy else None
    return f"{number}. Met by {spy.name if spy else 'a GM'}"


def _is_theirs(privacy: Privacy | None, stranger: Stranger) -> bool:
    """Whether their name, in something with this privacy, means this stranger."""
    return audience(privacy) == audience(stranger.privacy) or (
        not audience(privacy).gm and audience(privacy).sees(stranger.privacy)
    )


def change(turn: Turn, deed: ChangeStranger) -> None:
    stranger, new = _chosen(turn, deed), tidy(deed.rename, limits.TITLE, "new name")
    if bool(new) == deed.forget:
        raise Refused("Give either “rename” or “forget”.")
    if new and audience(stranger.privacy) != audience(turn.privacy):
        confirm_leaving(
            turn, f"{stranger.name} is known elsewhere, and the new name will be seen there.", "Rename them"
        )
    turn.privacy = (
        gms_own(stranger.privacy) if stranger.privacy and stranger.privacy.place else stranger.privacy
    )
    rename(turn, stranger, new)


def rename(turn: Turn, stranger: Stranger, new: str) -> None:
    """Rename a stranger, in tags and moves too. With no new name, they are forgotten."""
    others = [other for other in turn.state.strangers if other is not stranger]
    for other in others:
        together = _is_theirs(other.privacy, stranger) or _is_theirs(stranger.privacy, other)
        if together and plain(other.name) == plain(new):
            raise Refused(f"There is someone called {new} already. Pick another name.")
    renamed = (replace(each, name=new) if each is stranger else each for each in turn.state.strangers)
    turn.state = replace(turn.state, strangers=tuple(each for each in renamed if each.name))
    turn.emit(StrangerChanged(stranger.name, new))
    namesakes = [other for other in others if plain(other.name) == plain(stranger.name)]
    if not namesakes:
        follow_target(turn, aimed_at(None, stranger.name), aimed_at(None, new))
    if not new:
        return

    def meant(privacy: Privacy | None) -> bool:
        return _is_theirs(privacy, stranger) and not any(
            audience(privacy) == audience(other.privacy) for other in namesakes
        )

    for sheet in turn.state.characters:
        tags = [tag for tag in tags_about(turn.state, sheet, stranger.name) if meant(tag.privacy)]
        if tags:
            _reword(
                turn, sheet, {tag: (tag.text[: -len(stranger.name)] + new)[: limits.NOTE] for tag in tags}
            )

    def named(item: object) -> object:
        if isinstance(item, Move | Recovery) and item.stranger == stranger.name and meant(item.privacy):
            return replace(item, stranger=new)
        return item

    turn.state = rebuilt(turn.state, named)


def _reword(turn: Turn, sheet: Character, texts: dict[Tag, str]) -> None:
    """Change the texts of a sheet's tags. Each still ends with the scene that it was gained in."""
    tags = tuple(replace(tag, text=texts.get(tag, tag.text)) for tag in sheet.tags)
    gained = dict(sheet.gained)
    for tag, text in texts.items():
        if place := sheet.gained.get(f"tag:{tag.text}"):
            gained[f"tag:{text}"] = place
            if all(other.text != tag.text for other in tags):
                gained.pop(f"tag:{tag.text}", None)
    turn.put(replace(sheet, tags=tags, gained=gained))
    turn.leave_behind(lambda finished: any(d.tag in texts for d in finished.trace.deltas), "changed")
