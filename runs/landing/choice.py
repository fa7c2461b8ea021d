"""Which kind of destination a run has."""

from runs.landing.base import Destination
from runs.landing.branch import BranchDestination
from runs.landing.folder import FolderDestination
from runs.records import Record


def destination_of(record: Record) -> Destination:
    return BranchDestination(record) if record.run.branch else FolderDestination(record)
