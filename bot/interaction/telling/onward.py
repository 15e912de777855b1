"""After each step in making a character, the next one, in private."""

from bot.cards.sheets.playbook import next_card, question_card
from bot.delivery.redraws import Saved
from bot.interaction.context import Context
from bot.store.tables import secrets
from engine import actions
from engine.model.events import Edited, Joined


async def lead_on(context: Context, change: Saved) -> None:
    deed, campaign = change.deed, change.after
    if isinstance(deed, actions.AnswerQuestion):
        key = deed.character
    elif isinstance(deed, actions.CreateCharacter | actions.EditCharacter):
        key = next(e.character for e in change.record.entry.events if isinstance(e, Joined | Edited))
    else:
        return
    campaign = campaign.seen_by(context.viewer(campaign))
    sheet = next((c for c in campaign.state.characters if c.id == key and c.player == context.person), None)
    if sheet is None:
        return
    if isinstance(deed, actions.AnswerQuestion):
        card = question_card(campaign, sheet)
    elif any(c.id == key and c.playbook == sheet.playbook for c in change.before.state.characters):
        return
    else:
        async with context.services.database.reading() as db:
            card = next_card(campaign, sheet, (await secrets.of(db, campaign.id)).get(key, ""))
    if card:
        await context.reply.private(card)
