"""A move's rules, and a finished move, are saved once, however many states and snapshots hold them."""

import pytest
import tomli_w
from msgspec.structs import replace
from sqlalchemy import select

from bot.campaign import Campaign, Settings
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.db.prepared import Commit, Overtaken
from bot.store.forgetting.held import held_about
from bot.store.forgetting.people import forget_person
from bot.store.maintenance.opening import open_database
from bot.store.tables import campaigns, schema, snapshots, states
from engine import apply, built_in_games, load
from engine.model import packing
from engine.model.actions import AddNote, StartMove
from engine.model.sheets import Known
from engine.model.state import State
from tests.kit.databases import push_snapshot
from tests.kit.table import GM, SPIES, Table

ASK = {"ask": "gm", "options": [{"label": "Yes"}, {"label": "No"}]}
LINES = [f"Line {n}. " + "La!" * 150 for n in range(10)]


def epics(count):
    """A state with that many of one long move open."""
    steps = [{"say": LINES[0]}, ASK, *({"say": line} for line in LINES[1:])]
    moves = {"epic": {"name": "Epic", "everyone": True, "then": steps}}
    table = Table(SPIES).write(tomli_w.dumps({"moves": moves})).join("Ange", "2 1 1", player="1")
    for _ in range(count):
        table.gm(StartMove("Epic", character="Ange", confirmed=True))
    return table.state


def helped(cast, helping):
    """Everyone has rolled, with that many helping moves known among them."""
    help_ = {"whose": "others", "modifier": 1, "then": [{"tag": "x" * 40}]}
    moves = {f"h{n}": {"name": f"Help {n:03}", "changes": [help_]} for n in range(helping)}
    table = Table(SPIES).write(tomli_w.dumps({"moves": moves}))
    for n in range(cast):
        table.join(f"Spy {n:02}", "2 1 1", player=str(n + 1))
    knowing = [
        replace(spy, moves=tuple(map(Known, list(moves)[n::cast])))
        for n, spy in enumerate(table.state.characters)
    ]
    state = replace(table.state, characters=tuple(knowing))
    for n in range(cast):
        deed = StartMove("Resort to Violence", character=f"Spy {n:02}", confirmed=True)
        table.dice.load(3, 3)
        state, _ = apply(table.game, state, table.action(GM, deed), table.dice)
    assert all(move.offers for move in state.moves)
    return state


def stored(state):
    """Its own text, and its pieces by digest."""
    text, adding = states.storing(1, state)
    return text.text, {row["digest"]: row["piece"] for row in adding.rows}


def test_a_stored_state_has_each_line_once_and_loads_as_it_was():
    state = epics(8)
    text, pieces = stored(state)
    assert [(text + "".join(pieces.values())).count(line) for line in LINES] == [1] * 10
    assert load(packing.unpack(text, pieces), State) == state


def test_a_state_grows_in_step_with_its_cast_and_a_note_writes_no_rules():
    small, large = helped(4, 10), helped(40, 100)
    (little, few), (text, many) = stored(small), stored(large)
    assert len(text) / len(little) <= 12
    assert sum(map(len, [text, *many.values()])) / sum(map(len, [little, *few.values()])) <= 15
    noted, adding = states.storing(1, replace(large, briefing="A note."), frozenset(many))
    assert (len(noted.text) < 50_000, adding.rows) == (True, [])


def blows(count):
    """A table at which that many moves have finished, and can be cut in on."""
    table = Table(SPIES).join("Ange", "2 1 1").join("Beatrice", "2 1 1")
    table.interrupting().hooks("Beatrice", "Ange", 3)
    for number in range(count):  # Each is a 10, which has no effect, and which a Hook would make Shaky.
        table.dice.load(5, 4)
        table.do("Ange", StartMove("Resort to Violence", note=f"Blow {number}."))
    return table


