"""What only a browser can tell about a reply: which way it reads, and whether its colours can be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, send

REPLY = """Hello.

سلام دنیا.

- `ls` فهرست پرونده
- Second

> نقل قول

```python
def bake(loaves=2):  # Every role is in one of these blocks.
    return "warm"
```

```bash
ls "$HOME" $PATH
```

```diff
@@ -1 +1 @@
-cold
+warm
```
"""
DEEP_LIST = "".join(f"{'  ' * level}- step\n" for level in range(14))


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_each_block_reads_its_own_way_and_code_has_contrast(rig, open_page):
    rig.model.says(DEEP_LIST + "\n" + REPLY)
    page = open_page(rig.server, "/agents/hermes/chat", width=360, color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 2000})

    send(page, "Hello")

    expect(button(page, "Copy reply")).to_be_visible()
    blocks = page.locator(".reply > :is(p, blockquote), .reply > p + ul > li")
    directions = blocks.evaluate_all("blocks => blocks.map((block) => getComputedStyle(block).direction)")
    assert directions == ["ltr", "rtl", "rtl", "ltr", "rtl"]
    expect(page.locator(".syntax-added")).to_have_css("display", "inline-block")
    assert_usable_on_phone_and_desktop(page)
