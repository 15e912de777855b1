"""Serving a loyalty, and declaring it. Until then its words are a secret, which the engine never sees."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine import limits
from engine.model.actions import DeclareLoyalty, WeighLoyalty
from engine.model.events import Noted
from engine.model.playing import Roles
from engine.model.sheets import Character
from engine.model.written import Written
from engine.play.core.changes import shift
from engine.play.core.turn import Turn
from engine.play.moves.resolving.reactions import play_steps
from engine.play.who.authority import acting, authorise_change
from engine.refusals import Refused
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.loyalty import ASKED, DECLARED, EARNED, LOYALTY, loyalty
from engine.text import tidy


def loyal_to(game: Game, character: Character) -> Playbook | None:
    """The playbook whose loyalties a player's character has one of."""
    book = game.playbook(character.playbook)
    return book if book and book.loyalties and character.player and not character.retired else None


def ask_of(turn: Turn, cast: Iterable[str]) -> None:
    """As a mission ends, ask each whether her loyalty was served. All are asked, so none is given away."""
    for key in cast:
        if turn.game.experience and loyal_to(turn.game, turn.sheet(key)):
            # Whether the last one was answered is nobody else's business, so this always changes something.
            shift(turn, LOYALTY, key, ASKED, 1)


def weigh(turn: Turn, deed: WeighLoyalty) -> None:
    character = acting(turn)
    if not loyalty(character, ASKED):
        raise Refused(
            f"{character.name} has answered. It is asked again when the next {turn.game.words.mission} ends."
        )
    authorise_change(turn, character)
    turn.privacy = turn.secret
    shift(turn, LOYALTY, character.id, ASKED, -loyalty(character, ASKED))
    shift(turn, LOYALTY, character.id, EARNED, int(deed.served))


def declare(turn: Turn, deed: DeclareLoyalty) -> None:
    character = acting(turn)
    book = loyal_to(turn.game, character)
    if book is None or loyalty(character, DECLARED):
        raise Refused(f"{character.name} has no loyalty left to declare. It can be done once.")
    if turn.privacy or character.privacy:
        raise Refused(
            "A loyalty is declared to the whole table. Do it in one of the campaign's open channels."
        )
    if character.player != turn.actor.person:
        raise Refused(f"Only {character.name}'s player can declare that.")
    text = tidy(deed.text, limits.SECRET, "loyalty", lines=True, required=True)
    author = deed.author or turn.actor.person
    turn.put(replace(character, declared=Written(text, author)))
    shift(turn, LOYALTY, character.id, DECLARED, 1)
    turn.emit(Noted(text, author=author))
    play_steps(turn, book.label, Roles(character.id), book.declare)
