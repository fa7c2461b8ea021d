import re


def test_bar_is_the_exact_fraction_and_only_its_label_is_rounded(app):
    app.use_sample("saved-on-windows")

    page = app.operator.get("/agents/hermes").text

    assert '<progress value="1" max="3"' in page
    assert "33%" in page
    assert re.findall(r'<li data-goal="[^"]+" data-num="(\d+)"', page) == ["1", "2", "3"]


def test_agent_switch_stays_on_the_page_and_renames_the_actor(seeded_app):
    assert 'href="/agents/claude-code?view=grid"' in seeded_app.operator.get("/agents/hermes?view=grid").text

    page = seeded_app.operator.get("/agents/claude-code?view=grid").text

    actors = re.findall(r'<article.*?class="actor">.*?([^<>]*)</span>', page, re.DOTALL)
    assert [actor.strip() for actor in actors] == ["Claude Code", "You"] * 2
