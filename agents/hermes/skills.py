"""Hermes's skills, found by the rules that Hermes itself uses."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.hermes import home

_NEVER_ENTERED = {"node_modules", "site-packages", "venv", "__pycache__"}
# Inside a skill, these hold its own material and no further skills.
_MATERIAL = {"references", "templates", "assets", "scripts"}
_PLATFORMS = {"macos": "darwin", "windows": "win32"}


@dataclass(frozen=True)
class Skill:
    name: str
    category: str
    description: str


def skills() -> list[Skill]:
    """Those that Hermes would offer on this machine. Of two with one name, the first that is found counts."""
    chosen = home.config_section("skills")
    external = (home.folder() / _expanded(entry) for entry in _texts(chosen.get("external_dirs")))
    by_name: dict[str, Skill] = {}
    for root in (home.folder() / "skills", *external):
        for skill in _skills_under(root):
            by_name.setdefault(skill.name, skill)
    enabled = (skill for name, skill in by_name.items() if name not in _texts(chosen.get("disabled")))
    return sorted(enabled, key=lambda skill: (skill.category, skill.name.casefold()))


def _skills_under(root: Path) -> Iterator[Skill]:
    for folder, subfolders, files in os.walk(root, followlinks=True):
        skipped = _NEVER_ENTERED | _MATERIAL if "SKILL.md" in files else _NEVER_ENTERED
        subfolders[:] = sorted(name for name in subfolders if name not in skipped and not name.startswith("."))
        if "SKILL.md" in files:
            about, body = _front_matter(Path(folder, "SKILL.md"))
            if _suits_this_machine(_texts(about.get("platforms"))):
                opening = next((line for line in map(str.strip, body.splitlines()) if line[:1] not in "#"), "")
                category = "/".join(Path(folder).relative_to(root).parts[:-1])
                name, description = about.get("name") or Path(folder).name, about.get("description") or opening
                yield Skill(str(name), category, str(description))


def _front_matter(path: Path) -> tuple[dict[str, Any], str]:
    text = ""
    with suppress(OSError, UnicodeError):
        text = home.read(path)
    if not (found := re.match(r"---\s*\n(.*?)\n---", text, re.DOTALL)):
        return {}, text
    # Where it is not valid YAML, as with a colon in a description, Hermes splits each line at its first colon.
    by_lines = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in found[1].split("\n"))}
    return home.mapping(found[1]) or by_lines, text[found.end() :]


def _suits_this_machine(platforms: list[str]) -> bool:
    return not platforms or any(sys.platform.startswith(_PLATFORMS.get(one, one)) for one in map(str.lower, platforms))


def _expanded(path: str) -> str:
    # Path.expanduser() would raise for a user that does not exist.
    return os.path.expanduser(os.path.expandvars(path))  # noqa: PTH111


def _texts(value: object) -> list[str]:
    """A setting that may be one text or a list of them."""
    return [str(one).strip() for one in (value if isinstance(value, list) else [value]) if one]
