"""A command that works in the operator's repository works the same way in the copy, except that it cannot push."""

from dataclasses import replace

import pytest

from tests.support.documents import fill
from tests.support.folders import contents
from tests.support.repositories import Repo
from tests.support.runs import Run

LFS = "git lfs install; git lfs track '*.bin'"
CRYPT = "git-crypt init; echo 'secret.txt filter=git-crypt diff=git-crypt' > .gitattributes"
VIEWS = (
    "git status --short --branch",
    "git diff",
    "git diff --cached",
    "git log --oneline --decorate --all",
    "git describe --tags --always --dirty",
    "git config user.email",
)
both_destinations = pytest.mark.parametrize("branch", ["", "work"], ids=["folder", "branch"])


def assert_same_view(rig, repo, *commands):
    """They run as checks, which are confined."""
    run = Run.reviewed(rig, "true", yolo=False, permissions="edits", checks=[*VIEWS, *commands])
    seen = {check["command"]: check["output"].strip() for check in run.read()["checks"]}
    assert seen == {command: repo(command).strip() for command in seen}
    assert run.changed == {}
    return run


def test_it_has_every_branch_and_tag_and_the_staged_work(memory_rig, repo):
    repo.with_remote()
    repo("git tag -a v1 -m one; git remote set-head origin main; git switch -qc feature --track origin/main")
    repo.commit({"c.txt": "c\n"})
    repo("echo staged >> a.txt; git add a.txt; echo unstaged >> b.txt; echo new > new.txt")

    commands = ("git diff --check main", "git diff --stat origin/main", "git log --oneline origin/HEAD @{upstream}")
    assert_same_view(memory_rig, repo, *commands)


def test_it_cannot_push_by_a_remote_or_by_a_path(memory_rig, repo):
    remote = repo.with_remote()
    before = contents(remote.path), contents(repo.path)
    pushes = ("", "origin HEAD", f"{remote.path} HEAD:other", f"{repo.path} HEAD:other")
    command = "".join(f"git push {one} 2>/dev/null || echo refused >> log; " for one in pushes)

    run = Run.reviewed(memory_rig, f"git commit -q --allow-empty -m mine; {command}")

    assert run.file("log").text == "refused\n" * len(pushes)
    assert (contents(remote.path), contents(repo.path)) == before


def test_it_has_no_login_of_the_operators(memory_rig, repo):
    repo("git remote add origin https://me:s3cret@example.test/r.git; git config http.extraHeader 'Bearer s3cret'")
    repo("git config submodule.x.url https://me:s3cret@example.test/x.git; git config gitlab.token s3cret")

    run = Run.reviewed(memory_rig, "true")

    assert "s3cret" not in (run.copy / ".git/config").read_text()


@pytest.mark.parametrize(
    ("init", "before_commit", "afterwards"),
    [
        pytest.param("", LFS, "true", id="lfs"),
        pytest.param("", CRYPT, "true", id="git-crypt"),
        pytest.param("", "git config core.fileMode false", "chmod +x secret.txt data.bin", id="no file mode"),
        pytest.param("--object-format=sha256", "true", "true", id="sha-256"),
        pytest.param("", "git config core.autocrlf true", "rm secret.txt; git checkout -q .", id="line ends"),
    ],
)
@both_destinations
def test_gits_own_view_decides_what_is_uncommitted(
    memory_rig, workspace, home, init, before_commit, afterwards, branch
):
    files = {"secret.txt": "plain\n", "data.bin": "large\n"}
    repo = Repo.made(workspace, home, files, init=init, before_commit=before_commit)
    repo(afterwards)
    work = 'test -z "$(git status --porcelain)" && rm secret.txt data.bin && git checkout -- . && touch clean'

    run = Run.reviewed(
        memory_rig,
        f"{work}; for f in secret.txt data.bin; do sed -i 'p' $f; done",
        yolo=False,
        permissions="edits",
        branch=branch,
    )

    assert run.changed == {"clean": "added", "secret.txt": "changed", "data.bin": "changed"}
    assert "uncommitted_changed" not in run.warnings
    accepted = run.must("accept", commit=True, message="Double them")
    assert repo.subjects(branch or "main") == ["Double them", "first"], accepted["reason"]
    repo(f"git switch -q {branch or 'main'}")
    assert (repo.text("secret.txt"), repo.text("data.bin"), repo.status) == ("plain\n" * 2, "large\n" * 2, "")
    assert ("git-lfs" in repo("git cat-file blob HEAD:data.bin")) == (before_commit == LFS)
    assert repo("git cat-file blob HEAD:secret.txt | grep -ac GITCRYPT || true") == str(int(before_commit == CRYPT))


