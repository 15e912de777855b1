"""Whether the tracks, bonuses and playbooks of a game, or of a table, make sense."""

from collections.abc import Iterable

from engine import limits
from engine.grammar import a
from engine.rulebook.checks.effects import check_throw, own_tracks
from engine.rulebook.checks.steps import check_learnable, check_then
from engine.rulebook.checks.wording import check_key, check_names, check_text, known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import NO_ROLL
from engine.rulebook.schema.parts import Bonus, Playbook, Track
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import CHOSEN
from engine.rulebook.shapes import Flaw, Where, numbered
from engine.text import signed


def check_parts(game: Game) -> None:
    """Check a game's tracks, bonuses and playbooks. If a table has added to it, check only the table's."""
    tracks, bonuses = (game.parts.tracks, game.parts.bonuses) if game.base else (game.tracks, game.bonuses)
    playbooks = game.parts.playbooks if game.base else {book.name: book for book in game.playbooks}
    for key, track in tracks.items():
        if game.base and (track.crisis or track.down):
            raise Flaw(("tracks", key), "a table's track is a counter, so it takes no “crisis” or “down”.")
        _check_track(game, key, ("tracks", key))
    for key, bonus in bonuses.items():
        check_key(key, limits.NAME, ("bonuses", key))
        _check_bonus(game, bonus, ("bonuses", key))
    for key, book in playbooks.items():
        _check_playbook(game, book, ("playbooks", key))
    # A table may have had a name before the game gave it to something unofficial.
    check_names("tracks", {k: t for k, t in game.tracks.items() if k in tracks or not t.unofficial})
    check_names("bonuses", {k: b for k, b in game.bonuses.items() if k in bonuses or not b.unofficial})
    check_names("playbooks", playbooks)


def _check_track(game: Game, key: str, where: Where) -> None:
    track = game.tracks[key]
    check_key(key, sizes.BUTTON_KEY if track.on_every_sheet else limits.NAME, where, CHOSEN)
    if track.start > track.top:
        raise Flaw((*where, "start"), f"this is past its “top” of {track.top}.")
    if track.each and (track.shared or track.crisis or track.start):
        raise Flaw(where, "a counter for “each” target starts at 0, and takes no “shared” or “crisis”.")
    if track.bar and (track.shared or track.counter or track.each or track.start == track.brink):
        raise Flaw(where, "a bar is one character's own, is no counter, and doesn't start where it runs out.")
    if track.resets == "fight" and (not track.bar or track.crisis):
        raise Flaw(where, "a track that lasts a fight needs bar = true, and has no “crisis”.")
    if track.crisis_now and not track.crisis:
        raise Flaw(where, "“crisis_now” says when its “crisis” comes, so name that move too.")
    if track.crisis:
        known("move", track.crisis, game.moves, (*where, "crisis"))
        _check_crisis(game, key, track, track.crisis, where)


def _check_crisis(game: Game, key: str, track: Track, crisis: str, where: Where) -> None:
    word, move = game.words.crisis, game.moves[crisis]
    if track.shared:
        raise Flaw(where, f"a shared track is nobody's, so it has no {word}.")
    if track.start == track.brink:
        raise Flaw(where, f"it starts at {track.brink}, where its {word} comes. Give it another “start”.")
    if track.resets == "scene" and not track.crisis_now:
        raise Flaw(where, f"it resets as the scene ends, so its {word} would never come.")
    if (first := game.crisis_track(crisis)) != key:
        raise Flaw(
            where, f"{move.name} is the {word} of “{first}” already. Give each track a move of its own."
        )
    for name in (
        "needs",
        "cost",
        "once",
        "learned",
        "part_of",
        "villain",
        "requires",
        "replaces",
        "learn_needs",
        "answers",
    ):
        if getattr(move, name):
            raise Flaw(where, f"{a(word)} can't be refused, so {move.name} can't have “{name}”.")
    if move.standing_only:
        raise Flaw(where, f"{move.name} is never made, so it can't be {a(word)}.")


