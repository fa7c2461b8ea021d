"""Running a command on a result, starting it as an app, and opening its files."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.sync.client import connect

from core.confinement.methods import method_here
from runs.limits import RUN_LIMITS
from runs.trying import apps
from tests.support.documents import fill
from tests.support.folders import contents
from tests.support.http import refusal
from tests.support.office import reviewed_with
from tests.support.runs import Run
from tests.support.server import wait_until

both_places = pytest.mark.parametrize("place", ["copy", "folder"])
APP = """
import os, sys, urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        open("visits.log", "a").write("visit")
        text = f"Helo, with the cookies {self.headers['Cookie']}"
        if self.path.startswith("/call/"):
            call = urllib.request.Request(self.path[6:], headers={"Cookie": self.headers.get("Send-Cookie", "")})
            try:
                text = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(call).read().decode()
            except urllib.error.HTTPError as error:
                text = error.read().decode()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(text.encode())

print("Listening", flush=True)
HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
SERVE = "/usr/bin/python3 app.py"


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def is_gone(url):
    try:
        get(url)
    except httpx.TransportError:
        return True
    return False


def started(run, **body):
    response = run.post("app", **body)
    assert response.status_code == 200, response.text
    return response.json()["url"]


class TestACommand:
    @both_places
    def test_it_runs_on_the_result_and_cannot_change_it(self, memory_rig, workspace, place):
        fill(workspace, {".gitignore": "tools/\n", "tools/linter": "installed"})
        run = Run.reviewed(
            memory_rig, "echo made > a.txt", place=place, setup="mkdir tools; echo installed > tools/linter"
        )
        where = run.copy if place == "copy" else workspace
        before = contents(where)

        first = run.post("try", command="cat a.txt tools/linter; rm a.txt; touch junk; exit 3").json()
        second = run.post("try", command="ls").json()

        assert (first["passed"], first["output"]) == (False, "made\ninstalled\n[Exit code 3]")
        assert (second["passed"], second["output"]) == (True, "a.txt\ntools")
        assert (contents(where), run.changed) == (before, {"a.txt": "added"})

    @both_places
    def test_it_is_confined_even_if_the_agent_was_not(self, memory_rig, workspace, tmp_path, place):
        if not method_here():
            pytest.skip("This computer cannot confine commands.")
        run = Run.reviewed(memory_rig, "echo made > a.txt", place=place)
        (tmp_path / "other").mkdir()
        targets = [tmp_path / "other", run.copy if place == "copy" else workspace]

        run.post("try", command="; ".join(f"touch {folder}/written" for folder in targets))

        assert [folder for folder in targets if (folder / "written").exists()] == []

    def test_it_sees_an_edit(self, memory_rig):
        run = Run.reviewed(memory_rig, "echo made > a.txt")
        run.post("try", command="true")

        run.must("edit", path="a.txt", text="mine\n")

        assert run.post("try", command="cat a.txt").json()["output"] == "mine"

    def test_its_output_can_be_watched_and_it_can_be_stopped(self, memory_rig):
        run = Run.reviewed(memory_rig, "touch a.txt")
        operator = memory_rig.server.operator
        with ThreadPoolExecutor() as pool:
            trying = pool.submit(run.post, "try", command="echo '<b>'$((6 * 7)); sleep 60")
            wait_until(lambda: "&lt;b&gt;42" in operator.get(f"/agents/hermes/runs/{run.id}/console/command").text)
            assert refusal(run.post("try", command="true")) == (409, "busy")

            operator.delete(f"/__hermes_runs/{run.id}/try")

        assert trying.result().json()["output"] == "<b>42\n[It was stopped.]"

    @both_places
    def test_nothing_of_it_outlasts_the_run(self, memory_rig, settings, place):
        run = Run.reviewed(memory_rig, "touch a.txt", place=place)
        run.post("try", command="true")

        run.must("accept")

        wait_until(lambda: not (settings.STATE_DIR / "copies" / run.id).exists())
        assert refusal(run.post("try", command="true")) == (409, "wrong_state")


