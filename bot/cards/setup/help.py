"""/help in a campaign: five things first, and the rest behind buttons. It names only what works here."""

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import bold, escape
from bot.cards.play.joining import join_button
from engine.grammar import a
from engine.model.actions import Actor
from engine.queries import draw_for, duration, offered
from engine.rulebook.schema.rules import Game
from engine.text import listed

PAGES = {"": "The basics", "play": "More", "story": "The story", "gm": "For GMs", "setup": "Setting up"}
_FOR_GMS = ("gm", "setup")


def help_card(campaign: Campaign, actor: Actor, page: str = "") -> Card:
    game = campaign.game
    pages = [key for key in PAGES if actor.gm or key not in _FOR_GMS]
    page = page if page in pages else ""
    rows = [[Button(PAGES[k], control(campaign.id, "page", "help", k, 0)) for k in pages if k != page]]
    source = control(campaign.id, "page", "help", page)
    if page:
        fields = {"play": _playing, "story": _story, "gm": _running, "setup": _setting_up}[page](campaign)
        return Card(fields=fields, rows=rows, colour=game.colour, source=source, by_screen=True)
    own, word = campaign.state.played_by(actor.person, gm=actor.gm), escape(game.words.character)
    if own:
        now = f"You play {bold(own.name)}."
    elif actor.gm:
        now = f"You are a GM here. To play {a(word)} as well, press below."
    else:
        now = f"You have no {word} in play. Press below, or use `/character create`."
    body = [
        now,
        "",
        f"1. `/sheet` shows your {word}, and does everything by taps.",
        "2. `/move` makes a move. Then follow the buttons on its card.",
        "3. `/pending` shows what waits for you.",
        "4. `/rules` explains any move or word.",
        "5. `/x-card` asks for a pause, and never says who asked.",
    ]
    return Card(
        f"Playing {escape(game.name)}",
        body,
        [Field("As a GM", _first_for_gms(game) if actor.gm else [])],
        rows if own else [[join_button(campaign)], *rows],
        game.colour,
        header=isolate(campaign.name),
        source=source,
        by_screen=True,
    )


def _where(*lines: tuple[object, str]) -> list[str]:
    return [text for works, text in lines if works]


def _first_for_gms(game: Game) -> list[str]:
    start = draw_for(game, "title")
    ideas = (
        f"{a(escape(game.tables[start].name.lower()))} ready to play, and other ideas" if start else "ideas"
    )
    return _where(
        (True, "`/screen` runs the whole table by taps."),
        (offered(game, gm=True), f"`/draw` gives you {ideas}."),
        (game.has("fights"), "`/fight start` posts a card that runs a fight."),
        (game.has("Crises"), f"`/scene end` brings on each {escape(game.words.crisis)} that is due."),
        (game.has("levels"), "`/gm level` grants a level, to one or all."),
    )


def _corrections(game: Game) -> str:
    commands = _where(
        (True, "stat"),
        (game.has("tracks"), "track"),
        (game.has("Hooks"), "hooks"),
        (game.has("Experience"), "xp"),
        (game.has("conditions"), "condition"),
        (True, "tag"),
    )
    return f"{listed(f'`/gm {name}`' for name in commands)} correct a sheet."


def _spending(campaign: Campaign) -> str:
    style, hooks = campaign.settings.style, escape(campaign.game.words.hooks)
    if style.spends == "wait":
        return f"A roll waits while your {hooks} could change it: press **+1**, **−1** or **Let it stand**."
    return (
        f"No roll waits for your {hooks}: cut in with **+1** or **−1** on its card, "
        f"up to {duration(style.house.grace)} after it ends."
    )


def _playing(campaign: Campaign) -> list[Field]:
    game, words = campaign.game, campaign.game.words
    moves = _where(
        (game.has("Hook spends"), _spending(campaign)),
        (game.has("bribes"), f"`/bribe` offers {a(escape(words.bribe))}, for {a(escape(words.hook))}."),
        (True, "`/odds` gives your chances, and `/roll` only rolls."),
        (True, "`/move secret` keeps a move between you and the GMs."),
        (True, "`/undo` takes back a slip, and `/away` lets play go on without you."),
    )
    sheet = _where(
        (True, "`/character edit`, `/character switch`, `/character retire` and `/character secret`."),
        (game.has("levels"), "`/advance` spends a level from the GM."),
        (game.has("Advances"), f"`/advance` spends {escape(words.experience)}."),
        (game.has("conditions"), "`/recover` clears a condition."),
        (True, "`/item add`, `/item use` and `/item give` keep what you carry."),
        (True, f"`/homebrew add` writes {a(escape(words.own_move))}, and `/homebrew learn` learns one."),
    )
    return [Field("Moves", moves), Field(f"Your {escape(words.character)}", sheet)]


def _story(campaign: Campaign) -> list[Field]:
    game = campaign.game
    story = _where(
        (True, "`/board` shows where things stand."),
        (game.has("Hooks"), f"`/map` draws everyone's {escape(game.words.hooks)}."),
        (True, "`/note` keeps a line of story, and `/notes` corrects one."),
        (True, "`/cast` looks up anyone met so far."),
        (offered(game, gm=False), "`/draw` gives you an idea at random."),
        (True, "`/log` and `/recap` tell what happened."),
    )
    safety = ["`/x-card` asks for a pause.", "`/lines add` keeps a subject out, or off screen."]
    return [
        Field("The story", story),
        Field("Safety, always anonymous", safety),
        Field("About you", ["`/privacy` shows what is stored, and can erase it."]),
    ]


def _running(campaign: Campaign) -> list[Field]:
    game, words = campaign.game, campaign.game.words
    shortcuts = listed(f"`/gm {key}`" for key in ("heat", "suspicion", "pain") if key in game.tracks)
    story = _where(
        (True, "`/gm call` asks for a move, and `/gm bonus` adds to someone's next roll."),
        (True, "`/scene end` closes a scene. `/scene start` gives a thread its own."),
        (game.has("missions"), f"`/mission start` and `/mission end` mark {a(escape(words.mission))}."),
        (True, "`/clock add` starts a countdown."),
        (True, "`/gm npc` makes someone for you to play, and `/gm reveal` shows a hidden one."),
        (game.has("fights"), "`/fight enemy` adds to a fight, and `/fight harm` hurts anyone in it."),
        (game.has("tolls"), "`/gm combat` takes the toll of a fight played elsewhere."),
        (game.has("villains"), f"`/gm redeem` brings {a(escape(words.villain))} back."),
    )
    sheets = _where(
        (True, _corrections(game)),
        (shortcuts, f"For short: {shortcuts}."),
        (True, "`/gm cancel` drops what is open. You can press anyone's button, and the card will say so."),
    )
    return [Field("Running the story", story), Field("Putting things right", sheets)]


def _setting_up(campaign: Campaign) -> list[Field]:
    game, words = campaign.game, campaign.game.words
    hooks = escape(words.hooks)
    waits = game.has("Hook spends") and campaign.settings.style.spends == "wait"
    table = _where(
        (True, f"`/gm session-zero` asks for relationships{f' and starting {hooks}' if game.hooks else ''}."),
        (True, "`/campaign settings` sets the pace. `/gm assign` hands a sheet to another player."),
        (
            waits,
            f"Rolls here wait for those who hold {hooks}. Set `spends` to `interrupt` there, "
            "and play goes on at once while they cut in.",
        ),
    )
    rules = _where(
        (True, "`/homebrew add` writes a move, and `/homebrew import` reads a file of them."),
        (True, "`/campaign rules` gives the whole game as a file."),
    )
    return [Field("The table", table), Field("Your own rules", rules)]
