import pytest

from tests.tables.helpers import Fields, table_scope_of


@pytest.fixture
def here(charts):
    return table_scope_of(charts)


@pytest.fixture
def bring(as_gm, here):
    """Answers with the preview's page, and a function that sends it back with changes."""

    def bring(**source):
        html = as_gm.post(here.url("import_tables"), source).content.decode()
        return html, lambda do, changes={}: as_gm.post(
            here.url("preview_tables"), Fields(html).sent(changes) | {"do": do}
        )

    return bring
