import shutil

from websockets.sync.client import connect

from tests.support.plans import make_store
from tests.support.server import wait_until


def backup_count(server):
    return len(list((server.state / "backups").rglob("*.json")))


def test_edit_in_place_is_announced(seeded):
    wait_until(lambda: backup_count(seeded))
    with connect(f"ws://127.0.0.1:{seeded.port}/__live", proxy=None) as live:
        seeded.file.write_text("{}")

        assert live.recv(timeout=20) == "changed"


def test_folder_that_appears_later_and_a_symlinks_target_are_both_watched(own_server, tmp_path):
    server = own_server()
    shutil.rmtree(server.file.parent)
    server.start()
    target = tmp_path / "real.json"

    server.file.parent.mkdir()
    server.write(make_store(1))
    wait_until(lambda: backup_count(server) == 1)
    target.write_text('{"missions": {}}')
    server.file.unlink()
    server.file.symlink_to(target)
    wait_until(lambda: backup_count(server) == 2)
    target.write_text('{"missions": {}, "active": null}')

    assert wait_until(lambda: backup_count(server) == 3)
