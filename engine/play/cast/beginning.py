"""The menus that make a character who has only a name: a playbook, and then stats."""

from msgspec.structs import replace

from engine.grammar import a, capital, plural
from engine.model.actions import CreateCharacter
from engine.model.prompts import Completion, Needs
from engine.play.cast.playbooks import gives_something
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.rules import Game
from engine.text import listed
from engine.typed.spreads import spread_label

# In place of what would be typed.
MORE = "…"  # The longer list, please.
NO_PLAYBOOK = "—"


def completed(game: Game, deed: CreateCharacter, playbook: str) -> CreateCharacter:
    """`deed` with its stats, asking for a playbook and a spread if none were typed."""
    if deed.stats.strip() not in ("", MORE):
        return deed
    if deed.playbook.strip() in ("", MORE) and game.playbooks:
        raise _which_playbook(game, deed)
    if not game.stats:
        return deed
    book = game.playbook(playbook)
    own = book.spreads if book and deed.stats != MORE else ()
    if len(own) == 1:
        return replace(deed, stats=spread_label(game, own[0]))
    every = game.standard_spreads()
    ways = [Completion(label := spread_label(game, s), replace(deed, stats=label)) for s in own or every]
    if own and set(own) < set(every):  # The playbook only suggests some of the game's.
        ways.append(Completion("Another…", replace(deed, stats=MORE)))
    uses = listed(f"{stat.name} is {stat.about}" for stat in game.stats.values() if stat.about)
    prompt = f"What is {deed.name} good at? Pick a spread of {plural(game.words.stat)}."
    terms = _terms(game, book) if book and deed.stats != MORE else []
    raise Needs("\n\n".join([*terms, f"{prompt} {uses}." if uses else prompt]), ways)


def _terms(game: Game, book: Playbook) -> list[str]:
    """Lines that describe a playbook: its details, and its first level's move."""
    first = [game.moves[key] for key in book.levels[:1] if key in game.moves]
    details = [f"{capital(heading)}: {text}" for heading, text in book.details.items()]
    return [*details, *(f"Level 1 is {rule.name}. {rule.about}" for rule in first)]


def _which_playbook(game: Game, deed: CreateCharacter) -> Needs:
    """The menu of playbooks. Those that are only labels are behind one more tap."""
    word, whole = game.words.playbook, [book for book in game.playbooks if gives_something(book)]
    labels = [book for book in game.playbooks if not gives_something(book)]
    books = whole if whole and deed.playbook != MORE else labels
    ours = bool(books) and all(book.unofficial for book in books)
    ways = [
        Completion(book.name if ours else book.label, replace(deed, playbook=book.name), book.about)
        for book in books
    ]
    if books is whole and labels:
        ways.append(
            Completion(
                "Another…",
                replace(deed, playbook=MORE),
                f"{listed((b.name for b in labels), 'or')}: a name only.",
            )
        )
    else:
        ways.append(Completion("Decide later", replace(deed, playbook=NO_PLAYBOOK)))
    return Needs(
        f"Who is {deed.name}? Pick {a(word)}.{' These are unofficial.' if ours else ''}", ways, compared=True
    )
