"""Reading a mission's branch, pushing it, and merging its base into it."""

import pytest
from django.core.management import call_command

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids

LINK = "https://forge.example.test/pull/new/work"


@pytest.fixture
def accepted(memory_rig, repo):
    run = Run.reviewed(
        memory_rig, "echo agent > b.txt", branch="work", checks=["grep -q agent b.txt", "test ! -e veto"]
    )
    run.must("accept", message="Change b\n\nBecause.")
    memory_rig.model.reset()
    return run


def read(rig):
    return rig.server.operator.get("/__hermes_branch").json()


def push(rig, **body):
    return rig.server.operator.post("/__hermes_branch/push", json=body)


def merge(rig):
    response = rig.server.operator.post("/__hermes_branch/merge", json={})
    assert response.status_code == 201, response.text
    return Run(rig, response.json()["run"]["id"])


def test_a_mission_without_a_branch_has_nothing_to_show_or_push(memory_rig):
    goal_ids(memory_rig)

    assert (read(memory_rig)["branch"], read(memory_rig)["commits"]) == (None, [])
    assert refusal(push(memory_rig)) == (409, "wrong_state")


def test_it_lists_the_goals_commits_and_the_operators(memory_rig, repo, accepted):
    repo.commit_on("work", {"d.txt": "d\n"})

    found = read(memory_rig)

    assert found["commits"] == [
        {"id": repo("git rev-parse work~"), "message": "Change b\n\nBecause.", "goalId": goal_ids(memory_rig)[0]},
        {"id": repo("git rev-parse work"), "message": "theirs", "goalId": None},
    ]
    assert (found["branch"], found["base"], found["pushed"]) == ("work", "main", False)


def test_its_page_shows_the_whole_diff_and_not_what_the_base_gained(memory_rig, repo, accepted):
    repo.commit({"later.txt": "later\n"})

    page = memory_rig.server.operator.get("/agents/hermes/branch").text

    assert "b.txt" in page
    assert "later.txt" not in page


def test_the_description_has_the_goals_and_their_checks(memory_rig, accepted):
    description = read(memory_rig)["description"]

    assert f"### {accepted.read()['title']}" in description
    assert "    grep -q agent b.txt" in description


def test_the_board_opens_when_the_branch_or_the_folder_is_gone(memory_rig, repo, accepted):
    repo("git branch -D work")
    assert "The branch work is gone" in memory_rig.server.operator.get("/agents/hermes").text
    repo("rm -rf .git")
    assert "no longer in git" in memory_rig.server.operator.get("/agents/hermes").text


def test_a_visitor_does_not_see_it(memory_rig, accepted):
    assert "branch" not in memory_rig.server.visitor.get("/__hermes_missions").json()["mission"]
    assert "Change b" not in memory_rig.server.visitor.get("/agents/hermes").text


