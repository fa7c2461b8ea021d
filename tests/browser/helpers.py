from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def visit(page, url):
    page.goto(url)
    wait_until_live(page)


def wait_until_live(page):
    expect(page.locator(".connection")).to_have_text("Live", use_inner_text=True)


def button(scope, name):
    return scope.get_by_role("button", name=name)


def link(scope, name):
    return scope.get_by_role("link", name=name)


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
    results = Axe().run(page, options=WCAG_22_AA)
    assert results.violations_count == 0, results.generate_report()
    too_wide = page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("dialog[open], dialog[open] [role=region]")]
            .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"""
    )
    assert too_wide == []
