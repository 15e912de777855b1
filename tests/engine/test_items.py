"""Items: as effects, tests and costs, and in their owner's hands."""

import pytest

from engine import Refused, actions, limits
from engine.model.privacy import Privacy
from tests.kit.games.gear import carried, told, yard


def carry(table, person, *values, **options):
    return table.do(person, actions.Carry(*values, **options))


def test_a_move_gives_an_item_however_it_is_spelled():
    table = yard(
        'then = [{ item = "AXE", by = 1 }, { item = "axe", by = "1d4" }, { item = "Rope", by = -1 }]'
    )
    table.move("Ann", "Try", "Bea", dice=[2])
    assert told(table) == ["Ann: Axe 1 → 4 (1; and 🎲 1d4: 2)", "Ann has no Rope"]
    assert carried(table, "Ann") == {"Axe": 4}


def test_an_item_that_is_needed_or_paid_must_be_there():
    table = yard('needs = { item = "axe" }\ncost = { item = "Oil", by = -2 }\nthen = "It burns."')
    with pytest.raises(Refused, match="needs Bea's axe at 1 or more, not 0"):
        table.move("Bea", "Try", "Ann")
    with pytest.raises(Refused, match="it takes Oil ×2, and Ann has 1"):
        carry(table, "Ann", "add", "Oil").move("Ann", "Try", "Bea")
    assert carried(carry(table, "Ann", "add", "oil").move("Ann", "Try", "Bea"), "Ann") == {"Axe": 1}


def test_a_roll_is_better_while_she_carries_it():
    table = yard('roll = "flat"\nchanges = { modifier = 1, if = { item = "Axe" } }\nstrong = "Yes."')
    assert table.move("Ann", "Try", "Bea", dice=[4, 5]).roll.total == 10
    assert carry(table, "Ann", "use", "axe").move("Ann", "Try", "Bea", dice=[4, 5]).roll.total == 9


def test_an_item_is_handed_over_whole_or_not_at_all():
    table = carry(yard(), "Ann", "add", "Herbs", 3)
    carry(table, "Ann", "give", "her", 2, "Bea")
    with pytest.raises(Refused, match="Nothing changed: it takes Herbs ×2, and Ann has 1"):
        carry(table, "Ann", "give", "Herbs", 2, "Bea")
    for number in range(limits.ITEMS - 1):
        carry(table, "Bea", "add", f"Stone {number}")
    with pytest.raises(Refused, match="Bea has no room for Axe"):
        carry(table, "Ann", "give", "Axe", 1, "Bea")
    assert (carried(table, "Ann"), carried(table, "Bea")["Herbs"]) == ({"Axe": 1, "Herbs": 1}, 2)


def test_only_its_owner_or_a_gm_takes_an_item():
    with pytest.raises(Refused, match="isn't your character"):
        carry(yard(), "Bea", "give", "Axe", 1, "Bea", character="Ann")
    assert not carried(carry(yard(), "gm", "use", "Axe", character="Ann"), "Ann")


def test_a_name_typed_in_private_is_not_put_on_a_public_sheet_unasked():
    table = yard()
    table.privacy = Privacy("Ann", "thread")
    with pytest.raises(Refused, match="anyone can see"):
        carry(table, "Ann", "add", "Poison")
