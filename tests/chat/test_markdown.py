import pytest

from chat.markdown import render


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[click](javascript:alert(1))",
        "[click](JaVa&#x53;cript:alert(1))",
        "[click](data:text/html,x)",
        "[tick](/unlock?token=1)",
        "<javascript:alert(1)>",
        '```"><img src=x>\n<img src=x>\n```',
    ],
)
def test_markup_and_active_links_stay_text(text):
    assert not any(tag in render(text) for tag in ("<script", "<img", "<a "))


def test_remote_image_is_a_link_and_fetches_nothing():
    html = render("![chart](https://example.test/chart.png)")

    assert "<img" not in html
    assert 'rel="noopener noreferrer"' in html


def test_bare_address_is_a_link_and_a_file_name_is_not():
    html = render("See https://example.test/guide and main.py")

    assert html.count("<a ") == 1
    assert 'href="https://example.test/guide"' in html
