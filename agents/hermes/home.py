"""Hermes's own files, in the profile that is in use. They are only ever read."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings

from agents.own_files import Memory, Skill, memory_in, skills_under
from agents.settings_files import mapping, read, texts_in, times_of_change

DEFAULT_PROFILE = "default"
_KEY_FILES = (".env", "auth.json", ".anthropic_oauth.json", "mcp-tokens")


@dataclass(frozen=True)
class Model:
    name: str
    provider: str = ""
    url: str = ""


def profile() -> str:
    """The profile that `hermes profile use` has chosen, or that `HERMES_HOME` itself names."""
    if settings.HERMES_HOME.parent.name == "profiles":
        return settings.HERMES_HOME.name
    with suppress(OSError, UnicodeError):
        return read(settings.HERMES_HOME / "active_profile").strip().lower() or DEFAULT_PROFILE
    return DEFAULT_PROFILE


def folder() -> Path:
    """Where the profile in use keeps its config, keys, memory, skills and conversations."""
    root, name = settings.HERMES_HOME, profile()
    return root if name == DEFAULT_PROFILE or root.parent.name == "profiles" else root / "profiles" / Path(name).name


def profile_problem() -> str:
    name = profile()
    is_there = name == DEFAULT_PROFILE or (re.fullmatch("[a-z0-9][a-z0-9_-]*", name) and folder().is_dir())
    return "" if is_there else f"Hermes's active profile, {name[:64]}, does not exist."


def environment() -> dict[str, str]:
    """Left to itself, the gateway starts in the default profile, and moves to the active one part way through."""
    return {"HERMES_HOME": str(folder())}


def key_files() -> list[Path]:
    """Those of every profile."""
    folders = (settings.HERMES_HOME, *settings.HERMES_HOME.glob("profiles/*"))
    return [one / name for one in folders for name in _KEY_FILES]


def terminal_backend() -> str:
    """Where it runs its commands: `local`, or a name such as `docker` or `ssh`."""
    named = [str(config_section("terminal").get("backend") or "")]
    with suppress(OSError, UnicodeError):
        named += re.findall(r"^(?:export )?TERMINAL_ENV=[\"']?(\w+)", read(folder() / ".env"), re.MULTILINE)
    named.append(os.environ.get("TERMINAL_ENV", ""))
    return next(filter(None, named), "local").strip().lower()


def settings_stamp() -> object:
    """It changes when the profile, its config or its keys do."""
    return folder(), times_of_change(folder() / "config.yaml", folder() / ".env")


def configured_model() -> Model:
    model = _config().get("model")
    chosen = model if isinstance(model, dict) else {"default": model}
    return Model(*(str(chosen.get(key) or "") for key in ("default", "provider", "base_url")))


def config_section(name: str) -> dict[str, Any]:
    section = _config().get(name)
    return section if isinstance(section, dict) else {}


def config_problem() -> str:
    try:
        yaml.safe_load(read(folder() / "config.yaml"))
    except UnicodeError:
        return "Its config.yaml is not saved as UTF-8."
    except yaml.MarkedYAMLError as error:
        return f"Its config.yaml is not valid YAML at line {error.problem_mark.line + 1 if error.problem_mark else 1}."
    except OSError:
        pass
    except Exception:
        return "Its config.yaml is not valid YAML."
    return ""


def memories() -> list[Memory]:
    def limit(name: str, default: int) -> int:
        chosen = config_section("memory").get(name)
        return int(str(chosen)) if str(chosen).isdecimal() else default

    return [
        memory_in(folder() / "SOUL.md", "Who Hermes is"),
        memory_in(folder() / "memories/MEMORY.md", "What it has learnt", limit("memory_char_limit", 2200)),
        memory_in(folder() / "memories/USER.md", "What it knows about you", limit("user_char_limit", 1375)),
    ]


def skills() -> list[Skill]:
    """Those that Hermes would offer on this machine. Of two with one name, the first that is found counts."""
    chosen = config_section("skills")
    # Path.expanduser() would raise for a user that does not exist.
    external = [os.path.expanduser(os.path.expandvars(one)) for one in texts_in(chosen.get("external_dirs"))]  # noqa: PTH111
    by_name: dict[str, Skill] = {}
    for root in ("skills", *external):
        for skill in skills_under(folder() / root):
            by_name.setdefault(skill.name, skill)
    enabled = (skill for name, skill in by_name.items() if name not in texts_in(chosen.get("disabled")))
    return sorted(enabled, key=lambda skill: (skill.category, skill.name.casefold()))


def _config() -> dict[str, Any]:
    with suppress(OSError, UnicodeError):
        return mapping(read(folder() / "config.yaml"))
    return {}
