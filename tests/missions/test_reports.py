from tests.support.http import refusal
from tests.support.plans import seed_goal


def report(app, **body):
    return app.agent.post("/__hermes_missions/report", json={"goalId": seed_goal(3), "note": "Labels are in", **body})


def test_report_shows_to_the_operator_alone_and_never_ticks(seeded_app):
    before = seeded_app.file.read_bytes()

    assert report(seeded_app, note="First").json() == report(seeded_app).json() == {"ok": True}

    assert seeded_app.file.read_bytes() == before
    assert "· Reported" in seeded_app.operator.get("/agents/hermes").text
    assert "Labels are in" not in seeded_app.visitor.get("/agents/hermes?view=grid").text


def test_bad_report_is_refused(seeded_app):
    assert refusal(report(seeded_app, goalId="nonesuch")) == (404, "not_found")
    assert refusal(report(seeded_app, note="x" * 4001)) == (400, "invalid_payload")
