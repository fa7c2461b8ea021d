"""Chat starts in the active mission's folder."""

from bs4 import BeautifulSoup

from tests.support.plans import make_plan


def folder_of_chat(app):
    return BeautifulSoup(app.operator.get("/agents/hermes/chat").text, "html.parser").select_one("#folder-name").text


def test_chat_starts_in_the_active_missions_folder(app, workspace):
    assert folder_of_chat(app) == "your home folder"
    app.post("create", make_plan()).raise_for_status()
    store = app.stored()
    store["missions"][store["active"]]["workspace"] = str(workspace)

    app.write(store)

    assert folder_of_chat(app) == str(workspace)


def test_chat_opens_while_the_missions_cannot_be_read(app):
    app.file.write_text("{broken")

    assert folder_of_chat(app) == "your home folder"
