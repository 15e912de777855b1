"""The things that a game names beside its moves and topics, each explained from its data."""

from collections.abc import Iterator, Mapping

from bot.cards.kit.card import SELECT_OPTIONS
from bot.cards.kit.markup import bold, escape
from bot.cards.phrases import previews, standing
from bot.cards.phrases.outlines import outline
from bot.cards.phrases.reader import reader, spoken
from bot.cards.reference.move_rules import band_range, labelled
from engine.grammar import a, capital, plural
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import Bonus, Condition, Named, Playbook, Track, name_of
from engine.rulebook.schema.rules import Band, Game
from engine.text import counted, listed, signed
from engine.typed.spreads import spread_label


def things(game: Game) -> dict[str, str]:
    """The names of all that the glossary explains, by "kind:key"."""
    tables: dict[str, Mapping[str, Named | Condition]] = {
        "condition": game.conditions,
        "stat": game.stats,
        "track": game.tracks,
        "bonus": game.bonuses,
        "toll": game.tolls,
        "advance": game.advances,
    }
    found = {f"{kind}:{key}": each.name for kind, table in tables.items() for key, each in table.items()}
    found |= {f"playbook:{n}": book.name for n, book in enumerate(game.playbooks)}
    found |= {f"band:{band.id}": band.name for band in game.bands}
    books, many = {book.name for book in game.playbooks}, len(game.moves) > SELECT_OPTIONS
    headings = index_of(game).headings.values() if many else (rule.group for rule in game.moves.values())
    return found | {f"group:{name}": name for name in headings if name and name not in books}


def heading_of(game: Game, thing: str) -> str:
    """What moves are listed under, if it is a group or a playbook."""
    kind, _, key = thing.partition(":")
    return game.playbooks[int(key)].name if kind == "playbook" else key if kind == "group" else ""


def explain(game: Game, thing: str) -> list[str]:
    return [spoken(line) for line in _lines(game, thing) if line]


def _lines(game: Game, thing: str) -> list[str]:
    kind, _, key = thing.partition(":")
    words = game.words
    match kind:
        case "condition":
            return list(_condition(game, game.conditions[key]))
        case "stat":
            moves = escape(listed(labelled(rule) for rule in game.moves.values() if rule.roll == key))
            return [_is(words.stat, game.stats[key].about), f"Added to {moves}." if moves else ""]
        case "track":
            return list(_track(game, game.tracks[key]))
        case "bonus":
            return list(_bonus(game, game.bonuses[key]))
        case "toll":
            return [_sentence(game.tolls[key].about), "After a fight it costs one condition."]
        case "advance":
            advance = game.advances[key]
            times = {1: "once", 2: "twice"}.get(advance.limit or 0, f"{advance.limit} times")
            cost = f"{game.experience.advance} {escape(words.experience)}" if game.experience else ""
            cost += " or more" if game.experience and game.experience.rises else ""
            return [
                _is(words.advance, advance.about),
                *outline(reader(game), advance.then),
                f"It costs {cost}, in `/advance`." if cost else "",
                f"You can take it {times}." if advance.limit else "",
                f"It is only for {escape(listed(advance.only))}." if advance.only else "",
                f"It comes after {counted(advance.after, escape(words.advance))}." if advance.after else "",
            ]
        case "playbook":
            return list(_playbook(game, game.playbooks[int(key)]))
        case "band":
            return list(_band(game, game.band_called(key)))
        case _:
            under = (game.moves[move] for move, heading in index_of(game).headings.items() if heading == key)
            return [escape(listed(map(labelled, under))) + "."]


def _sentence(text: str) -> str:
    return escape(capital(text) + ("" if not text or text.endswith((".", "!", "?")) else "."))


def _is(kind: str, about: str) -> str:
    stop = "." if about[:1].isupper() else ":"
    return _sentence(f"{a(kind)}{stop} {about}" if about else a(kind))


