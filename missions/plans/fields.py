"""The serializer fields that are particular to plans."""

import math
import re
from typing import Any

from rest_framework import serializers

from core.payloads import Payload, ShortList, Text
from missions import dates
from missions.deliverables import inner_path
from missions.plans.limits import LIMITS

# Thousands as the pages write them, or set apart by spaces. measure.js reads a count in the same way.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,\s][0-9]{3})+(?:\.[0-9]+)?")


class Checks(ShortList):
    child, most, of_what = Text(max_length=LIMITS.check), LIMITS.checks, "shell commands"


class _Deliverable(Text):
    def to_internal_value(self, data: object) -> str:
        if not inner_path(path := super().to_internal_value(data)):
            raise serializers.ValidationError("Give a path inside the folder, such as docs/report.md.")
        return path


class Deliverables(ShortList):
    child, most, of_what = _Deliverable(max_length=LIMITS.path), LIMITS.deliverables, "paths"


class AttachmentIds(ShortList):
    child, most, of_what = serializers.UUIDField(), LIMITS.attachments, "attached files"


class GoalNames(ShortList):
    """Each is a goal's number, or its id."""

    child, most, of_what = serializers.JSONField(), 10 * LIMITS.goals.high, "goals' numbers"


class Day(Text):
    """A date in any spelling that has one meaning, which comes out as YYYY-MM-DD."""

    def to_internal_value(self, data: object) -> str:
        if not (day := dates.parse_day(super().to_internal_value(data))):
            years = dates.PLAUSIBLE_YEARS
            raise serializers.ValidationError(f"Give a date as YYYY-MM-DD, in a year from {years[0]} to {years[-1]}.")
        return day.isoformat()


class Estimate(Text):
    def to_internal_value(self, data: object) -> str:
        return super().to_internal_value(str(data) if type(data) in (int, float) else data)


class Amount(serializers.FloatField):
    default_error_messages = dict.fromkeys(("invalid", "required"), f"Give a number from 0 to {LIMITS.amount:,}.")

    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, str) and _GROUPED.fullmatch(data.strip()):
            data = re.sub(r"[,\s]", "", data)
        if isinstance(data, str) and "," in data:
            raise serializers.ValidationError("Write the number like 1,250 or 12.5.")
        amount = super().to_internal_value(data)
        if isinstance(data, bool) or not (math.isfinite(amount) and 0 <= amount <= LIMITS.amount):
            self.fail("invalid")
        return amount if amount % 1 else int(amount)


class MeasurePayload(Payload):
    label = Text(max_length=LIMITS.label)  # type: ignore[assignment]
    target = Amount()
    current = Amount(default=0)

    def validate_target(self, target: float) -> float:
        if not target:
            raise serializers.ValidationError("Give a number above 0.")
        return target
