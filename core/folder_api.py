"""The routes behind the folder field."""

from pathlib import Path

from rest_framework import fields
from rest_framework.request import Request

from core.endpoints import get, post
from core.folder_browsing import folder_listing
from core.folders import Found, folder_create, folder_lookup
from core.outputs import Fields, answer, output, texts
from core.payloads import Payload, Text, TypedPath

# Encoded in a query, a longer path may not fit the 16 KiB that the server reads of a request's first line.
LONGEST_IN_A_QUERY = 1024


class FolderQuery(Payload):
    path = Text(max_length=LONGEST_IN_A_QUERY, allow_blank=True, default="")


class NewFolderPayload(Payload):
    path = TypedPath()


LookupAnswer = answer(
    "FolderLookup",
    found=fields.ChoiceField(list(Found)),
    completions=fields.ListField(child=fields.CharField()),
    hasMore=fields.BooleanField(source="has_more"),
)
NamedFolderOutput = output("NamedFolder", **texts("name", "path"))
ListingAnswer = answer(
    "FolderListing",
    trail=NamedFolderOutput(many=True),
    places=NamedFolderOutput(many=True),
    folders=NamedFolderOutput(many=True),
    hasMore=fields.BooleanField(source="has_more"),
    files=fields.ListField(child=fields.CharField()),
    fileCount=fields.IntegerField(source="file_count"),
    readable=fields.BooleanField(),
)


@get("Complete the path of a folder", FolderQuery, LookupAnswer)
def look_up(request: Request, path: str) -> Fields:
    return vars(folder_lookup(path))


@get("List what is in a folder", FolderQuery, ListingAnswer)
def browse(request: Request, path: str) -> Fields:
    return vars(folder_listing(path))


@post("Create a folder", NewFolderPayload, answer("Folder", **texts("path")))
def create(request: Request, path: Path) -> Fields:
    return {"path": str(folder_create(path=path))}