def test_a_sparse_checkout_shows_nothing_as_deleted(memory_rig, workspace, home):
    repo = Repo.made(workspace, home, {"in/a.txt": "a\n", "out/b.txt": "b\n"})
    repo("git sparse-checkout set in")

    assert_same_view(memory_rig, repo, "git sparse-checkout list", "git show HEAD:out/b.txt")


def test_a_commit_on_a_branch_keeps_what_is_outside_a_sparse_checkout(memory_rig, workspace, home):
    repo = Repo.made(workspace, home, {"in/a.txt": "a\n", "out/b.txt": "b\n"})
    repo("git sparse-checkout set in")

    Run.reviewed(memory_rig, "test ! -e out && echo c > in/c.txt", branch="work").must("accept")

    assert repo("git ls-tree -r --name-only work").split() == ["in/a.txt", "in/c.txt", "out/b.txt"]


@pytest.mark.parametrize("meanwhile", ["true", "git sparse-checkout disable"])
def test_a_file_that_a_sparse_checkout_left_out_is_never_committed_as_deleted(memory_rig, workspace, home, meanwhile):
    repo = Repo.made(workspace, home, {"in/a.txt": "a\n", "out/b.txt": "b\n"})
    repo("git sparse-checkout set in")
    Run.reviewed(memory_rig, "touch in/c.txt", branch="work").must("accept")
    repo(meanwhile)

    Run.reviewed(memory_rig, "mkdir -p out; echo new >> out/b.txt", goal=3, branch="work").must("accept")

    assert repo("git show work:out/b.txt") == ("new" if meanwhile == "true" else "b\nnew")


@pytest.mark.parametrize("option", ["--filter=blob:none", "--depth=1"])
def test_a_partial_or_shallow_clone_can_show_its_history(memory_rig, repo, option):
    repo.commit({"b.txt": "second\n"})
    repo(f"git config uploadpack.allowFilter true; git clone -q {option} file://{repo.path} ../clone")
    clone = repo.beside("clone")
    clone("echo edited >> b.txt")

    assert_same_view(replace(memory_rig, workspace=clone.path), clone, "git log --patch --format=%s")


def test_a_linked_work_tree_is_copied_with_its_own_branch(memory_rig, repo):
    repo("git worktree add -q ../linked -b side")
    linked = repo.beside("linked")

    assert_same_view(replace(memory_rig, workspace=linked.path), linked, "git branch --show-current")


def test_a_repository_of_another_user_that_is_trusted_has_its_history(memory_rig, repo):
    if repo("id -u") != "0":
        pytest.skip("Only root can give a folder to another user.")
    repo(f"git config --global safe.directory {repo.path}; chown -R 4321 .")

    assert_same_view(memory_rig, repo)


def test_ignore_rules_under_xdg_config_home_hold(memory_rig, repo, tmp_path, monkeypatch):
    fill(tmp_path, {"settings/git/ignore": "*.private\n"})
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    fill(repo.path, {"diary.private": "mine"})

    run = Run.reviewed(memory_rig, "ls *.private > found; touch new.private; git status --porcelain > status")

    assert (run.file("found").text, run.file("status").text) == ("", "?? found\n?? status\n")


def test_a_cache_that_ignores_itself_stays_ignored(memory_rig, repo):
    cache = {".pytest_cache/.gitignore": "*\n", ".pytest_cache/v/nodeids": "old"}
    fill(repo.path, cache)
    # As pytest does, it writes its .gitignore only into a folder that it makes itself.
    like_pytest = "mkdir .pytest_cache && echo '*' > .pytest_cache/.gitignore; echo new > .pytest_cache/last"

    run = Run.reviewed(memory_rig, f"{like_pytest}; echo c > c.txt")

    assert run.changed == {"c.txt": "added"}
    assert run.must("accept")["state"] == "accepted"


