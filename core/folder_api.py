"""The routes behind the folder field."""

from pathlib import Path

from rest_framework import fields
from rest_framework.request import Request

from core.endpoints import get, post
from core.folders import Found, folder_create, folder_lookup
from core.outputs import Fields, answer, texts
from core.payloads import LONGEST_PATH, Payload, Text, TypedPath


class FolderQuery(Payload):
    path = Text(max_length=LONGEST_PATH, allow_blank=True, default="")


class NewFolderPayload(Payload):
    path = TypedPath()


LookupAnswer = answer(
    "FolderLookup",
    found=fields.ChoiceField(list(Found)),
    completions=fields.ListField(child=fields.CharField()),
    hasMore=fields.BooleanField(source="has_more"),
)


@get("Complete the path of a folder", FolderQuery, LookupAnswer)
def look_up(request: Request, path: str) -> Fields:
    return vars(folder_lookup(path))


@post("Create a folder", NewFolderPayload, answer("Folder", **texts("path")))
def create(request: Request, path: Path) -> Fields:
    return {"path": str(folder_create(path=path))}
