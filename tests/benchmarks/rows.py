import statistics
import time
from dataclasses import dataclass


@dataclass
class Row:
    figure: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.figure} | {self.measured} | {self.baseline} | {self.target} | {met} |"


def median_milliseconds(*actions, rounds, warm_up=3):
    """Runs the actions in turn, so that a busy moment of the machine falls on all of them alike."""
    samples = [[] for _ in actions]
    for _ in range(warm_up + rounds):
        for action, taken in zip(actions, samples, strict=True):
            start = time.perf_counter()
            action()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken[warm_up:]) for taken in samples]
