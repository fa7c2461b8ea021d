from tests.support.http import refusal
from tests.support.plans import seed_goal


def report(server, **body):
    return server.agent.post(
        "/__hermes_missions/report", json={"goalId": seed_goal(3), "note": "Labels are in", **body}
    )


def needs_you(server):
    return server.operator.get("/agents/hermes/needs-you").text


def test_report_needs_the_operator_and_never_ticks(seeded):
    before = seeded.file.read_bytes()

    assert report(seeded, note="First").json() == report(seeded).json() == {"ok": True}

    assert seeded.file.read_bytes() == before
    assert ("Labels are in" in needs_you(seeded), "First" in needs_you(seeded)) == (True, False)
    assert "· Reported" in seeded.operator.get("/agents/hermes").text
    assert "Labels are in" not in seeded.visitor.get("/agents/hermes?view=grid").text


def test_tick_or_dismissal_answers_a_report(seeded):
    report(seeded)
    seeded.post("dismiss-report", {"goalId": seed_goal(3)})
    assert "Labels are in" not in needs_you(seeded)

    report(seeded)
    for done in (True, False):
        seeded.post("tick", {"goalId": seed_goal(3), "done": done})
    assert "Labels are in" not in needs_you(seeded)


def test_bad_report_is_refused(seeded):
    assert refusal(report(seeded, goalId="nonesuch")) == (404, "not_found")
    assert refusal(report(seeded, note="x" * 4001)) == (400, "invalid_payload")
