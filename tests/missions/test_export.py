from markdown_it import MarkdownIt

from missions.plans.validation import plan_validate
from tests.support.plans import make_goal, make_plan

HOSTILE = '../<img src=x> [a](javascript:1) "b"\r\n# c ```'


def export(app, kind):
    return app.operator.get("/__hermes_missions/export", params={"format": kind})


def test_json_pastes_back_in_as_the_same_plan(app):
    plan = make_plan(title=HOSTILE, mini_goals=[make_goal(checks=["test -f a"], estimate="1 h"), make_goal(2)])
    app.post("create", plan)

    pasted = app.post("preview-reply", {"text": export(app, "json").text}).json()["mission"]

    assert plan_validate(pasted) == plan_validate(plan)


def test_text_stays_text_in_markdown_and_in_the_file_name(app):
    goal = make_goal(title=HOSTILE, done_when="1. *now*", full_prompt=f"```\n{HOSTILE}")
    app.post("create", make_plan(title=HOSTILE, binary_outcome="- <b>x</b>", mini_goals=[goal]))

    response = export(app, "markdown")

    html = MarkdownIt().render(response.text)
    for tag in ("<img", "<a ", "<b>", "<em>", "<ol"):
        assert tag not in html
    assert (html.count("<h1>"), html.count("<h2>"), html.count("<pre>")) == (1, 1, 1)
    assert response.headers["content-disposition"] == 'attachment; filename="img-srcx-ajavascript1-b-c.md"'
