"""Which band a move lands in, and its steps there once its offers have had their say."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.open_items import Move
from engine.model.playing import Gathered
from engine.model.rolls import Offer
from engine.rulebook.schema.moves import THEN
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.standing import Change
from engine.rulebook.schema.steps import Ask, If, Retire, Step, walk
from engine.sheet.reading import Sheets


def band_at(game: Game, move: Move, total: int, also: Sequence[Offer] = ()) -> str | None:
    """Where `total` would land, with the offers that are taken and `also` these."""
    if move.roll is None:
        return move.band
    band = game.band(total).id
    for offer in [offer for offer in move.offers if offer.taken] + list(also):
        if (result := offer.change.result) and result in game.band_ids:
            band = (min if offer.change.whose == "against" else max)(band, result, key=game.band_ids.index)
    return band


def result_at(game: Game, move: Move, total: int) -> tuple[str | None, list[bool]]:
    """The band that `total` gives, and which offers reshape it. Totals with one result play the same."""
    band = band_at(game, move, total)
    return band, [offer.change.applies(band, total) for offer in move.offers]


def reshaping_offers(move: Move, band: str | None) -> list[Offer]:
    """The offers that were taken, and change what this band does."""
    return [offer for offer in move.offers if offer.taken and offer.change.applies(band, move.total)]


def landed(sheets: Sheets, move: Move) -> Move:
    """The move at the start of its band's steps."""
    game, start = sheets.game, len(sheets.reads)
    band = band_at(game, move, move.total)
    reshaping = reshaping_offers(move, band)
    steps = () if any(offer.change.instead for offer in reshaping) else move.outcomes.get(band or THEN, ())
    effects: list[Gathered] = []
    for offer in reshaping:
        if offer.change.picks or offer.change.options:
            steps = _with_picks(steps, offer.change) or steps
        if offer.owner == move.roller:
            steps = (*steps, *offer.change.then)
        elif not offer.change.speaks_apart:
            effects += sheets.gather(offer.change.then, move.roles_for(offer.owner))
    steps = (*move.first, *steps, *game.band_called(band or "").then)
    reopens = move.interrupts or move.watched or not all(offer.taken for offer in move.offers)
    return replace(
        move,
        band=band,
        steps=steps,
        effects=tuple(effects),
        stood=(),
        sequels=(),
        read=tuple(sheets.reads[start:]) if reopens else None,
        outcomes=move.outcomes if reopens else {},
    )


def _with_picks(steps: tuple[Step, ...], change: Change) -> tuple[Step, ...] | None:
    """`steps`, with their first question that has options changed. None if they have none."""
    for number, step in enumerate(steps):
        if isinstance(step, Ask) and step.options:
            return (*steps[:number], *_asking_more(step, change), *steps[number + 1 :])
        if isinstance(step, If):
            then, otherwise = _with_picks(step.then, change), _with_picks(step.otherwise, change)
            if then is not None or otherwise is not None:
                step = If(
                    step.tests,
                    step.then if then is None else then,
                    step.otherwise if otherwise is None else otherwise,
                )
                return (*steps[:number], step, *steps[number + 1 :])
    return None


def _asking_more(ask: Ask, change: Change) -> tuple[Step, ...]:
    labels = [option.label for option in ask.options]
    options = (*ask.options, *(option for option in change.options if option.label not in labels))[
        : limits.MOVE_OPTIONS
    ]
    if not ask.least and ask.most is None:
        return (replace(ask, options=options),)
    before = ask.most_of(len(ask.options))
    most = min(before + change.picks, len(options))
    if most < 1:
        return (If(()),)  # Nothing is left to pick.
    return (
        replace(ask, options=options, least=most if ask.least == before else min(ask.least, most), most=most),
    )


def is_final(game: Game, move: Move) -> bool:
    """Whether a move could end a character's story. That is never taken back, so its roll waits."""
    lists = [*move.outcomes.values(), *(band.then for band in game.bands)]
    for offer in move.offers:
        lists += [offer.change.then, *(option.then for option in offer.change.options)]
    return bool(move.crisis) or any(isinstance(step, Retire) for steps in lists for step in walk(steps))
