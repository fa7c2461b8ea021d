"""The real server, on a session bus of its own, where the test plays the desktop's power manager."""

import shutil
import subprocess
import threading
from contextlib import suppress

import pytest

from tests.support.runs import Run
from tests.support.server import wait_until

jeepney = pytest.importorskip("jeepney")
blocking = pytest.importorskip("jeepney.io.blocking")

pytestmark = pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="dbus-daemon is not installed")


@pytest.fixture
def bus():
    command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
    with subprocess.Popen(command, env={"PATH": "/usr/bin:/bin"}, stdout=subprocess.PIPE, text=True) as daemon:
        yield daemon.stdout.readline().strip()
        daemon.terminate()


@pytest.fixture
def requests(bus):
    """The names of the calls that GNOME's session manager has got."""
    heard = []
    connection = blocking.open_dbus_connection(bus)
    connection.send_and_get_reply(jeepney.message_bus.RequestName("org.gnome.SessionManager"))

    def serve():
        with suppress(ConnectionError):
            while message := connection.receive():
                if message.header.message_type is jeepney.MessageType.method_call:
                    heard.append(message.header.fields[jeepney.HeaderFields.member])
                    connection.send(jeepney.new_method_return(message, "u", (1,)))

    threading.Thread(target=serve, daemon=True).start()
    return heard


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_computer_is_kept_awake_only_while_a_run_is_at_work(own_rig, bus, requests):
    rig = own_rig(start=False)
    rig.server.env["DBUS_SESSION_BUS_ADDRESS"] = bus
    rig.server.start()

    run = Run.start_held(rig)
    wait_until(lambda: requests == ["Inhibit"])

    run.must("pause")
    wait_until(lambda: requests == ["Inhibit", "Uninhibit"])
