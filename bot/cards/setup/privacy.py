"""/privacy: what is stored about a person, and forgetting them."""

from collections.abc import Sequence

from bot.cards.kit.card import Button, Card, Field, control
from bot.cards.kit.markup import bold, escape, prose
from bot.store.forgetting.held import Held
from engine.text import counted, listed

_LISTED = 8  # Campaigns, so that the card stays one page.
_NOWHERE = 0  # These controls belong to the server, not to a campaign.

FORGETTING = Card(
    content=prose("Forgetting you… If this still says so in a quarter of an hour, use /privacy again.")
)
FORGOTTEN = Card(
    content="You are forgotten on this server. If you play here again, I will store your id and name anew."
)
UNFINISHED = Card(
    content=prose(
        "The bot's database failed before I had erased everything. "
        "Use /privacy again to finish, and tell the host if it lasts."
    )
)


def summary(held: Held) -> str:
    """What one campaign holds about a person, as plain text."""
    counts = {
        "character": held.characters,
        "secret": held.secrets,
        "logged action": held.entries,
        "private menu": held.menus,
    }
    parts = ["id"]
    if held.called:
        parts.append(f"the name “{held.called}”")
    if held.gm:
        parts.append("being its only GM" if held.only_gm else "being a GM")
    return listed([*parts, *(counted(count, thing) for thing, count in counts.items() if count)])


def privacy_card(held: Sequence[Held], policy: str) -> Card:
    lines = [f"{bold(each.name)}: your {escape(summary(each))}." for each in held[:_LISTED]]
    if len(held) > _LISTED:
        lines.append(f"And the like in {counted(len(held) - _LISTED, 'more campaign')}.")
    return Card(
        title="Your privacy",
        body=[
            "I can't read what you write in channels. I store what you give my commands, and posts added "
            "to the story, with your Discord id and display name. X-cards, lines and veils are never tied "
            "to you. Whoever hosts me can read all that I store."
        ],
        fields=[
            Field("About you, on this server", lines or ["Nothing."]),
            Field(
                "The host's policy", [f"<{policy}>" if policy else "None is linked. Ask whoever hosts me."]
            ),
        ],
        rows=[[Button("Forget me", control(_NOWHERE, "forget-me"))]] if held else [],
    )


def confirmation_card(held: Sequence[Held], person: str) -> Card:
    alone = [bold(each.name) for each in held if each.only_gm]
    if len(alone) > _LISTED:
        alone[_LISTED:] = ["more"]
    cure = prose("Someone with Manage Server can then name another, with /campaign add-gm.")
    return Card(
        title="Forget you on this server?",
        body=["This can't be undone."],
        fields=[
            Field(
                "Erased from every campaign",
                [
                    "Your id and name, and what you wrote: notes, narration, relationships, secrets, looks, "
                    "portraits and the like, whoever plays the character now. You stop being a GM."
                ],
            ),
            Field(
                "Kept",
                [
                    "Your characters, whom the GMs then play; what happened in the story; what others wrote "
                    "or rewrote; old words whose author I can't tell; and the names, tags and homebrew that "
                    "the table plays with. Messages in Discord, exports and the host's backups are separate "
                    "copies."
                ],
            ),
            Field("No GM will be left", [f"You alone run {listed(alone)}. {cure}"] if alone else []),
        ],
        rows=[
            [
                Button("Forget me for good", control(_NOWHERE, "forget-me-now", person), "danger"),
                Button("Cancel", control(_NOWHERE, "privacy")),
            ]
        ],
    )
