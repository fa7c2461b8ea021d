"""Strict serializer fields, and DRF's nested errors as the API's flat `fields` map."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.validators import RegexValidator
from rest_framework import serializers
from rest_framework.settings import api_settings

from core.errors import InvalidPayload
from core.folders import path_from

MAX_PAGE_SIZE = 200
LONGEST_PATH = 4096
_ZERO_WIDTH = " \u200b\u200c\u200d\u2060\ufeff"


class Text(serializers.CharField):
    """A JSON string, with line ends made uniform before its length is counted."""

    default_error_messages = {
        "invalid": "Give this as text.",
        "required": "Fill this in.",
        "blank": "Fill this in.",
        "null": "Fill this in.",
        "max_length": "Shorten this to {max_length} characters or fewer.",
    }

    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        if not self.allow_blank and not data.strip(_ZERO_WIDTH):
            self.fail("blank")
        return super().to_internal_value(data.replace("\r\n", "\n"))


class Name(Text):
    """Letters, digits and `also`. It starts with one of the first two, so that no program reads it as a flag."""

    def __init__(self, also: str, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, **kwargs)
        pattern = rf"\A[A-Za-z0-9][A-Za-z0-9{re.escape(also)}]*\Z"
        problem = f"Use only letters, digits and {' '.join(also)}, and start with a letter or digit."
        self.validators.append(RegexValidator(pattern, problem))


class TypedPath(Text):
    """A path as people paste it: perhaps in quotes, perhaps from `~`. Nothing need be there."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_PATH, **kwargs)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return path_from(super().run_validation(data))


class LocalPath(TypedPath):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        path = super().run_validation(data)
        # These say no to a path that is too long or may not be entered, where pathlib would raise.
        if not (path.is_absolute() and os.path.exists(path)):  # noqa: PTH110
            raise serializers.ValidationError("Nothing is there. Give a full path that exists.")
        return path.resolve()


class Folder(LocalPath):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not (path := super().run_validation(data)).is_dir():
            raise serializers.ValidationError("Give a folder, not a file.")
        return path


class Flag(serializers.BooleanField):
    """A JSON boolean. `"no"` and `0` are refused, not interpreted."""

    default_error_messages = {"invalid": "Give true or false."}

    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Number(serializers.FloatField):
    """A JSON number above 0."""

    def __init__(self, *, most: int, whole: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most, self.whole = most, whole

    def to_internal_value(self, data: Any) -> Any:
        if type(data) not in (int, float) or not 0 < data <= self.most or (self.whole and data % 1):
            kind = "a whole number from 1" if self.whole else "a number above 0 and up"
            raise serializers.ValidationError(f"Give {kind} to {self.most:,}.")
        return int(data) if self.whole else data


class ShortList(serializers.ListField):
    """A subclass may give `most` and `of_what` as attributes."""

    most: int
    of_what: str

    def __init__(self, most: int = 0, of_what: str = "", **kwargs: Any) -> None:
        self.most, self.of_what = most or self.most, of_what or self.of_what
        super().__init__(max_length=self.most, **kwargs)

    def to_internal_value(self, data: object) -> list[Any]:
        # Counted first, so that a huge list is refused without being checked item by item.
        if not isinstance(data, list) or len(data) > self.most:
            raise serializers.ValidationError(f"Give a list of at most {self.most} {self.of_what}.")
        return super().to_internal_value(data)


class Payload(serializers.Serializer[Any]):
    """A JSON object in which null means the same as leaving the field out."""

    default_error_messages = {"invalid": "Give a JSON object.", "null": "Give a JSON object."}

    def to_internal_value(self, data: object) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if value is not None}
        return super().to_internal_value(data)

    @classmethod
    def check(cls, data: object, *, partial: bool = False) -> tuple[dict[str, Any], dict[str, str]]:
        """The validated fields, and what is wrong with each bad one."""
        if not isinstance(data, Mapping):
            return {}, {"body": "Give a JSON object."}
        serializer = cls(data=data, partial=partial)
        if serializer.is_valid():
            return dict(serializer.validated_data), {}
        return {}, dict(_flatten(serializer.errors, ()))

    @classmethod
    def clean(cls, data: object) -> dict[str, Any]:
        """The validated fields. It raises `InvalidPayload`, naming each bad one."""
        fields, problems = cls.check(data)
        if problems:
            raise InvalidPayload.for_fields(problems)
        return fields


class PageQuery(Payload):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=50)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


def parse_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except RecursionError:
        raise InvalidPayload.for_fields({"body": "The JSON is nested too deeply."}) from None
    except ValueError as error:
        raise InvalidPayload.for_fields({"body": f"This is not valid JSON ({error})."}) from None


def _flatten(errors: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if errors and isinstance(errors, list) and isinstance(errors[0], str):
        yield ".".join(path) or "body", str(errors[0])
        return
    for key, nested in errors.items() if isinstance(errors, Mapping) else enumerate(errors):
        step = () if key == api_settings.NON_FIELD_ERRORS_KEY else (str(key),)
        yield from _flatten(nested, path + step)
