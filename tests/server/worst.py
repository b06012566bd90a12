"""Bodies and files that are as costly to refuse as their size allows."""

import io
import json
import zipfile

from openpyxl import Workbook

from config.middleware import MAX_ESCAPED_BYTES
from rules.values import MAX_JSON_VALUES
from tests.formats import CAMPAIGN, TABLE

# Just few enough to be parsed, and so to reach validation.
MANY = MAX_JSON_VALUES - 1_000
WRONG_ITEMS = json.dumps([0] * MANY)
UNKNOWN_KEYS = json.dumps({f"k{n:x}": 0 for n in range(MANY)})


def filled(size, piece, before="", after=""):
    return before + piece * ((size - len(before) - len(after)) // len(piece)) + after


def api_bodies(size):
    """For any route. Every list and object is in one body, since each is checked whatever the others hold."""
    lists, objects = ("rolls", "sheets", "characters"), ("plans", "charts", "settings")
    share = MANY // 20
    keys = {f"k{n:x}": 0 for n in range(share)}
    wrong = {"type": "downtime"} | dict.fromkeys(lists, [0] * share) | dict.fromkeys(objects, keys)
    return {
        "empty lists": filled(size, "[],", "[", "[]]"),
        "a long key": filled(size // 10, "x", '{"type":"end_fight","', '":0}'),
        "wrong items": json.dumps(wrong | {"action": wrong} | keys),
    }


def action_bodies(size):
    return {
        "deep nesting": filled(MANY, "["),
        "a long number": filled(size, "9", '{"type":"advance","count":', "}"),
        "a long name": filled(size, "x", '{"type":"add_character","name":"', '"}'),
        "unknown keys": '{"type":"end_fight",' + UNKNOWN_KEYS[1:],
        "wrong rolls": f'{{"type":"end_fight","rolls":{WRONG_ITEMS}}}',
        "wrong plans": f'{{"type":"downtime","plans":{UNKNOWN_KEYS}}}',
    }


def json_files(size, before, after):
    """What could stand between those two texts, where a list of objects should."""
    keys = ",".join(f'"{n:x}":0' for n in range(size // 12))
    return {
        "wrong items": filled(size, "0,", before + "[", "0]" + after),
        "empty objects": filled(size, "{},", before + "[", "{}]" + after),
        "one item of empty lists": filled(size, "[],", before + '[{"name":[', "[]]}]" + after),
        "unknown keys": f"{before}[{{{keys}}}]{after}",
        "deep nesting": filled(size, "[", before),
    }


def around(document, *path):
    """The document's text before and after the value at that path."""
    within = document
    for step in path[:-1]:
        within = within[step]
    within[path[-1]] = "HERE"
    return json.dumps(document).split('"HERE"')


def text_files(size):
    return {
        "one line": filled(size, "1 "),
        "lines": filled(size, "1\n"),
        "cells": filled(size, ",", "d6,Wound\n1"),
        "tags": filled(size, "<td>", "<table><tr>"),
    }


def pastes(size):
    """A page shows these again, escaped. One wide character makes each of the others take four bytes."""
    return {
        "too many quotes": filled(size, "'", "🩹"),
        "the most quotes": filled(MAX_ESCAPED_BYTES // 24 - 100, "'", "🩹"),
        "the most lines": filled(MAX_ESCAPED_BYTES // 4 - 100, "1\n", "🩹"),
    }


def table_files(size):
    export = around(json.loads(TABLE.read_bytes()), "tables", 0, "rows", 0, "wound", "effects")
    return text_files(size) | json_files(size, *export)


def calendar_files(size):
    return text_files(size) | json_files(size, '{"static_data":{"year_data":{"timespans":', "}}}")


def campaign_files(size):
    """The file is read in pieces, so only one of these needs to be of the full size."""
    before, after = around(json.loads(CAMPAIGN.read_bytes()), "characters", 0, "wounds")
    largest = filled(size, "[],", before + "[", "[]]" + after)
    return json_files(size // 40, before, after) | {"the largest": largest}


def swollen_workbook():
    """A small file whose one sheet unpacks to 60 MB."""
    Workbook().save(plain := io.BytesIO())
    with (
        zipfile.ZipFile(plain) as parts,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        for name in parts.namelist():
            file.writestr(
                name, parts.read(name).replace(b"<sheetData>", b"<sheetData>" + b"<row/>" * 10_000_000)
            )
    return packed.getvalue()
