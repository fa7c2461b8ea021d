"""The evidence of which files a run changed, where it has no snapshots."""

import asyncio
from shutil import which

import pytest

from runs.copies.untracked import ChangeTracker
from tests.support.folders import shell


@pytest.fixture
def changes_made_by(tmp_path):
    def track(command, folder):
        tracker = ChangeTracker(folder, kept_in=tmp_path / "kept")
        asyncio.run(tracker.begin())
        shell(command, folder)
        return dict(zip(("files", "diff", "note"), asyncio.run(tracker.changes()), strict=True))

    return track


def test_diff_leaves_out_what_was_there_before_and_the_repository_is_untouched(changes_made_by, workspace):
    shell(
        "git init -q; echo built > .gitignore; mkdir site; cd site; echo one > a; echo old > gone; git add ..;"
        "git -c user.name=t -c user.email=t@example.test commit -qm first; echo mine >> a; echo mine > untracked;"
        "git config core.fsmonitor 'touch hooked'",
        workspace,
    )
    before = shell("find .git -type f | sort | xargs cksum", workspace)

    changes = changes_made_by("echo theirs >> a; unlink gone; echo x > 'né w'; echo x > built", workspace / "site")

    assert changes["files"] == [
        ("a", "changed"),
        ("gone", "deleted"),
        ("né w", "added"),
    ]
    assert "+theirs" in changes["diff"]
    assert "+mine" not in changes["diff"]
    assert shell("find .git -type f | sort | xargs cksum", workspace) == before
    assert list(workspace.rglob("hooked")) == []


def test_plain_folder_lists_its_changes(changes_made_by, workspace):
    shell("echo one > a; echo old > gone; echo same > kept", workspace)

    changes = changes_made_by("echo two >> a; unlink gone", workspace)

    assert changes["files"] == [("a", "changed"), ("gone", "deleted")]


def test_tracked_file_counts_though_ignored_and_a_nested_repository_is_named(changes_made_by, workspace):
    shell(
        "git init -q; echo one > kept; git add .; git -c user.name=t -c user.email=t@example.test commit -qm first;"
        "printf 'kept\\nprivate\\n' >> .git/info/exclude",
        workspace,
    )

    changes = changes_made_by("echo two >> kept; touch private; git init -q sub; touch sub/file", workspace)

    assert changes["files"] == [("kept", "changed")]
    assert "sub/" in changes["note"]


@pytest.mark.parametrize("start", ["true", "git init -q"])
def test_our_own_state_folder_is_left_out(changes_made_by, workspace, settings, start):
    settings.STATE_DIR = workspace / "state"
    shell(f"{start}; mkdir state", workspace)

    changes = changes_made_by("touch state/ours theirs", workspace)

    assert changes["files"] == [("theirs", "added")]


def test_repository_is_listed_like_a_plain_folder_where_git_is_too_old(
    changes_made_by, workspace, tmp_path, monkeypatch
):
    shell("git init -q; echo one > a", workspace)
    # Before 2.31, git does not know --path-format, and rev-parse prints what it does not know.
    (old_git := tmp_path / "git").write_text(
        f'#!/bin/sh\ncase "$*" in *--path-format=*) echo --path-format=absolute;; esac\nexec {which("git")} "$@"\n'
    )
    old_git.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    changes = changes_made_by("echo two >> a", workspace)

    assert changes["files"] == [("a", "changed")]
