"""The comparison with a release notices a break, and lets an addition pass."""

import pytest

from tests.release.compatibility import as_far_as_released, broken_promises
from tests.release.interface import schema_facts

TEXT = {"type": "string"}
FIELDS = {"title": TEXT, "actor": {"enum": ["agent", "human"]}}
RELEASED = {"properties": FIELDS, "required": ["title"]}


def problems_with(schema):
    return broken_promises({"plan": schema_facts(RELEASED, {})}, {"plan": schema_facts(schema, {"Plan": RELEASED})})


@pytest.mark.parametrize(
    ("schema", "problem"),
    [
        ({"properties": {"actor": FIELDS["actor"]}}, "lost title:string"),
        ({"properties": FIELDS | {"title": {"type": "integer"}}}, "lost title:string"),
        ({"properties": FIELDS | {"actor": {"enum": ["agent"]}}}, "lost actor=human"),
        ({"allOf": [RELEASED, {"required": ["actor"]}]}, "newly requires actor"),
        ({"properties": FIELDS | {"owner": TEXT}, "required": ["owner"]}, "newly requires owner"),
    ],
)
def test_break_is_named(schema, problem):
    assert problems_with(schema) == [f"plan: {problem}"]


@pytest.mark.parametrize(
    "schema",
    [
        {"allOf": [{"$ref": "#/Plan"}]},
        {"oneOf": [RELEASED, {"properties": {"url": TEXT}, "required": ["url"]}]},
        {"properties": FIELDS | {"title": {"type": ["string", "null"]}, "actor": TEXT}},
        {"properties": FIELDS | {"owner": {"properties": {"name": TEXT}, "required": ["name"]}}},
    ],
)
def test_addition_or_another_spelling_passes(schema):
    assert problems_with(schema) == []


def test_missing_part_is_named():
    assert broken_promises({"GET /goal takes": set()}, {}) == ["GET /goal takes is gone"]


def test_answer_loses_only_its_new_keys():
    assert as_far_as_released([{"id": 2, "new": 1}], [{"id": 1, "gone": 1}]) == [{"id": 2}]