class TestSubmodules:
    @pytest.fixture(autouse=True)
    def library(self, repo):
        return repo.with_submodule()

    def test_they_are_submodules_in_the_copy(self, memory_rig, repo):
        commands = (
            "git submodule update --init",
            "git submodule status | cut -c-9",
            "git -C vendor/lib log --oneline",
        )

        assert_same_view(memory_rig, repo, *commands, "cat vendor/lib/lib.txt")

    def test_a_branchs_copy_has_them_even_if_the_operators_branch_does_not(self, memory_rig, repo):
        repo("git branch work; git checkout -q --recurse-submodules HEAD~")

        run = Run.reviewed(memory_rig, "cp vendor/lib/lib.txt c.txt; git status --porcelain > status", branch="work")

        assert (run.file("c.txt").text, run.file("status").text) == ("library\n", "?? c.txt\n?? status\n")
        run.must("accept")
        assert repo("git diff --name-only work~ work").split() == ["c.txt", "status"]

    def test_an_edit_inside_one_reaches_the_folder_and_is_left_out_of_the_commit(self, memory_rig, repo):
        run = Run.reviewed(memory_rig, "echo more >> vendor/lib/lib.txt; echo c > c.txt")

        reason = run.must("accept", commit=True)["reason"]

        assert "but for those in vendor/lib" in reason
        assert (repo("git show --name-only --format="), repo.status) == ("c.txt", " M vendor/lib")

    def test_an_edit_inside_one_cannot_go_to_a_branch(self, memory_rig, repo):
        run = Run.reviewed(memory_rig, "echo more >> vendor/lib/lib.txt; echo c > c.txt", branch="work")

        assert "vendor/lib" in run.post("accept").json()["error"]
        assert repo.subjects("work") == repo.subjects("main")

    @both_destinations
    def test_a_new_one_is_never_committed_as_plain_files(self, memory_rig, repo, library, branch):
        run = Run.reviewed(memory_rig, f"git submodule add {library.path} second", branch=branch)
        assert "second" in run.warnings["submodule_changed"]

        assert "submodule" in run.post("accept", commit=True).text

        assert repo.subjects(branch or "main") == ["submodule", "first"]


class TestAFolderInsideARepository:
    @pytest.fixture
    def repo(self, workspace, home):
        files = {"CLAUDE.md": "Rules\n", "apps/web/page.txt": "page\n", "packages/ui/button.txt": "button\n"}
        return Repo.made(workspace, home, files)

    @pytest.fixture
    def web(self, memory_rig, repo):
        return replace(memory_rig, workspace=repo.path / "apps/web")

    def test_the_copy_has_the_whole_repository(self, web, repo):
        assert_same_view(web, repo.beside("work/apps/web"), "cat ../../CLAUDE.md ../../packages/ui/button.txt")

    def test_work_outside_the_folder_is_shown_accepted_committed_and_undone(self, web, repo):
        before = contents(repo.path, with_git=False)
        run = Run.reviewed(web, "echo red >> ../../packages/ui/button.txt; echo new >> page.txt; echo x > ../x.txt")

        assert run.changed == {"page.txt": "changed", "../../packages/ui/button.txt": "changed", "../x.txt": "added"}
        assert "+++ b/../../packages/ui/button.txt" in run.read()["changes"]["diff"]
        assert run.file("../../packages/ui/button.txt").text == "button\nred\n"
        assert "mission-control-up" not in run.page()
        run.must("accept", commit=True)
        assert (repo.text("packages/ui/button.txt"), repo.status, len(repo.subjects())) == ("button\nred\n", "", 2)
        run.must("undo")
        assert contents(repo.path, with_git=False) == before

    def test_work_outside_the_folder_goes_to_a_branch(self, web, repo):
        Run.reviewed(web, "echo red >> ../../packages/ui/button.txt; rm page.txt", branch="work").must("accept")

        assert repo("git diff --name-status main work") == "D\tapps/web/page.txt\nM\tpackages/ui/button.txt"
