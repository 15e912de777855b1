"""/fight, and the controls on a fight's card."""

from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Box, Card, Dropdown, SelectOption
from bot.cards.play import fights, items
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.registry import Name, Note, Title, Typed, control, group, slash, source
from bot.store.db.connections import Db
from engine import Refused, actions, limits
from engine.model.open_items import DOWN, Fight
from engine.reducer import GM_ONLY
from engine.rulebook.schema import sizes

Size = app_commands.Range[int, 1, sizes.TOP]
fight = group("fight", "Health bars, enemies and who has yet to act, on one live card")


@slash(fight)
async def start(context: Context, name: Title = "") -> None:
    """For GMs: begin a fight here, with everyone's bars full

    Args:
        name: What to call it
    """
    await play(context, actions.StartFight(name))


@slash(fight)
async def end(context: Context) -> None:
    """For GMs: end the fight here, and take its toll"""
    await play(context, actions.FinishFight())


@slash(fight, name=autocomplete.enemies)
async def enemy(context: Context, name: Name, hp: Size, threat: Note = "") -> None:
    """For GMs: add an enemy, or change one

    Args:
        name: Someone new, someone already met, or a villain
        hp: How much it has now. Players see only how hurt it looks
        threat: What it will do if nobody stops it, which makes it an Active Threat. “none” ends that
    """
    await play(context, actions.SetEnemy(name, hp, threat or None))


@slash(fight, target=autocomplete.fighting, bar=autocomplete.bars)
async def harm(context: Context, target: Typed, amount: Name, bar: Typed = "") -> None:
    """Harm or heal an enemy or yourself. A GM may, anyone

    Args:
        target: Who takes it
        amount: A number or dice, such as 4 or 2d6+1. Negative to heal
        bar: Which bar, if not the first
    """
    await play(context, actions.Harm(target, amount, bar))


@slash(fight, "bars", character=autocomplete.in_play, bar=autocomplete.bars)
async def size_bars(context: Context, size: Size, character: Typed = "", bar: Typed = "") -> None:
    """For GMs: set how large the bars are, from now on

    Args:
        size: How much a full bar holds
        character: Whose, if not every player's
        bar: Which, if not all
    """
    await play(context, actions.SizeBars(size, character, bar))


def _fight(campaign: Campaign, key: str) -> Fight:
    if isinstance(item := campaign.state.item(key), Fight):
        return item
    raise Refused("That fight is over.")


@control("start-fight")
async def start_with_the_drawn(context: Context) -> None:
    await play(context, actions.StartFight(drawn=True))


@control("drawn-enemy")
async def bring_drawn(context: Context, key: str) -> None:
    await play(context, actions.BringDrawn(key))


@control("fight-move")
async def move(context: Context, key: str) -> None:
    await play(context, actions.StartMove(key))


@control("join-fight")
async def join(context: Context, key: str) -> None:
    await play(context, actions.JoinFight(key))


@control("leave-fight")
async def leave(context: Context) -> None:
    await play(context, actions.LeaveFight())


@control("round")
async def next_round(context: Context, key: str, seen: int) -> None:
    await play(context, actions.NextRound(key, seen))


@control("end-fight")
async def finish(context: Context, key: str) -> None:
    await play(context, actions.FinishFight(key))


@control("show-fight")
async def show(context: Context, key: str) -> None:
    async with context.reading() as (_, campaign):
        make = fights.gms_card if campaign.viewer.gm else items.open_card
    await context.reply.private(make(campaign, _fight(campaign, key)))


@control("run-fight")
async def run(context: Context, key: str) -> None:
    await context.show(gms_card, key)


@source("fight")
async def gms_card(_: Context, __: Db, campaign: Campaign, key: str) -> Card:
    if not campaign.viewer.gm:
        raise Refused(GM_ONLY)
    return fights.gms_card(campaign, _fight(campaign, key))


def _enemy_form(campaign: Campaign, word: str) -> Blank:
    game, state, (key, _, character) = campaign.game, campaign.state, word.partition("/")
    foe = next((foe for foe in _fight(campaign, key).enemies if foe.character == character), None)
    threat = foe.threat.text[: limits.NOTE] if foe else ""
    # The number isn't filled in: sending it back would undo whatever harm lands meanwhile.
    hint = "Leave it empty to keep what it has." if foe else "Only GMs see the number."
    boxes = [
        Box("hp", game.tracks[game.bars[0]].name, 3, hint=hint, required=not foe),
        Box("threat", "What it will do if nobody stops it", limits.NOTE, threat, "An Active Threat", True),
    ]
    if foe:
        return state.names[character], boxes
    return "Add an enemy", [Box("name", "Its name", limits.NAME, required=True), *boxes]


@form("enemy", _enemy_form)
async def enemy_sent(context: Context, word: str, typed: dict[str, str]) -> None:
    key, _, character = word.partition("/")
    names = (await context.campaign(gm=True)).state.names
    if character and character not in names:
        raise Refused("That enemy has left the fight.")
    hp = None if character and not typed["hp"] else whole_number(typed["hp"])
    threat = typed["threat"] or ("none" if character else None)
    await play(context, actions.SetEnemy(names.get(character, typed["name"]), hp, threat, key))


def _harm_form(campaign: Campaign, key: str) -> Blank:
    fight, viewer, state = _fight(campaign, key), campaign.viewer, campaign.state
    keys = [foe.character for foe in fight.enemies if foe.hurt < DOWN or viewer.gm]
    keys += [c.id for c in state.in_play if c.id in fight.side and (viewer.gm or c.player == viewer.person)]
    who = [
        SelectOption(state.names[each], each, ticked=len(keys) == 1) for each in keys if each in state.names
    ]
    if not who:
        raise Refused("There is nobody here for you to harm or heal.")
    bars = [
        SelectOption(campaign.game.tracks[bar].name, bar, ticked=not n)
        for n, bar in enumerate(campaign.game.bars)
    ]
    return "Harm or heal", [
        Dropdown("target", "Who?", who[:SELECT_OPTIONS]),
        Box("amount", "How much?", limits.NAME, hint="4, or 2d6+1. To heal, -3", required=True),
        *([Dropdown("bar", "Which bar?", bars)] if len(bars) > 1 else []),
    ]


@form("harm", _harm_form, gm=False)
async def harm_sent(context: Context, key: str, typed: dict[str, str]) -> None:
    await play(context, actions.Harm(typed["target"], typed["amount"], typed["bar"], key))
