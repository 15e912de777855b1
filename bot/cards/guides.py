"""How to begin, and how to play here."""

from collections.abc import Iterable, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.markup import bold, escape, isolate, person
from engine.actions import Actor
from engine.play.moves.spends import duration
from engine.rulebook.rules import Game


def welcome_card(games: Iterable[Game]) -> Card:
    steps = [
        "I roll a move, ask the right person the right question, and keep every sheet.",
        "",
        "1. In the channel where you will play, the GM uses `/campaign start`.",
        "2. Each player presses the button on that card to make a character.",
        "3. Use `/move`, and follow the buttons.",
    ]
    return Card(
        "Hooks & Pacts", steps, [Field("Games", [f"{bold(g.name)}: {escape(g.about)}" for g in games])]
    )


def _join_row(campaign: Campaign) -> Row:
    return [Button(f"Make a {campaign.game.words.character}", control(campaign.id, "create"), "primary")]


def started_card(campaign: Campaign) -> Card:
    game = campaign.game
    gm = ["`/mission start` begins a mission."] * game.has("missions") + [
        "`/gm hooks` sets the starting Hooks."
    ] * game.hooks
    body = [
        f"{bold(game.name)}. {escape(game.about)}",
        f"Run by {person(campaign.settings.people, campaign.settings.gms[0])}.",
        "",
        f"1. Each player makes a {escape(game.words.character)}: press below, or use `/character create`.",
        "2. When the story calls for a move, use `/move` and follow the buttons.",
        "3. Lost? `/help` says what you can do, and `/pending` what waits for whom.",
    ]
    fields = [
        Field("For the GM", [*gm, "`/scene end` closes a scene."]),
        Field("For everyone", ["`/lines add` and `/x-card` are anonymous. Use them freely."]),
    ]
    return Card(escape(campaign.name), body, fields, [_join_row(campaign)], game.colour, footer=game.credit)


def _where(game: Game, *lines: tuple[str, str]) -> list[str]:
    return [text for part, text in lines if not part or game.has(part)]


def help_card(campaign: Campaign, actor: Actor) -> Card:
    game, own = campaign.game, campaign.state.played_by(actor.person, gm=actor.gm)
    word = escape(game.words.character)
    if own:
        now = f"You play {bold(own.name)}. Use `/move`, then follow the buttons on its card."
    elif actor.gm:
        now = f"You are a GM here. To play a {word} as well, press below."
    else:
        now = f"You have no {word} in play. Press below, or use `/character create`."
    play = _where(
        game,
        ("", "`/move` makes a move; `/roll` only rolls"),
        ("", "`/sheet`, `/rules` and `/odds` look things up"),
        ("Hooks", "**+1** and **−1** on a roll spend your Hooks"),
        ("Hooks", "`/bribe` trades a Hook for a favour; `/map` draws them all"),
        ("Advances", "`/advance` spends Experience"),
        ("conditions", "`/recover` clears a condition, with an ally"),
        ("", f"`/homebrew learn` learns a {escape(game.words.own_move)}"),
        ("", "`/character` edits, switches, retires, or keeps a secret"),
    )
    table = [
        "`/pending` shows who owes what",
        "`/board`, `/log` and `/recap` tell the story",
        "`/undo` takes back a slip",
    ]
    gm = _where(
        game,
        ("", "`/scene end` closes a scene" + ", and calls each Crisis" * bool(game.tracks)),
        ("missions", "`/mission start` and `/mission end`"),
        ("tracks", f"`/gm track`, or `/gm` and its name, changes a {escape(game.words.track)}"),
        ("Hooks", "`/gm hooks`, `/gm xp` and `/gm stat` correct a sheet"),
        ("conditions", "`/gm condition` inflicts or lifts one; `/gm tag` adds a tag"),
        ("fights", "`/gm combat` takes a fight's toll"),
        ("villains", "`/gm redeem` ends a villain phase"),
        ("", "`/gm npc`, `/gm assign` and `/gm cancel`"),
        ("", "`/homebrew add` writes a move; `/campaign settings` sets the pace"),
        ("", "You can press anyone's button, and the card will say so"),
    )
    fields = [
        Field("Playing", play),
        Field("The table", table),
        Field(
            "Safety, always anonymous",
            ["`/x-card` asks for a pause", "`/lines add` keeps a subject out, or off screen"],
        ),
        Field("As a GM", gm if actor.gm else []),
    ]
    rows = [] if own else [_join_row(campaign)]
    return Card(
        f"Playing {escape(game.name)}", [now], fields, rows, game.colour, header=isolate(campaign.name)
    )


def settings_field(campaign: Campaign) -> Field:
    style, role = campaign.settings.style, campaign.settings.gm_role
    role_text = "everyone, secrets included" if role == campaign.guild else f"<@&{role}>" if role else "none"
    return Field(
        "Settings",
        [
            f"Pace: {'live' if style.pace == 'live' else 'play by post'}",
            f"Grace time: {duration(style.house.grace)}",
            f"Real dice: {'on' if style.own_dice else 'off'}",
            f"Reminders: {'off' if style.remind_after is None else f'after {duration(style.remind_after)}'}",
            f"GM role: {role_text}",
        ],
    )


def info_card(campaign: Campaign, channels: Sequence[int]) -> Card:
    game, people = campaign.game, campaign.settings.people
    cast = [
        f"{bold(c.name)} ({person(people, c.player)})" + ", retired" * c.retired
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
