"""How a file's bytes leave the server."""

import os

import psutil
import pytest

from tests.support.documents import fill, one_of_each_kind, pdf
from tests.support.http import refusal
from tests.support.server import wait_until

FILE, FRAME = "/previews/documents/file", "/previews/documents/frame"


def test_no_file_is_served_as_a_page_of_our_origin(app, folder):
    files = {**one_of_each_kind(), "a.svg": "<svg/>", "a.xhtml": "<html/>", "a.js": "go()"}
    fill(folder, files)

    for path in files:
        sent, frame = (app.operator.get(route, params={"path": path}) for route in (FILE, FRAME))
        assert sent.content == (folder / path).read_bytes()
        assert sent.headers["content-disposition"].startswith("attachment;")
        assert sent.headers["content-type"].startswith(("application/octet-stream", "image/", "audio/"))
        for answer in (sent, frame):
            assert answer.headers["content-security-policy"].startswith("sandbox; default-src 'none';")
            assert answer.headers["x-content-type-options"] == "nosniff"


def test_only_a_regular_file_that_is_in_plain_view_is_served(app, folder, tmp_path):
    fill(tmp_path, {"outside/secret.md": "Kingfisher"})
    fill(folder, {"sub/a.md": "A", ".env": "Kingfisher", "page.html": '<link rel="stylesheet" href="link.md">'})
    (folder / "link.md").symlink_to(tmp_path / "outside/secret.md")
    (folder / "linked").symlink_to(tmp_path / "outside")
    os.mkfifo(folder / "pipe.md")
    outside = ["link.md", "linked/secret.md", "../outside/secret.md", str(tmp_path / "outside/secret.md")]

    for path in (*outside, ".env", "pipe.md", "sub", "sub/", "sub/a.md/b", "", "a\0", "a" * 5000):
        for route in (FILE, FRAME, "/agents/hermes/documents/documents"):
            assert app.operator.get(route, params={"path": path}).status_code == 404, (route, path)
        assert refusal(app.operator.post("/__hermes_documents/delete", json={"id": path}))[0] in (400, 404)
    assert {one["path"] for one in app.operator.get("/__hermes_documents").json()["documents"]} == {
        "sub/a.md",
        "page.html",
    }
    assert "Kingfisher" not in app.operator.get(FRAME, params={"path": "page.html"}).text
    assert (tmp_path / "outside/secret.md").exists()


@pytest.mark.parametrize(
    ("headers", "status", "content"),
    [
        ({"Range": "bytes=2-4"}, 206, b"234"),
        ({"Range": "bytes=7-"}, 206, b"789"),
        ({"Range": "bytes=-2"}, 206, b"89"),
        ({"Range": "bytes=10-"}, 416, b""),
        ({"Range": "bytes=0-1,4-5"}, 200, b"0123456789"),
        ({"Range": "bytes=2-4", "If-Range": '"earlier"'}, 200, b"0123456789"),
    ],
)
def test_a_player_can_seek(app, folder, headers, status, content):
    fill(folder, {"a.mp3": "0123456789"})

    answer = app.operator.get(FILE, params={"path": "a.mp3"}, headers=headers)

    assert (answer.status_code, answer.content) == (status, content)


def test_a_pdf_is_drawn_up_to_a_limit_and_a_damaged_one_says_so(app, folder):
    fill(folder, {"long.pdf": pdf(13), "damaged.pdf": pdf()[:200]})

    page = app.operator.get(FRAME, params={"path": "long.pdf"}).text

    assert page.count('<img src="data:image/webp') == 12
    assert "first 12 of 13 pages" in page
    assert "may be damaged" in app.operator.get(FRAME, params={"path": "damaged.pdf"}).text


def test_a_download_is_read_only_as_fast_as_it_is_taken(own_server):
    server, size = own_server().start(), 200 * 2**20
    fill(server.home, {"Documents/Hermes/film.bin": b""})
    os.truncate(film := server.home / "Documents/Hermes/film.bin", size)

    def positions():
        return [file.position for file in psutil.Process(server.process.pid).open_files() if file.path == str(film)]

    with server.logging_no_fault():
        with server.operator.stream("GET", FILE, params={"path": "film.bin"}) as stalled:
            # By the time that another client has had it all, this one would have been sent it too.
            with server.operator.stream("GET", FILE, params={"path": "film.bin"}) as taken:
                assert sum(map(len, taken.iter_raw())) == int(stalled.headers["content-length"]) == size
            assert min(positions()) < size / 4
        wait_until(lambda: not positions())


def test_the_server_starts_without_the_libraries_that_previews_need(own_server):
    server = own_server(env={"PYTHONPROFILEIMPORTTIME": "1"}).start()
    server.operator.get("/agents/hermes/documents").raise_for_status()

    imported = {line.rpartition("|")[2].strip() for line in server.log.read_text().splitlines()}

    assert "previews.showing" in imported
    assert imported & {"PIL", "pypdfium2", "markdown_it", "bs4"} == set()
