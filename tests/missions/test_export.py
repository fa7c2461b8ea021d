from markdown_it import MarkdownIt

from missions.plans.validation import plan_validate
from tests.support.plans import make_goal, make_plan

HOSTILE = '../<img src=x> [a](javascript:1) "b"\r\n# c ```'


def export(server, kind):
    return server.operator.get("/__hermes_missions/export", params={"format": kind})


def test_json_pastes_back_in_as_the_same_plan(server):
    plan = make_plan(title=HOSTILE, mini_goals=[make_goal(checks=["test -f a"], estimate="1 h"), make_goal(2)])
    server.post("create", plan)

    pasted = server.post("preview-reply", {"text": export(server, "json").text}).json()["mission"]

    assert plan_validate(pasted) == plan_validate(plan)


def test_text_stays_text_in_markdown_and_in_the_file_name(server):
    goal = make_goal(title=HOSTILE, done_when="1. *now*", full_prompt=f"```\n{HOSTILE}")
    server.post("create", make_plan(title=HOSTILE, binary_outcome="- <b>x</b>", mini_goals=[goal]))

    response = export(server, "markdown")

    html = MarkdownIt().render(response.text)
    assert not any(tag in html for tag in ("<img", "<a ", "<b>", "<em>", "<ol"))
    assert (html.count("<h1>"), html.count("<h2>"), html.count("<pre>")) == (1, 1, 1)
    assert response.headers["content-disposition"] == 'attachment; filename="img-srcx-ajavascript1-b-c.md"'
