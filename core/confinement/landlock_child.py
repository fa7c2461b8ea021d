"""Puts itself under Landlock, and then becomes the command: `landlock_child.py RULE... -- COMMAND...`.

A rule is the digit of an `Access`, followed by a path. This runs without site-packages, and every import here
delays every confined command.
"""

import ctypes
import os
import signal
import stat
import struct
import sys

READ, WRITE = 1, 2

# The numbers are those of <linux/landlock.h>, and are the same on every processor.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

EXECUTE = 1 << 0
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
# Removing, making and moving each kind of entry.
CHANGE_ENTRIES = sum(1 << bit for bit in range(4, 14))
TRUNCATE = 1 << 14
CONNECT_TO_SOCKET = 1 << 16

# Before this version, which came with Linux 6.2, any file could be emptied.
OLDEST_VERSION = 3
VERSION_WITH_SOCKETS = 9

_libc = ctypes.CDLL(None, use_errno=True)


def main(arguments: list[str]) -> None:
    end_of_rules = arguments.index("--")
    rules = {word[1:]: int(word[0]) for word in arguments[:end_of_rules]}
    command = arguments[end_of_rules + 1 :]
    try:
        _restrict({path: access for path, access in rules.items() if os.path.exists(path)})
        # Python ignores these two, and the command would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"The command could not be started under Landlock: {error}")


def _restrict(rules: dict[str, int]) -> None:
    version = _call(CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    if version < OLDEST_VERSION:
        raise OSError("it needs Linux 6.2 or later")
    # Listing a folder is not among these. Tools list the folders above their own, and Landlock cannot allow that
    # without allowing it for all that is below them.
    rights = {
        READ: EXECUTE | READ_FILE | (CONNECT_TO_SOCKET if version >= VERSION_WITH_SOCKETS else 0),
        WRITE: WRITE_FILE | TRUNCATE | CHANGE_ENTRIES,
    }
    handled = struct.pack("=Q", rights[READ] | rights[WRITE])
    ruleset = _call(CREATE_RULESET, handled, len(handled), 0)
    for level in (READ, WRITE):
        withheld = [path for path, access in rules.items() if access < level]
        for path in rules.keys() - withheld:
            for part in _parts_without(withheld, path):
                _allow(ruleset, part, rights[level])
    _libc.prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    _call(RESTRICT_SELF, ruleset, 0)


def _parts_without(withheld: list[str], path: str) -> list[str]:
    """Landlock has no rule that denies. So a folder that holds something withheld is allowed entry by entry."""
    if not any(other.startswith(os.path.join(path, "")) for other in withheld):
        return [path]
    try:
        entries = [os.path.join(path, name) for name in os.listdir(path)]
    except OSError:
        return []
    return [part for entry in entries if entry not in withheld for part in _parts_without(withheld, entry)]


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        # A link is not followed, since it could lead to what is withheld.
        descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    except OSError:
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= ~CHANGE_ENTRIES
    _call(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)


def _call(number: int, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(one) if isinstance(one, int) else one for one in (number, *arguments)]
    result: int = _libc.syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


if __name__ == "__main__":
    main(sys.argv[1:])
