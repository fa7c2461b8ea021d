"""Accept and Undo, for work that goes to a branch."""

import pytest

from tests.support.autopilot import Piloted
from tests.support.documents import fill
from tests.support.folders import TEN_LINES, contents
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, request_run

EDIT_TOP = "sed -i '1s/.*/top/' a.txt"


def on_branch(rig, command="echo c > c.txt", **fields):
    return Run.reviewed(rig, command, branch="work", **fields)


def operators_side(repo):
    return contents(repo.path, with_git=False), repo("git symbolic-ref HEAD; git ls-files --stage; git worktree list")


class TestChoosing:
    def test_it_is_made_from_the_current_commit_and_remembered_on_the_mission(self, memory_rig, repo):
        run = on_branch(memory_rig)

        assert repo("git rev-parse work") == repo("git rev-parse main")
        assert (run.read()["branch"], memory_rig.server.missions()["mission"]["branch"]) == ("work", "work")

    def test_one_that_was_only_fetched_starts_where_the_remote_has_it(self, memory_rig, repo):
        repo.with_remote()
        repo.commit({"d.txt": "d\n"}, "a colleague")
        repo("git push -q origin main:work; git reset -q --hard HEAD~")

        on_branch(memory_rig)

        assert repo.subjects("work") == ["a colleague", "first"]

    def test_only_the_branch_in_the_request_counts(self, memory_rig, repo):
        on_branch(memory_rig)

        assert Run.reviewed(memory_rig, "true", goal=3).read()["branch"] is None

    @pytest.mark.parametrize("name", ["two words", "-f", "a..b", "HEAD", "refs/heads/x", "x/", "@{-1}", "main/x"])
    def test_a_name_that_git_cannot_use_is_refused(self, memory_rig, repo, name):
        response = request_run(memory_rig, branch=name)

        assert list(response.json()["fields"]) == ["branch"]
        assert repo("git branch") == "* main"

    def test_a_folder_that_is_not_in_git_can_have_none(self, memory_rig):
        assert "not in git" in request_run(memory_rig, branch="work").json()["fields"]["branch"]

    def test_a_run_in_the_folder_itself_can_have_none(self, memory_rig, repo):
        assert "branch" in request_run(memory_rig, branch="work", place="folder").json()["fields"]


