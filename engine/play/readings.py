"""Reading a number off the sheets, and testing it."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.model.privacy import Privacy
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.steps import ANY, Test
from engine.sight import audience
from engine.text import fold


class Roles(NamedTuple):
    roller: str | None
    target: str | None = None
    privacy: Privacy | None = None  # Of the card. What its readers can't see isn't counted on it.


def level(game: Game, state: State, character: str, track: str) -> int:
    """Where a track stands. The table may have changed or removed it since a sheet was marked."""
    rule = game.tracks.get(track)
    if rule is None:
        return 0
    levels = state.shared if rule.shared else state.character(character).tracks
    return min(levels.get(track, rule.start), rule.top)


def _number(game: Game, state: State, test: Test, roles: Roles) -> int:
    sheet = next((c for c in state.characters if c.id == getattr(roles, test.who)), None)
    if sheet is None:
        return 0  # Someone with no sheet has nothing.
    if test.track:
        return level(game, state, sheet.id, test.track)
    if test.hooks == ANY:
        return sum(sheet.hooks.get(c.id, 0) for c in state.characters if audience(roles.privacy).knows(c))
    if test.hooks:
        return sheet.hooks.get(getattr(roles, test.hooks), 0)
    if test.condition:
        return sum(test.condition in (ANY, key) for key in sheet.conditions)
    if test.bonus:
        return sheet.bonuses.count(test.bonus)
    if test.tag:
        tags = tags_meant(state, sheet, test, roles)  # A roller is warned about her own.
        return sum(test.who == "roller" or audience(roles.privacy).sees(tag.privacy) for tag in tags)
    return sheet.stats.get(test.stat, 0) if test.stat else sheet.experience


def tags_meant(state: State, sheet: Character, test: Test, roles: Roles) -> list[Tag]:
    return [tag for tag in sheet.tags if test.tag and fold(tag.text) == fold(_filled(state, test.tag, roles))]


def _filled(state: State, text: str, roles: Roles) -> str:
    for role, key in (("roller", roles.roller), ("target", roles.target)):
        text = text.replace(f"{{{role}}}", state.names.get(key or "", ""))
    return text


def times(game: Game, state: State, per: Test | None, roles: Roles) -> int:
    if per is None:
        return 1
    number = _number(game, state, per, roles)
    number = number if per.least is None else max(number, per.least)
    return number if per.most is None else min(number, per.most)


def _holds(game: Game, state: State, test: Test, roles: Roles) -> bool:
    number = _number(game, state, test, roles)
    return (
        number >= 1 if test.least is None and test.most is None else number == times(game, state, test, roles)
    )


def hold(game: Game, state: State, tests: Iterable[Test], roles: Roles) -> bool:
    return all(_holds(game, state, test, roles) for test in tests)


def unmet(game: Game, state: State, tests: Iterable[Test], roles: Roles) -> str | None:
    """The first test that fails, as what is needed and what there is."""
    test = next((test for test in tests if not _holds(game, state, test, roles)), None)
    if test is None:
        return None
    who = state.names.get(getattr(roles, test.who), "the target")
    if (test.tag or test.bonus or test.condition not in (None, ANY)) and (test.least or 1) == 1:
        thing = (
            f"“{_filled(state, test.tag, roles)}”"
            if test.tag
            else name_of({**game.bonuses, **game.conditions}, test.bonus or test.condition or "")
        )
        return f"{who} {'not ' if test.most == 0 else ''}to have {thing}"
    if test.least is not None and test.most is not None:
        wanted = str(test.least) if test.least == test.most else f"{test.least} to {test.most}"
    else:
        wanted = (
            f"{test.most} or less"
            if test.most is not None
            else f"{1 if test.least is None else test.least} or more"
        )
    return (
        f"{who}'s {_counted(game, state, test, roles)} at {wanted}, not {_number(game, state, test, roles)}"
    )


def _counted(game: Game, state: State, test: Test, roles: Roles) -> str:
    if test.hooks:
        whom = state.names.get(getattr(roles, test.hooks, ""), "others")
        return f"{game.words.hooks} in {whom}"
    if key := test.track or test.stat or test.bonus:
        return name_of({**game.bonuses, **game.stats, **game.tracks}, key)
    return "conditions" if test.condition else "tags" if test.tag else game.words.experience
