"""A persona's YAML. Other dashboards write it too, so a change keeps every other key, and the comments."""

from collections.abc import Mapping
from functools import lru_cache
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString
from yaml import ScalarNode
from yaml.resolver import Resolver

from agents.personas.persona import Persona
from core.redaction import plain
from core.text import decoded

# Where each of a persona's fields is in the file.
_PLACES = {
    "name": ("name",),
    "job": ("job",),
    "description": ("description",),
    "provider": ("model", "provider"),
    "model": ("model", "name"),
    "tone": ("behavior", "tone"),
    "system_prompt": ("behavior", "system_prompt"),
    "skills": ("skills",),
    "tools": ("tools",),
    "summon_phrases": ("summon_phrases",),
}
_LISTS = ("skills", "tools", "summon_phrases")
DEEPEST = 30

Tree = dict[Any, Any]


class Unreadable(Exception):
    """The message follows the file's name."""


def with_fields(data: bytes, changes: Mapping[str, Any]) -> bytes:
    """A field that already has its value is left as it was written."""
    tree = _parsed(data)
    for field, value in changes.items():
        if value != _field(tree, field):
            *outer, key = _PLACES[field]
            section = _section(tree, *outer, creating=True) if outer else tree
            section[_as_spelt(key, section)] = list(map(_scalar, value)) if field in _LISTS else _scalar(value)
    return _dumped(tree)


def with_id(data: bytes, persona_id: str) -> bytes:
    tree = _parsed(data)
    tree[_as_spelt("id", tree)] = persona_id
    return _dumped(tree)


def persona_in(data: bytes, *, persona_id: str, version: str = "") -> Persona:
    if isinstance(found := _fields_or_fault(data), str):
        raise Unreadable(found)
    return Persona(id=persona_id, version=version, **found)


# Each page that offers the personas reads them all, and parsing takes the time, most of all for a bad file.
@lru_cache(maxsize=256)
def _fields_or_fault(data: bytes) -> dict[str, Any] | str:
    try:
        tree = _parsed(data)
        return {field: _field(tree, field) for field in _PLACES}
    except Unreadable as fault:
        return str(fault)


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width, yaml.max_depth = True, 4096, DEEPEST
    return yaml


def _parsed(data: bytes) -> Tree:
    if (text := decoded(data)) is None:
        raise Unreadable("is not text")
    try:
        tree = _yaml().load(text.replace("\r\n", "\n"))
    except MaxDepthExceededError:
        raise Unreadable(f"is nested more than {DEEPEST} deep") from None
    except MarkedYAMLError as error:
        raise Unreadable(f"is not valid YAML at line {error.problem_mark.line + 1} ({error.problem})") from None
    # A bad tag, number or date comes out of the parser as any kind of error.
    except Exception:
        raise Unreadable("is not valid YAML") from None
    if not isinstance(tree, dict | None):
        raise Unreadable("must hold keys with their values, such as `name: Editor`")
    return {} if tree is None else tree


def _dumped(tree: Tree) -> bytes:
    _yaml().dump(tree, written := StringIO())
    return written.getvalue().encode()


def _field(tree: Tree, field: str) -> str | tuple[str, ...]:
    *outer, key = _PLACES[field]
    section = _section(tree, *outer) if outer else tree
    value = section.get(_as_spelt(key, section))
    if field not in _LISTS:
        return _text(value, key)
    items = value if isinstance(value, list) else _text(value, key).split(",")
    return tuple(filter(None, (_text(item, key) for item in items)))


def _section(tree: Tree, name: str, *, creating: bool = False) -> Tree:
    key = _as_spelt(name, tree)
    section = tree.get(key)
    if name == "model" and isinstance(section, str):
        section = {"name": section}
    if not isinstance(section, dict | None):
        raise Unreadable(f"must have keys under `{name}`")
    section = {} if section is None else section
    if creating:
        tree[key] = section
    return section


def _as_spelt(key: str, section: Tree) -> Any:
    spellings = [one for one in section if str(one).casefold() == key]
    if len(spellings) > 1:
        raise Unreadable(f"has `{key}` twice")
    return spellings[0] if spellings else key


def _text(value: object, key: str) -> str:
    if isinstance(value, dict | list):
        raise Unreadable(f"must have plain text in `{key}`")
    return "" if value is None else plain(str(value)).strip()


def _scalar(text: str) -> str:
    if "\n" in text and text.replace("\n", "").isprintable():
        return LiteralScalarString(text)
    # Other dashboards may read YAML 1.1, where a bare No is false and 12:30 is a number.
    tag = Resolver().resolve(ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    return text if tag == Resolver.DEFAULT_SCALAR_TAG else DoubleQuotedScalarString(text)
