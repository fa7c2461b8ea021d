import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_usable_on_phone_and_desktop,
    button,
    link,
    open_section,
    title,
    toast,
    visit,
    wait_until_live,
)
from tests.support.documents import fill, one_of_each_kind

DOCUMENTS = "/agents/hermes/documents"


@pytest.fixture
def folder(server):
    fill(path := server.home / "Documents/Hermes", one_of_each_kind())
    yield path
    shutil.rmtree(path)


def show(page, path):
    visit(page, f"{DOCUMENTS}/documents?path={path}")


def test_search_read_download_delete_restore_and_empty(server, folder, open_page):
    page = open_page(server, width=390, color_scheme="dark")
    open_section(page, "Documents")
    wait_until_live(page)
    assert_usable_on_phone_and_desktop(page)
    page.get_by_role("searchbox").fill("saturday")
    expect(link(page, "Saved by agents (1)")).to_be_visible()

    link(page, "flyer.md").click()
    wait_until_live(page)
    expect(page.get_by_role("heading", name="Seed swap")).to_be_visible()
    expect(page.get_by_alt_text("A sprout")).to_have_js_property("naturalWidth", 8)
    assert_usable_on_phone_and_desktop(page)
    with page.expect_download() as download:
        link(page, "Download").click()
    assert download.value.path().read_bytes() == (folder / "flyer.md").read_bytes()

    button(page, "Delete").click()
    expect(title(page)).to_have_text("Documents")
    button(page, "Delete budget.csv").click()
    link(page, "Trash (2)").click()
    button(page, "Restore flyer.md").click()
    expect(link(page, "Trash (1)")).to_be_visible()
    button(page, "Empty the trash").click()
    expect(page.get_by_role("dialog")).to_contain_text("deletes 1 file for good")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Delete for good").click()
    expect(toast(page)).to_contain_text("The trash is empty")

    assert (folder / "flyer.md").exists()
    assert list(folder.rglob("budget.csv")) == []


def test_each_kind_shows_or_plays(server, folder, open_page):
    page = open_page(server, width=390, color_scheme="dark")
    frame = page.frame_locator("iframe")

    show(page, "budget.csv")
    expect(page.get_by_role("cell", name="007")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    show(page, "site/dot.png")
    expect(page.get_by_alt_text("dot.png")).to_have_js_property("naturalWidth", 8)
    show(page, "jingle.wav")
    expect(page.locator("audio")).to_have_js_property("duration", 2)
    show(page, "guide.pdf")
    expect(frame.get_by_alt_text("Page 2")).to_have_js_property("naturalHeight", 1867)
    show(page, "site/index.html")
    expect(frame.get_by_role("heading")).to_have_css("color", "rgb(0, 100, 0)")
    expect(frame.get_by_alt_text("A sprout")).to_have_js_property("naturalWidth", 8)


def test_html_runs_no_script_and_asks_for_nothing_framed_or_by_itself(server, folder, open_page):
    elsewhere = f"{server.url}/elsewhere"
    html = f"""<meta http-equiv="refresh" content="0; url={elsewhere}"><link rel="stylesheet" href="{elsewhere}">
        <h1 style="background: url({elsewhere})">Still</h1><a href="{elsewhere}">Away</a>
        <img src="{elsewhere}" onerror="document.body.remove()"><script>document.body.remove()</script>"""
    fill(folder, {"busy.html": html})
    page, asked = open_page(server), []
    page.context.on("request", lambda request: asked.append(request.url))

    show(page, "busy.html")
    link(page.frame_locator("iframe"), "Away").click()
    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("Still")
    page.goto(page.locator("iframe").get_attribute("src"))

    expect(title(page)).to_have_text("Still")
    assert page.evaluate("origin") == "null"
    assert elsewhere not in asked


def test_the_demo_has_documents_and_deletes_none(server, open_page):
    page = open_page(server, f"{DOCUMENTS}?demo=1", unlocked=False, width=390, color_scheme="dark")
    assert_usable_on_phone_and_desktop(page)
    link(page, "budget.csv").click()
    expect(page.get_by_role("cell", name="Kitchen hire")).to_be_visible()

    visit(page, f"{DOCUMENTS}?demo=1&in=folder")
    link(page, "poster.html").click()

    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("Bake your first sourdough")
    expect(button(page, "Delete")).to_be_disabled()
