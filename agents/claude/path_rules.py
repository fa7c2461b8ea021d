"""The permission rules about paths that Claude Code is given. In a rule, a full path starts with two slashes."""

from pathlib import Path

from django.conf import settings

from agents.claude import home
from agents.events import TurnSpec
from agents.settings_files import texts_in
from core.confinement.rules import Access, Confinement

# What in the state folder would let a reader pass for the operator, or holds their secrets.
_SECRETS = ("token", "browsers/**", "*.html", "mission-control.sqlite3*", "database-backups/**")


def rules_for(spec: TurnSpec) -> dict[str, list[str]]:
    denied = [] if spec.yolo else _our_secrets()
    if spec.confinement:
        denied += _hidden_by(spec.confinement, spec.workspace)
    return {"deny": [*denied, *_moved_to_the_copy("deny", spec)], "ask": _moved_to_the_copy("ask", spec)}


def _our_secrets() -> list[str]:
    state = settings.STATE_DIR.resolve()
    return [f"{tool}(/{state}/{name})" for tool in ("Read", "Edit") for name in _SECRETS]


def _hidden_by(confinement: Confinement, workspace: Path) -> list[str]:
    """These keep a search out of a hidden folder. A rule that denies has no exceptions, so some folders get none."""
    needed = [workspace, confinement.temporary]
    hidden = [
        path for path in confinement.paths_with(Access.NONE) if not any(one.is_relative_to(path) for one in needed)
    ]
    return [f"Read(/{path}/**)" if path.is_dir() else f"Read(/{path})" for path in hidden if path.exists()]


def _moved_to_the_copy(kind: str, spec: TurnSpec) -> list[str]:
    """The operator's own rules that name their folder by its path, as they would read for the copy."""
    if not (folder := spec.original):
        return []
    spellings = [f"(/{folder}/"]
    if folder.is_relative_to(home_folder := Path.home().resolve()):
        spellings.append(f"({Path('~') / folder.relative_to(home_folder)}/")
    sections = (home.settings_in(file).get("permissions") for file in home.settings_files(folder))
    rules = [rule for section in sections if isinstance(section, dict) for rule in texts_in(section.get(kind))]
    in_the_copy = f"(/{spec.workspace}/"
    return [rule.replace(spelling, in_the_copy) for rule in rules for spelling in spellings if spelling in rule]
