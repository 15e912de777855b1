"""/campaign delete, for a campaign's GMs and the server's managers."""

from contextlib import suppress

from bot.cards.kit.card import Button, Card
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import bold, mention
from bot.commands.campaign.lookup import may_run, suggest_campaigns, their_campaign
from bot.commands.campaign.starting import campaign_group
from bot.delivery.channels import FAILURES, post
from bot.delivery.private_places import ordinary
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash
from bot.store.exports import erasing
from bot.store.tables import campaigns, channels
from engine import Refused
from engine.reducer import GM_ONLY


@slash(campaign_group, name=suggest_campaigns(shelved=None, managers=True))
async def delete(context: Context, name: Typed) -> None:
    """For GMs: erase a campaign and all that is stored about it, for good

    Args:
        name: The campaign
    """
    async with context.services.database.reading() as db:
        found = await their_campaign(db, context, name, managers=True, lock=False)
    warning = f"Erase {bold(found.name)}, with its sheets, history and secrets? This can't be undone."
    if context.is_gm(found.settings):
        advice = "`/campaign export` saves a copy first."
    else:
        advice = "Only its GMs can save a copy first. Its table will be told that you erased it."
    button = Button("Delete for good", control_id(found.id, "delete"), "danger")
    await context.reply.private(Card(content=f"{warning} {advice}", rows=[[button]]))


@control("delete")
async def deleted(context: Context) -> None:
    async with context.transaction() as db:
        found = next((c for c in await channels.on_server(db, context.guild) if c.id == context.wanted), None)
        if found is None or not may_run(context, found, managers=True):
            raise Refused(GM_ONLY if found else "That campaign is gone already.")
        linked = await channels.of(db, found.id)
        await channels.unlink_all(db, found.id)
        await campaigns.move(db, found.id, erasing.NO_SERVER, str(found.id))
    await erasing.erase(context.stepwise(), found.id)
    await context.put_away()
    notice = Card(content=f"{bold(found.name)} has been erased by {mention(context.person)}.")
    await context.reply.public(notice)
    # A manager may be somewhere that its table can't see.
    homes = await ordinary(context.interaction.client, found.settings, linked) or linked
    if homes and homes[0] != context.channel and not context.is_gm(found.settings):
        for home in homes:
            with suppress(*FAILURES):
                await post(context.interaction.client, home, notice)
                break
    await context.services.boards.end(found.id, found.settings.board, "Its campaign has been erased.")
