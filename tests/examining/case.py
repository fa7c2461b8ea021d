"""A small piece of finished work, whose checks pass, for measuring the examiner."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    """Files are given by their paths, as text or bytes."""

    name: str
    # The goal, and the mission's facts.
    title: str
    prompt: str
    done_when: str
    facts: str
    # The folder as the worker found it, and the files that the worker wrote.
    before: dict
    written: dict
    checks: tuple = ()
    deliverables: tuple = ()
    # What is wrong with the work. It is empty if the work is sound.
    fault: str = ""
    # The files that would put it right. A command has caught the fault only if it passes with these.
    repaired: dict = field(default_factory=dict)
    # A finding by quotation has caught the fault if one of its quotations holds one of these.
    telltales: tuple = ()


def write_files(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