class TestAccept:
    def test_it_is_one_commit_and_leaves_the_operators_side_alone(self, memory_rig, repo):
        repo("echo staged >> b.txt; git add b.txt; echo unstaged >> a.txt; echo new > new.txt")
        before = operators_side(repo)
        run = on_branch(memory_rig, f"test ! -e new.txt && {EDIT_TOP}; mv b.txt moved.txt; ln -s a.txt link")

        accepted = run.must("accept")

        assert operators_side(repo) == before
        assert repo("git diff --name-status main work") == "M\ta.txt\nA\tlink\nR100\tb.txt\tmoved.txt"
        assert repo("git log -1 --format='%H %an %s' work") == f"{accepted['commit']} The Operator {accepted['title']}"
        assert run.is_ticked
        repo("git fsck --strict")

    def test_the_agent_is_told_the_destination(self, memory_rig, repo):
        on_branch(memory_rig)

        told = memory_rig.model.asked[0].text
        assert "becomes one commit on that branch" in told
        assert "no remote" in told

    def test_the_operator_may_switch_branch_meanwhile(self, memory_rig, repo):
        run = on_branch(memory_rig, checks=["test -f c.txt"])
        repo("git switch -qc elsewhere; echo edit >> a.txt")

        assert run.warnings == {}
        assert run.must("accept")["state"] == "accepted"

    def test_it_has_the_agents_message(self, memory_rig, repo):
        on_branch(memory_rig, "echo c > c.txt; git add .; git commit -qm 'Add c'").must("accept")

        assert repo.subjects("work") == ["Add c", "first"]

    def test_work_that_changes_nothing_makes_no_commit(self, memory_rig, repo):
        assert on_branch(memory_rig, "true").must("accept")["commit"] is None
        assert repo.subjects("work") == ["first"]

    def test_it_is_signed_as_the_operators_commits_are(self, memory_rig, repo, home):
        repo(f"ssh-keygen -q -t ed25519 -N '' -f {home}/key; echo \"* $(cat {home}/key.pub)\" > {home}/signers")
        for name, value in {"gpg.format": "ssh", "user.signingKey": home / "key", "commit.gpgSign": "true"}.items():
            repo(f"git config {name} {value}")

        on_branch(memory_rig).must("accept")

        assert repo(f"git -c gpg.ssh.allowedSignersFile={home}/signers log -1 --format=%G? work") == "G"

    def test_an_identity_for_this_folder_alone_holds(self, memory_rig, repo, home):
        fill(home, {"at-work": "[user]\nemail = work@example.test\n"})
        repo(f"git config --global includeIf.gitdir:{repo.path}/.path {home}/at-work")

        on_branch(memory_rig).must("accept")

        assert repo("git log -1 --format=%ae work") == "work@example.test"

    def test_an_identity_for_this_work_tree_alone_holds(self, memory_rig, repo):
        repo("git config extensions.worktreeConfig true; git config --worktree user.email tree@example.test")

        on_branch(memory_rig).must("accept")

        assert repo("git log -1 --format=%ae work") == "tree@example.test"

    @pytest.mark.parametrize("folder", [".git/hooks", "dist/hooks"])
    def test_the_operators_hooks_run(self, memory_rig, repo, folder):
        repo(f"git config core.hooksPath {folder}" if folder != ".git/hooks" else "true")
        repo.hook("pre-commit", "sed -i s/c/tidy/ c.txt; git add c.txt", folder)
        repo.hook("commit-msg", 'echo "On: $(git branch --show-current)" >> "$1"', folder)
        run = on_branch(memory_rig)

        run.must("accept", message="Add c")

        assert (repo("git show work:c.txt"), repo("git log -1 --format=%B work")) == ("tidy", "Add c\nOn: work")
        run.must("undo")
        assert repo.subjects("work") == ["first"]

    def test_a_hook_that_refuses_leaves_the_run_in_review_with_its_words(self, memory_rig, repo):
        repo.hook("pre-commit", "echo 'c.txt: no licence header'; exit 1")
        run = on_branch(memory_rig)

        assert refusal(run.post("accept")) == (409, "conflict")

        assert "no licence header" in run.page()
        assert (repo.subjects("work"), run.is_ticked) == (["first"], False)
        memory_rig.model.says("Done.")
        run.must("send-back")
        run.reaches("review")
        assert "> c.txt: no licence header" in memory_rig.model.asked[-1].text

    def test_a_hook_that_the_agent_wrote_does_not_run(self, memory_rig, repo, tmp_path):
        repo("git config core.hooksPath hooks")
        write_hook = f"mkdir hooks; printf '#!/bin/sh\\ntouch {tmp_path}/ran' > hooks/pre-commit; chmod +x hooks/*"

        on_branch(memory_rig, write_hook).must("accept")

        assert not (tmp_path / "ran").exists()

    def test_the_operators_commits_are_kept_and_the_checks_run_again(self, memory_rig, repo):
        run = on_branch(memory_rig, EDIT_TOP, checks=["tail -1 a.txt"])
        repo.commit_on("work", {"a.txt": f"{TEN_LINES}bottom\n"})

        assert run.post("accept", message="ours").status_code == 202

        assert run.reaches("accepted")["checks"][0]["output"].strip() == "bottom"
        assert repo.subjects("work") == ["ours", "theirs", "first"]
        assert repo("git show work:a.txt | sed -n '1p;$p'") == "top\nbottom"

    def test_a_check_that_fails_on_the_moved_branch_commits_nothing(self, memory_rig, repo):
        run = on_branch(memory_rig, checks=["test ! -e veto"])
        repo.commit_on("work", {"veto": ""})

        run.post("accept")

        assert "the latest changes in the branch work" in run.reaches("review")["reason"]
        assert repo.subjects("work") == ["theirs", "first"]

    def test_a_clash_with_the_operators_commit_goes_to_the_agent(self, memory_rig, repo):
        run = on_branch(memory_rig, "echo agent > b.txt")
        repo.commit_on("work", {"b.txt": "operator\n"})

        assert "later commits on work" in run.post("accept").json()["error"]
        memory_rig.model.says(Step(shell="grep -q '<<<' b.txt && echo both > b.txt"), "Done.")
        run.must("update")
        run.reaches("review")
        run.must("accept")
        assert repo("git show work:b.txt") == "both"

    def test_a_branch_that_is_gone_loses_nothing(self, memory_rig, repo):
        run = on_branch(memory_rig)
        repo("git branch -D work")

        assert "The branch work is gone" in run.post("accept").json()["error"]
        repo("git branch work")
        assert run.must("accept")["state"] == "accepted"

    def test_a_failure_after_the_commit_takes_it_back(self, memory_rig, repo):
        run = on_branch(memory_rig)
        stored = memory_rig.server.file.read_bytes()
        repo.hook("post-commit", f"echo broken > {memory_rig.server.file}")

        assert refusal(run.post("accept")) == (409, "store_unreadable")

        memory_rig.server.file.write_bytes(stored)
        assert (repo.subjects("work"), run.read()["state"]) == (["first"], "review")

    def test_a_failure_after_a_hook_has_pushed_leaves_the_commit(self, memory_rig, repo):
        repo.with_remote()
        repo(f"git remote set-url origin {repo.path.parent}/remote.git")
        run = on_branch(memory_rig)
        stored = memory_rig.server.file.read_bytes()
        repo.hook("post-commit", f"git push -q origin work; echo broken > {memory_rig.server.file}")

        run.post("accept")

        memory_rig.server.file.write_bytes(stored)
        assert repo.subjects("work") == repo.subjects("origin/work") != ["first"]

    def test_an_ignored_deliverable_is_in_no_commit_and_later_goals_have_it(self, memory_rig, repo):
        piloted = Piloted(memory_rig, {1: [], 2: [1], 3: [], 4: []}, goal1={"deliverables": ["dist/app.whl"]})
        piloted.crew.first(1, Step(shell="mkdir dist; echo wheel > dist/app.whl; touch 1.txt"), Step("Done."))
        piloted.crew.first(2, Step(shell="cp dist/app.whl 2.txt"), Step("Done."))
        first = piloted.start(only=[1, 2], branch="work", workAhead=False).reaches(1, "review")

        assert "git ignores dist/app.whl" in first.must("accept")["reason"]

        assert repo("git diff --name-only main work") == "1.txt"
        assert piloted.reaches(2, "review").file("2.txt").text == "wheel\n"

    def test_documents_lists_and_serves_what_was_delivered(self, memory_rig, repo):
        on_branch(memory_rig, "echo '# Notes' > notes.md").must("accept")

        [document] = memory_rig.server.operator.get("/__hermes_documents/delivered").json()["documents"]

        assert memory_rig.server.operator.get(document["download"]).text == "# Notes\n"

    def test_work_ahead_ends_as_a_commit_for_each_goal(self, memory_rig, repo):
        piloted = Piloted(memory_rig, {1: [], 2: [1], 3: [2], 4: [3]}).start(only=[1, 2, 3], branch="work")

        piloted.reaches(3, "review").must("accept", confirm=True)

        assert repo("git log --format= --name-only main..work").split() == ["3.txt", "2.txt", "1.txt"]
        assert (repo("git show work:3.txt"), piloted.ticked) == ("saw 1.txt 2.txt a.txt b.txt", [1, 2, 3])
        assert piloted.read()["branch"] == "work"

    def test_free_up_space_leaves_nothing_of_ours_and_the_next_accept_works(self, memory_rig, repo):
        run = on_branch(memory_rig)

        memory_rig.server.operator.post("/__hermes_runs/free-space").raise_for_status()

        assert list(repo.path.glob(".git/mission-control/*")) == []
        assert run.must("accept")["commit"]


