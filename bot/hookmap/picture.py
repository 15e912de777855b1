"""Choosing the layout that can be read."""

from collections.abc import Sequence

from .spies import SPY_NOUNS, Hooks, Nouns, Spy


def draw(title: str, spies: Sequence[Spy], hooks: Hooks, nouns: Nouns = SPY_NOUNS) -> bytes:
    """The map as a PNG. `hooks[holder, subject]` is how many Hooks one spy holds in the other."""
    from . import grid, names, web  # Pillow is loaded only in the process that draws.

    nouns = Nouns(*map(names.drawable, nouns, ("character", "characters", "Hook", "Hooks")))
    if layout := web.plan(spies, hooks):
        return web.paint(title, spies, layout, nouns).png()
    return grid.paint(title, spies, hooks, grid.plan(spies, hooks), nouns).png()
