"""On a real disk that ignores letter case, as a Mac's does: exFAT, mounted from a file. That needs root."""

import os
import shutil
import subprocess
import unicodedata

import pytest

from tests.support.documents import fill
from tests.support.folders import commit_all, contents
from tests.support.runs import Run

COMPOSED = unicodedata.normalize("NFC", "café")
DECOMPOSED = unicodedata.normalize("NFD", "café")


def renaming(old, new):
    """In two steps, since `mv` takes both names for the same folder there."""
    return f"mv {old} between && mv between {new}"


@pytest.fixture
def folder(tmp_path):
    if not (os.geteuid() == 0 and shutil.which("mount.exfat-fuse") and os.access("/dev/loop-control", os.W_OK)):
        pytest.skip("It needs root, loop devices, exfat-fuse and exfatprogs.")
    image = tmp_path / "disk.img"
    image.write_bytes(bytes(8 * 2**20))
    (disk := tmp_path / "disk").mkdir()
    subprocess.run(["mkfs.exfat", image], check=True, capture_output=True)
    if subprocess.run(["mount", "-t", "exfat-fuse", "-o", "loop", image, disk], check=False).returncode:
        pytest.skip("This computer cannot mount a disk image.")
    (disk / "work").mkdir()
    assert (disk / "WORK").exists()
    yield disk / "work"
    subprocess.run(["umount", "--lazy", disk], check=True)


RENAMES = [("photos", "Photos"), ("notes.txt", "NOTES.txt"), (COMPOSED, DECOMPOSED), (COMPOSED, COMPOSED.upper())]
FILES = {"photos/a.jpg": "a", "photos/deep/b.jpg": "b", "notes.txt": "notes", f"{COMPOSED}/menu": "menu"}


@pytest.mark.parametrize(("old", "new"), RENAMES, ids=ascii)
def test_reject_of_a_new_spelling_loses_no_file_and_restores_the_old(memory_rig, folder, old, new):
    fill(folder, FILES)
    before = contents(folder)
    run = Run.reviewed(memory_rig, renaming(old, new), place="folder", workspace=str(folder))

    run.must("reject")

    assert contents(folder) == before


@pytest.mark.parametrize(("old", "new"), RENAMES, ids=ascii)
def test_new_spelling_can_be_accepted_and_undone(memory_rig, folder, old, new):
    fill(folder, FILES)
    before = contents(folder)
    run = Run.reviewed(memory_rig, renaming(old, new), workspace=str(folder))

    run.must("accept")
    assert contents(folder) == {path.replace(old, new): content for path, content in before.items()}

    run.must("undo")
    assert contents(folder) == before


def test_copy_has_the_disks_spelling_where_gits_differs(memory_rig, folder):
    fill(folder, {"readme.md": "text"})
    commit_all(folder)
    (folder / "readme.md").rename(folder / "README.md")

    run = Run.reviewed(memory_rig, "touch made", workspace=str(folder))

    assert sorted(contents(run.copy, with_git=False)) == ["README.md", "made"]


def test_two_names_that_the_disk_cannot_tell_apart_are_refused(memory_rig, folder):
    fill(folder, {"notes.txt": "mine"})
    run = Run.reviewed(memory_rig, "echo theirs > NOTES.txt", workspace=str(folder))

    assert run.post("accept").json()["code"] == "conflict"
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"notes.txt": "mine"}