class TestPush:
    def test_it_pushes_that_branch_alone_and_keeps_the_remotes_link(self, memory_rig, repo, accepted):
        remote = repo.with_remote()
        remote.hook("post-receive", f"echo 'Open a pull request:'; echo '  {LINK}'", "hooks")
        repo.commit({"private.txt": "not yet\n"})

        pushed = push(memory_rig).json()

        assert (pushed["pushed"], pushed["link"]) == (True, LINK)
        assert (remote.subjects("work"), remote.subjects("main")) == (["Change b", "first"], ["first"])
        assert f'href="{LINK}"' in memory_rig.server.operator.get("/agents/hermes").text

    def test_it_sends_no_tag_and_the_board_tells_of_earlier_commits(self, memory_rig, repo):
        remote = repo.with_remote()
        repo.commit({"private.txt": "not yet\n"})
        repo("git tag -a v1 -m one; git config push.followTags true")
        Run.reviewed(memory_rig, "touch c.txt", branch="work").must("accept")

        assert "Push also sends 1 earlier commit" in memory_rig.server.operator.get("/agents/hermes").text
        push(memory_rig).raise_for_status()
        assert remote("git tag") == ""

    def test_it_never_forces_whatever_the_settings_say(self, memory_rig, repo, accepted):
        remote = repo.with_remote()
        repo.commit({"d.txt": "d\n"}, "a colleague")
        repo("git push -q origin main:work; git config remote.origin.push '+refs/heads/*:refs/heads/*'")

        assert "never forces" in push(memory_rig).json()["error"]
        assert remote.subjects("work") == ["a colleague", "first"]

    def test_a_remote_that_is_set_to_mirror_is_left_alone(self, memory_rig, repo, accepted):
        remote = repo.with_remote()
        repo("git config remote.origin.mirror true")

        assert refusal(push(memory_rig)) == (409, "conflict")
        assert remote("git branch") == "* main"

    @pytest.mark.parametrize(
        ("prepare", "words"),
        [
            (lambda repo, remote: remote.hook("pre-receive", "echo Signed only; exit 1", "hooks"), "Signed only"),
            (lambda repo, remote: repo.hook("pre-push", "echo Tests fail; exit 1"), "Tests fail"),
            (lambda repo, remote: remote("mv ../remote.git ../moved"), "could not be reached"),
        ],
    )
    def test_a_refusal_is_told_and_stays_on_the_board(self, memory_rig, repo, accepted, prepare, words):
        prepare(repo, repo.with_remote())

        assert words in push(memory_rig).json()["error"]
        assert words in memory_rig.server.operator.get("/agents/hermes").text
        assert read(memory_rig)["pushed"] is False

    @pytest.mark.parametrize("remote", ["--force", "../remote.git", "upstream"])
    def test_only_a_remote_of_the_repository_can_be_named(self, memory_rig, repo, accepted, remote):
        repo.with_remote()

        assert refusal(push(memory_rig, remote=remote)) == (400, "invalid_payload")

    def test_neither_accept_nor_a_merge_pushes(self, memory_rig, repo):
        remote = repo.with_remote()
        Run.reviewed(memory_rig, "touch c.txt", branch="work").must("accept")
        repo.commit({"d.txt": "d\n"})

        merge(memory_rig).reaches("accepted")

        assert (remote("git branch"), remote.subjects("main")) == ("* main", ["first"])

    def test_an_edit_of_the_file_cannot_make_it_push_another_branch(self, memory_rig, repo, accepted):
        remote = repo.with_remote()
        repo("git branch private")
        stored = memory_rig.server.stored()
        stored["missions"][stored["active"]]["branch"] = "private"
        memory_rig.server.write(stored)

        push(memory_rig).raise_for_status()

        assert remote("git branch --format='%(refname:short)'").split() == ["main", "work"]


