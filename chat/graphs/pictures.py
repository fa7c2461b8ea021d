"""What the page draws: the communities, one community's members, or one node with its neighbours."""

import math
from dataclasses import dataclass, field

from chat.graphs.canvas import HEIGHT, PER_PICTURE, WIDTH
from chat.graphs.index import Index, Row

NEIGHBOURS_SHOWN = 14
HUES = 8
CENTRE = (WIDTH // 2, HEIGHT // 2 - 10)


@dataclass(frozen=True)
class Dot:
    label: str
    detail: str
    x: int
    y: int
    radius: int
    hue: int
    # Where it leads: to one of these.
    community: int | None = None
    node: str | None = None


@dataclass(frozen=True)
class Line:
    start: Dot
    end: Dot
    width: float = 1
    is_inferred: bool = False
    label: str = ""

    @property
    def middle(self) -> tuple[int, int]:
        return (self.start.x + self.end.x) // 2, (self.start.y + self.end.y) // 2


@dataclass
class Picture:
    title: str
    # What the dots are, and how many of them there are on all pages.
    noun: str
    total: int
    page: int
    per_page: int
    dots: list[Dot]
    lines: list[Line] = field(default_factory=list)
    community: Row | None = None
    node: Row | None = None
    centre: Dot | None = None
    # It makes sense only when seen whole, so a phone must not start zoomed in on it.
    is_whole: bool = False
    # What belongs on this page and has no room, such as "6 more memories".
    left_out: list[str] = field(default_factory=list)

    @property
    def first(self) -> int:
        return self.page * self.per_page + 1

    @property
    def last(self) -> int:
        return min(self.total, self.first + self.per_page - 1)


def of_communities(index: Index, page: int, total: int) -> Picture:
    rows = index.communities(page)
    dots = {
        row["id"]: Dot(
            row["label"],
            _count(row["size"], "node"),
            *(row["x"], row["y"], _radius(row["size"], rows[0]["size"]), row["id"] % HUES),
            community=row["id"],
        )
        for row in rows
    }
    lines = [
        Line(dots[one["source"]], dots[one["target"]], width=round(min(5, 0.5 + math.log(one["size"], 4)), 1))
        for one in index.bridges(page)
    ]
    return Picture("Communities", "communities", total, page, PER_PICTURE, list(dots.values()), lines)


def of_members(index: Index, page: int, community: Row) -> Picture:
    rows = index.members(community["id"], page)
    dots = {row["id"]: _dot(row, _count(row["degree"], "link"), row["x"], row["y"], rows[0]["degree"]) for row in rows}
    lines = [
        Line(dots[one["source"]], dots[one["target"]], is_inferred=one["is_inferred"])
        for one in index.links_among(community["id"], page)
    ]
    shown = list(dots.values())
    return Picture(community["label"], "members", community["size"], page, PER_PICTURE, shown, lines, community)


def of_node(index: Index, page: int, node: Row) -> Picture:
    rows = index.neighbours(node["id"], limit=NEIGHBOURS_SHOWN, offset=page * NEIGHBOURS_SHOWN)
    most = max(row["degree"] for row in (node, *rows))
    centre = _dot(node, _count(node["degree"], "link"), *CENTRE, most)
    picture = Picture(node["label"], "links", node["degree"], page, NEIGHBOURS_SHOWN, [], node=node, centre=centre)
    picture.community = index.community(node["community"])
    for position, row in enumerate(rows):
        relation = row["relation"].replace("_", " ") or "linked"
        ends = (node, row) if row["outgoing"] else (row, node)
        detail = f"{ends[0]['label'][:40]} → {relation} → {ends[1]['label'][:40]} ({row['confidence'] or 'unrated'})"
        detail += f" · {row['file']}" if row["file"] else ""
        picture.dots.append(dot := _dot(row, detail, *place_around(position, len(rows)), most))
        start, end = (centre, dot) if row["outgoing"] else (dot, centre)
        picture.lines.append(Line(start, end, is_inferred=row["confidence"] not in ("extracted", ""), label=relation))
    return picture


def place_around(position: int, count: int) -> tuple[int, int]:
    angle = math.tau * position / count
    return round(CENTRE[0] + 0.4 * WIDTH * math.cos(angle)), round(CENTRE[1] + 0.41 * HEIGHT * math.sin(angle))


def _dot(row: Row, detail: str, x: int, y: int, most: int) -> Dot:
    return Dot(row["label"], detail, x, y, _radius(row["degree"], most), row["community"] % HUES, node=row["id"])


def _radius(size: int, largest: int) -> int:
    return round(6 + 16 * math.sqrt(size / max(largest, 1)))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
