"""Listing, reading, importing and picking tables. Rolling on one is the `roll_table` action."""

from base64 import b64decode
from typing import Annotated, Any, NotRequired, Self

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from api import responses
from api.requests import once, strictly
from api.responses import ERRORS
from rules.errors import Refused
from rules.tables.table import DiceText, Role
from rules.values import Name, Value
from tables import picks
from tables.import_store import Batch, keys_of
from tables.importers import ImportedTable, Unreadable, read_file, read_text
from tables.importers.decoding import CodePage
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
    preview: bool = Field(False, description="Answers with what was read, and stores nothing.")
    publish: bool = Field(True, description="A table with `problems` stays a draft all the same.")

    @model_validator(mode="after")
    def has_one_source(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise ValueError("Give either text or a file.")
        return self

    def readings(self) -> list[ImportedTable]:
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


class Listed(TypedDict):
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
    tables: list[Listed]


class Published(Listed):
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


class Imports(TypedDict):
    tables: list[Imported]


ImportBody = Annotated[Import, strictly(Import)]


@router.get("/tables", response={200: Tables, **ERRORS})
def list_library(request: HttpRequest) -> HttpResponse:
    return _list(TableScope.open(request, None))


@router.post("/tables", response={200: Imports, **ERRORS})
def import_to_library(request: HttpRequest, brought: Body[ImportBody]) -> HttpResponse:
    """For the admin alone."""
    return _import(request, TableScope.open(request, None), brought)


@router.get("/tables/{slug:key}", response={200: Published, **ERRORS})
def read_library_table(request: HttpRequest, key: str, version: int | None = None) -> HttpResponse:
    return _read(TableScope.open(request, None), key, version)


@router.get("/campaigns/{slug:id}/tables", response={200: Tables, **ERRORS})
def list_tables(request: HttpRequest, id: str) -> HttpResponse:
    """The campaign's own tables, the library's and the built-ins. It can roll on those that are `picked`."""
    return _list(TableScope.open(request, id))


@router.post("/campaigns/{slug:id}/tables", response={200: Imports, **ERRORS})
def import_tables(request: HttpRequest, id: str, brought: Body[ImportBody]) -> HttpResponse:
    return _import(request, TableScope.open(request, id), brought)


@router.get("/campaigns/{slug:id}/tables/{slug:key}", response={200: Published, **ERRORS})
def read_table(request: HttpRequest, id: str, key: str, version: int | None = None) -> HttpResponse:
    return _read(TableScope.open(request, id), key, version)


@router.post("/campaigns/{slug:id}/tables/{slug:key}/pick", response={200: Tables, **ERRORS})
def pick_table(
    request: HttpRequest, id: str, key: str, use: Body[Annotated[Use, strictly(Use)]]
) -> HttpResponse:
    table_scope = TableScope.open(request, id)

    def write() -> str:
        picks.use(table_scope, key, use.picked, use.for_everyone)
        return key

    once(request, write)
    return _list(table_scope)


def _listed(table: WoundTable, picked: set[str]) -> Listed:
    return Listed(
        key=table.key,
        name=table.name,
        role=table.role,
        dice=table.dice,
        source=table.source,
        version=table.version or None,
        retired=table.retired,
        picked=table.key in picked,
    )


def _list(table_scope: TableScope) -> HttpResponse:
    picked = picks.keys_in_play(table_scope)
    return responses.json(Tables(tables=[_listed(table, picked) for table in table_scope.tables.values()]))


def _read(table_scope: TableScope, key: str, version: int | None) -> HttpResponse:
    published_table = table_scope.published_table(key, version)
    listed = _listed(table_scope.tables[key], picks.keys_in_play(table_scope))
    return responses.json(
        {**listed, "version": published_table.number, **published_table.table.model_dump(mode="json")}
    )


def _import(request: HttpRequest, table_scope: TableScope, brought: Import) -> HttpResponse:
    if not table_scope.editable:
        raise Http404
    readings = brought.readings()
    tables = [
        reading.table.model_copy(update={"role": brought.role or reading.table.role}) for reading in readings
    ]
    read = [
        table.model_dump(mode="json") | {"warnings": [*reading.warnings, *reading.hints]}
        for table, reading in zip(tables, readings, strict=True)
    ]
    if not brought.preview:
        batch = Batch(table_scope, [(table.name, table) for table in tables], brought.publish)
        keys = keys_of(once(request, batch.store).made, len(read))
        for answer, key, problems in zip(read, keys, batch.problems, strict=True):
            if key not in table_scope.tables:
                raise Http404
            answer.update(key=key, version=table_scope.tables[key].version or None, problems=problems)
    return responses.json({"tables": read})
