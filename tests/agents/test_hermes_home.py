import pytest

from agents.hermes import home
from agents.hermes.home import skills
from agents.own_files import Skill, skills_under
from tests.support.documents import fill

NOTES = "Likes herons\n§\nLives by the canal\n"
SKILL = "---\nname: bird-log\ndescription: Keeps a log of <b>birds</b>\n---\nBody\n"
SAVED_AS = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.fixture
def write(settings, tmp_path):
    settings.HERMES_HOME = tmp_path

    def write_(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)

    return write_


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_files_read_the_same_however_they_were_saved(write, saved):
    write("memories/USER.md", saved(NOTES))
    write("skills/nature/log/SKILL.md", saved(SKILL))
    write("config.yaml", saved("model: plain-name\nmemory:\n  user_char_limit: 20\n"))

    user = home.memories()[2]
    assert user.entries == ["Likes herons", "Lives by the canal"]
    assert user.length == 33
    assert user.limit == 20
    assert skills() == [Skill("bird-log", "nature", "Keeps a log of <b>birds</b>")]
    assert home.configured_model().name == "plain-name"


def test_file_that_cannot_be_read_says_why(write):
    write("SOUL.md", "Café".encode("latin-1"))
    write("config.yaml", b"model: [")
    write("skills/odd/SKILL.md", b"---\n: [\n---\n")

    assert home.memories()[0].problem == "This file is not saved as UTF-8."
    assert home.configured_model().name == ""
    assert [skill.name for skill in skills()] == ["odd"]


def test_broken_config_names_its_line(settings, tmp_path):
    settings.HERMES_HOME = tmp_path
    (tmp_path / "config.yaml").write_text("model:\n\tdefault: one\n")

    assert (home.configured_model().name, home.config_problem()) == (
        "",
        "Its config.yaml is not valid YAML at line 2.",
    )


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_active_profile_stands_for_the_home(write, saved):
    write("config.yaml", b"model: default-one")
    write("profiles/work/config.yaml", b"model: work-one")
    write("active_profile", saved("Work\n"))

    assert home.profile() == "work"
    assert home.configured_model().name == "work-one"


def test_odd_skills_are_listed_once_and_can_be_shown(tmp_path):
    fill(
        tmp_path, {"a/SKILL.md": '---\ndescription: "Smiles \\ud83d"\n---', "b/SKILL.md": "---\nx: !!bool maybe\n---"}
    )
    (tmp_path / "loop").symlink_to(tmp_path)

    assert list(skills_under(tmp_path)) == [Skill("a", "", "Smiles "), Skill("b", "", "")]
