from contextlib import contextmanager

from tests.support.model import Model
from tests.support.rig import Programs, Rig, connect_agents
from tests.support.server import Server


@contextmanager
def unstarted_rig(folder):
    """Unlike `own_rig` it has both stand-in agents, and can outlive one test."""
    model = Model()
    server = connect_agents(Server(folder.resolve()), model, Programs.STAND_INS)
    try:
        yield Rig(server, model, "hermes", server.home)
    finally:
        server.stop()
        model.close()
