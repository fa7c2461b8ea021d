"""The hosts that package managers install from."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agents.settings_files import read

USUAL_HOSTS = (
    "pypi.org",
    "files.pythonhosted.org",
    "conda.anaconda.org",
    "repo.anaconda.com",
    "registry.npmjs.org",
    "registry.yarnpkg.com",
    "jsr.io",
    "npm.jsr.io",
    "crates.io",
    "index.crates.io",
    "static.crates.io",
    "proxy.golang.org",
    "sum.golang.org",
    "rubygems.org",
    "index.rubygems.org",
    "repo.maven.apache.org",
    "repo1.maven.org",
    "plugins.gradle.org",
    "api.nuget.org",
    "repo.packagist.org",
)
_VARIABLES = re.compile(r"(?:PIP|UV)_(?:EXTRA_|DEFAULT_)?INDEX(?:_URL)?|NPM_CONFIG_REGISTRY", re.IGNORECASE)
_SETTINGS_FILES = ("/etc/pip.conf", "~/.config/pip/pip.conf", "~/.pip/pip.conf", "~/.config/uv/uv.toml", "~/.npmrc")
_SETTING = re.compile(r"^\s*(?:(?:extra-)?index-url|url|(?:@[\w.-]+:)?registry)\s*=(.*)", re.MULTILINE)
_HOST = re.compile(r"https?://(?:[^\s/@]*@)?([\w.-]+)")


def registry_hosts() -> list[str]:
    """The usual ones, and those that the operator has set for pip, uv or npm.

    A working folder's own settings do not count, since an agent can write them.
    """
    return list(dict.fromkeys([*USUAL_HOSTS, *_HOST.findall(" ".join(_chosen_addresses()))]))


def _chosen_addresses() -> Iterator[str]:
    yield from (value for name, value in os.environ.items() if _VARIABLES.fullmatch(name))
    for file in _SETTINGS_FILES:
        with suppress(OSError, UnicodeError):
            yield from _SETTING.findall(read(Path(file).expanduser()))
