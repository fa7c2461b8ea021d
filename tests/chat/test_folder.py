"""Where a fresh conversation starts."""

import pytest
from bs4 import BeautifulSoup

from chat.signals import folder_wanted


@pytest.fixture
def name_folder():
    named = []

    def answer(**kwargs):
        return named[0]

    folder_wanted.connect(answer)
    yield lambda folder: named.append(str(folder))
    folder_wanted.disconnect(answer)


def chat_page(client, **query):
    return BeautifulSoup(client.get("/agents/hermes/chat", params=query).text, "html.parser")


def test_it_starts_in_the_folder_that_another_app_names(app, name_folder, workspace):
    name_folder(workspace)

    page = chat_page(app.operator)

    assert page.select_one("#folder-name").text == str(workspace)
    assert page.select_one("[name=workspace]")["value"] == str(workspace)
    assert str(workspace) not in app.visitor.get("/agents/hermes/chat").text


def test_it_starts_at_home_if_that_folder_is_gone(app, name_folder, workspace):
    name_folder(workspace / "gone")

    assert chat_page(app.operator).select_one("#folder-name").text == "your home folder"


def test_it_says_outside_the_options_that_it_changes_real_files(memory_rig):
    for session_id in ("", memory_rig.chat().session_id):
        warning = chat_page(memory_rig.server.operator, c=session_id).select_one("#composer > #real-files")

        assert warning.text == "Chat changes your real files, with no review and no Undo."
