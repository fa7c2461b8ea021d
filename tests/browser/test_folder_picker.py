"""Browse chooses a folder with no path to type."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, wait_for_refresh

pytestmark = pytest.mark.only("hermes")


@pytest.fixture
def documents(tmp_path):
    for name in ("<b>old", "Choir/Concerts", "Choir/Letters", "Taxes"):
        (tmp_path / "Papers" / name).mkdir(parents=True)
    (tmp_path / "Papers/Choir/Members.xlsx").touch()
    return tmp_path / "Papers"


@pytest.fixture
def page(rig, open_page, documents):
    page = open_page(rig.server, "/agents/hermes/chat", width=360, color_scheme="dark")
    button(page, "Works in").click()
    field(page).fill(str(documents))
    button(page.locator(".folder-field:visible"), "Browse").click()
    expect(rows(page)).to_have_text(["<b>old", "Choir", "Taxes"])
    return page


def field(page):
    return page.locator(".folder-field:visible").get_by_role("combobox")


def picker(page):
    return page.get_by_role("group", name="Choose a folder")


def rows(page):
    return page.get_by_role("list", name="Folders in it").get_by_role("button")


def test_one_click_opens_a_folder_and_chooses_it(page, documents):
    button(picker(page), "Choir").click()

    expect(field(page)).to_have_value(f"{documents}/Choir/")
    expect(rows(page)).to_have_text(["Concerts", "Letters"])
    expect(picker(page)).to_contain_text("Files here: Members.xlsx")
    wait_for_refresh(page)
    expect(button(picker(page), "Concerts")).to_be_focused()
    expect(page.get_by_role("listbox")).to_have_count(0)
    assert_usable_on_phone_and_desktop(page)

    page.get_by_label("Model").click()
    expect(picker(page)).to_have_count(0)
    expect(field(page)).to_have_value(f"{documents}/Choir/")


def test_double_click_goes_down_only_one_level(page, documents):
    button(picker(page), "Choir").hover()
    page.mouse.down()
    page.mouse.up()
    expect(rows(page)).to_have_text(["Concerts", "Letters"])
    button(picker(page), "Letters").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    assert field(page).input_value() == f"{documents}/Choir/"


def test_keyboard_alone_goes_down_and_up_and_chooses(page, documents):
    page.keyboard.press("c")
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_text(["Concerts", "Letters"])
    page.keyboard.press("Backspace")
    expect(rows(page).filter(has_text="Choir")).to_be_focused()
    expect(rows(page)).to_have_count(3)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(picker(page)).to_contain_text("This folder is empty.")
    expect(button(picker(page), "Use “Taxes”")).to_be_focused()
    page.keyboard.press("Enter")

    expect(picker(page)).to_have_count(0)
    expect(field(page)).to_have_value(f"{documents}/Taxes/")
    expect(button(page.locator(".folder-field:visible"), "Browse")).to_be_focused()


def test_escape_puts_back_what_the_field_held_and_closes_only_the_picker(page, documents):
    button(picker(page), "Choir").click()
    expect(rows(page)).to_have_count(2)

    page.keyboard.press("Escape")

    expect(picker(page)).to_have_count(0)
    expect(field(page)).to_have_value(str(documents))


def test_new_folder_is_created_and_chosen(page, documents):
    button(picker(page), "New folder").click()
    page.keyboard.type("../up\n")
    expect(picker(page).get_by_role("alert")).to_contain_text("no slash")
    page.get_by_label("Name of the new folder").fill('"Messiah"')
    page.keyboard.press("Enter")

    expect(field(page)).to_have_value(f'{documents}/"Messiah"/')
    assert (documents / '"Messiah"').is_dir()


def test_two_fields_of_one_name_keep_apart(server, open_page, documents):
    page = open_page(server)
    context = {
        "request": None,
        "caller": {"sees_private": True},
        "blocked": "",
        "name": "workspace",
        "label": "Folder",
    }
    fields = [
        render_to_string("core/_folder_field.html", context | {"key": key, "value": documents})
        for key in ("one", "two")
    ]
    board = server.operator.get("/agents/hermes").text.replace("</main>", f"{''.join(fields)}</main>")
    page.route(page.url, lambda route: route.fulfill(body=board, content_type="text/html"))
    wait_for_refresh(page)

    button(page.locator("#two-field"), "Browse").click()
    button(picker(page), "Taxes").click()

    expect(page.locator("#two-path")).to_have_value(f"{documents}/Taxes/")
    expect(page.locator("#one-path")).to_have_value(str(documents))
    ids = page.evaluate("[...document.querySelectorAll('.folder-field [id]')].map((one) => one.id)")
    assert len(ids) == len(set(ids))
