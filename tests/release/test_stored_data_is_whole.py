"""What a release stored reads today as it did then."""

import html

import pytest

from tests.release.compatibility import as_far_as_released
from tests.release.opened import events_at
from tests.support.images import PNG

# Addresses that no doc named, and where their pages are now.
MOVED = {"/needs-you": "/today", "/admin/missions/run/": "/admin/runs/run/"}


def address_today(url):
    for released, current in MOVED.items():
        url = url.replace(released, current)
    return url


def test_rest_answers_as_the_release_did(untouched):
    released = untouched.shown["answers"]

    current = {url: untouched.server.operator.get(url).json() for url in released}

    assert as_far_as_released(current, released) == released


def test_drafts_keep_their_plans(untouched):
    current = untouched.server.operator.get("/__hermes_missions/drafts").json()["drafts"]

    assert as_far_as_released(current, untouched.shown["drafts"]) == untouched.shown["drafts"]


def test_every_backup_is_listed(untouched):
    released = untouched.shown["backups"]

    # Filling in the paths changes the file's checksum, so the server may have added a newer backup.
    current = untouched.server.operator.get("/__hermes_missions/backups").json()["backups"][-len(released) :]

    assert as_far_as_released(current, released) == released


def test_turns_replay_the_same_events(untouched):
    released = untouched.shown["streams"]

    current = {url: events_at(untouched.server, url) for url in released}

    assert as_far_as_released(current, released) == released


@pytest.mark.parametrize("kind", ["pages", "admin"])
def test_every_address_shows_what_it_showed(untouched, kind):
    problems = {}
    for url, texts in untouched.shown[kind].items():
        page = untouched.server.operator.get(address_today(url), follow_redirects=True)
        if page.status_code != 200:
            problems[url] = page.status_code
        elif missing := [text for text in texts if text not in html.unescape(page.text)]:
            problems[url] = missing

    assert problems == {}


def test_image_keeps_its_bytes(untouched):
    assert untouched.server.operator.get(f"/__hermes_image/{untouched.ids['image']}").content == PNG


def test_opening_leaves_the_missions_file_alone(untouched):
    untouched.server.missions()

    assert untouched.server.file.read_bytes() == untouched.missions_file


def test_unlocked_browser_still_reads_with_its_cookie(untouched):
    browser = untouched.server.client()
    browser.cookies.update(untouched.shown["browser"]["cookies"])

    assert browser.get("/__hermes_sessions").status_code == 200
    assert untouched.server.client().get("/__hermes_sessions").status_code == 403


def test_unlocked_browser_still_gets_the_token_with_its_key(untouched):
    headers = {"X-Mission-Control-Key": untouched.shown["browser"]["key"]}

    assert untouched.server.client().get("/__token", headers=headers).json().get("token") == untouched.server.token
