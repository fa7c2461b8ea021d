"""Reads the `after` of goals as people and agents write it, and refuses an order that cannot be followed."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from django.utils.text import get_text_list

from missions import order

Errors = dict[str, str]


def places_by_name(goals: Sequence[Mapping[str, Any]]) -> dict[str | int, int]:
    """Each goal's place in the list, from 1, by its id and its number. That is its `num` if each has its own."""
    nums = [goal.get("num") for goal in goals]
    has_nums = all(type(num) is int for num in nums) and len(set(nums)) == len(nums)
    places: dict[Any, int] = {num if has_nums else place: place for place, num in enumerate(nums, start=1)}
    ids = {str(goal["id"]): place for place, goal in enumerate(goals, start=1) if goal.get("id")}
    # A number may come as text, but an id that looks like a number is an id.
    return places | {str(number): place for number, place in places.items()} | ids


def name_of(given: object) -> str | int:
    return given if type(given) is int else str(given).strip()


def links_of(goals: Sequence[Mapping[str, Any]], *, displaced: Container[int] = ()) -> tuple[order.Links[int], Errors]:
    """The links between these goals, by their places. Only a `displaced` one's link gives way to a circle."""
    places, errors = places_by_name(goals), {}
    links: dict[int, Sequence[int] | None] = {}
    for place, goal in enumerate(goals, start=1):
        names = list(map(name_of, goal.get("after") or ()))
        if unknown := [name for name in names if name not in places]:
            errors[_field(place)] = f"There is no goal {str(unknown[0])[:80]}. Give numbers from 1 to {len(goals)}."
        known = list(dict.fromkeys(places[name] for name in names if name in places))
        links[place] = None if goal.get("after") is None else known
    links = order.untangled(links, displaced=displaced)
    if cycle := order.cycle_in(links):
        errors[_field(cycle[0])] = _circle_in_words(cycle, links)
    return links, errors


def _field(place: int) -> str:
    return f"mini_goals.{place - 1}.after"


def _circle_in_words(cycle: list[int], links: order.Links[int]) -> str:
    if len(cycle) == 1:
        return "A goal cannot come after itself."
    unsaid = " A goal that names none comes after the one before it." * any(links[one] is None for one in cycle)
    return f"Goals {get_text_list([*map(str, cycle)], 'and')} would wait for each other.{unsaid}"