class TestAnApp:
    @pytest.fixture
    def run(self, memory_rig):
        return reviewed_with(memory_rig, before={}, after={"app.py": APP}, checks=["! (: < /dev/tcp/127.0.0.1/$PORT)"])

    def test_it_is_used_at_another_host_and_what_it_writes_is_not_the_work(self, memory_rig, run):
        url = started(run, command=SERVE)

        assert urlsplit(url).hostname == "localhost"
        assert get(url).text.startswith("Helo")
        wait_until(lambda: "GET / HTTP" in run.page())
        assert (run.changed, memory_rig.server.missions()["mission"]["app"]) == ({"app.py": "added"}, SERVE)

    def test_its_host_is_another_also_for_a_page_at_localhost(self, memory_rig, run):
        at_localhost = {"Host": f"localhost:{memory_rig.server.port}"}

        answer = memory_rig.server.operator.post(
            f"/__hermes_runs/{run.id}/app", json={"command": SERVE}, headers=at_localhost
        )

        assert urlsplit(answer.json()["url"]).hostname == "127.0.0.1"

    def test_it_is_confined_even_if_the_agent_was_not(self, run, tmp_path):
        if not method_here():
            pytest.skip("This computer cannot confine commands.")

        assert get(started(run, command=f"touch {tmp_path}/written; {SERVE}")).text.startswith("Helo")
        assert not (tmp_path / "written").exists()

    def test_it_gets_its_own_cookies_and_none_of_ours(self, run, settings):
        cookies = f"theirs=1; {settings.UNLOCK_COOKIE_NAME}=s3cret; also=2"

        assert get(started(run, command=SERVE), headers={"Cookie": cookies}).text.endswith("cookies theirs=1; also=2")

    def test_it_answers_under_no_other_name(self, run):
        assert get(started(run, command=SERVE), headers={"Host": "example.test"}).status_code == 403

    def test_it_leaves_its_port_to_the_checks_and_is_back_with_the_edit(self, run):
        url = started(run, command=SERVE)
        port = run.read()["port"]

        run.must("edit", path="app.py", text=APP.replace("Helo", "Hello"))

        assert (run.reaches("review")["checks"][0]["passed"], run.read()["port"]) == (True, port)
        assert get(url).text.startswith("Hello")

    @pytest.mark.parametrize("ending", ["accept", "reject", "stopped by hand"])
    def test_it_stops_with_its_run(self, memory_rig, run, ending):
        url = started(run, command=SERVE)
        direct = f"http://127.0.0.1:{run.read()['port']}"

        if ending == "stopped by hand":
            memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}/app").raise_for_status()
        else:
            run.must(ending)

        wait_until(lambda: is_gone(url) and is_gone(direct))

    def test_it_stops_when_it_goes_unused(self, run, monkeypatch):
        monkeypatch.setattr(apps, "RUN_LIMITS", replace(RUN_LIMITS, app_idle_minutes=0.02))

        started(run, command=SERVE)

        wait_until(lambda: "Start the app" in run.page())

    def test_one_that_ends_at_once_says_so_with_its_last_words(self, run):
        assert "no such module" in run.post("app", command="echo no such module; false").json()["error"]

    def test_a_websocket_reaches_it(self, memory_rig):
        echo = "import os; from websockets.sync.server import serve\n"
        echo += (
            "serve(lambda socket: socket.send(socket.recv()), 'localhost', int(os.environ['PORT'])).serve_forever()"
        )
        run = reviewed_with(memory_rig, before={}, after={"echo.py": echo})

        with connect(started(run, command=f"{sys.executable} echo.py").replace("http", "ws"), proxy=None) as socket:
            socket.send("ping")
            assert socket.recv() == "ping"

    @pytest.mark.only("hermes")
    @pytest.mark.stand_in
    def test_it_cannot_call_us_even_with_the_cookie(self, rig):
        url = started(reviewed_with(rig, before={}, after={"app.py": APP}), command=SERVE)

        assert "forbidden_scope" in get(f"{url}call/{rig.server.url}/__hermes_missions").text
        assert rig.server.visitor.get("/__hermes_missions").status_code == 200
        browser, _ = rig.server.unlocked_client()
        cookie = browser.get("/__hermes_runs").raise_for_status().request.headers["Cookie"]
        assert (
            "forbidden_scope" in get(f"{url}call/{rig.server.url}/__hermes_runs", headers={"Send-Cookie": cookie}).text
        )