def _check_bonus(game: Game, bonus: Bonus, where: Where) -> None:
    if not bonus.by and not bonus.advantage:
        raise Flaw(where, "this does nothing to a roll. Give it “by” or “advantage”, or use a tag.")
    if bonus.by <= 0 and bonus.advantage <= 0 and not bonus.automatic:
        raise Flaw(where, "nobody would claim a penalty. Add automatic = true.")
    if bonus.stat:
        known("stat", bonus.stat, game.stats, (*where, "stat"))
    check_rolled(game, bonus.move, (*where, "move"))


def check_rolled(game: Game, keys: Iterable[str], where: Where) -> None:
    for key in keys:
        known("move", key, game.moves, where)
        if game.moves[key].roll == NO_ROLL:
            raise Flaw(where, f"{game.moves[key].name} has no roll.")


def _check_playbook(game: Game, book: Playbook, where: Where) -> None:
    if len(book.name) > limits.NAME:
        raise Flaw((*where, "name"), f"this has {len(book.name)} characters, and the most is {limits.NAME}.")
    lists = {"signature": [book.signature], "levels": book.levels, "moves": book.moves, "choose": book.choose}
    every = [key for keys in lists.values() for key in keys if key]
    for name, keys in lists.items():
        for key in filter(None, keys):
            check_learnable(game, key, (*where, name))
    for move in (game.moves[key] for key in book.moves):
        if first := [key for key in move.prerequisites if game.must_learn(key) and key not in book.moves]:
            raise Flaw((*where, "moves"), f"{move.name} needs “{first[0]}”, so list that here too.")
    if len(set(every)) < len(every):
        raise Flaw(where, "a move is listed twice.")
    if len(book.choose) > limits.MOVE_OPTIONS:
        raise Flaw(
            (*where, "choose"), f"there may be {limits.MOVE_OPTIONS} to choose from, and these are more."
        )
    picks = book.picks if book.choose else 0
    if picks > len(book.choose) or (book.picks > 1 and not book.choose):
        raise Flaw((*where, "picks"), f"this is more than the {len(book.choose)} moves under “choose”.")
    most = min(limits.KNOWN_MOVES, limits.KNOWN_MOVES if game.own_moves.most is None else game.own_moves.most)
    if len(book.given) + picks > most:
        raise Flaw(where, f"it gives {len(book.given) + picks} moves, and a sheet holds {most}.")
    for key, top in book.tops.items():
        known("track", key, own_tracks(game), (*where, "tops"))
        if (own := game.tracks[key].with_top(top)).crisis and own.start == own.brink:
            raise Flaw((*where, "tops", key), f"{own.name} would start where its {game.words.crisis} comes.")
    for key, throw in book.throws.items():
        known("throw", key, game.throws, (*where, "throws"))
        check_throw(throw, {}, (*where, "throws", key), signed=False)
    check_spreads(game, book.spreads, (*where, "spreads"))
    check_then(game, book.then, where, aimed=False, retires=False)
    if bool(book.declare) != bool(book.loyalties):
        raise Flaw(where, "“loyalties” and “declare”, which says what declaring one does, go together.")
    check_then(game, book.declare, (*where, "declare"), aimed=False, retires=False)
    _check_questions(game, book, (*where, "questions"))


def _check_questions(game: Game, book: Playbook, where: Where) -> None:
    if sum(question.key for question in book.questions.values()) > 1:
        raise Flaw(where, "only one of these can be the key relationship.")
    for key, question in book.questions.items():
        check_key(key, sizes.WORD, (*where, key))
        if twin := next((b for b in game.playbooks if key in b.questions and b.name != book.name), None):
            raise Flaw((*where, key), f"{twin.name} has a question with that key already.")
        check_text(question.says, (*where, key, "says"), True)
        check_then(game, question.then, (*where, key), aimed=True, retires=False)


def check_spreads(game: Game, spreads: Iterable[tuple[int, ...]], where: Where) -> None:
    for spread, here in numbered(spreads, where):
        if not game.stats:
            raise Flaw(here, f"{game.name} has no stats.")
        least, most = game.stat_range
        if len(spread) != len(game.stats):
            example = ", ".join([str(most)] + [str(least)] * (len(game.stats) - 1))
            raise Flaw(here, f"each spread is a list with a value for each stat, as in [[{example}]].")
        if not least <= min(spread) <= max(spread) <= most:
            raise Flaw(here, f"stats are from {signed(least)} to {signed(most)}, and this goes past that.")
