from dataclasses import dataclass


@dataclass(frozen=True)
class RunLimits:
    default_turns: int = 20
    default_minutes: int = 60
    default_cost_usd: int = 10
    turns: int = 200
    minutes: int = 1440
    cost_usd: int = 1000
    retries: int = 3
    prompt: int = 20_000
    message: int = 20_000
    # How much of a goal Hermes's judge reads.
    judged: int = 2000
    subgoals: int = 5
    subgoal: int = 300
    check_output: int = 8000
    summary: int = 8000
    diff: int = 200_000
    files: int = 500


RUN_LIMITS = RunLimits()
