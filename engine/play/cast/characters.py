"""Characters joining, changing and leaving the cast."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import (
    Assign,
    CreateCharacter,
    EditCharacter,
    Restore,
    RetireCharacter,
    SwitchCharacter,
)
from engine.model.changes import Delta
from engine.model.events import Assigned, Edited, Joined, Ruled
from engine.model.open_items import Move, parties
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.cast import beginning
from engine.play.cast.hiding import make_way
from engine.play.cast.playbooks import (
    apply_playbook,
    is_equipped,
    playbook_meant,
    starting_moves,
    take_tops,
)
from engine.play.core.changes import shift
from engine.play.core.turn import Turn
from engine.play.taking_back.dropping import retire
from engine.play.who.authority import acting, authorise_change, speaks_for
from engine.play.who.lookups import character_in
from engine.refusals import Refused
from engine.sheet.kinds.flags import RETIRED
from engine.sheet.kinds.track import TRACK, is_at_brink
from engine.text import fold, plain, tidy
from engine.typed.portraits import read_portrait
from engine.typed.spreads import read_stats


def create(turn: Turn, deed: CreateCharacter) -> None:
    game, name = turn.game, new_name(turn, deed.name)
    pronouns = _pronouns(deed)
    playbook = "" if deed.playbook in (beginning.MORE, beginning.NO_PLAYBOOK) else playbook_meant(turn, deed)
    book = game.playbook(playbook)
    turn.deed = deed = beginning.completed(game, replace(deed, name=name), playbook)
    character = Character(
        turn.mint(), name, turn.actor.person, read_stats(game, deed.stats), pronouns, playbook
    )
    moves = starting_moves(turn, character, book, deed.picks) if book else []
    join(turn, character)
    _activate(turn, character)
    if book:
        take_tops(turn, character.id)
        apply_playbook(turn, character.id, book, moves)


def join(turn: Turn, character: Character) -> None:
    character = replace(character, privacy=turn.privacy)
    turn.state = replace(turn.state, characters=(*turn.state.characters, character))
    turn.emit(Joined(character.id, character.player, character.stats))


def _activate(turn: Turn, character: Character) -> None:
    turn.state = replace(turn.state, active={**turn.state.active, turn.actor.person: character.id})


def new_name(turn: Turn, typed: str) -> str:
    if len(turn.state.characters) >= limits.CHARACTERS:
        raise Refused(
            f"A campaign holds {limits.CHARACTERS} characters, retired ones included. "
            "A GM can /gm restore one and /gm assign it to you, or /gm remove one."
        )
    if (
        not turn.actor.gm
        and sum(c.player == turn.actor.person for c in turn.state.characters) >= limits.CHARACTERS_EACH
    ):
        raise Refused(
            f"You have {limits.CHARACTERS_EACH} characters here, which is one player's share. "
            "A GM can /gm remove one."
        )
    return free_name(turn, typed, None)


def free_name(turn: Turn, typed: str, own: str | None) -> str:
    name = tidy(typed, limits.NAME, "name", required=True)
    if own and fold(turn.sheet(own).name) == fold(name):
        return name  # A stored cast may hold two names that differ only in their quotation marks.
    for other in turn.state.characters:
        if other.id != own and plain(other.name) == plain(name):
            if not turn.viewer.knows(other):
                make_way(turn, other)
                continue
            raise Refused(f"This campaign has someone called {other.name} already. Pick another name.")
    return name


def _pronouns(deed: CreateCharacter | EditCharacter) -> str:
    return tidy(deed.pronouns, limits.NAME, "pronouns text")


def edit(turn: Turn, deed: EditCharacter) -> None:
    character = acting(turn)
    edited = _described(turn, character, deed)
    edited = replace(edited, name=free_name(turn, deed.name, character.id), pronouns=_pronouns(deed))
    if turn.privacy and not character.privacy and not deed.confirmed:
        yes = Completion("Yes, show everyone", replace(turn.deed, confirmed=True))
        raise Needs(
            "This place is private, but the whole table reads a sheet. "
            "/character secret keeps words from them.",
            [yes],
        )
    authorise_change(turn, character, "edit the sheet")
    playbook = character.playbook if deed.playbook == character.playbook else playbook_meant(turn, deed)
    equipped = is_equipped(turn.game, character)
    book = None if equipped or playbook == character.playbook else turn.game.playbook(playbook)
    moves = starting_moves(turn, character, book, deed.picks) if book else []
    turn.put(replace(edited, playbook=playbook, equipped=equipped))
    turn.emit(Edited(character.id, character.name))
    if playbook != character.playbook:
        take_tops(turn, character.id)
    if book:
        apply_playbook(turn, character.id, book, moves)


def _described(turn: Turn, sheet: Character, deed: EditCharacter) -> Character:
    """The sheet with the deed's look and portrait. What comes back unchanged keeps its author."""
    look = sheet.look if deed.look is None else tidy(deed.look, limits.LOOK, "look", lines=True)
    portrait = (
        sheet.portrait if deed.portrait in (None, sheet.portrait) else read_portrait(deed.portrait or "")
    )
    # Nor may a menu, if one follows, keep a copy of it.
    if look == sheet.look:
        turn.deed = replace(turn.deed, look=None)
    else:
        sheet = replace(sheet, look=look, look_by=turn.actor.person if look else "")
    if portrait == sheet.portrait:
        turn.deed = replace(turn.deed, portrait=None)
    else:
        sheet = replace(sheet, portrait=portrait, portrait_by=turn.actor.person if portrait else "")
    return sheet


def switch(turn: Turn, deed: SwitchCharacter) -> None:
    character = acting(turn)
    if not speaks_for(turn.actor, character):
        raise Refused(
            f"{character.name} is a player's. To act for them, give a command its “character” option."
        )
    _activate(turn, character)
    turn.emit(Delta(character.id, "active", "", 0, 1))


def retire_character(turn: Turn, deed: RetireCharacter) -> None:
    character = acting(turn)
    for move in () if turn.actor.gm else turn.state.open:
        aimed_at_them = isinstance(move, Move) and move.roller and move.target == character.id
        if (
            aimed_at_them
            and turn.viewer.sees(move.privacy)
            and turn.sheet(parties(move)[0]).player == turn.actor.person
        ):
            raise Refused(
                f"That would drop your own move at {character.name}. Finish it first: see /pending."
            )
    authorise_change(turn, character, "decide")
    retire(turn, character.id)


def assign(turn: Turn, deed: Assign) -> None:
    character = character_in(turn, "character", turn.state.characters)
    if character.player == deed.player:
        raise Refused(f"{character.name} is theirs already. Name another member.")
    turn.emit(Ruled())
    turn.put(replace(character, player=deed.player, aside=False))
    turn.emit(Assigned(character.id, deed.player))


def restore(turn: Turn, deed: Restore) -> None:
    retired = [character for character in turn.state.characters if character.retired]
    if not retired:
        raise Refused("Nobody here is retired, so there is no one to bring back.")
    character = character_in(turn, "character", retired)
    if not character.retired:
        raise Refused(f"{character.name} is still in play. Name someone who is retired.")
    turn.emit(Ruled())
    shift(turn, RETIRED, character.id, "", -1)
    for key, track in turn.game.tracks.items():
        if is_at_brink(turn.game, turn.state, character.id, key):
            shift(turn, TRACK, character.id, key, 1 if track.down else -1)
