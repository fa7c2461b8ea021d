"""The memory map, as the graph page's picture draws it."""

from typing import TypeVar

from chat.graphs.canvas import HEIGHT, WIDTH
from chat.graphs.pictures import CENTRE, NEIGHBOURS_SHOWN, Dot, Line, Picture, place_around
from chat.memory.web import Item, Kind, Web

CONVERSATIONS_SHOWN = 6
# More than this to a side would overlap. A conversation's own picture has all of its links.
MOST_TO_A_SIDE = 8

_HUES = {Kind.MEMORY: 1, Kind.CONVERSATION: 0, Kind.SKILL: 4}
_COLUMNS = {Kind.MEMORY: 0.17, Kind.CONVERSATION: 0.5, Kind.SKILL: 0.83}
_PLURALS = {Kind.MEMORY: "memories", Kind.CONVERSATION: "conversations", Kind.SKILL: "skills"}
_RELATIONS = {Kind.MEMORY: "wrote", Kind.SKILL: "used"}

Entry = TypeVar("Entry")


def of_all(web: Web, page: int) -> Picture:
    """The newest conversations stand in the middle, between what they wrote and what they used."""
    shown = [web.conversation(one) for one in _page(web.session_ids, page, CONVERSATIONS_SHOWN)]
    items = list(dict.fromkeys([*shown, *(item for one in shown for item in web.touched_by(one.key))]))
    dots = {}
    left_out = []
    for kind, share in _COLUMNS.items():
        of_kind = [item for item in items if item.kind is kind]
        column = of_kind[:MOST_TO_A_SIDE]
        if more := len(of_kind) - len(column):
            left_out.append(f"{more:,} more {kind if more == 1 else _PLURALS[kind]}")
        for row, item in enumerate(column):
            dots[item] = _dot(item, round(WIDTH * share), round(HEIGHT * (row + 0.4) / len(column)))
    lines = [
        Line(dots[one], dots[item], width=2.5) for one in shown for item in web.touched_by(one.key) if item in dots
    ]
    total = len(web.session_ids)
    return Picture(
        "Map",
        "conversations",
        total,
        page,
        CONVERSATIONS_SHOWN,
        [*dots.values()],
        lines,
        is_whole=True,
        left_out=left_out,
    )


def of_item(web: Web, page: int, item: Item) -> Picture:
    if is_conversation := item.kind is Kind.CONVERSATION:
        total, others = len(web.touched_by(item.key)), _page(web.touched_by(item.key), page, NEIGHBOURS_SHOWN)
    else:
        ids = web.sessions_that_touched(item)
        total, others = len(ids), [web.conversation(one) for one in _page(ids, page, NEIGHBOURS_SHOWN)]
    centre = _dot(item, *CENTRE)
    picture = Picture(item.label, "links", total, page, NEIGHBOURS_SHOWN, [], centre=centre)
    for position, other in enumerate(others):
        picture.dots.append(dot := _dot(other, *place_around(position, len(others))))
        start, end, touched = (centre, dot, other) if is_conversation else (dot, centre, item)
        picture.lines.append(Line(start, end, label=_RELATIONS[touched.kind]))
    return picture


def _page(items: list[Entry], page: int, size: int) -> list[Entry]:
    return items[page * size : (page + 1) * size]


def _dot(item: Item, x: int, y: int) -> Dot:
    detail = ". ".join(filter(None, (item.kind.capitalize(), item.detail[:200])))
    radius = 16 if item.kind is Kind.CONVERSATION else 11
    return Dot(item.label[:300], detail, x, y, radius, _HUES[item.kind], node=item.id)
