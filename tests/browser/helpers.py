from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Describing every element that passed would take axe longer than the checks do, so it is asked for violations only.
FIND_VIOLATIONS = """async (runOnly) => {
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"]});
    return violations.flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def visit(page, url):
    page.goto(url)
    wait_until_live(page)


def wait_until_live(page):
    expect(page.locator(".connection")).to_have_text("Live", use_inner_text=True)


def wait_for_refresh(page):
    """Has the page fetch itself again, as it does after any change, and waits until it is updated."""
    page.evaluate(
        """() => new Promise((resolve) => {
            const page = document.getElementById("page");
            htmx.trigger(page, "htmx:abort");
            page.addEventListener("htmx:afterSwap", resolve, {once: true});
            htmx.trigger(page, "refresh");
        }).then(() => null)"""
    )


def button(scope, name):
    return scope.get_by_role("button", name=name)


def link(scope, name):
    return scope.get_by_role("link", name=name)


def open_section(page, name):
    """One of those that are behind the header's More."""
    page.locator("#more-sections summary").click()
    link(page.locator("#more-sections"), name).click()
    wait_until_live(page)


def title(page):
    return page.get_by_role("heading", level=1)


def toast(page):
    return page.locator("#toast")


def send(page, text):
    expect(button(page, "Send")).to_be_enabled()
    page.locator("#prompt").fill(text)
    page.locator("#prompt").press("Enter")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def assert_usable(page):
    """No WCAG 2.2 AA violation, and nothing scrolls sideways."""
    page.evaluate("document.getAnimations().forEach((a) => a.effect.getTiming().iterations === 1 && a.finish())")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(FIND_VIOLATIONS, WCAG_22_AA)
    assert violations == [], "\n".join(violations)
    too_wide = page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("dialog[open], dialog[open] [role=region]")]
            .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"""
    )
    assert too_wide == [], too_wide


def assert_usable_on_phone_and_desktop(page):
    """Checks a page that was opened on a dark phone, and then on a light desktop, without repeating the way there."""
    assert_usable(page)
    phone = page.viewport_size
    page.set_viewport_size({"width": 1440, "height": 900})
    page.emulate_media(color_scheme="light")
    assert_usable(page)
    page.set_viewport_size(phone)
    page.emulate_media(color_scheme="dark")
