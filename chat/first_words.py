"""The first words of a shell command, such as `npm install`, for a rule that covers every command which starts so."""

import re

# With any of these, a line can do more than its first words say.
_MORE_THAN_ONE_COMMAND = re.compile(r"[\n;&|<>`()]|\$[{\[']")
_PROGRAM = re.compile(r"[\w./][\w./+-]*")
_SUBCOMMAND = re.compile(r"[a-z][a-z:_-]*|-m")
# These run whatever comes next, so the words that end in one would cover anything.
_RUNS_ANYTHING = re.compile(r"(?:ba|z|da|k)?sh|fish|python[\d.]*|node|perl|ruby|npx|uvx|run|exec|-m")
# These take options and values before the command that they run, so no first words say what that is.
_WRAPS_ANYTHING = re.compile(r"sudo|doas|su|env|xargs|eval|command|nohup|nice|time|timeout|watch|find|ssh")
# For any other program, such as `git` or `rm`, the name alone would cover too much.
_HAS_ONE_JOB = re.compile(r"pytest|tox|mypy|black|flake8|jest|vitest|eslint|prettier|tsc|pandoc|pdflatex")


def first_words(command: str) -> str:
    """The program and its subcommand. Empty where no first words would say what the command does."""
    words = command.split()
    if _MORE_THAN_ONE_COMMAND.search(command) or not (words and _PROGRAM.fullmatch(words[0])):
        return ""
    taken = words[:1]
    for word in words[1:]:
        wants_more = len(taken) == 1 or _runs_anything(taken[-1])
        if not (wants_more and _SUBCOMMAND.fullmatch(word)):
            break
        taken.append(word)
    is_wrapped = any(_WRAPS_ANYTHING.fullmatch(_name_of(word)) for word in taken)
    is_too_wide = len(taken) == 1 and not _HAS_ONE_JOB.fullmatch(_name_of(taken[0]))
    return "" if is_wrapped or is_too_wide or _runs_anything(taken[-1]) else " ".join(taken)


def _runs_anything(word: str) -> bool:
    return bool(_RUNS_ANYTHING.fullmatch(_name_of(word)))


def _name_of(program: str) -> str:
    return program.rpartition("/")[2]
