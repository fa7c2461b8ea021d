"""Draws the order of a mission's goals. Each goal has a row, and an arc joins it to each that it comes after."""

from dataclasses import dataclass

from missions.document import Mission

# A goal's row in the page is as high as this.
ROW_HEIGHT = 44
WIDTH = 56


@dataclass(frozen=True)
class Arc:
    path: str
    # The goal that it starts from is done, so it holds nothing up.
    is_met: bool


@dataclass(frozen=True)
class OrderChart:
    arcs: list[Arc]
    height: int
    width: int = WIDTH


def order_chart(mission: Mission) -> OrderChart:
    middles = {goal.id: ROW_HEIGHT * place + ROW_HEIGHT // 2 for place, goal in enumerate(mission.goals)}
    arcs = [
        Arc(_arc(middles[earlier.id], middles[goal.id]), earlier.done)
        for goal in mission.goals
        for earlier in mission.prerequisites[goal.id]
    ]
    return OrderChart(arcs, ROW_HEIGHT * len(middles))


def _arc(start: int, end: int) -> str:
    """A longer arc swings further out, so that the ones inside it stay apart. An arrowhead marks its end."""
    rows = abs(end - start) // ROW_HEIGHT
    out = WIDTH - min(14 + 11 * rows, WIDTH + 14)
    return f"M{WIDTH} {start + 5}C{out} {start + 5} {out} {end - 5} {WIDTH - 1} {end - 5}m-5 -4l5 4l-5 4"
