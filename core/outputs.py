"""The bases of the serializers that render the API's answers."""

from typing import Any

from rest_framework.serializers import CharField, ChoiceField, Serializer

Fields = dict[str, Any]
Output = Serializer[Any]


class Answer(Output):
    ok = ChoiceField([True])


def output(name: str, /, **fields: Any) -> type[Output]:
    """A serializer that is too small to need a class statement. OpenAPI lists it under `name`."""
    return type(name, (Output,), fields)


def answer(name: str, /, **fields: Any) -> type[Answer]:
    """The same for a whole answer, which also has `ok`."""
    return type(f"{name}Answer", (Answer,), fields)


def texts(*names: str, **options: Any) -> Fields:
    return {name: CharField(**options) for name in names}


class TextOrNull(CharField):
    """An empty text is given as null."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_null=True, **kwargs)

    def get_attribute(self, instance: Any) -> str | None:
        return super().get_attribute(instance) or None
