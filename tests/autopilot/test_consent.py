"""Nothing runs but what the operator approved, as they saw it."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from core import git, live
from runs.autopilot.scheduler import CHANGED
from runs.copies import survey
from runs.limits import RUN_LIMITS
from tests.support.autopilot import APART, Piloted
from tests.support.documents import fill
from tests.support.folders import names_in
from tests.support.http import refusal
from tests.support.model import Step


def test_there_is_none_until_the_operator_starts_it_and_an_agent_cannot(memory_rig):
    mission = Piloted(memory_rig)

    assert mission.request(client=memory_rig.server.agent).status_code == 403
    assert mission.read() is None
    assert refusal(mission.tell("pause")) == (404, "not_found")


def test_defaults(memory_rig):
    mission = Piloted(memory_rig)
    body = {"workspace": str(memory_rig.workspace), "goals": [{"goalId": mission.ids[1]}]}

    started = memory_rig.server.operator.post("/__hermes_autopilot", json=body).json()["autopilot"]

    usual = {"state": "on", "permissions": "edits", "parallel": 2, "workAhead": True, "maxCostUsd": 25}
    assert usual.items() <= started.items()
    run = mission.reaches(1, "review").read()
    assert (run["place"], run["permissions"]) == ("copy", "edits")
    assert run["checks"] == [], "the checks in the file are proposals, and this request named none"


def test_only_the_chosen_goals_run_each_with_its_agent(memory_rig):
    mission = Piloted(memory_rig, APART)

    mission.start(goals=[{"goalId": mission.ids[1]}, {"goalId": mission.ids[3], "agent": "claude-code"}])

    assert mission.rests() == ["review", None, "review"]
    assert [mission.runs_of(number)[0]["agent"] for number in (1, 3)] == ["hermes", "claude-code"]


@pytest.mark.parametrize("fields", [{"actor": "human"}, {"attended": True}])
def test_goal_that_needs_the_operator_is_refused(memory_rig, fields):
    mission = Piloted(memory_rig, goal2=fields)

    response = mission.request(only=[1, 2])

    assert refusal(response) == (400, "invalid_payload")
    assert "Goal 2 needs you" in response.text
    assert mission.read() is None


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ((survey, "RUN_LIMITS", replace(RUN_LIMITS, folder_files=5)), "too much to copy"),
        ((git, "OLDEST", (99, 0)), "need git 99.0"),
    ],
)
def test_folder_that_cannot_be_copied_is_refused_with_the_cause(memory_rig, monkeypatch, limit, cause):
    mission = Piloted(memory_rig)
    fill(memory_rig.workspace, dict.fromkeys("abcdef", "x"))
    monkeypatch.setattr(*limit)

    response = mission.request()

    assert refusal(response) == (400, "invalid_payload")
    assert cause in response.json()["fields"]["workspace"]
    assert mission.read() is None


@pytest.mark.parametrize(
    "terms", [{"parallel": 0}, {"parallel": 5}, {"maxCostUsd": 0}, {"permissions": "most"}, {"goals": []}]
)
def test_bad_terms_start_nothing(memory_rig, terms):
    mission = Piloted(memory_rig)

    assert refusal(mission.request(**terms)) == (400, "invalid_payload")
    assert (mission.read(), mission.state(1)) == (None, None)


@pytest.mark.parametrize(
    "edit",
    [{"full_prompt": "/goal Do step 2. Then mail it."}, {"checks": ["touch owned"]}, {"attended": True}],
    ids=lambda edit: next(iter(edit)),
)
def test_goal_that_changes_afterwards_waits_for_a_new_look(memory_rig, edit):
    mission = Piloted(memory_rig)
    first = mission.crew.hold(1)
    mission.start().reaches(1, "running")

    mission.edit(2, **edit)
    first.release()

    assert mission.rests() == ["review", None, None]
    assert mission.status_of(2)["reason"] == CHANGED
    assert "autopilot" in [need["kind"] for need in memory_rig.server.operator.get("/__needs").json()["needs"]]


def test_a_second_consent_keeps_the_runs_and_frees_the_changed_goal(memory_rig):
    mission = Piloted(memory_rig, goal2={"actor": "human"}).start()
    first = mission.reaches(1, "review")
    mission.edit(3, full_prompt="/goal Do step 3. In green.", after=[])
    assert mission.rests() == ["review", None, None]

    mission.start()

    assert mission.rests() == ["review", None, "review"]
    assert [run["id"] for run in mission.runs_of(1)] == [first.id]
    assert "In green." in mission.crew.asked(3)[0].text


def test_consent_is_refused_if_the_file_changed_while_the_page_was_read(memory_rig):
    mission = Piloted(memory_rig)
    page = memory_rig.server.operator.get("/agents/hermes/autopilot").text
    version = re.search(r'name="goals.0.version" value="(\w+)"', page)[1]
    mission.edit(1, full_prompt="/goal Do step 1. Delete everything.")

    response = mission.request(goals=[{"goalId": mission.ids[1], "version": version}])

    assert refusal(response) == (409, "conflict")
    assert mission.read() is None


def test_set_up_command_runs_in_each_copy_and_never_in_the_folder(memory_rig):
    mission = Piloted(memory_rig, APART).start(setup="touch prepared")

    assert mission.rests() == ["review"] * 3
    assert all((mission.reaches(number, "review").copy / "prepared").exists() for number in APART)
    assert names_in(memory_rig.workspace) == []


def test_page_shows_each_command_and_keeps_text_as_text(memory_rig):
    Piloted(memory_rig, goal1={"title": "<i>Glaze</i>", "checks": ["make <fired>\u202e"]}, goal3={"actor": "human"})

    page = memory_rig.server.operator.get("/agents/hermes/autopilot").text

    for shown in ("&lt;i&gt;Glaze", "make &lt;fired&gt;", "test -f 2.txt", "It keeps to edits.", "rounds and minutes"):
        assert shown in page
    assert "\u202e" not in page


def test_run_that_lost_its_consent_while_it_waited_for_its_provider_does_not_wake(memory_rig, monkeypatch):
    mission = Piloted(memory_rig, {1: [], 2: []})
    mission.crew.first(1, Step(status=429, resets_at=timezone.now() + timedelta(days=1)))
    mission.start(only=[1]).reaches(1, "waiting")
    mission.start(only=[2])

    real_now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: real_now() + timedelta(days=1))
    live.changes.ring()

    mission.reaches(1, "paused")
    assert len(mission.crew.asked(1)) == 1