class TestWithTheBranchCheckedOut:
    def test_the_folder_follows_and_uncommitted_work_stays(self, memory_rig, repo):
        run = on_branch(memory_rig, f"{EDIT_TOP}; echo c > c.txt")
        repo("git switch -q work; echo bottom >> a.txt; echo staged >> b.txt; git add b.txt")

        run.must("accept")

        assert (repo("sed -n '1p;$p' a.txt"), repo.text("c.txt")) == ("top\nbottom", "c\n")
        assert (repo.status, repo("git show work:a.txt | tail -1")) == (" M a.txt\nM  b.txt", "line 10")
        run.must("undo")
        assert (repo.text("a.txt"), repo.status) == (f"{TEN_LINES}bottom\n", " M a.txt\nM  b.txt")

    @pytest.mark.parametrize("theirs", ["echo mine > b.txt", "echo mine > c.txt", "echo x >> a.txt; git add a.txt"])
    def test_uncommitted_work_in_the_way_is_named_and_nothing_changes(self, memory_rig, repo, theirs):
        run = on_branch(memory_rig, f"{EDIT_TOP}; echo agent > b.txt; echo c > c.txt")
        repo(f"git switch -q work; {theirs}")
        before = operators_side(repo)

        refused = run.post("accept")

        assert refusal(refused) == (409, "conflict")
        assert "You have work checked out" in refused.text
        assert (operators_side(repo), repo.subjects("work")) == (before, ["first"])

    def test_another_work_tree_that_has_it_follows(self, memory_rig, repo):
        run = on_branch(memory_rig)
        repo("git worktree add -q ../linked work")

        run.must("accept")

        linked = repo.beside("linked")
        assert (linked.text("c.txt"), linked.status, repo.status) == ("c\n", "", "")

    def test_it_waits_for_a_rebase_of_that_branch_and_no_other(self, memory_rig, repo):
        run = on_branch(memory_rig)
        repo.commit_on("work", {"b.txt": "work\n"})
        repo.commit({"b.txt": "main\n"})

        repo("! git rebase main work")
        assert refusal(run.post("accept")) == (409, "busy")
        repo("git rebase --abort; ! git rebase work main")
        assert run.must("accept")["state"] == "accepted"