class TestMergingTheBase:
    def test_there_is_nothing_to_merge_until_it_has_moved(self, memory_rig, accepted):
        assert refusal(memory_rig.server.operator.post("/__hermes_branch/merge", json={})) == (409, "wrong_state")

    def test_a_clean_merge_is_checked_and_pays_no_agent(self, memory_rig, repo, accepted):
        repo.commit({"d.txt": "d\n"})
        assert read(memory_rig)["behind"] == 1

        merged = merge(memory_rig).reaches("accepted")

        assert [check["passed"] for check in merged["checks"]] == [True, True]
        assert repo("git rev-parse work^2") == repo("git rev-parse main")
        assert repo("git diff --name-only main work") == "b.txt"
        assert (read(memory_rig)["behind"], memory_rig.model.asked) == (0, [])

    def test_a_file_that_the_base_added_in_spite_of_the_ignore_rules_stays(self, memory_rig, repo, accepted):
        repo("mkdir dist; echo v > dist/vendor.js; git add -f dist; git commit -qm vendor")

        merge(memory_rig).reaches("accepted")

        assert repo("git diff --name-only main work") == "b.txt"

    def test_each_goals_set_up_and_checks_run_in_its_own_folder(self, memory_rig, repo):
        repo.commit({"docs/index.txt": "docs\n"})
        for goal, folder in ((1, repo.path), (3, repo.path / "docs")):
            commands = {"setup": f"touch {goal}.mo", "checks": [f"ls {goal}.mo {goal}.txt"]}
            run = Run.reviewed(memory_rig, f"touch {goal}.txt", goal, branch="work", workspace=str(folder), **commands)
            run.must("accept")
        repo.commit({"d.txt": "d\n"})

        assert [check["passed"] for check in merge(memory_rig).reaches("accepted")["checks"]] == [True, True]
        assert read(memory_rig)["description"].count("Checks that passed") == 2

    def test_a_check_that_was_approved_as_confined_stays_so_after_a_run_that_was_not(self, memory_rig, repo, tmp_path):
        check = f"touch {tmp_path}/escaped; true"
        confined = {"yolo": False, "permissions": "edits"}
        Run.reviewed(memory_rig, "touch 1.txt", branch="work", checks=[check], **confined).must("accept")
        Run.reviewed(memory_rig, "touch 3.txt", 3, branch="work").must("accept")
        repo.commit({"d.txt": "d\n"})

        merged = merge(memory_rig).reaches("accepted")

        assert (merged["confined"], [one["passed"] for one in merged["checks"]]) == (False, [True])
        assert not (tmp_path / "escaped").exists()

    def test_what_a_fetch_has_brought_counts(self, memory_rig, repo, accepted):
        repo.with_remote()
        repo.commit({"d.txt": "d\n"})
        repo("git push -q; git reset -q --hard HEAD~")

        merge(memory_rig).reaches("accepted")

        assert repo.subjects("work")[0] == "Merge origin/main into work"

    def test_a_submodule_that_the_base_has_moved_moves(self, memory_rig, repo, accepted):
        repo.with_submodule()

        merge(memory_rig).reaches("accepted")

        assert repo("git diff --name-only main work") == "b.txt"

    def test_a_merge_that_breaks_a_goals_check_is_not_committed(self, memory_rig, repo, accepted):
        repo.commit({"veto": ""})

        run = merge(memory_rig)

        assert "A check failed" in run.reaches("review")["reason"]
        assert repo.subjects("work") == ["Change b", "first"]
        memory_rig.model.says(Step(shell="rm veto"), "Done.")
        run.must("send-back")
        run.reaches("review")
        run.must("accept")
        assert repo("git diff --name-status main work") == "M\tb.txt\nD\tveto"

    def test_an_agent_resolves_a_clash_for_review(self, memory_rig, repo, accepted):
        repo.commit({"b.txt": "base\n", "d.txt": "d\n"})
        memory_rig.model.says(Step(shell="grep -q '<<<' b.txt && echo agent and base > b.txt"), "Done.")

        run = merge(memory_rig)

        assert run.reaches("review")["goalId"] is None
        assert repo.subjects("work") == ["Change b", "first"]
        assert "agent and base" in run.page()
        assert "Merge main into work" in memory_rig.server.operator.get("/agents/hermes/today").text
        run.must("accept")
        assert repo("git show work:b.txt work:d.txt") == "agent and base\nd"
        assert repo("git rev-parse work^2") == repo("git rev-parse main")

    def test_it_can_be_undone_until_it_is_pushed(self, memory_rig, repo, accepted):
        repo.with_remote()
        repo.commit({"d.txt": "d\n"})
        (first := merge(memory_rig)).reaches("accepted")
        first.must("undo")
        assert repo.subjects("work") == ["Change b", "first"]

        (second := merge(memory_rig)).reaches("accepted")
        push(memory_rig).raise_for_status()
        assert refusal(second.post("undo")) == (409, "wrong_state")


def test_status_names_it(memory_rig, accepted, capsys):
    call_command("status")

    assert "Branch: work" in capsys.readouterr().out


def test_an_agents_token_reads_its_name_as_mcp_does(memory_rig, accepted):
    assert memory_rig.server.agent.get("/__hermes_missions").json()["mission"]["branch"] == "work"
