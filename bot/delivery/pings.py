"""Whoever must answer or speak is pinged once, and nobody else."""

from bot.campaign import Campaign
from engine.model.actions import Actor
from engine.model.open_items import Move, OpenItem
from engine.model.playing import Pick
from engine.queries import answerer, is_final, question, speakers


def pinged(
    before: Campaign,
    after: Campaign,
    actor: Actor,
    was: OpenItem | None,
    item: OpenItem,
    *,
    over: bool = False,
) -> tuple[str, ...]:
    asked = (
        set()
        if over
        else _asked(after, item) - (_asked(before, was) if was and before.state.item(was.id) else set())
    )
    people = [person for person, _ in sorted(asked)]
    if after.settings.style.pace == "post":
        had = (
            speakers(before.game, was)
            if was and getattr(was, "band", None) == getattr(item, "band", None)
            else []
        )
        new = [
            who for who in speakers(after.game, item)[len(had) :] if not (actor.gm and _is_gms(after, who))
        ]
        people += after.people_for(new, item.privacy)
    return tuple(person for person in dict.fromkeys(people) if person != actor.person)


def _is_gms(campaign: Campaign, who: str | None) -> bool:
    return who is None or campaign.state.character(who).player is None


def _asked(campaign: Campaign, item: OpenItem) -> set[tuple[str, str]]:
    """Each person who should hear of this item, with the question that they would hear of."""
    if isinstance(item, Move) and not item.provisional:
        # Not by its token: a spend may change her question, but she knows that she is waited for.
        who, which = [answerer(item)], str(sum(isinstance(line, Pick) for line in item.story))
    else:
        # Live, a roller soon settles past her holders. A roll that could end a story needs their word.
        live = campaign.settings.style.pace == "live"
        passing = live and isinstance(item, Move) and not is_final(campaign.game, item)
        if passing or (asked := question(campaign.game, campaign.state, item)) is None:
            return set()
        who, which = list(asked.who), "spend" if asked.stakes else item.token
    return {(person, which) for person in campaign.people_for(who, item.privacy)}
