import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_usable_on_phone_and_desktop,
    button,
    clipboard,
    link,
    title,
    visit,
    wait_until_live,
)
from tests.support.autopilot import Piloted, writing
from tests.support.documents import fill
from tests.support.folders import contents
from tests.support.model import Step
from tests.support.repositories import Repo
from tests.support.runs import Run

PATIENTLY = {"timeout": 180_000}
LINK = "https://forge.example.test/pull/new/release"
# Each goal's work needs another part of the repository, and its check needs nothing that a fresh clone lacks.
WORK = {
    1: ("cat vendor/lib/lib.txt logo.bin > 1.txt", "cat vendor/lib/lib.txt logo.bin | cmp - 1.txt"),
    2: ("cp de.mo 2.txt && cp 1.txt built.bin", "grep -q Hallo 2.txt && cmp 1.txt built.bin"),
    3: ("git describe --abbrev=0 > 3.txt && git add 3.txt && git commit -qm 'Name the last release'", "grep v1 3.txt"),
}


@pytest.mark.real_too
@pytest.mark.only("claude-code")
@pytest.mark.timeout(600)
def test_three_goals_reach_a_pushed_branch_while_the_operator_works_on(own_rig, open_page):
    rig = own_rig(both_agents=True)
    files = {"app.txt": "app\n", "logo.bin": "a large logo\n", ".gitignore": "*.mo\n.env\n"}
    repo = Repo.made(rig.workspace, rig.server.home, files, before_commit="git lfs install; git lfs track '*.bin'")
    repo.with_submodule()
    repo("git tag -a v1 -m one")
    remote = repo.with_remote()
    remote.hook("post-receive", f"echo {LINK}", "hooks")
    fill(repo.path, {"de.mo": "Hallo\n", ".env": "KEY=1\n", "app.txt": "half done\n", "notes.txt": "mine\n"})
    checks = {f"goal{number}": {"checks": [check]} for number, (_, check) in WORK.items()}
    mission = Piloted(rig, {1: [], 2: [1], 3: [2], 4: [3]}, goal4={"actor": "human"}, **checks)
    for number, (command, _) in WORK.items():
        mission.crew.first(number, writing(number, f"test ! -e notes.txt -a ! -e .env && {command}"))

    page = open_page(rig.server, "/agents/claude-code/autopilot", width=390, color_scheme="dark")
    page.get_by_label("Folder").first.fill(str(repo.path))
    page.get_by_label("de.mo").check()
    expect(page.get_by_label(".env")).not_to_be_checked()
    page.get_by_label("A branch").check()
    expect(page.get_by_text("your uncommitted work is not in them")).to_be_visible()
    expect(page.get_by_label("Name of the branch")).to_have_value("mission/publish-a-field-guide-to-canal-wildlife")
    page.get_by_label("Name of the branch").fill("release")
    page.get_by_label("Agent for goal 2").select_option("hermes")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Start autopilot").click()
    expect(page.locator("#autopilot")).to_contain_text("Autopilot is on")
    repo("git switch -qc hotfix; echo more >> app.txt; git add app.txt")

    link(page, "Review 3 results").click(**PATIENTLY)
    for number in WORK:
        repo(f"echo {number} >> notes.txt")
        operators = contents(repo.path, with_git=False), repo.status
        expect(title(page)).to_have_text(f"Finish step {number}", **PATIENTLY)
        wait_until_live(page)
        if number == 1:
            page.get_by_label("Message for the commit").fill("Join the library and the logo")
            assert_usable_on_phone_and_desktop(page)
        page.locator("#accept").click()
        mission.reaches(number, "accepted")
        assert (contents(repo.path, with_git=False), repo.status) == operators

    visit(page, "/agents/claude-code")
    card = page.locator("#branch")
    subjects = ["Join the library and the logo", "Finish step 2", "Name the last release"]
    expect(card.get_by_role("listitem")).to_contain_text(subjects)
    button(card, "Push to origin").click()
    expect(link(card, LINK)).to_be_visible(**PATIENTLY)
    button(card, "Copy description").click()
    assert WORK[2][1] in clipboard(page)
    assert_usable_on_phone_and_desktop(page)
    link(card, "All changes").click()
    expect(page.locator("#review")).to_contain_text("Hallo")
    assert_usable_on_phone_and_desktop(page)

    assert (contents(repo.path, with_git=False), repo.status) == operators
    assert (repo("git branch --show-current"), repo.status) == ("hotfix", "M  app.txt\n?? notes.txt")
    assert rig.server.sql("SELECT agent, count(*) FROM missions_run GROUP BY 1") == [("claude-code", 2), ("hermes", 1)]
    repo(f"git clone -q --recurse-submodules --branch release file://{remote.path} ../fresh")
    fresh = repo.beside("fresh")
    for _, check in WORK.values():
        fresh(check)
    assert (fresh("git lfs ls-files --name-only").split(), fresh.text("app.txt")) == (
        ["built.bin", "logo.bin"],
        "app\n",
    )


@pytest.mark.only("hermes")
def test_one_click_merges_the_base_and_an_agent_resolves_its_clash(own_rig, open_page):
    rig = own_rig()
    repo = Repo.made(rig.workspace, rig.server.home, {"a.txt": "a\n"})
    Run.reviewed(rig, "echo agent > a.txt", branch="work").must("accept")
    repo.commit({"a.txt": "base\n"})
    rig.model.says(Step(shell="echo both > a.txt"), "Done.")
    page = open_page(rig.server, width=390, color_scheme="dark")

    button(page, "Merge it in").click()

    expect(title(page)).to_have_text("Merge main into work")
    expect(page.locator("#accept")).to_be_visible(**PATIENTLY)
    assert_usable_on_phone_and_desktop(page)
    page.locator("#accept").click()
    expect(button(page, "Undo")).to_be_visible()
    assert (repo("git show work:a.txt"), repo("git rev-parse work^2")) == ("both", repo("git rev-parse main"))


@pytest.mark.only("hermes")
def test_the_run_form_offers_a_branch_only_for_a_folder_in_git(own_rig, open_page):
    rig = own_rig()
    repo = Repo.made(rig.workspace, rig.server.home, {"a.txt": "a\n"})
    Run.reviewed(rig, "true", branch="work").must("reject")
    goal = rig.server.missions()["mission"]["mini_goals"][0]
    page = open_page(rig.server, f"/agents/hermes/run?goal={goal['id']}")
    expect(page.get_by_label("A branch")).to_be_checked()

    page.get_by_label("My folder").check()
    page.get_by_label("Folder").first.fill(str(rig.server.home))
    expect(page.get_by_label("A branch")).to_be_hidden()
    page.get_by_label("Folder").first.fill(str(repo.path))
    expect(page.get_by_label("A branch")).to_be_visible()
    button(page, "Start the run").click()

    expect(page.locator("#run-form")).to_have_count(0)
    assert rig.server.operator.get("/__hermes_runs").json()["runs"][0]["branch"] is None
