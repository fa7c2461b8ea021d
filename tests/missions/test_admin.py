import re

import pytest

from tests.support.plans import SEEDS_TITLE, make_plan, seed_goal


@pytest.fixture
def browser(seeded_app):
    seeded_app.post("tick", {"goalId": seed_goal(2)})
    seeded_app.post("preview", make_plan())
    return seeded_app.unlocked_client()[0]


@pytest.mark.parametrize(
    ("model", "search", "found"),
    [
        ("missionrow", "seed library", SEEDS_TITLE),
        ("goalrow", "ready to print", "Draft packet labels"),
        ("draft", "canal", "canal wildlife"),
        ("activity", "shelf", "Ticked goal 2"),
    ],
)
def test_list_is_searchable_and_read_only(seeded_app, browser, model, search, found):
    listing = f"/admin/missions/{model}/"
    page = browser.get(listing, params={"q": search}).text
    detail = re.search(rf'href="({listing}[^/"]+/)change/', page)[1]

    assert found in page
    assert found not in browser.get(listing, params={"q": "zebra"}).text
    assert found in browser.get(f"{detail}change/").text
    assert 'name="_save"' not in browser.get(f"{detail}change/").text
    for path in (f"{listing}add/", f"{detail}delete/"):
        assert browser.get(path).status_code == seeded_app.operator.post(path).status_code == 403


def test_admin_is_true_to_the_file(seeded_app, browser):
    assert SEEDS_TITLE in browser.get("/admin/missions/missionrow/").text
    seeded_app.use_sample("cleared")

    assert SEEDS_TITLE not in browser.get("/admin/missions/missionrow/").text
    assert "5 goals" in browser.get("/admin/missions/goalrow/").text


def test_index_offers_no_accounts_and_a_missing_record_is_not_found(browser):
    page = browser.get("/admin", follow_redirects=True).text

    assert "Activity" in page
    for word in ("Users", "Log out", "password"):
        assert word not in page
    assert browser.get("/admin/missions/missionrow/gone/change/").status_code == 404
