"""The evidence of which files a run changed."""

import subprocess

import pytest

from tests.support.model import Step
from tests.support.runs import Run

pytestmark = [pytest.mark.stand_in, pytest.mark.only("claude-code")]


def shell(command, folder):
    env = {"PATH": "/usr/bin:/bin", "HOME": str(folder)}
    return subprocess.run(command, shell=True, cwd=folder, env=env, check=True, capture_output=True, text=True).stdout


def test_diff_leaves_out_what_was_there_before_and_the_repository_is_untouched(rig):
    shell(
        "git init -q; echo built > .gitignore; mkdir site; cd site; echo one > a; echo old > gone; git add ..;"
        "git -c user.name=t -c user.email=t@example.test commit -qm first; echo mine >> a; echo mine > untracked;"
        "git config core.fsmonitor 'touch hooked'",
        rig.workspace,
    )
    before = shell("find .git -type f | sort | xargs cksum", rig.workspace)
    rig.model.says(Step(shell="echo theirs >> a; unlink gone; echo x > 'né w'; echo x > built"), "Finished.")

    changes = Run.start(rig, workspace=str(rig.workspace / "site")).reaches("review")["changes"]

    assert [tuple(file.values()) for file in changes["files"]] == [
        ("a", "changed"),
        ("gone", "deleted"),
        ("né w", "added"),
    ]
    assert ("+theirs" in changes["diff"], "+mine" in changes["diff"]) == (True, False)
    assert shell("find .git -type f | sort | xargs cksum", rig.workspace) == before
    assert list(rig.workspace.rglob("hooked")) == []


def test_plain_folder_lists_its_changes(rig):
    shell("echo one > a; echo old > gone; echo same > kept", rig.workspace)
    rig.model.says(Step(shell="echo two >> a; unlink gone"), "Finished.")

    changes = Run.start(rig).reaches("review")["changes"]

    assert [tuple(file.values()) for file in changes["files"]] == [("a", "changed"), ("gone", "deleted")]


def test_tracked_file_counts_though_ignored_and_a_nested_repository_is_named(rig):
    shell(
        "git init -q; echo one > kept; git add .; git -c user.name=t -c user.email=t@example.test commit -qm first;"
        "printf 'kept\\nprivate\\n' >> .git/info/exclude",
        rig.workspace,
    )
    rig.model.says(Step(shell="echo two >> kept; touch private; git init -q sub; touch sub/file"), "Finished.")

    changes = Run.start(rig).reaches("review")["changes"]

    assert (changes["files"], "sub/" in changes["note"]) == ([{"path": "kept", "kind": "changed"}], True)


def test_folder_that_has_gone_says_so(rig):
    rig.model.says(Step(shell=f"rmdir {rig.workspace}"), "Finished.")

    assert "folder is gone" in Run.start(rig, checks=["true"]).reaches("failed")["reason"]