def _condition(game: Game, condition: Condition) -> Iterator[str]:
    yield escape(condition.mood) or "A condition."
    if cost := previews.penalty(game, condition):
        yield f"While it is marked: {cost}."
    first = f"First, {escape(condition.first)}. " if condition.first else ""
    ally = f"Then an ally {escape(condition.ally)}. " if condition.ally else ""
    ally = "It takes no ally. " if condition.alone else ally
    yield f"**To clear it**\n{first}{ally}Use `/recover`."


def _track(game: Game, track: Track) -> Iterator[str]:
    yield _is(game.words.track if track.on_every_sheet else "bar" if track.bar else "counter", track.about)
    yield f"It starts at {track.start}, and " + (
        "runs down to 0." if track.start == track.top else f"goes up to {track.top}."
    )
    if any(game.tracks.get(key) is track for book in game.playbooks for key in book.tops):
        yield f"{capital(a(escape(game.words.playbook)))} may give it another top."
    if track.player_marks:
        yield "Players mark it themselves."
    if track.shared:
        yield "The whole table shares it."
    elif track.each:
        yield "A sheet has one for each target."
    elif track.counter:
        yield "It is on the sheet of whoever knows a move that uses it."
    if track.resets == "fight":
        yield "It is shown on a fight's card, and is full when each fight starts."
    elif track.resets:
        yield f"It goes back to {track.start} with each {standing.span(game, track.resets)}."
    if track.crisis:
        move = escape(name_of(game.moves, track.crisis))
        when = " at once" if track.crisis_now else ""
        yield f"At {track.brink} it brings {a(escape(game.words.crisis))}{when}: {move}."


def _bonus(game: Game, bonus: Bonus) -> Iterator[str]:
    yield _is("bonus", bonus.about)
    gives = [signed(bonus.by)] if bonus.by else []
    gives += [standing.advantage(bonus.advantage)] if bonus.advantage else []
    what = f"{listed(gives)} on {standing.moves_named(game, bonus.move, bonus.stat)}"
    yield f"It applies by itself, for {what}." if bonus.automatic else f"When it fits, claim it for {what}."
    ends = [f"after {counted(bonus.uses, 'use')}"] if bonus.uses else []
    ends += [] if bonus.lasts == "removed" else [f"with the {standing.span(game, bonus.lasts)}"]
    yield f"It ends {', or '.join(ends) or 'when a GM removes it'}."


def _playbook(game: Game, book: Playbook) -> Iterator[str]:
    def moves(keys: tuple[str, ...], last: str) -> str:
        return escape(listed((labelled(game.moves[key]) for key in keys if key in game.moves), last))

    yield _is(f"unofficial {game.words.playbook}" if book.unofficial else game.words.playbook, book.about)
    yield from (f"{bold(capital(heading))}: {escape(text)}" for heading, text in book.details.items())
    if book.signature:
        yield f"Its signature is {moves((book.signature,), 'and')}."
    yield from (f"Level {level}: {moves((key,), 'and')}" for level, key in enumerate(book.levels, 1))
    if book.moves:
        yield f"It comes with {moves(book.moves, 'and')}."
    if book.choose:
        yield f"Pick {book.picks} of {moves(book.choose, 'and')}."
    own = [f"your {name_of(game.tracks, key)} goes up to {top}" for key, top in book.tops.items()]
    if own := own + [f"your {key} is {dice}" for key, dice in book.throws.items()]:
        yield _sentence(listed(own))
    if book.spreads:
        yield bold(f"Suggested {plural(game.words.stat)}")
        yield from (f"• {escape(spread_label(game, spread))}" for spread in book.spreads)
    if book.then:
        yield from ("**At the start**", *outline(reader(game), book.then))
    for question in book.questions.values():
        yield bold(question.ask) + (" *(your key relationship)*" if question.key else "")
        yield from outline(reader(game, f"that {game.words.character}"), question.then)
    if book.loyalties:
        yield from ("**Loyalties**", *(f"• {escape(text)}" for text in book.loyalties))
        yield from ("**Declaring one**", *outline(reader(game), book.declare))


def _band(game: Game, band: Band) -> Iterator[str]:
    yield f"A roll of {band_range(game, band)}. Each move says what happens then."
    yield escape(band.gm)
    yield from outline(reader(game), band.then)
