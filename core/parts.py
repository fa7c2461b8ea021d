"""A model field that holds a typed value, such as a dataclass, as JSON."""

import json
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from django.db import models
from django.db.models.expressions import Col

T = TypeVar("T")


class _Encoder(json.JSONEncoder):
    def default(self, value: object) -> Any:
        return msgspec.to_builtins(value)


class _PartField(models.JSONField):
    def __init__(self, shape: object, **options: Any) -> None:
        super().__init__(encoder=_Encoder, **options)
        self.shape = shape

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        loaded = super().from_db_value(value, expression, connection)
        # A query can also ask for one key of the value, which has another shape.
        is_whole = loaded is not None and isinstance(expression, Col)
        return msgspec.convert(loaded, self.shape) if is_whole else loaded

    def deconstruct(self) -> tuple[str, str, list[Any], dict[str, Any]]:
        """Migrations see plain JSON, so they go on working when the shape has changed or gone."""
        options: dict[str, Any] = {"null": True, "blank": True} if self.null else {"default": dict}
        return self.name, "django.db.models.JSONField", [], options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])


def part(shape: Callable[[], T]) -> T:
    """Every field of the shape needs a default. One that is added later then needs no migration."""
    return cast(T, _PartField(shape, default=shape))


def optional_part(shape: type[T]) -> T | None:
    return cast("T | None", _PartField(shape, null=True, blank=True))
