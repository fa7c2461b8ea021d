import pytest

from missions.demo import demo_store
from missions.plans.review import review
from tests.support.http import refusal
from tests.support.plans import SEEDS, make_store, seed_goal


def test_empty_store(app):
    assert app.missions() == dict(ok=True, active=None, mission=None, total=0, missions=[], warnings=[])  # noqa: C408


def test_missions_come_newest_first_then_by_id_in_pages(app):
    store = make_store(60)
    store["missions"]["mission-0058"]["created_at"] = store["missions"]["mission-0059"]["created_at"]
    del store["missions"]["mission-0057"]["created_at"]
    app.write(store)

    def ids(**query):
        return [mission["id"][-2:] for mission in app.missions(**query)["missions"]]

    assert (app.missions()["total"], len(ids())) == (60, 50)
    assert ids(limit=3) == ["58", "59", "56"]
    assert ids(limit=200, offset=58) == ["00", "57"]


@pytest.mark.parametrize("query", [{"limit": 201}, {"limit": "many"}, {"offset": -1}])
def test_bad_paging_names_the_field(app, query):
    assert app.missions(**query)["fields"].keys() == query.keys()


def test_goal_is_found_in_the_active_mission_or_a_named_one(app):
    app.use_sample("versioned")
    old = {"id": "g-mission-1775478600500-2"}

    def get(**query):
        return app.visitor.get("/__hermes_missions/goal", params=query)

    assert get(id=seed_goal(2)).json()["goal"]["title"] == "Collect the shelf"
    assert get(**old, missionId="mission-1775478600500").json()["copy_text"].startswith("Headline: Borrow")
    assert refusal(get(**old)) == refusal(get(**old, missionId="nope")) == (404, "not_found")
    assert refusal(get()) == (400, "invalid_payload")


def test_demo_shows_only_its_own_missions(seeded_app):
    answer = seeded_app.missions(demo=1)

    assert answer["total"] == 3
    assert SEEDS not in str(answer)
    assert "17 days left" in seeded_app.visitor.get("/?demo=1", follow_redirects=True).text


def test_demo_missions_follow_the_rubric():
    assert [advice for mission in demo_store().missions.values() for advice in review(mission)] == []
