"""Mission Control patches the `subprocess` that this module of Hermes uses."""

import subprocess

__all__ = ["subprocess"]
