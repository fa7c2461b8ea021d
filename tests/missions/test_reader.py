import json

import pytest

from missions.dates import to_iso
from missions.errors import StoreUnreadable
from tests.support.plans import sample


def test_absent_or_blank_file_is_an_empty_store(path, repository):
    assert repository.read().missions == {}
    assert not path.exists()
    path.write_bytes(b"\xef\xbb\xbf \r\n")
    assert repository.read().missions == {}


def test_blank_file_is_an_error_once_it_has_held_missions(path, repository, read_mission):
    read_mission()
    path.write_bytes(b"")

    with pytest.raises(StoreUnreadable, match="is blank"):
        repository.read()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[]", "not a mission store"),
        (b"null", "not a mission store"),
        (b'{"name": "a package"}', "not a mission store"),
        (b'{"missions": []}', "not a mission store"),
        (b'{\n"missions": {},\n}', "line 3"),
        ('{\n"missions": "café"}'.encode("cp1252"), "UTF-8 .see line 2"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_bad_file_is_an_error_that_names_the_cause(path, repository, content, cause):
    path.write_bytes(content)

    with pytest.raises(StoreUnreadable, match=cause):
        repository.read()


def test_file_over_the_limit_is_refused(path, repository):
    with path.open("wb") as file:
        file.truncate(64 * 2**20 + 1)

    with pytest.raises(StoreUnreadable, match="64 MiB"):
        repository.read()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings_that_editors_save_in_read_the_same(path, repository, encoding):
    path.write_text(json.dumps(sample("saved-on-windows"), ensure_ascii=False), encoding=encoding)

    assert repository.read().active.title == "Stage café quiz night for eight teams"


def test_missing_fields_are_empty_or_derived(read_mission):
    mission = read_mission(mini_goals=[{}, {}])

    assert (mission.id, mission.title, mission.deadline, mission.schema_version) == ("m", "", None, 1)
    assert [(goal.num, goal.done_when, goal.done) for goal in mission.goals] == [(1, "", False), (2, "", False)]


def test_case_spaces_and_quoted_numbers_do_not_matter(read_mission):
    goals = [{"Actor": " You ", "STATUS": "Done ", "num": " 7"}, {"actor": "codex", "status": "active", "num": 8.0}]
    mission = read_mission(deadline_days="14", schema_version="1", mini_goals=goals)

    assert mission.deadline_days == 14
    assert not mission.has_newer_schema
    assert [(goal.is_human, goal.done, goal.num) for goal in mission.goals] == [(True, True, 7), (False, False, 8)]


def test_goals_that_lack_or_share_an_id_get_unique_ones_that_survive_a_move(read_mission):
    goals = [{"id": "a", "title": "One"}, {"id": "a", "title": "Two"}, {"title": "Three"}, {"title": "Three"}]
    ids = [goal.id for goal in read_mission(mini_goals=goals).goals]
    moved = [goal.id for goal in read_mission(mini_goals=[{"title": "New"}, *goals]).goals]

    assert (ids[0], len(set(ids))) == ("a", 4)
    assert moved[1:4] == ids[:3]


def test_mission_copied_under_a_new_key_does_not_hide_the_original(path, repository):
    mission = {"id": "original", "mini_goals": []}
    path.write_text(json.dumps({"active": " Copy ", "missions": {"copy": mission, "original": mission}}))

    assert (list(repository.read().missions), repository.read().active_id) == (["copy", "original"], "copy")


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-06-29T00:00:00.000Z",
        " 2026-06-29t02:00:00+02:00 ",
        "2026-06-29",
        "2026/06/29",
        "29/06/2026",
        "6/29/2026",
        "29 June 2026",
        "Mon Jun 29 2026 02:00:00 GMT+0200 (Central European Summer Time)",
        1782691200000,
        "1782691200",
    ],
)
def test_dates_with_one_meaning_read_the_same(read_mission, spelling):
    assert to_iso(read_mission(deadline_iso=spelling).deadline) == "2026-06-29T00:00:00.000Z"


@pytest.mark.parametrize("spelling", ["06/07/2026", "June 2026", "soon", "9999-12-31T23:59:59-12:00"])
def test_other_dates_are_named_and_never_guessed(repository, read_mission, spelling):
    assert read_mission(deadline_iso=spelling).deadline is None
    assert f'deadline_iso "{spelling}"' in repository.read().warnings[0]
