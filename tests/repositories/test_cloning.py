"""On a real disk that can clone files: XFS, mounted from a file. That needs root."""

import os
import shutil
import subprocess

import pytest

from tests.support.runs import Run

PHOTO = 40 * 2**20


@pytest.fixture
def disk(tmp_path):
    if not (os.geteuid() == 0 and shutil.which("mkfs.xfs") and os.access("/dev/loop-control", os.W_OK)):
        pytest.skip("It needs root, loop devices and xfsprogs.")
    image = tmp_path / "disk.img"
    image.touch()
    os.truncate(image, 400 * 2**20)
    (disk := tmp_path / "disk").mkdir()
    subprocess.run(["mkfs.xfs", "-m", "reflink=1", image], check=True, capture_output=True)
    if subprocess.run(["mount", "-o", "loop", image, disk], check=False).returncode:
        pytest.skip("This computer cannot mount a disk image.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_large_file_takes_no_space_in_the_copy_and_is_still_its_own(memory_rig, disk, settings):
    settings.STATE_DIR = disk / "state"
    (folder := disk / "photos").mkdir()
    (folder / "canal.jpg").write_bytes(photo := os.urandom(PHOTO))
    os.sync()
    used = shutil.disk_usage(disk).used

    run = Run.reviewed(memory_rig, "echo note > note.txt", workspace=str(folder))

    os.sync()
    # The snapshot has the one further copy.
    assert PHOTO < shutil.disk_usage(disk).used - used < 1.5 * PHOTO
    assert (run.changed, (run.copy / "canal.jpg").read_bytes()) == ({"note.txt": "added"}, photo)
    (run.copy / "canal.jpg").write_text("edited")
    assert (folder / "canal.jpg").read_bytes() == photo
