from playwright.sync_api import expect

from tests.browser.helpers import button, toast
from tests.support.plans import make_plan
from tests.support.server import wait_until


def test_buttons_count_on_from_what_is_typed_and_never_from_a_guess(server, open_page):
    server.post("create", make_plan(measure={"label": "tickets", "target": 2000, "current": 40}))
    page = open_page(server)
    field = page.get_by_label("tickets so far")

    def count():
        return server.missions()["mission"]["measure"]["current"]

    field.fill("1,25")
    button(page, "One more").click()
    expect(toast(page)).to_have_text("Write the number like 1,250 or 12.5.")
    expect(field).to_have_value("1,25")
    assert count() == 40

    field.fill("")
    button(page, "One more").click()
    wait_until(lambda: count() == 41)

    field.fill("1,250")
    button(page, "One more").click()
    wait_until(lambda: count() == 1251)
