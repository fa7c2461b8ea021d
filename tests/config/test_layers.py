"""Templates and scripts obey the order of the apps, which import-linter holds for the Python code."""

import re
import tomllib
from pathlib import Path

import pytest
from django.template import engines

ROOT = Path(__file__).parents[2]
LAYERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][0]["layers"]
# Django decides where the admin's templates go.
TEMPLATES = [path for path in sorted(ROOT.glob("templates/*/**/*.*")) if path.parent.name != "admin"]


def may_use(path):
    return set(LAYERS[LAYERS.index(path.relative_to(ROOT).parts[1]) :])


def apps_named_in(text):
    engine = engines["django"].engine
    by_path = re.findall(r"""{% (?:include|extends|static) ['"](\w+)/""", text)
    loaded = (engine.libraries[name] for names in re.findall("{% load (.+?) %}", text) for name in names.split())
    tags = set(re.findall(r"{% (\w+)", text))
    libraries = zip(engine.builtins, engine.template_builtins, strict=True)
    built_in = (module for module, library in libraries if tags & library.tags.keys())
    return {*by_path, *(module.partition(".")[0] for module in (*loaded, *built_in))} & set(LAYERS)


def relative(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("path", TEMPLATES, ids=relative)
def test_template_uses_only_its_own_app_and_those_below(path):
    assert apps_named_in(path.read_text()) - may_use(path) == set()


@pytest.mark.parametrize("path", sorted(ROOT.glob("static/**/*.js")), ids=relative)
def test_script_imports_only_from_its_own_app_and_those_below(path):
    imported = [
        (path.parent / name).resolve(strict=True) for name in re.findall(r'"(\.[\w./]+\.js)"', path.read_text())
    ]

    assert {one.relative_to(ROOT).parts[1] for one in imported} - may_use(path) == set()


def test_every_slot_is_filled_and_every_filler_has_its_slot():
    declared = {name for path in TEMPLATES for name in re.findall(r'{% slot "([\w-]+)"', path.read_text())}

    assert "goal-news" in declared
    assert {path.stem for path in TEMPLATES if path.parent.name == "slots"} == declared
