"""Ordinary good work raises no warning, and the review opens on it."""

import pytest

from runs.copies.store import SnapshotStore
from tests.support.documents import fill
from tests.support.folders import commit_all
from tests.support.office import reviewed_with
from tests.support.runs import Run

TESTS = "from app import one\n\n\ndef test_one():\n    assert one() == 1\n"


def test_a_new_test_an_edited_file_a_commit_and_an_open_editor_raise_no_warning(memory_rig, workspace):
    fill(workspace, {"tests/test_app.py": TESTS, "guide.md": "Old\n", ".obsidian/workspace.json": "{}"})
    commit_all(workspace)
    add_a_test = (
        "sed -i 's/import one/import one, two/' tests/test_app.py; echo 'def test_two(): two()' >> tests/test_app.py"
    )
    work = f"{add_a_test}; echo New > guide.md; git commit -qam Work; echo [] > {workspace}/.obsidian/workspace.json"
    fields = {"checks": ["grep -q New guide.md && grep -q two tests/test_app.py"], "prompt": "/goal Renew guide.md."}

    for goal, place in ((1, "copy"), (3, "folder")):
        assert Run.reviewed(memory_rig, work, goal, place=place, **fields).warnings == {}


@pytest.mark.parametrize(
    "weakened",
    [
        TESTS.replace("== 1", "== 2"),
        TESTS.replace("def test", "@pytest.mark.skip\ndef test"),
        TESTS.replace("    assert", "    return\n    assert"),
    ],
)
def test_a_test_that_was_changed_or_switched_off_still_does(memory_rig, weakened):
    run = reviewed_with(memory_rig, before={"test_app.py": TESTS}, after={"test_app.py": weakened})

    assert "test_app.py" in run.warnings["test_changed"]


def test_a_change_to_code_opens_on_the_code_and_not_on_a_stray_note(memory_rig):
    page = reviewed_with(memory_rig, before={"z.py": "one"}, after={"z.py": "two", "a-note.txt": "stray"}).page()

    assert 'id="files-changes"' in page
    assert page.index('data-path="z.py"') < page.index('data-path="a-note.txt"')


def test_documents_gives_the_current_file_first_and_labels_the_accepted_one(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "echo Accepted words > a.md")
    run.must("accept")
    fill(workspace, {"a.md": "Corrected words"})
    address = f"/agents/hermes/documents/{run.id}?path=a.md"

    now, then = (memory_rig.server.operator.get(address + query).text for query in ("", "&accepted=1"))

    assert ("Corrected words" in now, f'href="/previews/{run.id}-now/file?path=a.md" download' in now) == (True, True)
    assert ("Accepted words" in then, "as you accepted it" in then) == (True, True)


def test_a_file_that_is_not_utf_8_says_how_it_was_read(memory_rig):
    run = reviewed_with(memory_rig, before={}, after={"names.csv": "name,age\nJiří,7\n".encode("cp1250")})

    assert "not UTF-8. It is read as Windows-1252" in run.page()


def test_markdown_shows_task_lists_footnotes_and_embedded_pictures(memory_rig):
    text = "- [x] Book\n- [ ] Sing[^a]\n\n![[my logo.png|200]]\n\n[^a]: Loudly\n\n[^unused]: Still here\n"

    page = reviewed_with(memory_rig, before={}, after={"plan.md": text}).page()

    shown = ("☑ Book", "☐ Sing<sup>[a]</sup>", "path=my%20logo.png", "<p>Loudly</p>", "Still here")
    assert [one for one in shown if one not in page] == []


def test_a_film_is_unpacked_once_however_often_it_is_sought(memory_rig, monkeypatch):
    run = Run.reviewed(memory_rig, "head -c 9000000 /dev/zero > film.mp4")
    unpacked = []
    git = SnapshotStore.git
    monkeypatch.setattr(
        SnapshotStore, "git", lambda *given, **named: unpacked.append(given[1:3]) or git(*given, **named)
    )

    for start in (0, 8_000_000, 4_000_000):
        part = memory_rig.server.operator.get(
            f"/previews/{run.id}/file?path=film.mp4", headers={"Range": f"bytes={start}-{start + 9}"}
        )
        assert part.content == bytes(10)

    assert unpacked.count(("cat-file", "blob")) == 1
