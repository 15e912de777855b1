"""How to begin, and how a campaign is set up."""

from collections.abc import Iterable, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.markup import bold, escape, person
from bot.cards.play.draws import first_draw
from bot.cards.play.joining import join_button
from engine.grammar import a, capital
from engine.queries import duration
from engine.rulebook.schema.rules import Game


def welcome_card(games: Iterable[Game]) -> Card:
    steps = [
        "I roll a move, ask the right person the right question, and keep every sheet.",
        "",
        "1. In the channel where you will play, the GM uses `/campaign start`, "
        "with a game from below or a file of their own.",
        "2. Each player presses the button on that card to make a character.",
        "3. Players play from `/sheet`, and the GM from `/screen`.",
    ]
    return Card(
        "Hooks & Pacts", steps, [Field("Games", [f"{bold(g.name)}: {escape(g.about)}" for g in games])]
    )


def started_card(campaign: Campaign) -> Card:
    game, words = campaign.game, campaign.game.words
    body = [
        f"{bold(game.name)}. {escape(game.about)}",
        f"Run by {person(campaign.settings.people, campaign.settings.gms[0])}.",
        "",
        f"1. Each player makes {a(escape(words.character))}: press below, or use `/character create`.",
        "2. When the story calls for a move, pick it on your `/sheet`.",
        "3. Lost? `/help` says what you can do, and `/pending` what waits for whom.",
    ]
    hooks = f" and starting {escape(words.hooks)}" if game.has("Hooks") else ""
    gm = ["`/screen` runs the table by taps.", f"`/gm session-zero` gathers relationships{hooks}."]
    gm += [f"`/mission start` begins {a(escape(words.mission))}."] if game.has("missions") else []
    fields = [
        Field("For the GM", [*gm, "`/scene end` closes a scene."]),
        Field("For everyone", ["`/lines add` and `/x-card` are anonymous. Use them freely."]),
    ]
    buttons = [join_button(campaign), *first_draw(campaign)]
    return Card(escape(campaign.name), body, fields, [buttons], game.colour, footer=game.credit)


def settings_field(campaign: Campaign) -> Field:
    style, role = campaign.settings.style, campaign.settings.gm_role
    role_text = "everyone, secrets included" if role == campaign.guild else f"<@&{role}>" if role else "none"
    spends = {
        "interrupt": "interrupt (play goes on, and a holder cuts in)",
        "wait": "wait (a roll waits for holders)",
    }
    hook = escape(campaign.game.words.hook)
    return Field(
        "Settings",
        [
            f"Pace: {'live' if style.pace == 'live' else 'play by post'}",
            *(
                [f"{capital(hook)} spends: {spends[style.spends]}"]
                if campaign.game.has("Hook spends")
                else []
            ),
            f"Grace time: {duration(style.house.grace)}",
            f"Real dice: {'on' if style.own_dice else 'off'}",
            f"Reminders: {'off' if style.remind_after is None else f'after {duration(style.remind_after)}'}",
            f"Unofficial content: {'shown' if style.unofficial else 'hidden'}",
            f"GM role: {role_text}",
        ],
    )


def info_card(campaign: Campaign, channels: Sequence[int]) -> Card:
    game, people = campaign.game, campaign.settings.people
    cast = [
        f"{bold(c.name)} ({person(people, c.player)})" + (", retired" if c.retired else "")
        for c in campaign.state.characters
    ]
    fields = [
        Field("GMs", [person(people, gm) for gm in campaign.settings.gms]),
        Field("Cast", cast or ["Nobody yet: `/character create`"]),
        settings_field(campaign),
        Field("Channels", [f"<#{channel}>" for channel in channels]),
    ]
    source = control(campaign.id, "page", "info", "")
    return Card(
        escape(campaign.name),
        [bold(game.name)],
        fields,
        colour=game.colour,
        footer=game.credit,
        source=source,
    )
