"""The devices that a confined process may use, on Linux. None of them holds anybody's files."""

from pathlib import Path

_DEVICES = Path("/dev")
_ORDINARY = ("null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts", "shm")


def ordinary_devices() -> list[Path]:
    return [_DEVICES / name for name in _ORDINARY]


def graphics_cards() -> list[Path]:
    return [path for pattern in ("dri", "kfd", "dxg", "nvidia*") for path in _DEVICES.glob(pattern)]
