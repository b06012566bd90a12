import pytest

from tests.ruleset_editor.pages import Tab


@pytest.fixture
def tab(as_gm, charts):
    charts.add("Gus")
    return Tab(as_gm, charts)
