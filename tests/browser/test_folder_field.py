"""The folder field completes a path, says what is there, and creates what is missing."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, send, wait_for_refresh
from tests.support.graphs import graph_file_in

pytestmark = pytest.mark.only("hermes")


@pytest.fixture
def projects(tmp_path):
    for name in ("guide/drafts", "garden", "<b>old"):
        (tmp_path / "projects" / name).mkdir(parents=True)
    return tmp_path / "projects"


@pytest.fixture
def page(rig, open_page):
    page = open_page(rig.server, "/agents/hermes/chat", width=390, color_scheme="dark")
    button(page, "Works in").click()
    return page


def field(page):
    return page.locator(".folder-field").get_by_role("combobox")


def options(page):
    return page.get_by_role("listbox").get_by_role("option")


def note(page):
    return page.locator(".folder-field:visible [role=status]")


def test_path_is_completed_by_keys_and_by_pointer(page, projects):
    field(page).fill(f"{projects}/")
    expect(options(page)).to_have_text(["<b>old", "garden", "guide"])
    page.keyboard.press("ArrowUp")
    assert_usable_on_phone_and_desktop(page)

    wait_for_refresh(page)
    page.keyboard.press("Enter")
    expect(field(page)).to_have_value(f"{projects}/guide/")
    options(page).get_by_text("drafts").click()

    expect(field(page)).to_have_value(f"{projects}/guide/drafts/")
    expect(field(page)).to_be_focused()
    expect(page.locator("#folder")).to_contain_text("guide/drafts")


def test_escape_closes_the_list_before_what_is_around_it(page, projects):
    field(page).fill(f"{projects}/g")
    expect(options(page)).to_have_count(2)

    page.keyboard.press("Escape")
    expect(options(page)).to_have_count(0)
    expect(field(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(field(page)).to_be_hidden()


def test_missing_folder_is_created_only_when_asked_for(page, projects):
    (projects / "file").touch()
    field(page).fill(f"{projects}/file")
    expect(note(page)).to_contain_text("That is a file")
    expect(button(page, "Create it")).to_be_hidden()
    field(page).fill(f"{projects}/{'x' * 300}")
    button(page, "Create it").click()
    expect(note(page)).to_contain_text("too long")

    field(page).fill(f"{projects}/new/flyer")
    expect(note(page)).to_have_text("This folder is not there yet.")
    assert not (projects / "new").exists()
    button(page, "Create it").click()
    expect(note(page)).to_have_text("The folder is created.")
    button(page, "Done").click()
    send(page, "Go")

    expect(page.locator("#workspace-fixed")).to_contain_text(f"{projects}/new/flyer")


def test_path_to_read_from_may_be_a_file_and_is_never_created(server, open_page, projects):
    page = open_page(server, "/knowledge-graph", width=390, color_scheme="dark")
    button(page, "Add a project").click()
    field(page).fill(f"{projects}/g")
    expect(options(page)).to_have_text(["garden", "guide"])
    expect(note(page)).to_have_text("Nothing is there.")
    expect(button(page, "Create it")).to_have_count(0)
    assert_usable_on_phone_and_desktop(page)

    with page.expect_response("**/__folders?*"):
        field(page).fill(str(graph_file_in(projects)))
    expect(options(page)).to_have_count(0)
    expect(note(page)).to_be_empty()
    page.keyboard.press("Enter")

    expect(page.locator("#chip")).to_contain_text("Chatting with", timeout=60_000)


def test_form_asks_to_create_a_proposed_folder_but_not_a_mistyped_one(server, open_page, projects):
    page = open_page(server)
    operator = {"request": None, "caller": {"sees_private": True}, "blocked": ""}
    proposal = {"name": "workspace", "label": "Folder", "value": projects / "new", "creates_on_submit": True}
    html = render_to_string("core/_folder_field.html", operator | proposal | {"key": "trial"})
    form = f'<form id="trial" data-post="/trial" data-body="{{}}" data-remember>{html}<button>Go</button></form>'
    board = server.operator.get("/agents/hermes").text.replace("</main>", f"{form}</main>")
    page.route(page.url, lambda route: route.fulfill(body=board, content_type="text/html"))
    page.route("**/trial", lambda route: route.fulfill(status=409, json={"error": "Not now."}))
    wait_for_refresh(page)

    def sent():
        expect(page.locator("#trial")).not_to_have_attribute("aria-busy", "true")
        with page.expect_request("**/trial") as request:
            button(page.locator("#trial"), "Go").click()
        return request.value.post_data_json

    expect(note(page.locator("#trial"))).to_have_text("This folder will be created.")
    assert sent() == {"workspace": f"{projects}/new", "createFolder": True}
    field(page.locator("#trial")).fill(f"{projects}/nwe")
    expect(button(page, "Create it")).to_be_visible()
    assert sent() == {"workspace": f"{projects}/nwe", "createFolder": False}
