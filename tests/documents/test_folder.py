"""Listing and searching the documents folder, and its trash."""

import errno
import os

import pytest

from runs.documents import folder as folder_module
from runs.documents import search
from runs.documents.trash import TRASH
from tests.support.documents import fill
from tests.support.http import refusal

API, PAGE = "/__hermes_documents", "/agents/hermes/documents"


def listed(app, **query):
    return [one["path"] for one in app.operator.get(API, params=query).json()["documents"]]


def post(app, action, **body):
    return app.operator.post(f"{API}/{action}", json=body)


def delete(app, document_id):
    return post(app, "delete", id=document_id).json()["trashed"]["id"]


def in_trash(app):
    return [one["path"] for one in app.operator.get(f"{API}/trash").json()["trash"]]


def test_the_newest_comes_first_and_a_missing_folder_is_not_made(app, folder):
    folder.rmdir()
    assert "There is nothing in" in app.operator.get(PAGE, params={"in": "folder"}).text
    assert post(app, "empty-trash", confirm=True).json()["deleted"] == 0
    assert not folder.exists()

    fill(folder, {"old.md": "a", "deep/new.md": "b", "node_modules/x/README.md": "c"})
    os.utime(folder / "old.md", (0, 0))

    assert listed(app) == ["deep/new.md", "old.md"]
    assert listed(app, offset=1) == ["old.md"]


def test_a_folder_that_cannot_be_read_is_named(app, folder):
    folder.rmdir()
    folder.write_text("A file, not a folder")

    assert "could not be read: not a directory" in app.operator.get(PAGE, params={"in": "folder"}).text
    assert app.operator.get(API).json()["complete"] is False


def test_a_huge_subfolder_pushes_out_nothing_above_it(app, folder, monkeypatch):
    monkeypatch.setattr(folder_module, "MOST_ENTRIES", 5)
    fill(folder, {**{f"a/{number}.md": "" for number in range(9)}, "z.md": ""})

    assert "z.md" in listed(app)
    assert "the deepest are left out" in app.operator.get(PAGE).text


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("SWAP", {"Swap.md", "page.html"}),
        ("swap cafe", {"Swap.md"}),
        ("crème", {"costs.csv"}),
        ("r&d", {"page.html"}),
        ("color", set()),
        (" ", {"Swap.md", "page.html", "costs.csv"}),
    ],
)
def test_search_finds_every_word_in_the_name_or_the_text(app, folder, words, found):
    page = "<style>p { color: red }</style><p>Swap R&amp;D</p>"
    fill(folder, {"Swap.md": "At the Café", "page.html": page, "costs.csv": "Crème,2".encode("utf-16")})

    assert set(listed(app, q=words)) == found


def test_search_sees_an_edit_and_says_when_it_read_only_some(app, folder, monkeypatch):
    fill(folder, {"a.md": "heron", "b.md": "heron"})
    assert listed(app, q="otter") == []
    fill(folder, {"a.md": "an otter"})
    assert listed(app, q="otter") == ["a.md"]

    monkeypatch.setattr(search, "MOST_READ", 1)

    assert "searched by name alone" in app.operator.get(PAGE, params={"q": "otter"}).text


@pytest.mark.parametrize("path", ["sub/a b.md", "50% <b>#?&+.md", " line\nend ", "-é\u202e.md", "caf\udce9.md"])
def test_a_file_of_any_name_is_shown_deleted_and_restored_as_it_was(app, folder, path):
    fill(folder, {path: "Kept"})
    (folder / path).chmod(0o640)
    before = (folder / path).stat()
    [document] = app.operator.get(API).json()["documents"]
    assert app.operator.get(document["download"]).text == "Kept"
    assert "Kept" in app.operator.get(f"{PAGE}/documents?path={document['id']}").text
    assert "<b>" not in app.operator.get(PAGE).text

    trashed = delete(app, document["id"])
    assert (listed(app), in_trash(app)) == ([], [document["path"]])
    assert "Restore" in app.operator.get(PAGE, params={"in": "trash"}).text
    assert post(app, "restore", id=trashed).json()["id"] == document["id"]

    after = (folder / path).stat()
    assert (after.st_ino, after.st_mode, after.st_mtime_ns) == (before.st_ino, before.st_mode, before.st_mtime_ns)
    assert list((folder / TRASH).iterdir()) == []
    assert app.activity() == [("delete", "rest"), ("restore", "rest")]


