"""Hermes asks before a command that it thinks dangerous, and names the danger. Confinement takes some away."""

import re

# Each of these is about local files, or only about the form in which a script is given. The others, such as a forced
# push, a dropped table or a killed process, reach beyond what confinement holds.
_ABOUT_FILES = re.compile(
    r"recursive delete|delete in root path|xargs with rm|find -|find dynamic shell word"
    r"|git (?:reset|clean|branch)|overwrite project env/config|package manager uninstall"
    r"|chmod \+x|world/other-writable|recursive world/other-writable"
    r"|(?:execute_code )?script execution|shell execution via heredoc|shell command via"
)
# Hermes names only the first danger that it finds, so the command itself must hold no sign of another.
_REACHES_FURTHER = re.compile(
    r"\b(?:push|p?kill|killall|drop\s+(?:table|database)|truncate\s+table|delete\s+from|psql|mysql|mariadb|redis-cli"
    r"|mongosh|aws|gcloud|gsutil|az|rclone|ssh|scp|kubectl|helm|terraform|docker|podman|systemctl|launchctl|sudo)\b"
    r"|\|\s*(?:ba|z)?sh\b|\bhermes\s+(?:update|gateway)",
    re.IGNORECASE,
)


def is_only_about_files(description: str, command: str) -> bool:
    """Hermes joins the dangers of one command with semicolons. Its words about `execute_code` hold one too."""
    dangers = [danger for danger in description.split("; ") if not danger.startswith("approval is one-shot")]
    return all(map(_ABOUT_FILES.match, dangers)) and not _REACHES_FURTHER.search(command)
