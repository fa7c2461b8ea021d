"""Lets a page show something of an app that it may not import.

The page declares `{% slot "goal-news" %}`, and the other app calls `fill` in its `AppConfig.ready`.
"""

_templates: dict[str, list[str]] = {}


def fill(slot: str, template_name: str) -> None:
    _templates.setdefault(slot, []).append(template_name)


def templates_in(slot: str) -> list[str]:
    return _templates.get(slot, [])
