"""An interface as text. Parts with the same facts share a paragraph, in which the facts are indented."""

from collections import defaultdict
from textwrap import wrap


def write(path, interface):
    parts_by_facts = defaultdict(list)
    for part, facts in sorted(interface.items()):
        parts_by_facts[" ".join(sorted(facts))].append(part)
    paragraphs = (
        [*parts, *(f"    {line}" for line in wrap(facts, 115, break_on_hyphens=False))]
        for facts, parts in parts_by_facts.items()
    )
    path.write_text("\n\n".join(map("\n".join, paragraphs)) + "\n")


def read(path):
    interface = {}
    for lines in map(str.splitlines, path.read_text().split("\n\n")):
        facts = {fact for line in lines if line.startswith(" ") for fact in line.split()}
        interface |= {line: facts for line in lines if not line.startswith(" ")}
    return interface
