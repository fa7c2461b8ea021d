"""`static/core/morph.js` by itself, on a bare page with no server."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

SOURCE = (Path(__file__).parents[2] / "static/core/morph.js").read_text()


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.evaluate(
            """async (source) => {
                const {morph} = await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})));
                const parse = (html) => Object.assign(document.createElement("main"), {innerHTML: html});
                window.show = (html) => document.body.replaceChildren(parse(html));
                window.update = (html) => morph(document.querySelector("main"), parse(html));
            }""",
            SOURCE,
        )
        yield page


def show(page, html):
    """Each element is also marked as original, in a property that markup cannot carry."""
    page.evaluate("html => show(html)", html)
    page.locator("main *").evaluate_all("all => all.forEach((element) => (element.isOriginal = true))")


def update(page, html):
    page.evaluate("html => update(html)", html)


def markup(page):
    return page.locator("main").inner_html()


def originals(page):
    """The text of each element that was there before the update."""
    return page.locator("main *").evaluate_all("all => all.filter((e) => e.isOriginal).map((e) => e.textContent)")


def buttons(ids):
    return "".join(f'<button id="{one}">{one}</button>' for one in ids)


def test_text_and_attributes_change_in_place(page):
    show(page, '<p class="old" title="Going">Before</p>')

    update(page, wanted := '<p class="new" lang="en">After</p>')

    assert markup(page) == wanted
    assert originals(page) == ["After"]


def test_field_keeps_its_focus_text_and_selection_while_its_neighbours_change(page):
    show(page, '<p>Going</p><textarea id="box"></textarea>')
    box = page.locator("#box")
    box.fill("half a plan")
    box.evaluate("box => box.setSelectionRange(2, 6)")

    update(page, '<h2>New</h2><textarea id="box" class="wide">From the server</textarea><p>New too</p>')

    expect(box).to_be_focused()
    expect(box).to_have_value("half a plan")
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "lf a"


def test_field_that_nobody_typed_in_takes_the_new_value(page):
    show(page, '<input value="Before">')

    update(page, '<input value="After">')

    expect(page.locator("input")).to_have_value("After")


def test_selection_outlasts_text_that_grows(page):
    show(page, "<p>Herons wade</p>")
    page.locator("p").evaluate("({firstChild: text}) => getSelection().setBaseAndExtent(text, 0, text, 6)")

    update(page, "<p>Herons wade in the shallows</p>")

    assert markup(page) == "<p>Herons wade in the shallows</p>"
    assert page.evaluate("getSelection().toString()") == "Herons"


def test_box_keeps_its_scroll_position(page):
    def log(lines):
        return f'<div id="log" style="height: 100px; overflow: auto">{"<p>Line</p>" * lines}</div>'

    show(page, log(50))
    page.locator("#log").evaluate("log => (log.scrollTop = 300)")

    update(page, f"<h2>New</h2>{log(60)}")

    assert page.locator("#log").evaluate("log => log.scrollTop") == 300


@pytest.mark.parametrize(("ours", "theirs"), [(' open=""', ""), ("", ' open=""')], ids=["open", "closed"])
def test_fold_stays_as_the_operator_left_it_and_its_content_is_updated(page, ours, theirs):
    show(page, f"<details{ours}>Before</details>")

    update(page, f"<details{theirs}>After</details>")

    assert markup(page) == f"<details{ours}>After</details>"


def test_box_keeps_the_size_it_was_dragged_to(page):
    show(page, dragged := '<textarea style="height: 300px"></textarea>')

    update(page, "<textarea></textarea>")

    assert markup(page) == dragged


def test_data_keep_leaves_an_element_and_its_content_alone(page):
    show(page, kept := '<div data-keep="" class="ours"><b>Ours</b></div>')

    update(page, '<div data-keep="" class="theirs">Theirs</div>')

    assert markup(page) == kept


def test_data_load_keeps_the_content_and_takes_the_attributes(page):
    show(page, '<div data-load="/first"><p>Loaded</p></div>')

    update(page, '<div data-load="/second"></div>')

    assert markup(page) == '<div data-load="/second"><p>Loaded</p></div>'


def test_content_is_updated_again_once_data_load_is_gone(page):
    show(page, '<div data-load="/first"><p>Loaded</p></div>')

    update(page, wanted := "<div>Inline</div>")

    assert markup(page) == wanted


@pytest.mark.parametrize("wanted", ["cba", "bca", "cab", "xabc", "axbc", "abcx", "bc", "ac", "ab", "cxa", ""])
def test_elements_with_an_id_are_reordered_inserted_and_removed_but_never_rebuilt(page, wanted):
    show(page, buttons("abc"))

    update(page, buttons(wanted))

    assert markup(page) == buttons(wanted)
    assert originals(page) == [one for one in wanted if one != "x"]


@pytest.mark.parametrize("wanted", ["xabc", "bc", "bca", "cba"])
def test_focus_stays_on_an_element_whose_place_changes(page, wanted):
    show(page, buttons("abc"))
    page.locator("#b").focus()

    update(page, buttons(wanted))

    assert page.evaluate("document.activeElement.id") == "b"


def test_elements_without_an_id_are_paired_in_order(page):
    show(page, "<p>One</p><p>Two</p>")

    update(page, "<p>First</p><p>Second</p><p>Third</p>")

    assert originals(page) == ["First", "Second"]


def test_element_is_replaced_when_its_id_passes_to_another_tag(page):
    show(page, '<button id="next">Run</button>')

    update(page, wanted := '<a id="next">Review</a>')

    assert markup(page) == wanted


def test_what_was_typed_or_ticked_never_passes_to_another_field(page):
    show(page, '<label><input name="model"></label><label><input type="checkbox" name="goals" value="a"></label>')
    page.get_by_role("textbox").fill("Typed")
    page.get_by_role("checkbox").check()

    update(page, '<label><input name="setup"></label><label><input type="checkbox" name="goals" value="b"></label>')

    expect(page.get_by_role("textbox")).to_have_value("")
    expect(page.get_by_role("checkbox")).not_to_be_checked()


def random_markup(chance, depth=3):
    """It draws on few tags, ids and words, so that any two results have much in common."""
    ids, parts = chance.sample("abcdef", 6), []
    for _ in range(chance.randrange(6) if depth else 0):
        if chance.random() < 0.3:
            parts.append(chance.choice(["reed", "reed bed", " ", "<!--note-->"]))
            continue
        tag = chance.choice(["div", "span", "section"])
        attributes = chance.choice(["", f' id="{ids.pop()}"']) + chance.choice(["", ' class="x"', ' class="y"'])
        parts.append(f"<{tag}{attributes}>{random_markup(chance, depth - 1)}</{tag}>")
    return "".join(parts)


def test_any_tree_becomes_the_wanted_tree(page):
    chance = random.Random(1)
    pairs = [[random_markup(chance), random_markup(chance)] for _ in range(500)]

    wrong = page.evaluate(
        """(pairs) => pairs.filter(([before, wanted]) => {
            show(wanted);
            const expected = document.querySelector("main");
            show(before);
            update(wanted);
            return !document.querySelector("main").isEqualNode(expected);
        })""",
        pairs,
    )

    assert wrong == []
