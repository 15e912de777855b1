"""The decorators that make a function a slash command, a control's handler, or a card that pages."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands

from bot.cards.kit.markup import COMMAND_NAMES
from bot.interaction.context import Context, Source
from bot.interaction.routing.errors import serve
from bot.interaction.routing.suggestions import Suggester, completer, picked
from engine import Refused, limits

Handler = Callable[..., Awaitable[None]]
HandlerT = TypeVar("HandlerT", bound=Handler)
SourceT = TypeVar("SourceT", bound=Source)

# Options' types. Discord stops the typing at these lengths; the engine checks them again.
# None has a least length: autocomplete can fail while a required option with one is unfilled.
Typed = app_commands.Range[str, None, 100]
Name = app_commands.Range[str, None, limits.NAME]
Title = app_commands.Range[str, None, limits.TITLE]
Note = app_commands.Range[str, None, limits.NOTE]
LongText = app_commands.Range[str, None, limits.STORY]
Modifier = app_commands.Range[int, -limits.MODIFIER, limits.MODIFIER]
Advantage = Literal["advantage", "disadvantage"] | None
SWAY: dict[Advantage, int] = {"advantage": 1, None: 0, "disadvantage": -1}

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
    """Register a slash command. It takes a `Context` and the options, which its docstring describes."""

    def register(handler: HandlerT) -> HandlerT:
        @wraps(handler)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            async def run(context: Context) -> None:
                for key, typed in options.items():
                    if isinstance(typed, str) and (typed or described[key].required):
                        options[key] = await _read(context, described[key], suggesters.get(key), typed)
                await handler(context, **options)

            await serve(interaction, run)

        command: app_commands.Command[Any, ..., Any] = app_commands.command(name=name or handler.__name__)(
            callback
        )
        described = {option.name: option for option in command.parameters}
        for option, suggester in suggesters.items():
            command.autocomplete(option)(completer(suggester))
        if parent:
            parent.add_command(command)
        else:
            COMMANDS.append(command)
        COMMAND_NAMES.add(command.qualified_name)
        return handler

    return register


async def _read(
    context: Context, option: app_commands.Parameter, suggester: Suggester | None, typed: str
) -> str:
    """A text option's value: the suggestion that it is, or its text. A blank required one is refused."""
    typed = typed.strip()
    if option.required and not typed:
        raise Refused(f"“{option.name}” is blank. Type at least one visible character.")
    value = await picked(context, suggester, typed) if suggester else None
    return value or await context.read(typed)


def control(verb: str) -> Callable[[HandlerT], HandlerT]:
    """Register a control's handler. It takes a `Context` and the words of the id, as `str` or `int`."""

    def register(handler: HandlerT) -> HandlerT:
        CONTROLS[verb] = handler
        return handler

    return register


def source(name: str) -> Callable[[SourceT], SourceT]:
    """Register a function that makes a card again, so that any page of it can be shown."""

    def register(make: SourceT) -> SourceT:
        SOURCES[name] = make
        return make

    return register
