from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from missions import dates
from missions.document import Actor, Goal, Measure, Mission
from missions.pace import awaits_verdict, pace_of


def mission_on(day, ticks=(), **fields):
    """Four goals in 28 days, ticked on these days. `None` is a tick with no date."""
    start = dates.now() - timedelta(days=day)
    moments = [None if tick is None else start + timedelta(days=tick) for tick in ticks]
    goals = [Goal(str(n), n, "", Actor.AGENT, done=True, done_at=moment) for n, moment in enumerate(moments)]
    goals += [Goal(str(n), n, "", Actor.AGENT) for n in range(len(goals), 4)]
    known = {"created_at": start, "deadline": start + timedelta(days=28)}
    return Mission("m", "", "", tuple(goals), **(known | fields))


@pytest.mark.parametrize(
    ("day", "ticks", "words"),
    [
        (0, (), "On pace"),
        (7, (), "On pace"),
        (8, (), "1 day behind"),
        (3, (2,), "4 days ahead"),
        (10, (2,), "On pace"),
        (20, (None,), "6 days behind"),
        (40, (1, 2, 3, 25), "Finished 3 days early"),
        (40, (1, 2, 3, 30), "Finished 2 days late"),
        (40, (1, 2, 3, None), ""),
    ],
)
def test_pace_in_words(day, ticks, words):
    assert str(pace_of(mission_on(day, ticks))) == words


def test_missing_dates_are_never_guessed():
    assert pace_of(mission_on(3, created_at=None)) is None
    assert pace_of(mission_on(3, deadline=None)) is None
    assert pace_of(mission_on(3, (1, None))).steps == ""


def test_chart_steps_up_on_the_day_of_each_tick():
    assert pace_of(mission_on(14, (7,))).steps == "0.0,72.0 75.0,72.0 75.0,54.0 150.0,54.0"


@pytest.mark.parametrize(("day", "ticks", "asked"), [(28, (), False), (29, (), True), (5, (1, 2, 3, 4), True)])
def test_verdict_is_asked_after_the_last_tick_or_the_deadline(day, ticks, asked):
    assert awaits_verdict(mission_on(day, ticks)) is asked


@pytest.mark.parametrize(("day", "words"), [(1, "4 days ahead"), (9, "On pace"), (13, "3 days behind")])
def test_pace_goes_by_due_dates_and_names_the_first_step_to_the_next(day, words):
    mission = mission_on(day, ticks=(1,))
    start = timezone.localdate(mission.created_at)
    for place, due in ((0, 5), (2, 10)):
        mission = mission.with_goal(replace(mission.goals[place], due=start + timedelta(days=due)))

    assert str(pace_of(mission)) == words
    assert pace_of(mission).held_up_by.id == "1"


@pytest.mark.parametrize(
    ("day", "ticks", "sold", "words"),
    [
        (1, (1,), 0, "Goals on time"),
        (1, (1,), 80, "6 days ahead"),
        (20, (1,), 0, "6 days behind"),
        (9, (1, 2, 3, 4), 79, "Goals on time"),
    ],
)
def test_no_lead_is_claimed_beside_a_count_that_is_short(day, ticks, sold, words):
    assert str(pace_of(mission_on(day, ticks, measure=Measure("sold", 80, sold)))) == words


def test_mission_that_can_only_wait_for_a_date_is_not_behind():
    mission = mission_on(20, (1,))
    tomorrow = timezone.localdate() + timedelta(days=1)

    pace = pace_of(mission.with_goal(replace(mission.goals[1], not_before=tomorrow)))

    assert str(pace) == "On pace"
    assert pace.resumes_on == tomorrow
