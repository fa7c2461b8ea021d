"""Reads the files that an agent keeps for itself: its memory and its skills. They are never written."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.settings_files import mapping, read, texts_in
from core.redaction import hide_our_tokens, plain

_NEVER_ENTERED = {"node_modules", "site-packages", "venv", "__pycache__"}
# Inside a skill, these hold its own material and no further skills.
_MATERIAL = {"references", "templates", "assets", "scripts"}
_PLATFORMS = {"macos": "darwin", "windows": "win32"}


@dataclass(frozen=True)
class Memory:
    name: str
    purpose: str
    entries: list[str]
    length: int
    limit: int | None
    problem: str = ""


@dataclass(frozen=True)
class Skill:
    name: str
    category: str
    description: str

    def matches(self, search: str) -> bool:
        return search.casefold() in f"{self.name} {self.category} {self.description}".casefold()


def memory_in(path: Path, purpose: str, limit: int | None = None) -> Memory:
    text = problem = ""
    try:
        text = hide_our_tokens(read(path).strip())
    except UnicodeError:
        problem = "This file is not saved as UTF-8."
    except FileNotFoundError:
        pass
    except OSError as error:
        problem = f"This file cannot be opened ({error.strerror})."
    entries = [entry.strip() for entry in re.split(r"(?m)^ *§ *$", text) if entry.strip()]
    return Memory(path.name, purpose, entries, len(text), limit, problem)


def skills_under(root: Path) -> Iterator[Skill]:
    seen = set()
    for folder, subfolders, files in os.walk(root, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        skipped = _NEVER_ENTERED | _MATERIAL if "SKILL.md" in files else _NEVER_ENTERED
        subfolders[:] = sorted(name for name in subfolders if name not in skipped and not name.startswith("."))
        if "SKILL.md" in files:
            about, body = _front_matter(Path(folder, "SKILL.md"))
            if _suits_this_machine(texts_in(about.get("platforms"))):
                opening = next((line for line in map(str.strip, body.splitlines()) if line[:1] not in "#"), "")
                category = "/".join(Path(folder).relative_to(root).parts[:-1])
                name, description = about.get("name") or Path(folder).name, about.get("description") or opening
                yield Skill(*(plain(str(one)) for one in (name, category, description)))


def _front_matter(path: Path) -> tuple[dict[str, Any], str]:
    text = ""
    with suppress(OSError, UnicodeError):
        text = read(path)
    if not (found := re.match(r"---\s*\n(.*?)\n---", text, re.DOTALL)):
        return {}, text
    # Where it is not valid YAML, as with a colon in a description, Hermes splits each line at its first colon.
    by_lines = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in found[1].split("\n"))}
    return mapping(found[1]) or by_lines, text[found.end() :]


def _suits_this_machine(platforms: list[str]) -> bool:
    return not platforms or any(sys.platform.startswith(_PLATFORMS.get(one, one)) for one in map(str.lower, platforms))
