"""Hermes's own files under `HERMES_HOME`. They are only ever read."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings

LONGEST_FILE = 2**20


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


def settings_stamp() -> list[int]:
    paths = (settings.HERMES_HOME / name for name in ("config.yaml", ".env"))
    return [path.stat().st_mtime_ns for path in paths if path.exists()]


def configured_model() -> str:
    model = _config().get("model")
    return str((model.get("default") if isinstance(model, dict) else model) or "")


def config_problem() -> str:
    try:
        yaml.safe_load(_read(settings.HERMES_HOME / "config.yaml"))
    except UnicodeError:
        return "Its config.yaml is not saved as UTF-8."
    except yaml.MarkedYAMLError as error:
        return f"Its config.yaml is not valid YAML at line {error.problem_mark.line + 1 if error.problem_mark else 1}."
    except (OSError, ValueError, yaml.YAMLError):
        pass
    return ""


def memories() -> list[Memory]:
    limits = _config().get("memory")

    def limit(name: str, default: int) -> int:
        chosen = limits.get(name) if isinstance(limits, dict) else None
        return int(str(chosen)) if str(chosen).isdecimal() else default

    return [
        _memory("SOUL.md", "Who Hermes is", None),
        _memory("memories/MEMORY.md", "What it has learnt", limit("memory_char_limit", 2200)),
        _memory("memories/USER.md", "What it knows about you", limit("user_char_limit", 1375)),
    ]


def skills() -> list[Skill]:
    root, found = settings.HERMES_HOME / "skills", []
    for folder, subfolders, files in os.walk(root, followlinks=True):
        subfolders[:] = [] if "SKILL.md" in files else [name for name in subfolders if not name.startswith(".")]
        if "SKILL.md" in files:
            found.append(_skill(Path(folder), root))
    return sorted(found, key=lambda skill: (skill.category, skill.name.casefold()))


def _skill(folder: Path, root: Path) -> Skill:
    about: dict[str, Any] = {}
    with suppress(OSError, UnicodeError):
        if front := re.match(r"---\s*\n(.*?)\n---", _read(folder / "SKILL.md"), re.DOTALL):
            about = _mapping(front[1])
    category = "/".join(folder.relative_to(root).parts[:-1])
    return Skill(str(about.get("name") or folder.name), category, str(about.get("description") or ""))


def _memory(name: str, purpose: str, limit: int | None) -> Memory:
    text = problem = ""
    try:
        text = _read(settings.HERMES_HOME / name).strip()
    except UnicodeError:
        problem = "This file is not saved as UTF-8."
    except FileNotFoundError:
        pass
    except OSError as error:
        problem = f"This file cannot be opened ({error.strerror})."
    entries = [entry.strip() for entry in re.split(r"(?m)^ *§ *$", text) if entry.strip()]
    return Memory(Path(name).name, purpose, entries, len(text), limit, problem)


def _config() -> dict[str, Any]:
    with suppress(OSError, UnicodeError):
        return _mapping(_read(settings.HERMES_HOME / "config.yaml"))
    return {}


def _mapping(text: str) -> dict[str, Any]:
    with suppress(yaml.YAMLError, ValueError):
        if isinstance(value := yaml.safe_load(text), dict):
            return value
    return {}


def _read(path: Path) -> str:
    with path.open(encoding="utf-8-sig") as file:
        return file.read(LONGEST_FILE)
