"""The decorators that make a function a slash command, a control's handler, or a card that pages."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Card
from bot.cards.kit.markup import clip
from bot.interaction.context import Context
from bot.interaction.errors import serve
from bot.store.db.connections import Db
from bot.store.db.errors import StoreError
from engine import Refused, limits

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
Suggester = Callable[[Context, str], Awaitable[Iterable[tuple[str, str]]]]  # Gives (label, value).
Source = Callable[[Context, Db, Campaign, str], Awaitable[Card]]
HandlerT = TypeVar("HandlerT", bound=Handler)
SourceT = TypeVar("SourceT", bound=Source)

# Options' types. Discord stops the typing at these lengths; the engine checks them again.
# None has a least length: autocomplete can fail while a required option with one is unfilled.
Typed = app_commands.Range[str, None, 100]
Name = app_commands.Range[str, None, limits.NAME]
Title = app_commands.Range[str, None, limits.TITLE]
Note = app_commands.Range[str, None, limits.NOTE]
Modifier = app_commands.Range[int, -limits.MODIFIER, limits.MODIFIER]

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu] = []
CONTROLS: dict[str, Handler] = {}
SOURCES: dict[str, Source] = {}


def group(name: str, description: str) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description)
    COMMANDS.append(made)
    return made


def slash(
    parent: app_commands.Group | None = None, name: str = "", /, **suggesters: Suggester
) -> Callable[[HandlerT], HandlerT]:
    """The function takes a `Context` and then the options. Its docstring describes them to Discord."""

    def register(handler: HandlerT) -> HandlerT:
        @wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            async def run(context: Context) -> None:
                for option in command.parameters:
                    if option.required and not str(options[option.name]).strip():
                        raise Refused(f"“{option.name}” is blank. Type at least one visible character.")
                await handler(context, **options)

            await serve(interaction, run)

        command: app_commands.Command[Any, ..., Any] = app_commands.command(name=name or handler.__name__)(
            callback
        )
        for option, suggester in suggesters.items():
            command.autocomplete(option)(_completer(suggester))
        if parent:
            parent.add_command(command)
        else:
            COMMANDS.append(command)
        return handler

    return register


def _completer(suggester: Suggester) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = list(await suggester(Context(interaction), typed))[:SELECT_OPTIONS]
        except (Refused, StoreError):
            return []  # The command itself will say why.
        except Exception:
            log.exception("Unexpected error in an autocomplete.")
            return []
        return [
            app_commands.Choice(name=clip(label, 100), value=clip(value, 100).rstrip("…"))
            for label, value in found
        ]

    return complete


def control(verb: str) -> Callable[[HandlerT], HandlerT]:
    """The function takes a `Context` and then the words of the control's id, as `str` or `int`."""

    def register(handler: HandlerT) -> HandlerT:
        CONTROLS[verb] = handler
        return handler

    return register


def source(name: str) -> Callable[[SourceT], SourceT]:
    """The function makes a card again, so that any page of it can be shown."""

    def register(make: SourceT) -> SourceT:
        SOURCES[name] = make
        return make

    return register
