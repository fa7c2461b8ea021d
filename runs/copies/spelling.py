"""Some disks, such as a Mac's, find a file under any letter case, and under either way of writing an accent."""

import os
import unicodedata
from pathlib import Path


def folded(path: str) -> str:
    """The same for all spellings that such a disk takes for one."""
    return unicodedata.normalize("NFC", path).casefold()


class Listings:
    """Tells how a folder really spells a path. It reads each subfolder once."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._names: dict[str, set[str]] = {}

    def spelling_of(self, path: str) -> str | None:
        """`None` where nothing is at that path."""
        if not os.path.lexists(self._root / path):
            return None
        spelt = ""
        for name in path.split("/"):
            listed = self._names_in(spelt)
            found = name if name in listed else next((one for one in listed if folded(one) == folded(name)), None)
            if found is None:
                return None
            spelt = f"{spelt}/{found}".removeprefix("/")
        return spelt

    def _names_in(self, folder: str) -> set[str]:
        if folder not in self._names:
            try:
                self._names[folder] = {"..", *(entry.name for entry in (self._root / folder).iterdir())}
            except OSError:
                self._names[folder] = set()
        return self._names[folder]
