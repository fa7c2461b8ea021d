"""Confines with bubblewrap, which gives a process a view of the disk of its own."""

import os
from collections.abc import Iterator
from pathlib import Path

from core.confinement.devices import graphics_cards
from core.confinement.rules import SHARED_TEMPORARY, Access, Confinement, Rule, real

# TMPDIR is a folder inside the process's own /tmp. Landlock can keep that one writable even where something else in
# /tmp is withheld, as `landlock.withholding` may do on top of this.
INNER_TEMPORARY = "run"

Words = list[str | Path]


def prefix(confinement: Confinement) -> list[str]:
    rules = confinement.rules_in_force()
    (confinement.temporary / INNER_TEMPORARY).mkdir(exist_ok=True)
    words: Words = ["bwrap", "--cap-drop", "ALL", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    for device in graphics_cards():
        words += ["--dev-bind", device, device]
    words += ["--bind", confinement.temporary, SHARED_TEMPORARY]
    words += ["--setenv", "TMPDIR", SHARED_TEMPORARY / INNER_TEMPORARY]
    if SHARED_TEMPORARY not in confinement.paths_with(Access.WRITE):
        for folder in sorted(set(_needed_from_shared_temporary(rules))):
            words += ["--ro-bind", folder, folder]
    else:
        words += ["--setenv", "TMPDIR", confinement.temporary]
    for rule in rules:
        words += _mount(rule, inner=[other.path for other in rules if rule.path in other.path.parents])
    for path in confinement.guarded:
        words += ["--ro-bind-try", path, path]
    # This comes last, since the places for the inner mounts had to be made in these folders first.
    for rule in rules:
        if rule.access is Access.NONE and rule.path.is_dir():
            words += ["--remount-ro", rule.path]
    return [*map(str, words), "--"]


def _mount(rule: Rule, *, inner: list[Path]) -> Words:
    path = rule.path
    if rule.access is not Access.NONE:
        return ["--bind" if rule.access is Access.WRITE else "--ro-bind", path, path]
    if not path.is_dir():
        return ["--ro-bind", os.devnull, path]
    if rule.stand_in and all((rule.stand_in / one.relative_to(path)).exists() for one in inner):
        return ["--ro-bind", rule.stand_in, path]
    # A folder that cannot be entered says "Permission denied", which explains more than an empty one would.
    return ["--tmpfs", path] if inner else ["--perms", "0000", "--tmpfs", path]


def _needed_from_shared_temporary(rules: list[Rule]) -> Iterator[Path]:
    """The process's own /tmp covers the machine's, in which its folders or its programs may lie."""
    usual = (Path.home(), *map(Path, os.get_exec_path()))
    for path in (*(rule.path for rule in rules), *map(real, usual)):
        if SHARED_TEMPORARY in path.parents and path.is_dir():
            yield SHARED_TEMPORARY / path.relative_to(SHARED_TEMPORARY).parts[0]
