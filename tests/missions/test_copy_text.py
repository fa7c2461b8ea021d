import pytest

from missions import briefings
from missions.copy_text import NO_TICK_LINE, copy_text


@pytest.mark.parametrize(
    ("stored", "first_line", "corrected"),
    [
        ("/goal Write it", "/goal Write it", False),
        ("Write it", "/goal Write it", True),
        ("\ufeff /GOAL: /goal\nWrite it", "/goal Write it", True),
        ("/goal Wait, then write", "/goal Task: Wait, then write", True),
        ("stop the leak", "/goal Task: stop the leak", True),
        ("/goal Drafting comes first", "/goal Drafting comes first", False),
        ("/goals are listed", "/goal /goals are listed", True),
        ("/goal Write\x1b[201~ it", "/goal Write it", False),
        (f"/goal Write it\n\n{NO_TICK_LINE}", "/goal Write it", False),
    ],
)
def test_agent_goal_starts_with_one_goal_command_and_forbids_the_tick(read_mission, stored, first_line, corrected):
    mission = read_mission(mini_goals=[{"full_prompt": stored}])
    copy = copy_text(mission, mission.goals[0])

    assert copy.text == f"{first_line}\n\n{NO_TICK_LINE}"
    assert copy.note.startswith("Corrected") is corrected


@pytest.mark.parametrize(
    "line",
    ["Time box: 1:30", "  TIMEBOX:1:30", "8) **Time-box**: 1:30", "### Time-box:\n1:30", "* __Time-box:__ 1:30"],
)
def test_briefing_label_is_found_however_it_is_dressed(line):
    assert briefings.parse(line).sections == (briefings.Section("Time-box", "1:30"),)


def test_briefing_drops_nothing():
    text = "First.\nWhy this matters: One.\nNote: still the same section.\nWhy this matters: Two."

    assert str(briefings.parse(text)) == text
    assert len(briefings.parse(text).sections) == 2
