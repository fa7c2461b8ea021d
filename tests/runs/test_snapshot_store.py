"""Snapshots that fail, get lost or take space."""

import os
import shutil
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from core.git import GitFailed
from runs.copies.rewrite import Rewrite
from runs.copies.store import SnapshotStore
from runs.copies.uncompressed import store_ahead_of_git
from tests.support.documents import fill
from tests.support.folders import contents, shell
from tests.support.http import refusal
from tests.support.runs import Run

MEGABYTE = 2**20


def size_of_snapshots(folder):
    return sum(file.stat().st_size for file in SnapshotStore.of(folder).path.rglob("*") if file.is_file())


def test_snapshot_that_fails_because_a_file_is_being_saved_is_taken_again(memory_rig, workspace, monkeypatch):
    fill(workspace, {"film": "whole"})
    failures = [GitFailed("short read while indexing film")] * 2
    git = SnapshotStore.git

    def failing_at_first(store, *arguments, **options):
        if "--add" in arguments and failures:
            raise failures.pop()
        return git(store, *arguments, **options)

    monkeypatch.setattr(SnapshotStore, "git", failing_at_first)

    run = Run.reviewed(memory_rig, "true")

    assert failures == []
    assert (run.copy / "film").read_text() == "whole"


def test_lost_snapshots_show_only_on_their_runs_page_and_an_intact_copy_can_be_accepted(memory_rig, workspace):
    accepted = Run.reviewed(memory_rig, "echo one > one.md")
    accepted.must("accept")
    in_review = Run.reviewed(memory_rig, "echo two > two.md", goal=3)
    fill(workspace, {"mine.md": "later"})
    store = SnapshotStore.of(workspace).path
    shutil.rmtree(store / "objects")
    (store / "objects").mkdir()
    shutil.rmtree(store / "refs/runs")

    for address in ("/agents/hermes/documents", "/__hermes_documents/delivered"):
        assert memory_rig.server.operator.get(address).status_code == 200
    assert "snapshots are gone" in accepted.page()
    assert refusal(in_review.post("accept")) == (409, "confirmation_required")
    assert "snapshots_lost" in in_review.warnings

    in_review.must("accept")
    assert sorted(contents(workspace)) == ["mine.md", "one.md", "two.md"]


def test_freeing_space_on_a_full_disk_writes_nothing_and_undo_still_works(memory_rig, workspace, monkeypatch):
    fill(workspace, {"photo": os.urandom(MEGABYTE)})
    before = contents(workspace)
    run = Run.reviewed(memory_rig, "echo edited >> photo")
    run.must("accept")
    store = SnapshotStore.of(workspace)
    store.git("repack", "--quiet")
    objects = set(store.path.glob("objects/*/*"))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Usage", "free")(1000))

    assert memory_rig.server.operator.post("/__hermes_runs/free-space").json() == {"ok": True}

    assert set(store.path.glob("objects/*/*")) <= objects
    run.must("undo")
    assert contents(workspace) == before


def test_deleting_a_run_frees_its_space(memory_rig, workspace):
    Run.reviewed(memory_rig, "touch kept", goal=3).must("accept")
    run = Run.reviewed(memory_rig, f"head -c {MEGABYTE} /dev/urandom > photo")
    run.must("reject")
    assert size_of_snapshots(workspace) > MEGABYTE

    memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()

    assert size_of_snapshots(workspace) < MEGABYTE / 10


def test_reject_does_not_wait_for_an_accept_in_another_folder(memory_rig, tmp_path, monkeypatch):
    (other := tmp_path / "other").mkdir()
    slow = Run.reviewed(memory_rig, "touch made")
    quick = Run.reviewed(memory_rig, "touch made", goal=3, place="folder", workspace=str(other))
    has_begun, may_go_on, swap = Event(), Event(), Rewrite._swap

    def held_up(rewrite):
        if rewrite.root != other:
            has_begun.set()
            assert may_go_on.wait(20)
        swap(rewrite)

    monkeypatch.setattr(Rewrite, "_swap", held_up)
    with ThreadPoolExecutor() as pool:
        accepting = pool.submit(slow.must, "accept")
        assert has_begun.wait(20)

        quick.must("reject")

        assert not accepting.done()
        may_go_on.set()
    assert accepting.result()["state"] == "accepted"


def test_a_large_photo_is_stored_as_git_itself_would_find_it(tmp_path):
    photo = os.urandom(3 * 2**20 + 1)
    (tmp_path / "canal.JPG").write_bytes(photo)
    (tmp_path / "link.jpg").symlink_to("canal.JPG")
    shell("git init -q --bare store", tmp_path)

    store_ahead_of_git(
        [tmp_path / name for name in ("canal.JPG", "link.jpg", "gone.jpg")], objects=tmp_path / "store/objects"
    )

    listing = shell("git -C store cat-file --batch-all-objects --batch-check", tmp_path)
    assert listing == f"{shell('git hash-object canal.JPG', tmp_path).strip()} blob {len(photo)}\n"
    shell("git -C store fsck --strict", tmp_path)