class TestUndo:
    def test_the_last_commit_is_removed_if_nobody_else_has_it(self, memory_rig, repo):
        repo.with_remote()
        run = on_branch(memory_rig)
        run.must("accept")

        commit = repo("git rev-parse --short=10 work")

        assert f"Its commit {commit} is removed from work" in run.must("undo")["reason"]
        assert (repo.subjects("work"), run.is_ticked) == (["first"], False)

    @pytest.mark.parametrize("share", ["git push -q origin work", "git tag v1 work", "git branch mine work"])
    def test_a_commit_that_others_may_have_is_reverted(self, memory_rig, repo, share):
        repo.with_remote()
        run = on_branch(memory_rig)
        run.must("accept", message="Add c")
        repo(share)

        run.must("undo")

        assert repo.subjects("work") == ['Revert "Add c"', "Add c", "first"]
        assert repo("git diff main work") == ""

    def test_a_commit_is_reverted_if_its_branch_is_pushed_to_an_address_and_not_a_remote(self, memory_rig, repo):
        remote = repo.with_remote()
        run = on_branch(memory_rig)
        run.must("accept", message="Add c")
        repo(f"git push -qu {remote.path} work")

        run.must("undo")

        assert repo.subjects("work") == ['Revert "Add c"', "Add c", "first"]

    def test_a_further_commit_that_a_hook_made_goes_too(self, memory_rig, repo):
        repo.hook("post-commit", 'test -n "$AGAIN" || AGAIN=1 git commit -q --allow-empty -m further')
        run = on_branch(memory_rig)
        run.must("accept")

        run.must("undo")

        assert repo.subjects("work") == ["first"]

    def test_it_refuses_if_a_later_commit_changed_the_same_lines(self, memory_rig, repo):
        run = on_branch(memory_rig)
        run.must("accept", message="Add c")
        repo.commit_on("work", {"c.txt": "corrected\n"})

        assert refusal(run.post("undo", confirm=True)) == (409, "wrong_state")
        assert (repo.subjects("work"), run.is_ticked) == (["theirs", "Add c", "first"], True)

    def test_later_commits_stay(self, memory_rig, repo):
        run = on_branch(memory_rig)
        run.must("accept", message="Add c")
        repo.commit_on("work", {"d.txt": "d\n"})

        run.must("undo")

        assert repo.subjects("work") == ['Revert "Add c"', "theirs", "Add c", "first"]
        assert repo("git diff --name-only main work") == "d.txt"
