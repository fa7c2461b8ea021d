"""What a scripted examiner says."""

from tests.support.model import Step
from tests.support.runs import Run

# The check of such a goal would be that the file is there.
WRONG_SIZE = "echo 4099999 > size.txt"
RIGHT_SIZE = "echo 4100000 > size.txt"
SIZE_TEST = "grep -x 4100000 size.txt || { echo got $(cat size.txt); exit 1; }"
SHORT_BY_ONE = {"title": "Decimal sizes are one byte short", "command": SIZE_TEST}


def found(*findings, not_checked=()):
    criteria = [{"text": "It is right", "result": "not_met" if findings else "met"}]
    criteria += [{"text": text, "result": "not_checked"} for text in not_checked]
    return {"criteria": criteria, "findings": list(findings)}


def quoting(title, *quotes):
    """Each is a path and a text, or only a text."""
    return {"title": title, "quotes": [{"text": one[-1]} | ({"path": one[0]} if one[1:] else {}) for one in quotes]}


def examined(rig, work, *later, **fields):
    """A run in review. Its agent runs the command `work`, and `later` is what its model says after that."""
    rig.model.says(Step(shell=work), "Done.", *later)
    run = Run.start(rig, **{"place": "copy", "examiner": {}, **fields})
    run.reaches("review")
    return run


def states_in(run):
    return [finding["state"] for finding in run.read()["examination"]["findings"]]
