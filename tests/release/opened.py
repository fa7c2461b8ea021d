"""Today's server, started on what a release stored."""

import json
from contextlib import contextmanager
from pathlib import Path

from tests.release import freezing
from tests.release.stand_ins import unstarted_rig
from tests.support.streams import TurnStream

PINNED = Path(__file__).with_name("pinned")


class Opened:
    def __init__(self, release, rig):
        self.rig, self.server, self.model = rig, rig.server, rig.model
        self.shown = json.loads(freezing.filled_in((release / "shown.json").read_text("utf-8"), rig.server))
        self.ids = self.shown["ids"]
        self.missions_file = rig.server.file.read_bytes()


@contextmanager
def opening(release, folder):
    with unstarted_rig(folder) as rig:
        freezing.thaw(release / "stored", rig.server)
        opened = Opened(release, rig)
        rig.server.start()
        yield opened


def events_at(server, url):
    return [event._asdict() for event in TurnStream(server.operator, "GET", url).finish().events]
