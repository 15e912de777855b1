"""Walks the whole command tree, so a new command is held to the same rules without a new test."""

import pytest

from bot.interaction.routing.sync import definitions
from tests.kit import limits

GM_ONLY = ("gm ", "clock ", "scene ", "mission ", "lines remove")
GM_ONLY += tuple(f"homebrew {name}" for name in ("import", "export", "remove", "forget"))
GM_ONLY += tuple(
    f"campaign {n}"
    for n in (
        "rules",
        "settings",
        "add-gm",
        "remove-gm",
        "end",
        "resume",
        "delete",
        "link",
        "unlink",
        "export",
    )
)
NEED_NO_CAMPAIGN = (
    "help",
    "privacy",
    "x-card",
    "campaign start",
    "campaign import",
    "campaign link",
    "campaign resume",
    "campaign delete",
)


def leaves(room):
    for command in definitions(room.env.bot.tree):
        subcommands = [option for option in command.get("options", []) if option["type"] == 1]
        if command["type"] == 1:
            yield from [(f"{command['name']} {sub['name']}", sub) for sub in subcommands] or [
                (command["name"], command)
            ]


def required(command, member, text="Ange"):
    samples = {3: text, 4: 1, 6: member, 11: ("file.txt", b"x")}
    return {
        option["name"]: samples[option["type"]] for option in command.get("options", []) if option["required"]
    }


async def test_definitions_are_within_discords_limits(room):
    for command in definitions(room.env.bot.tree):
        limits.check_command(command)
    assert len(list(leaves(room))) > 55


@pytest.mark.parametrize("game", ["spies", "pacts"])
async def test_a_player_is_refused_every_gm_command(room, game):
    await getattr(room, game)()
    before, refused = await room.stored(), 0
    for name, command in leaves(room):
        if name.startswith(GM_ONLY):
            reply = await room.ann.say(name, **required(command, room.ann))
            assert (reply.private, "GMs can do that" in reply) == (True, True), name
            refused += 1
    assert (await room.stored(), refused >= 37) == (before, True)


async def test_without_a_campaign_every_command_says_how_to_start(room):
    for name, command in leaves(room):
        if name not in NEED_NO_CAMPAIGN:
            reply = await room.gm.say(name, **required(command, room.ann))
            assert (reply.private, "/campaign start" in reply) == (True, True), name


@pytest.mark.parametrize(
    ("game", "text"),
    [
        *[("spies", "Ange"), ("spies", "\u200b"), ("pacts", "Mira"), ("pacts", "*" * 40)],
        *(
            pytest.param(*case, marks=pytest.mark.long)
            for case in [("pacts", "Ange"), ("pacts", "\u200b"), ("spies", "Mira"), ("spies", "*" * 40)]
        ),
    ],
)
async def test_every_command_and_autocomplete_answers_whatever_is_typed(room, game, text):
    await getattr(room, game)()
    for name, command in leaves(room):
        for option in command.get("options", []):
            if option.get("autocomplete"):
                await room.gm.suggestions(name, option["name"], text)
        if name != "campaign end":
            await room.gm.say(name, **required(command, room.ann, text))
            assert room.gm.result.modal or room.gm.messages, name
