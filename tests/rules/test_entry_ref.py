import pytest

from rules.entry_ref import MAX_PER_ENTRY, EntryRef, entry_number_of


@pytest.mark.parametrize("index", [0, 1, MAX_PER_ENTRY - 1])
def test_an_order_tells_which_entry_made_it(index):
    assert entry_number_of(EntryRef("e", 7).order_for(index)) == 7