def test_restoring_overwrites_nothing_and_makes_a_folder_that_has_gone(app, folder):
    trashed = []
    for text in ("first", "second"):
        fill(folder, {"sub/a.md": text})
        trashed.append(delete(app, "sub/a.md"))
    (folder / "sub").rmdir()

    assert [post(app, "restore", id=one).json()["path"] for one in trashed] == ["sub/a.md", "sub/a (2).md"]
    assert [(folder / "sub" / name).read_text() for name in ("a.md", "a (2).md")] == ["first", "second"]
    for gone in (trashed[0], "..", "../sub"):
        assert refusal(post(app, "restore", id=gone)) == (404, "not_found")


def test_the_trash_follows_no_link(app, folder, tmp_path):
    fill(folder, {"sub/a.md": "A", "b.md": "B"})
    fill(outside := tmp_path / "outside", {f"{'1' * 19}/theirs.md": "Theirs"})
    trashed = delete(app, "sub/a.md")
    (folder / "sub").rmdir()
    (folder / "sub").symlink_to(outside)
    assert refusal(post(app, "restore", id=trashed)) == (409, "wrong_state")
    assert in_trash(app) == ["sub/a.md"]

    (folder / TRASH / trashed / "link").symlink_to(outside)
    assert post(app, "empty-trash", confirm=True).json()["deleted"] == 1
    (folder / TRASH).rmdir()
    (folder / TRASH).symlink_to(outside)
    assert refusal(post(app, "delete", id="b.md")) == (409, "wrong_state")
    assert post(app, "empty-trash", confirm=True).json()["deleted"] == 0

    assert [path.name for path in outside.rglob("*.md")] == ["theirs.md"]


def test_a_disk_that_refuses_loses_nothing(app, folder, monkeypatch):
    def refuse(*paths, **folders):
        raise OSError(errno.ENOSPC, "No space left on device")

    fill(folder, {"a.md": "A", "b.md": "B"})
    trashed = delete(app, "a.md")
    monkeypatch.setattr(os, "rename", refuse)

    assert refusal(post(app, "delete", id="b.md")) == (507, "write_failed")
    assert refusal(post(app, "restore", id=trashed)) == (507, "write_failed")
    assert (listed(app), in_trash(app)) == (["b.md"], ["a.md"])


def test_emptying_asks_first(app, folder):
    fill(folder, {"a.md": "A", "b.md": "B"})
    delete(app, "a.md")

    assert refusal(post(app, "empty-trash")) == (409, "confirmation_required")
    assert refusal(post(app, "empty-trash", confirm="no")) == (400, "invalid_payload")
    assert in_trash(app) == ["a.md"]
    assert post(app, "empty-trash", confirm=True).json()["deleted"] == 1
    assert [path.name for path in folder.rglob("*.md")] == ["b.md"]


def test_the_demo_shows_samples_and_nothing_of_the_operators(app, folder):
    fill(folder, {"Kingfisher.md": "Kingfisher", "poster.html": "Kingfisher", "Kingfisher.txt": ""})
    delete(app, "Kingfisher.txt")

    for client in (app.visitor, app.operator):
        pages = [client.get(PAGE, params={"demo": 1, "in": part}).text for part in ("runs", "folder", "trash")]
        for route in (f"{PAGE}/documents", "/previews/documents/file", "/previews/documents/frame"):
            pages.append(client.get(route, params={"demo": 1, "path": "poster.html"}).raise_for_status().text)
            assert client.get(route, params={"demo": 1, "path": "Kingfisher.md"}).status_code == 404
        assert all(name in "".join(pages) for name in ("budget.csv", "Starter care sheet.md", "first try"))
        assert not any(private in "".join(pages) for private in ("Kingfisher", str(folder)))
