"""What a conversation has cost, by Hermes's own record. A model with no known price is stored as costing nothing."""

from agents.hermes import state_db
from agents.hermes.history import lineage_of

# Each subagent has a row of its own, and so has each part of a conversation that was compacted.
_FAMILY = """
    WITH RECURSIVE family(id) AS (
        SELECT :first UNION SELECT sessions.id FROM sessions JOIN family ON parent_session_id = family.id
    )
"""
_OF_MAIN_CALLS = f"""{_FAMILY}
    SELECT sum(estimated_cost_usd) AS usd FROM sessions WHERE id IN family AND cost_status != 'unknown'
"""
# The judge, titles and summaries are counted apart, under the name of their task.
_OF_SIDE_CALLS = f"""{_FAMILY}
    SELECT sum(estimated_cost_usd) AS usd FROM session_model_usage
    WHERE session_id IN family AND task != '' AND estimated_cost_usd > 0
"""


def total_of(session_id: str) -> float | None:
    """With all that was done on its behalf. `None` is unknown."""
    first = lineage_of(session_id)[0]
    sums = [
        row["usd"] for statement in (_OF_MAIN_CALLS, _OF_SIDE_CALLS) for row in state_db.query(statement, first=first)
    ]
    known: list[float] = [usd for usd in sums if usd is not None]
    return sum(known) if known else None


def spent_since(total_before: float | None, session_id: str) -> float | None:
    if (total := total_of(session_id)) is None:
        return None
    return round(max(0, total - (total_before or 0)), 8)
