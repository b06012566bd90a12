from rules import builtin
from rules.shelf import Edition, Shelf, Unread, builtin_edition


def test_a_shelf_knows_the_features_of_its_tables():
    assert Shelf((builtin_edition("injury"),)).features == {"location", "duration", "name_ideas"}
    assert Shelf(tuple(map(builtin_edition, builtin.BY_SYSTEM["charts"]))).features == {"death_save"}


def test_finding_a_stored_table_reads_none_until_its_rows_are_needed():
    read = []

    def stored(name):
        def reader():
            read.append(name)
            return builtin.table("slashing")

        return Edition(f"key of {name}", 1, Unread(name, "chart", frozenset({"duration"}), reader))

    shelf = Shelf((stored("Fire"), stored("Ice")))
    found = shelf.find("ICE")
    assert (found.key, len(shelf.with_role("chart")), shelf.features, read) == (
        "key of Ice",
        2,
        {"duration"},
        [],
    )
    assert (found.table, read) == (builtin.table("slashing"), ["Ice"])
