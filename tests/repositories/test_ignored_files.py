"""The ignored files that a copy lacks, and a first check that fails for a wrong set-up."""

import pytest

from runs.copies.lacking import Ignored
from tests.support.autopilot import Piloted
from tests.support.documents import fill
from tests.support.model import Step
from tests.support.runs import Run

IGNORED = {
    "locale/de.mo": "de",
    "locale/fr/x.mo": "french",
    "dist/app.whl": "wheel",
    "dist/id_rsa": "k",
    ".env": "K=1",
}
LISTING = "find . -name '*.mo' -o -path './dist/*' -o -name .env | sort > found"


@pytest.fixture
def repo(repo):
    fill(repo.path, IGNORED)
    return repo


def listed_for(rig):
    return rig.server.operator.get("/agents/hermes/run/folder", params={"workspace": str(rig.workspace)}).text


def test_groups_have_their_sizes_and_a_secret_is_in_no_other_group(tmp_path):
    fill(tmp_path, IGNORED | {".venv/pyvenv.cfg": "", "node_modules/x/y.js": "", "a/__pycache__/x.pyc": ""})
    ignored = Ignored(tmp_path, ["locale/de.mo", "locale/fr/x.mo", "dist", ".env", ".venv", "node_modules"])

    assert [(one.name, one.files, one.size, one.is_secret) for one in ignored.groups()] == [
        ("*.mo", 2, 8, False),
        ("dist/", 1, 5, False),
        (".env", 1, 3, True),
        ("secrets in dist/", 1, 1, True),
    ]
    assert ignored.installed == [".venv/", "node_modules/"]


def test_nothing_is_ticked_for_the_operator(memory_rig, repo):
    page = listed_for(memory_rig)

    assert 'value="*.mo"' in page
    assert "May hold a secret" in page
    assert "checked" not in page


def test_the_agent_is_told_what_its_copy_lacks(memory_rig, repo):
    run = Run.reviewed(memory_rig, LISTING)

    assert run.file("found").text == ""
    assert run.read()["lacking"] == [".env", "dist/", "*.mo"]
    assert "which your copy lacks: .env, dist/, *.mo." in memory_rig.model.asked[0].text


@pytest.mark.parametrize("branch", ["", "work"])
def test_a_chosen_group_is_brought_remembered_and_never_merged_back(memory_rig, repo, branch):
    first = Run.reviewed(memory_rig, f"{LISTING}; echo x > locale/de.mo", bring=["*.mo", "dist/"], branch=branch)

    assert first.file("found").text == "./dist/app.whl\n./locale/de.mo\n./locale/fr/x.mo\n"
    assert first.changed == {"found": "added"}
    first.must("accept")
    assert repo.text("locale/de.mo") == "de"
    assert 'value="*.mo" checked' in listed_for(memory_rig)
    assert Run.reviewed(memory_rig, "true", goal=3, branch=branch).read()["lacking"] == [".env"]


def test_autopilot_brings_the_chosen_groups(memory_rig, repo):
    piloted = Piloted(memory_rig, {1: []} | {n: [1] for n in (2, 3, 4)}, goal1={"checks": ["test -f locale/de.mo"]})

    assert piloted.start(only=[1], bring=["*.mo"]).reaches(1, "review").read()["lacking"] == [".env", "dist/"]


def test_a_group_that_was_missed_can_be_brought_to_a_paused_run(memory_rig, repo):
    run = Run.start(memory_rig, place="copy", checks=["test -f locale/de.mo"])
    run.reaches("paused")
    asked = len(memory_rig.model.asked)

    run.must("bring", group="*.mo")
    run.must("resume")

    assert run.reaches("review")["lacking"] == [".env", "dist/"]
    assert (len(memory_rig.model.asked), "stays_behind" in run.warnings) == (asked, False)
    assert 'value="*.mo" checked' in listed_for(memory_rig)


def test_the_indonesian_translation_is_no_secret(tmp_path):
    fill(tmp_path, {"id_ID/app.mo": ""})

    assert [(one.name, one.is_secret) for one in Ignored(tmp_path, ["id_ID/app.mo"]).groups()] == [("*.mo", False)]


def test_a_name_that_is_no_group_brings_nothing(memory_rig, repo, tmp_path):
    fill(tmp_path, {"outside.txt": "theirs"})

    run = Run.reviewed(memory_rig, LISTING, bring=["../outside.txt", str(tmp_path), "*", "../"])

    assert run.file("found").text == ""
    assert not (run.copy.parent / "outside.txt").exists()


@pytest.mark.parametrize(
    ("check", "missing"),
    [
        ("no-such-linter .", "no-such-linter"),
        ("sh -c 'no-such-linter .'", "no-such-linter"),
        ("python3 -c 'import absent_library'", "absent_library"),
        (".venv/bin/pytest", ".venv/bin/pytest"),
    ],
)
def test_a_missing_program_or_package_is_told_before_the_agent_is_paid(memory_rig, repo, check, missing):
    fill(repo.path, {".venv/pyvenv.cfg": "", ".venv/bin/pytest": ""})

    run = Run.start(memory_rig, place="copy", checks=[check])

    assert f"{missing} is not installed" in run.reaches("paused")["reason"]
    assert memory_rig.model.asked == []


@pytest.mark.parametrize("check", ["./new-script.sh", "python3 -c 'import greeting'", "grep -q x absent.txt"])
def test_a_check_that_lacks_only_the_work_starts_the_agent(memory_rig, repo, check):
    work = "echo true > new-script.sh; chmod +x new-script.sh; touch greeting.py; echo x > absent.txt"

    run = Run.reviewed(memory_rig, work, checks=[check], prompt="/goal Write the module greeting.")

    assert run.read()["checks"][0]["passedBefore"] is False


def test_a_corrected_set_up_mends_it(memory_rig, repo):
    run = Run.start(memory_rig, place="copy", checks=["PATH=$PWD/dist:$PATH; linter"])
    run.reaches("paused")
    memory_rig.model.says("Done.")

    run.must("correct", setup="mkdir dist; ln -s /bin/true dist/linter")
    run.must("resume")

    assert run.reaches("review")["checks"][0]["passedBefore"] is True


def test_the_operator_can_go_on_if_installing_it_is_the_goal(memory_rig, repo):
    run = Run.start(memory_rig, place="copy", checks=["PATH=$PWD:$PATH; linter"])
    run.reaches("paused")
    memory_rig.model.says(Step(shell="ln -s /bin/true linter"), "Done.")

    run.must("resume")

    assert run.reaches("review")["checks"][0]["passed"] is True
