"""Finds a Chromium for the browser tests. Run as a module, it installs one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The first is Chromium without its window, as Playwright itself uses. It takes about half the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=QUIET_FLAGS)


def install():
    if on_path():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]).returncode == 0:
        return
    if not shutil.which("apt-get"):
        sys.exit("No browser could be installed. Put Chromium on PATH, then run this again.")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    subprocess.run([*as_root, "apt-get", "update", "-qq"], check=True)
    subprocess.run([*as_root, "apt-get", "install", "-y", "-qq", "chromium"], check=True)
    # Not every release of Debian has this one.
    subprocess.run([*as_root, "apt-get", "install", "-y", "-qq", "chromium-headless-shell"], check=False)


if __name__ == "__main__":
    install()
