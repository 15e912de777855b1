"""What a GM can do from the screen. To add a task, add a button for any control to one of these lists."""

from bot.campaign import Campaign
from bot.cards.kit.card import Button
from bot.cards.kit.home import offers, way_to
from engine.grammar import a
from engine.model.open_items import Crisis, Fight
from engine.model.sheets import Character
from engine.queries import fight_title, level, offered, table_pools

_DRAWS = 4  # Leaves room in the select for the other tasks.


def commonest(campaign: Campaign) -> list[Button]:
    """The screen's one row of buttons."""
    return [
        *offers(
            campaign.id,
            (campaign.state.in_play, "Call", "task:call:"),
            (True, "End scene", "end-scene:"),
            (campaign.depth, "Undo", "latest"),
        ),
        way_to(campaign.id, "screen/", "Refresh"),
    ]


def rarer(campaign: Campaign) -> list[Button]:
    game, state, mission = campaign.game, campaign.state, campaign.game.words.mission
    missions = game.has("missions")
    draws = [(True, f"Draw: {t.name}", f"draw:{key}") for key, t in offered(game, gm=True).items()]
    return offers(
        campaign.id,
        *((True, fight_title(fight), f"show-fight:{fight.id}") for fight in state.fights[:3]),
        *((game.bars, f"Fight {enemy.name}", "start-fight") for enemy in state.plan.enemies[:1]),
        (game.bars, "Start a fight", "task:fight:"),
        (missions and not state.mission, f"Start {a(mission)}", "start-mission:"),
        (missions and state.mission, f"End the {mission}", "end-mission"),
        (not missions, f"End the {mission}", "end-session"),
        (True, "Read the secrets in full", "page:secrets::0"),
        (True, "Add a note", "note:"),
        *(draws if len(draws) <= _DRAWS else [*draws[: _DRAWS - 1], (True, "Draw something else", "draw:")]),
        (True, "Give this channel a scene of its own", "start-scene:"),
        (game.has("levels"), "Grant everyone a level", "level:"),
        (True, "Rename the scene", "rename:scene"),
        (state.mission, f"Rename the {mission}", "rename:mission"),
        (True, "Correct, strike or reveal a note", "page:notes::0"),
        (True, "Add a clock", "add-clock:"),
        (
            state.clocks or table_pools(game, state),
            "Move a clock by more, or back",
            "move-clock:",
        ),
        (any(clock.privacy for clock in state.clocks.values()), "Reveal a clock", "task:reveal-clock:"),
        (state.clocks, "Rename or resize a clock", "edit-clock:"),
        (state.clocks, "Remove a clock", "task:remove-clock:"),
        (True, "Add someone", "add-npc:"),
        (True, "Look up, correct or promote someone", "cast:0"),
        (any(c.privacy for c in state.characters) or state.seals, "Reveal someone", "task:reveal:"),
        (any(c.retired for c in state.characters), "Bring back someone retired", "task:restore:"),
        (any(not isinstance(i, Crisis | Fight) for i in state.open), "Drop something open", "task:cancel:"),
        (True, "Roll in secret", "task:secret-roll:"),
    )


def ticks(campaign: Campaign) -> list[Button]:
    game, state = campaign.game, campaign.state
    clocks = [(f"tick-clock:{k}", c.name, state.shared.get(k, 0), c.top) for k, c in state.clocks.items()]
    clocks += [
        (f"tick-track:{key}", track.name, level(game, state, "", key), track.top)
        for key, track in game.tracks.items()
        if key in table_pools(game, state)
    ]
    return offers(
        campaign.id,
        *(
            (now < top, f"{name} {now} → {now + 1} of {top}", f"task:{verb}")
            for verb, name, now, top in clocks
        ),
    )


def for_one(campaign: Campaign, sheet: Character) -> list[Button]:
    """The tasks on one character's page."""
    game, key = campaign.game, sheet.id
    return offers(
        campaign.id,
        (True, "Change a number by more than 1", f"adjust-by:{key}"),
        (True, "Add a tag", f"add-tag:{key}"),
        (True, "Add an item", f"add-item:{key}"),
        (sheet.player, "Write their secret", f"secret:{key}"),
        (not sheet.player, "Correct who they are, or their secret", f"describe:{key}"),
        (True, "Make a move as them", f"task:move:{key}"),
        (game.conditions and not sheet.villain, "Inflict a condition of their choice", f"task:inflict:{key}"),
        (game.has("tolls") and not sheet.villain, "Take a fight's toll", f"task:toll:{key}"),
        (game.has("levels"), "Grant them a level", f"level:{key}"),
        (sheet.villain, "Redeem them", f"task:redeem:{key}"),
        (any(map(game.must_learn, game.moves)), "Teach them a move", f"task:learn:{key}"),
        (sheet.privacy, "Reveal them", f"task:reveal:{key}"),
    )