class TestASite:
    def test_its_files_are_served_from_its_own_top_and_no_hidden_or_linked_one_is(self, memory_rig, workspace):
        fill(workspace, {"site/index.html": "home", "site/app.js": "run()", "site/.env": "KEY=1", "notes.txt": "mine"})
        run = Run.reviewed(
            memory_rig, "mkdir site/book; echo book > site/book/index.html; ln -s ../notes.txt site/link"
        )

        url = started(run)

        top = url.removesuffix("book/")
        assert (get(url).text, get(top).text, get(f"{top}book", follow_redirects=True).text) == (
            "book\n",
            "home",
            "book\n",
        )
        assert "javascript" in get(f"{top}app.js").headers["content-type"]
        assert {get(top + path).status_code for path in (".env", "link", "%2e%2e/notes.txt", "%00")} == {404}

    def test_a_stored_command_is_never_run_by_itself(self, memory_rig):
        run = Run.reviewed(memory_rig, "touch a.txt")
        stored = memory_rig.server.stored()
        stored["missions"][stored["active"]]["app"] = "sleep 60"
        memory_rig.server.write(stored)

        assert "no web page to serve" in run.post("app").json()["error"]
        assert 'value="sleep 60"' in run.page()


class TestOpening:
    @pytest.fixture
    def opened(self, tmp_path, monkeypatch, settings):
        """A desktop that only notes what it is asked to open."""
        for name in ("xdg-open", "open", "wslview", "my-editor"):
            fill(tmp_path, {f"bin/{name}": f'#!/bin/sh\necho "$@" >> {tmp_path}/opened\n'})
            (tmp_path / "bin" / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}/bin{os.pathsep}{os.environ['PATH']}")
        settings.EDITOR = "my-editor --new-window"
        (tmp_path / "opened").touch()
        return lambda: (tmp_path / "opened").read_text().splitlines()

    def test_a_document_the_copy_and_then_the_accepted_file_are_opened(self, memory_rig, workspace, opened):
        run = Run.reviewed(memory_rig, "mkdir docs; touch 'docs/-a $(b).docx'")
        copy = run.copy

        run.post("open", path="docs/-a $(b).docx")
        run.post("open", way="editor")
        run.must("accept")
        run.post("open", path="docs/-a $(b).docx", way="folder")

        assert opened() == [f"{copy}/docs/-a $(b).docx", f"--new-window {copy}", f"{workspace}/docs"]

    def test_nothing_is_opened_that_might_be_run_or_that_lies_elsewhere(self, memory_rig, tmp_path, opened):
        fill(tmp_path, {"outside.txt": ""})
        files = "touch a.sh a.desktop a.html a.docm run.txt; chmod +x run.txt; mkdir a.pdf; touch a.pdf/x"
        disguised = "echo '#!/bin/sh' > script.txt; echo '[Desktop Entry]' > entry.md"
        run = Run.reviewed(memory_rig, f"{files}; {disguised}; ln -s {tmp_path}/outside.txt link.txt")

        statuses = {
            run.post("open", path=path).status_code for path in (*run.changed, "a.pdf", f"{tmp_path}/outside.txt")
        }

        assert (statuses, opened()) == ({404, 409}, [])

    @pytest.mark.parametrize("way", ["program", "editor", "folder"])
    def test_no_way_of_opening_follows_a_link_or_leaves_the_copy(self, memory_rig, tmp_path, opened, way):
        fill(tmp_path, {"outside/a.txt": ""})
        run = Run.reviewed(memory_rig, f"ln -s {tmp_path}/outside linked")
        paths = ("linked", "linked/a.txt", os.path.relpath(tmp_path / "outside/a.txt", run.copy))

        assert ({run.post("open", path=path, way=way).status_code for path in paths}, opened()) == ({404}, [])

    def test_the_program_gets_none_of_our_tokens(self, memory_rig, tmp_path, monkeypatch, opened):
        run = Run.reviewed(memory_rig, "touch a.txt")
        fill(tmp_path, {"bin/my-editor": f'#!/bin/sh\necho "$GARDEN,$PASTED" >> {tmp_path}/opened\n'})
        monkeypatch.setenv("GARDEN", "beans")
        monkeypatch.setenv("PASTED", memory_rig.server.token)

        run.post("open", way="editor").raise_for_status()

        assert wait_until(opened) == ["beans,"]
