"""Hard limits refuse a plan. The rubric's ranges only give advice. The planning prompt quotes both."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    low: int
    high: int

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"


@dataclass(frozen=True)
class Limits:
    title: int = 200
    outcome: int = 500
    done_when: int = 500
    full_prompt: int = 4000
    estimate: int = 80
    checks: int = 10
    check: int = 500
    check_label: int = 200
    wish: int = 12_000
    answer: int = 4000
    notes: int = 10_000
    facts: int = 20_000
    context: int = 40_000
    attachments: int = 10
    deliverables: int = 20
    path: int = 500
    label: int = 80
    amount: int = 10**12
    days: Span = Span(1, 365)
    goals: Span = Span(1, 10)


@dataclass(frozen=True)
class Rubric:
    title_words: Span = Span(6, 8)
    outcome_words: int = 12
    days: Span = Span(7, 42)
    default_days: int = 28
    goals: Span = Span(4, 10)
    best_goals: Span = Span(5, 7)
    goal_title_words: int = 5
    done_when_words: int = 8
    agent_percent: Span = Span(30, 70)
    agent_turns: int = 20
    prompt_words: Span = Span(80, 250)
    briefing_words: Span = Span(120, 200)
    questions: Span = Span(4, 8)
    copy_units: int = 4000


LIMITS = Limits()
RUBRIC = Rubric()
