import re

from agents.presentation import CLAUDE_CODE, HERMES
from missions import briefings
from missions.plans.prompt import planning_prompt
from tests.support.http import refusal


def test_the_two_agents_prompts_differ_in_one_line():
    hermes, claude = (planning_prompt(agent, origin="o", token="t").splitlines() for agent in (HERMES, CLAUDE_CODE))

    assert hermes[0] != claude[0]
    assert hermes[1:] == claude[1:]


def test_prompt_teaches_the_rubric():
    prompt = planning_prompt(HERMES, origin="o", token="t")

    for part in (
        "7-42 days",
        "4-10 goals",
        "4-8 discovery questions",
        "80-250 words",
        "30-70%",
        "attended",
        "deliverables",
        *briefings.LABELS,
    ):
        assert part in prompt
    assert "&" not in prompt


def test_without_a_token_the_plan_is_printed_and_no_call_is_made():
    prompt = planning_prompt(HERMES, origin="http://127.0.0.1:1", token=None)

    assert "one JSON block" in prompt
    assert "curl" not in prompt
    assert "127.0.0.1" not in prompt


def test_minted_prompt_has_the_real_port_and_only_an_agent_token(app):
    prompt = app.operator.post("/__hermes_missions/planning-prompt", headers={"Host": "localhost:1"}).json()["prompt"]
    token = re.search(r"X-Claude-OS-Token: (\w+)", prompt)[1]

    assert f"{app.url}/__hermes_missions/preview" in prompt
    assert app.token not in prompt
    assert refusal(app.client(token).post("/__hermes_missions/create")) == (403, "forbidden_scope")
