"""Gives each run a port of its own, for the servers that its commands start."""

import random
import socket

from runs import selectors
from runs.models import Run

# These lie below the ports that the system hands out by itself, so none is taken by chance while a run rests.
PORTS = range(20_000, 30_000)


def port_for(run: Run) -> int:
    """The one that it had, unless some other program has taken that. Call it while nothing of the run is at work."""
    if run.surroundings.port and _is_free(run.surroundings.port):
        return run.surroundings.port
    taken = {other.port for other in selectors.open_runs().values_list("surroundings", flat=True)}
    candidates = random.sample(PORTS, len(PORTS))
    return next(port for port in candidates if port not in taken and _is_free(port))


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
