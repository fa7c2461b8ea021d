"""Memory's search and map."""

import pytest
from bs4 import BeautifulSoup

from tests.stand_ins.hermes_state import sql
from tests.support.documents import fill
from tests.support.folders import contents
from tests.support.hermes_record import GLAZE, KILN, call, fill_profile, record_conversation


@pytest.fixture
def home(app, settings, tmp_path):
    settings.HERMES_HOME = tmp_path
    fill_profile(tmp_path)
    return tmp_path


def page_of(app, query="", agent="hermes"):
    response = app.operator.get(f"/agents/{agent}/memory{query}")
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def drawn(app, query=""):
    """Each dot's label, and where it leads."""
    return {link.text: link["href"] for link in page_of(app, query).select(".node-list a")}


def links_of(app, label):
    return set(drawn(app, drawn(app)[label]))


def test_map_shows_which_conversation_used_which_skill_and_wrote_which_memory(app, home):
    before = contents(home / "memories"), sql("SELECT * FROM messages", home=home)

    assert set(drawn(app)) == {"Test tiles", "Firing plan", "Seat prices", GLAZE, KILN, "glazing", "pricing"}
    assert len(page_of(app).select(".picture .link")) == 5
    assert links_of(app, "Test tiles") == {"glazing", GLAZE}
    assert links_of(app, "glazing") == {"Test tiles", "Firing plan"}
    assert links_of(app, KILN) == {"Firing plan"}
    assert links_of(app, "pricing") == {"Seat prices"}
    assert (contents(home / "memories"), sql("SELECT * FROM messages", home=home)) == before


def test_a_subagents_use_and_one_before_a_compaction_count_for_the_listed_conversation(app, home):
    sql("ALTER TABLE sessions ADD end_reason", home=home)
    record_conversation(home, "helper", "Hidden", call("skill_view", name="pricing"))
    record_conversation(home, "later", "Tiles, continued")
    sql("UPDATE sessions SET end_reason = 'compression' WHERE id = 'one'", home=home)
    sql("UPDATE sessions SET parent_session_id = 'one' WHERE id IN ('helper', 'later')", home=home)
    sql("UPDATE sessions SET source = 'subagent' WHERE id = 'helper'", home=home)

    assert links_of(app, "Tiles, continued") == {"glazing", "pricing", GLAZE}


def test_calls_of_any_shape_do_no_harm(app, home):
    odd = ["memory", {"function": "memory"}, {"function": {"name": "memory", "arguments": "{"}}]
    record_conversation(home, "odd", "Odd", *odd, call("memory", operations="x"), call("skill_view", name=[1]))

    assert len(drawn(app)) == 7


@pytest.mark.parametrize(
    "result",
    [
        '{"success": false, "error": "Memory is full."}',
        '{"success": true, "staged": true}',
        '{"success": true, "message": "Entry already exists (no duplicate added)."}',
        "[Tool execution cancelled]",
    ],
)
def test_call_that_wrote_nothing_is_no_link(app, home, result):
    record_conversation(home, "vain", "In vain", call("memory", action="add", content=GLAZE), result=result)

    assert links_of(app, GLAZE) == {"Test tiles"}


def test_map_says_how_many_memories_have_no_room(app, home):
    assert page_of(app).select("#left-out") == []
    facts = [f"Fact {number}" for number in range(14)]
    fill(home, {"memories/MEMORY.md": "\n§\n".join(facts), "memories/USER.md": ""})
    record_conversation(home, "many", "Many", *(call("memory", action="add", content=fact) for fact in facts))

    assert "no room for 6 more memories." in page_of(app).select_one("#left-out").text
    assert links_of(app, "Many") == set(facts)


def test_older_conversations_are_on_further_pages(app, home):
    for number in range(6):
        record_conversation(home, f"new{number}", f"Newer {number}", call("skill_view", name="pricing"))

    assert "Test tiles" not in drawn(app)
    assert "Test tiles" in drawn(app, "?page=1")


def test_one_search_finds_all_three(app, home):
    found = page_of(app, "?q=CELADON").select(".row-title")

    assert [link.text for link in found] == [GLAZE, "glazing", "Test tiles"]
    assert set(drawn(app, found[0]["href"])) == {"Test tiles"}


@pytest.mark.parametrize(("search", "title"), [("über", "Über Reiher"), ("где", "Birds")])
def test_hermess_own_conversations_are_found_in_any_letter_case(app, home, search, title):
    record_conversation(home, "titled", "Über Reiher")
    record_conversation(home, "asked", "Birds", prompt="Где цапля?")
    sql("UPDATE messages SET content = CAST(x'ff' AS TEXT) WHERE session_id = 'two'", home=home)

    assert [link.text for link in page_of(app, f"?q={search}").select(".row-title")] == [title]


def test_it_is_private_and_follows_the_active_profile(app, home):
    assert app.visitor.get("/agents/hermes/memory").status_code == 403
    assert "celadon" not in app.operator.get("/agents/hermes/memory?demo=1", follow_redirects=True).text
    fill(home, {"active_profile": "work", "profiles/work/memories/MEMORY.md": "Invoices go out monthly"})

    text = page_of(app).text

    assert "Invoices" in text
    assert "celadon" not in text
    assert "Test tiles" not in text


def test_claude_code_shows_its_own_files(app, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "claude"))
    fill(home / "claude", {"CLAUDE.md": "Spell it colour", "skills/tidy/SKILL.md": "---\ndescription: Sweeps up\n---"})

    text = page_of(app, agent="claude-code").text
    skills = app.operator.get("/agents/claude-code/skills").text

    assert "Spell it colour" in text
    assert "celadon" not in text
    assert "Sweeps up" in skills
    assert "glazing" not in skills
