"""The API's routes that list, read, import and pick tables. Rolling on one is the `roll_table` action."""

from base64 import b64decode
from typing import Annotated, Any, NotRequired, Self

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from api import responses
from api.requests import Forbidden, once, strict_json
from api.responses import ERROR_RESPONSES
from rules.errors import Refused
from rules.tables.table import DiceText, Role, Table
from rules.values import Name, Value
from tables import picks
from tables.import_events import GameEvents
from tables.import_questions import for_game
from tables.import_stages import with_treated_stages
from tables.import_store import ImportBatch, imported_keys
from tables.importers import ImportedTable, Unreadable, read_file, read_text
from tables.importers.files import CodePage
from tables.importers.limits import MAX_TABLES
from tables.models import WoundTable
from tables.scope import TableScope

router = Router(tags=["Tables"])


class Import(Value):
    text: str | None = Field(None, description="A paste, or the text of a file.")
    file: str | None = Field(None, description="A file's bytes in base64, in place of `text`.")
    filename: Name = Field("Imported table", description="Names a file's table if it has no title.")
    encoding: CodePage | None = Field(
        None, description="For a file that is not Unicode, in place of a guess."
    )
    only: tuple[Name, ...] = Field((), max_length=MAX_TABLES, description="The tables to take, by name.")
    dice: DiceText | None = None
    role: Role | None = None
    preview: bool = Field(False, description="Responds with what was read, and stores nothing.")
    publish: bool = Field(True, description="A table with `problems` stays a draft all the same.")

    @model_validator(mode="after")
    def has_one_source(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise ValueError("Give either text or a file.")
        return self

    def readings(self) -> list[ImportedTable]:
        """Reads the tables in `text` or `file`, and returns those that `only` names, or all if it is empty."""
        try:
            data = b64decode(self.file or "")
            found = read_file(data, self.filename, self.encoding) if self.file else read_text(self.text or "")
            if missing := set(self.only) - {reading.table.name for reading in found}:
                raise Refused(f"There is no table “{min(missing)}” in this file.")
            wanted = [reading for reading in found if not self.only or reading.table.name in self.only]
            return [reading.reread(self.dice) if self.dice else reading for reading in wanted]
        except ValueError as error:
            raise Refused(
                str(error) if isinstance(error, Unreadable) else "The file is not base64."
            ) from None


class Use(Value):
    picked: bool = True
    for_everyone: bool = Field(False, description="Makes a location table every character's.")


class TableSummary(TypedDict):
    key: str
    name: str
    role: str
    dice: str
    source: str
    # None until it is published.
    version: int | None
    retired: bool
    picked: bool


class Tables(TypedDict):
    tables: list[TableSummary]


class Published(TableSummary):
    adds_wounds: bool
    rows: list[dict[str, Any]]


class Imported(TypedDict):
    key: NotRequired[str]
    version: NotRequired[int | None]
    problems: NotRequired[list[str]]
    name: str
    role: str
    dice: str
    adds_wounds: bool
    rows: list[dict[str, Any]]
    warnings: list[str]
    left_out: list[str]


class Imports(TypedDict):
    tables: list[Imported]


ImportBody = Annotated[Import, strict_json(Import)]


@router.get("/tables", response={200: Tables, **ERROR_RESPONSES})
def list_library(request: HttpRequest) -> HttpResponse:
    return _list_response(TableScope.open(request, None))


@router.post("/tables", response={200: Imports, **ERROR_RESPONSES})
def import_to_library(request: HttpRequest, body: Body[ImportBody]) -> HttpResponse:
    """Imports tables into the library. Only the admin may."""
    return _import(request, TableScope.open(request, None), body)


@router.get("/tables/{slug:key}", response={200: Published, **ERROR_RESPONSES})
def read_library_table(request: HttpRequest, key: str, version: int | None = None) -> HttpResponse:
    return _table_response(TableScope.open(request, None), key, version)


@router.get("/campaigns/{slug:id}/tables", response={200: Tables, **ERROR_RESPONSES})
def list_tables(request: HttpRequest, id: str) -> HttpResponse:
    """Lists the tables of the campaign, its ruleset and the library, and the built-ins. `picked` ones are in play."""
    return _list_response(TableScope.open(request, id))


@router.post("/campaigns/{slug:id}/tables", response={200: Imports, **ERROR_RESPONSES})
def import_tables(request: HttpRequest, id: str, body: Body[ImportBody]) -> HttpResponse:
    return _import(request, TableScope.open(request, id), body)


@router.get("/campaigns/{slug:id}/tables/{slug:key}", response={200: Published, **ERROR_RESPONSES})
def read_table(request: HttpRequest, id: str, key: str, version: int | None = None) -> HttpResponse:
    return _table_response(TableScope.open(request, id), key, version)


@router.post("/campaigns/{slug:id}/tables/{slug:key}/pick", response={200: Tables, **ERROR_RESPONSES})
def pick_table(
    request: HttpRequest, id: str, key: str, use: Body[Annotated[Use, strict_json(Use)]]
) -> HttpResponse:
    scope = TableScope.open(request, id)

    def write() -> str:
        picks.use(scope, key, use.picked, use.for_everyone)
        return key

    once(request, write)
    return _list_response(scope)


def _table_summary(table: WoundTable, picked: set[str]) -> TableSummary:
    return TableSummary(
        key=table.key,
        name=table.name,
        role=table.role,
        dice=table.dice,
        source=table.source,
        version=table.version or None,
        retired=table.retired,
        picked=table.key in picked,
    )


def _table_as_json(table: Table) -> dict[str, Any]:
    """Returns a table as JSON, in which each row says whether it is unsure."""
    rows = [row.model_dump(mode="json") | {"unsure": row.unsure} for row in table.rows]
    return table.model_dump(mode="json", exclude={"rows"}) | {"rows": rows}


def _list_response(scope: TableScope) -> HttpResponse:
    """Responds with a summary of every table in the scope."""
    picked = picks.keys_in_play(scope)
    return responses.json(Tables(tables=[_table_summary(table, picked) for table in scope.tables.values()]))


def _table_response(scope: TableScope, key: str, version: int | None) -> HttpResponse:
    """Responds with a published version of a table, with its rows."""
    published = scope.published_table(key, version)
    summary = _table_summary(scope.tables[key], picks.keys_in_play(scope))
    return responses.json({**summary, "version": published.number, **_table_as_json(published.table)})


def _import(request: HttpRequest, scope: TableScope, body: Import) -> HttpResponse:
    """Reads the tables in a request, stores them unless it is a preview, and responds with what was read."""
    if not scope.editable:
        raise Forbidden("Only the admin can import into the library.")
    events = GameEvents(scope.campaign.ruleset if scope.campaign else None)
    readings = [for_game(reading, events) for reading in body.readings()]
    staged = (with_treated_stages(reading.table, reading, events) for reading in readings)
    tables = [table.model_copy(update={"role": body.role or table.role}) for table in staged]
    read = [
        _table_as_json(table) | {"warnings": reading.warnings, "left_out": reading.left_out}
        for table, reading in zip(tables, readings, strict=True)
    ]
    if not body.preview:
        batch = ImportBatch(scope, [(table.name, table) for table in tables], body.publish)
        keys = imported_keys(once(request, batch.store).made, len(read))
        for item, key, problems in zip(read, keys, batch.problems, strict=True):
            if key not in scope.tables:
                raise Http404
            item.update(key=key, version=scope.tables[key].version or None, problems=problems)
    return responses.json({"tables": read})
