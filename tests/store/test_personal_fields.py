"""Forgetting someone is only as good as its table of personal fields."""

from msgspec import inspect

from bot.campaign import Settings
from bot.store.forgetting.personal import PERSON_IDS, WORDS
from bot.store.tables.entries import JournalEntry
from engine.model.state import State

# The game's keys and text, characters' and places' ids, and the names and tags that a table plays with.
NOT_PERSONAL = {
    "Assigned": "character",
    "Bribe": "briber target",
    "Call": "character rule name",
    "ChangedInPrivate": "character",
    "Character": "id name stats pronouns playbook tracks hooks advances conditions bonuses used gained "
    "starting_hooks slots tops veiled met_as",
    "Claimed": "move",
    "Clock": "name",
    "Clocked": "name",
    "Correction": "was",
    "Crisis": "character track",
    "Debt": "character cause tolls",
    "Delta": "character kind key item name place",
    "Described": "character name",
    "Dismissed": "move",
    "Edited": "character old_name",
    "DrawnEnemy": "name threat",
    "JournalEntry": "deed names scene",
    "Fight": "name side withdrawn acted tolls",
    "Enemy": "character",
    "Fought": "character bars",
    "Gathered": "character subject aim",
    "Joined": "character stats",
    "Known": "move",
    "MissionEnded": "name",
    "MissionStarted": "name",
    "Move": "rule name roller target stranger crisis fixed_by stood band outcomes followed thrown",
    "Narrated": "item move",
    "Offer": "name owner bonus use move",
    "Open": "id token place",
    "Ordered": "name",
    "Plan": "orders clocks",
    "DrawnBefore": "before now",
    "Pick": "who labels keys",
    "Picked": "about",
    "Privacy": "place within shown_in",
    "Reacted": "character move target item",
    "Recovery": "character condition ally stranger",
    "Removed": "character",
    "Renamed": "name",
    "Reopened": "item move",
    "Roll": "modifiers pool",
    "Ruled": "tolls",
    "Scene": "name",
    "SceneEnded": "name next",
    "SceneStarted": "name",
    "Sequel": "rule roller target stranger stat lender",
    "Settings": "reminded",
    "Settled": "move roller band target",
    "Spent": "move",
    "SpentHook": "holder subject",
    "Stake": "holder subject",
    "State": "drawn tested scene_name mission waved_off late shared scenes clocks",
    "Stood": "move characters",
    "Stranger": "name pronouns",
    "StrangerChanged": "name renamed",
    "Sum": "name plus less",
    "Tag": "text move band",
    "Tie": "holder subject",
    "Trace": "opened",
    "Narration": "who band cues",
}


def text_fields(node, seen):
    """Each (class, field) below `node` that holds text. None stands for text directly in it."""
    if isinstance(node, inspect.StrType | inspect.AnyType | inspect.RawType):
        yield None
    elif isinstance(node, inspect.StructType):
        if node.cls in seen or node.cls.__module__.startswith("engine.rulebook"):
            return
        seen.add(node.cls)
        for field in node.fields:
            owner = [c for c in node.cls.__mro__ if hasattr(c, field.name)][-1]
            yield from (found or (owner, field.name) for found in text_fields(field.type, seen))
    else:
        for part in (getattr(node, name) for name in node.__struct_fields__):
            for inner in part if isinstance(part, tuple) else [part]:
                if isinstance(inner, inspect.Type):
                    yield from text_fields(inner, seen)


def test_every_stored_text_field_is_known_to_be_personal_or_not():
    stored = set(text_fields(inspect.type_info(tuple[Settings, State, JournalEntry]), set()))
    assert stored >= {*PERSON_IDS, *WORDS}
    unlisted = [
        f"{kind.__name__}.{name}"
        for kind, name in stored - {*PERSON_IDS, *WORDS}
        if name not in NOT_PERSONAL.get(kind.__name__, "").split()
    ]
    assert sorted(unlisted) == [], "List each in bot/store/forgetting/personal.py, or else above."
