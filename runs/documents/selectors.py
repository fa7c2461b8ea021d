"""The documents that a caller sees: the operator's, or the demo's."""

from dataclasses import replace

from django.conf import settings

from core.caller import Caller
from runs.documents.deliveries import Delivery, deliveries_by_mission
from runs.documents.demo import SampleFolder, sample_trash
from runs.documents.document import Document
from runs.documents.folder import DocumentsFolder, Listing
from runs.documents.search import Search
from runs.documents.trash import Trash, TrashedFile


def folder_for(caller: Caller) -> DocumentsFolder | SampleFolder:
    return SampleFolder() if caller.demo else DocumentsFolder(settings.DOCUMENTS_DIR)


def in_folder(caller: Caller, search: Search) -> tuple[list[Document], Listing]:
    """Newest first. The listing tells what could not be looked at."""
    listing = folder_for(caller).listing()
    files = sorted(listing.files, key=lambda file: (-file.modified_at.timestamp(), file.path))
    return list(filter(search.finds, files)), listing


def delivered(caller: Caller, search: Search) -> list[list[Delivery]]:
    """A list for each mission. Without a search, no run's files are looked at until they are asked for."""
    groups = ([_found(delivery, search) for delivery in group] for group in deliveries_by_mission(caller))
    return [found for group in groups if (found := [one for one in group if one])]


def in_trash(caller: Caller, search: Search) -> list[TrashedFile]:
    files = sample_trash() if caller.demo else Trash(settings.DOCUMENTS_DIR).files()
    return [file for file in files if search.finds_in(file.path)]


def _found(delivery: Delivery, search: Search) -> Delivery | None:
    """A run's delivery, as far as the search finds it."""
    titles = (delivery.title, delivery.mission.title if delivery.mission else "")
    if search.finds_in(*titles):
        return delivery
    matches = [document for document in delivery.documents if search.finds(document, *titles)]
    return (
        replace(delivery, matches=matches)
        if matches or search.finds_in(*titles, delivery.run.account.summary)
        else None
    )
