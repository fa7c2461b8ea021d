"""Which kind of destination a run has."""

from runs.landing.base import Destination
from runs.landing.folder import FolderDestination
from runs.records import Record


def destination_of(record: Record) -> Destination:
    return FolderDestination(record)
