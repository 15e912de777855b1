"""Turns cards and forms into discord.py's objects."""

import secrets
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui
from msgspec.structs import replace

from bot.cards.kit.card import Box, Card, Form, Row, Select, SelectOption
from bot.cards.kit.markup import clip, escape, label
from bot.cards.kit.paging import page
from bot.delivery.mentions import CommandIds, tappable

OPENING = "~"  # In a form's id, it ends the part that only tells one opening from another.
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_STYLES = {style.name: style.value for style in discord.ButtonStyle}


def to_send(card: Card, number: int = 0, commands: CommandIds | None = None) -> dict[str, Any]:
    """Keyword arguments for a new message."""
    arguments = to_edit(card, number, commands)
    if card.ping:
        people = [discord.Object(int(person)) for person in card.ping[:100]]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=people)
    arguments["files"] = files(card) or None
    return {key: value for key, value in arguments.items() if value is not None}


def files(card: Card) -> list[discord.File]:
    upload = card.upload
    return [discord.File(BytesIO(upload.data), upload.name, description=upload.alt)] if upload else []


def to_edit(card: Card, number: int = 0, commands: CommandIds | None = None) -> dict[str, Any]:
    """Keyword arguments that replace all of a message."""
    card = page(card, number)
    card = replace(card, content=clip(card.content, 2000))
    view = _Rows(card.rows) if card.rows else None
    if commands:
        card = tappable(card, commands)
    return {"content": card.content or None, "embed": _embed(card), "view": view}


def in_plain_text(card: Card, number: int = 0) -> Card:
    """What a card says, for when Discord rejects it: no embed, picture or control."""
    card = page(card, number)
    parts = [card.content, escape(card.header), card.title and f"**{card.title}**", *card.body]
    parts += [f"**{field.name}**\n{field.lines[0]}" for field in card.fields]
    if card.rows:
        parts.insert(0, "-# Discord wouldn't take this with its controls. Try again for those.")
    return Card(content="\n".join(filter(None, parts)))


def _embed(card: Card) -> discord.Embed | None:
    if not (card.title or card.body or card.fields):
        return None
    embed = discord.Embed(
        title=clip(card.title, 256) or None, description="".join(card.body) or None, colour=card.colour
    )
    for field in card.fields:
        embed.add_field(name=clip(field.name, 256), value=field.lines[0], inline=False)
    if card.header:
        embed.set_author(name=label(card.header, 256))
    if card.footer:
        embed.set_footer(text=label(card.footer.strip(), 256))
    if card.thumbnail:
        embed.set_thumbnail(url=card.thumbnail)
    if card.upload and card.upload.alt:
        embed.set_image(url=f"attachment://{card.upload.name}")
    return embed


def _options(options: list[SelectOption]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=label(o.label, 100),
            value=o.value,
            description=label(o.detail, 100) or None,
            default=o.ticked,
        )
        for o in options
    ]


class _Rows(ui.View):
    """A view that only carries rows to Discord. Presses are routed by id, so it keeps no controls."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": _controls(row)} for row in self._rows if row]


def _controls(row: Row) -> list[dict[str, Any]]:
    if not isinstance(row, Select):
        return [
            {"type": _BUTTON, "style": _STYLES[style], "label": label(text, 80), "custom_id": custom_id}
            for text, custom_id, style in row
        ]
    select = ui.Select[ui.View](
        custom_id=row.id,
        placeholder=label(row.placeholder, 150),
        options=_options(list(row.options)),
        min_values=row.least,
        max_values=row.most,
        required=row.least > 0,  # Discord refuses a required one whose minimum is 0.
    )
    return [dict(select.to_component_dict())]


def to_modal(form: Form) -> ui.Modal:
    """A form as a modal, under a fresh id: a phone may show again whatever it first saw under one."""
    custom_id = f"{secrets.token_urlsafe(6)}{OPENING}{form.id}"[-100:]
    modal = ui.Modal(title=label(form.title, 45), custom_id=custom_id)
    for part in form.parts:
        component: ui.Item[Any]
        if isinstance(part, Box):
            component = ui.TextInput(
                custom_id=part.key,
                default=part.value or None,
                placeholder=label(part.hint, 100) or None,
                style=discord.TextStyle.paragraph if part.long else discord.TextStyle.short,
                required=part.required,
                max_length=part.limit,
            )
        else:
            component = ui.Select(custom_id=part.key, options=_options(list(part.options)), required=True)
        modal.add_item(ui.Label(text=label(part.label, 45), component=component))
    modal.stop()
    return modal


def typed_in(interaction: discord.Interaction) -> dict[str, str]:
    """A submitted form's values, by key."""
    data: Any = interaction.data
    parts = [
        part
        for row in data.get("components", [])
        for part in row.get("components") or [row.get("component", {})]
    ]
    return {
        p["custom_id"]: p.get("value") or "".join(p.get("values") or ()) for p in parts if "custom_id" in p
    }
