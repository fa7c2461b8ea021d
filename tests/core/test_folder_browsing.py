"""What the folder picker is given to show."""

import os

import pytest

from core.folder_browsing import MOST_FILES, MOST_FOLDERS
from core.folders import path_from
from tests.support.http import refusal

BROWSE = "/__folders/browse"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "me"
    monkeypatch.setenv("HOME", str(home))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    for name in ("Documents/choir/2026", "Documents/Taxes", "Documents/.git", "Desktop"):
        (home / name).mkdir(parents=True)
    return home


def browse(app, path=""):
    return app.operator.get(BROWSE, params={"path": path}).json()


def names(folders):
    return [folder["name"] for folder in folders]


def test_it_opens_on_documents_and_offers_the_places_that_exist(app):
    listing = browse(app)

    assert listing["trail"] == [{"name": "Home", "path": "~/"}, {"name": "Documents", "path": "~/Documents/"}]
    assert names(listing["folders"]) == ["choir", "Taxes"]
    assert names(listing["places"]) == ["Documents", "Desktop", "Home", "This computer"]


def test_without_documents_it_opens_on_the_home_folder(app, home):
    (home / "Documents").rename(home / "Papers")

    assert names(browse(app)["trail"]) == ["Home"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (' "~/Documents/choir" ', "~/Documents/choir/"),
        ("~/Documents/choir/not/there", "~/Documents/choir/"),
        ("~/Documents/choir/../Taxes", "~/Documents/Taxes/"),
        ("choir", "~/Documents/"),
        ("/", "/"),
        pytest.param("~/" + "x" * 300, "~/", id="too long"),
    ],
)
def test_it_shows_the_nearest_folder_to_what_was_typed(app, typed, shown):
    assert browse(app, typed)["trail"][-1]["path"] == shown


def test_trail_outside_the_home_folder_starts_at_the_computer(app, home):
    assert names(browse(app, str(home.parent))["trail"]) == ["This computer", *home.parent.parts[1:]]


def test_each_path_leads_back_to_its_folder(app, home):
    made = {home / "Desktop" / name for name in ('"Hamlet"', "space ", "100% $5", "~")}
    for folder in made:
        folder.mkdir()
    for untypeable in ("line\nbreak", os.fsdecode(b"latin-\xe9")):
        (home / "Desktop" / untypeable).mkdir()

    assert {path_from(folder["path"]) for folder in browse(app, "~/Desktop")["folders"]} == made


def test_files_are_counted_and_the_first_are_named(app, home):
    letters = [f"letter {number}.docx" for number in range(MOST_FILES + 2)]
    for name in (*letters, "~$letter 0.docx", ".env"):
        (home / "Desktop" / name).touch()

    listing = browse(app, "~/Desktop")

    assert listing["files"] == letters[:MOST_FILES]
    assert listing["fileCount"] == len(letters)


def test_long_list_is_cut_and_says_so(app, home):
    for number in range(MOST_FOLDERS + 1):
        (home / "Desktop" / str(number)).mkdir()

    listing = browse(app, "~/Desktop")

    assert len(listing["folders"]) == MOST_FOLDERS
    assert listing["hasMore"]


def test_folder_that_cannot_be_read_says_so(app, home, monkeypatch):
    scandir = os.scandir

    # Permissions would not stop root.
    def refusing(path):
        if path == home / "Desktop":
            raise PermissionError
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)

    assert browse(app, "~/Desktop")["readable"] is False


def test_only_the_operator_may_browse(app):
    assert refusal(app.visitor.get(BROWSE)) == (403, "invalid_token")
    assert refusal(app.visitor.get(BROWSE, params={"demo": "1"})) == (403, "invalid_token")
    assert refusal(app.agent.get(BROWSE)) == (403, "forbidden_scope")
