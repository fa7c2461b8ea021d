"""The demo's sample conversation. It is never saved."""

from uuid import UUID

from agents.events import Tool
from chat.models import Turn
from chat.transcript import Transcript
from chat.turns import wire

TITLE = "Does the workshop pay at six seats?"

_BUDGET = "kitchen hire,120\nflour and salt,18\nbannetons (8),56\ninsurance,31"
_PRICING = """Yes, with room to spare. Your costs come to **225**, so at 45 a seat you break even at five.

| Seats | Takings | Left over |
|---|---|---|
| 5 | 225 | 0 |
| 6 | 270 | 45 |
| 8 | 360 | 135 |

The bannetons can be used again, so a second workshop would break even at four."""
_NOTICE = """Here is one that fits on a market card:

```
Bake your first sourdough, Saturday 10 to 2.
Eight seats. Take home a loaf and a starter.
```

I left out the price, so that people ask you."""


def turns() -> list[Turn]:
    _, budget = wire.tool_info(Tool("1", "read_file", "budget.csv", _BUDGET))
    exchanges = (
        (TITLE, Transcript(_PRICING, "The costs are in the budget. Add them, then divide.", tools={"1": budget})),
        ("Write me two lines for the card at the stall.", Transcript(_NOTICE)),
    )
    return [
        Turn(
            id=UUID(int=number),
            prompt=prompt,
            state=Turn.State.DONE,
            reply=transcript.reply,
            details={**transcript.details, "is_over": True},
        )
        for number, (prompt, transcript) in enumerate(exchanges)
    ]