def test_an_action_writes_nothing_again_of_the_moves_that_are_open_to_cutting_in():
    table = blows(30)
    assert (len(table.state.recent), bool(table.state.trail)) == (30, True)
    text, pieces = stored(table.state)
    assert "Blow" not in text
    assert load(packing.unpack(text, pieces), State) == table.state
    assert states.storing(1, table.gm(AddNote("Later.")).state, frozenset(pieces))[1].rows == []


def test_typed_text_is_never_taken_for_a_piece():
    text, _ = stored(epics(1))
    state = State(briefing=text, active={"piece": packing.digests(text)[0]})
    assert load(packing.unpack(*stored(state)), State) == state


@pytest.fixture
async def database(either):
    database = Database(either)
    await open_database(database)
    async with database.writing() as db:
        await campaigns.create(db, Campaign(1, 1, "One", SPIES, Settings(()), epics(3)))
        await db.execute(schema.channels.insert(), {"id": 1, "campaign_id": 1})
    yield database
    await database.close()


async def test_a_piece_is_kept_while_a_snapshot_needs_it_and_no_longer(database):
    async def copies():
        await states.sweep(db, 1)
        columns = (schema.campaigns.c.state, schema.snapshots.c.state, schema.pieces.c.piece)
        return ["".join(await db.scalars(select(column))).count(LINES[5]) for column in columns]

    async with database.writing() as db:
        campaign = await campaigns.Campaigns(built_in_games()).by_id(db, 1, lock=True)
        assert (campaign.state, await copies()) == (epics(3), [0, 0, 1])
        await push_snapshot(db, campaign)
        emptied = replace(campaign, state=State(), depth=1)
        await campaigns.update(db, emptied)
        assert (await copies(), (await snapshots.latest(db, emptied)).state) == ([0, 0, 1], campaign.state)
        await snapshots.pop(db, emptied)
        assert await copies() == [0, 0, 0]


async def test_an_action_worked_out_before_another_write_saves_nothing(database):
    loader = campaigns.Campaigns(built_in_games())
    async with database.reading() as db:
        read = await loader.stored_at(db, 1, 1, None, None)
    async with database.writing() as db:
        await campaigns.update(db, replace(read.campaign, settings=Settings(("7",))))
    with pytest.raises(Overtaken):
        await database.commit(Commit(loader.saving(read, replace(read.campaign, state=State()))))
    async with database.reading() as db:
        now = await loader.by_id(db, 1)
    assert (now.settings.gms, now.state) == (("7",), read.campaign.state)


@pytest.fixture
async def struck(database):
    """Person 777 is named nowhere but in a finished move."""
    state = blows(1).state
    recent = tuple(replace(each, move=replace(each.move, author="777")) for each in state.recent)
    async with database.writing() as db:
        await campaigns.update(db, Campaign(1, 1, "One", SPIES, Settings(()), replace(state, recent=recent)))
    return database


async def test_someone_whose_only_words_are_in_a_finished_move_is_found_until_forgotten(struck):
    assert [held.name for held in await held_about(struck.reading, "777")] == ["One"]
    await forget_person(struck, "777", 1)
    assert await held_about(struck.reading, "777") == []


async def test_a_piece_that_is_swept_in_mid_load_is_no_damage(struck, monkeypatch):
    async def overtaken(*arguments):
        monkeypatch.undo()
        await forget_person(struck, "777", 1)
        return await states.fetch(*arguments)

    monkeypatch.setattr(states, "fetch", overtaken)
    async with struck.reading() as db:
        campaign = await campaigns.Campaigns(built_in_games()).by_id(db, 1)
    assert [finished.move.name for finished in campaign.state.recent] == ["Resort to Violence"]
    assert "Blow" not in campaign.state.recent[0].move.note


async def test_a_piece_that_is_lost_from_a_stored_state_is_damage(struck):
    async with struck.writing() as db:
        await db.execute(schema.pieces.delete())
    with pytest.raises(StoreError, match="is damaged"):
        async with struck.reading() as db:
            await campaigns.Campaigns(built_in_games()).by_id(db, 1)
