from datetime import UTC, datetime, timedelta

import pytest

from core.errors import WriteFailed
from missions.store import file_repository
from missions.store.backups import Backups
from tests.support.http import refusal
from tests.support.instance import SAMPLES
from tests.support.plans import SEEDS, SEEDS_TITLE, seed_goal
from tests.support.server import wait_until


def backups(app):
    return app.operator.get("/__hermes_missions/backups").json()["backups"]


def test_the_30_newest_and_one_a_day_for_60_days_are_kept(tmp_path):
    folder, start = Backups(tmp_path), datetime(2026, 1, 1, tzinfo=UTC)
    for day in range(70):
        for hour in (9, 17):
            folder.keep(f"{day} {hour}".encode(), at=start + timedelta(days=day, hours=hour))
    folder.keep(b"69 17", at=start + timedelta(days=69, hours=18))

    kept = [backup.path.read_text() for backup in folder.newest_first()]

    assert kept[:30] == [f"{day} {hour}" for day in range(69, 54, -1) for hour in (17, 9)]
    assert kept[30:] == [f"{day} 17" for day in range(54, 8, -1)]


def test_restore_brings_back_the_last_good_version_and_sets_the_bad_file_aside(seeded_app):
    seeded_app.post("tick", {"goalId": seed_goal(2)})
    good = seeded_app.file.read_bytes()
    seeded_app.use_sample("truncated")

    answer = seeded_app.post("restore", {"backupId": backups(seeded_app)[0]["id"]}).json()

    assert seeded_app.file.read_bytes() == good
    assert seeded_app.file.with_name(answer["set_aside"]).read_bytes() == (SAMPLES / "truncated.json").read_bytes()
    assert seeded_app.activity()[-1] == ("restore", "rest")


def test_what_another_program_overwrote_can_be_restored_though_nobody_looked_at_it(seeded):
    wait_until(lambda: backups(seeded))
    seeded.use_sample("cleared")
    newer, older = wait_until(lambda: len(found := backups(seeded)) == 2 and found)

    seeded.post("restore", {"backupId": older["id"]})

    assert (older["active_title"], newer["total"]) == (SEEDS_TITLE, 2)
    assert seeded.missions()["active"] == SEEDS


def test_start_afresh_replaces_only_an_unreadable_file(seeded_app):
    assert refusal(seeded_app.post("start-afresh")) == (409, "wrong_state")
    seeded_app.write(b"{oops")

    answer = seeded_app.post("start-afresh").json()

    assert seeded_app.stored() == {"active": None, "missions": {}}
    assert seeded_app.file.with_name(answer["set_aside"]).read_bytes() == b"{oops"


def test_restore_is_refused_when_what_it_replaces_cannot_be_backed_up(path, repository):
    path.write_text('{"missions": {"old": {"mini_goals": []}}}')
    repository.read()
    [backup] = repository.backups.newest_first()
    repository.backups.folder = path / "not-a-folder"
    path.write_text('{"missions": {"new": {"mini_goals": []}}}')

    with pytest.raises(WriteFailed):
        repository.restore(backup)

    assert list(repository.read().missions) == ["new"]


def test_each_store_has_its_own_backups(seeded_app, settings, tmp_path):
    seeded_app.missions()
    assert len(backups(seeded_app)) == 1

    settings.HERMES_HOME = tmp_path
    uncached = file_repository.__wrapped__()

    assert list(uncached.backups.newest_first()) == []


def test_board_points_to_the_backups_when_the_file_is_gone(seeded_app):
    assert "is gone" not in seeded_app.operator.get("/agents/hermes").text
    seeded_app.file.unlink()

    assert "missions.json is gone" in seeded_app.operator.get("/agents/hermes").text
