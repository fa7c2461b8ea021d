"""Confines with macOS's `sandbox-exec`. In its profile, the last rule that matches a path wins."""

from core.confinement.rules import Access, Confinement, Rule

PROGRAM = "/usr/bin/sandbox-exec"
# There is no private /tmp here, and programs such as Hermes put their sockets in the shared one.
_OPENING = """(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/private/tmp") (subpath "/dev/fd") (regex #"^/dev/(null|zero|ptmx|tty.*)$"))"""
_VERBS = {Access.NONE: ("deny", "deny"), Access.READ: ("allow", "deny"), Access.WRITE: ("allow", "allow")}


def prefix(confinement: Confinement) -> list[str]:
    rules = [*confinement.rules_in_force(), *(Rule(path, Access.READ) for path in confinement.guarded)]
    profile = [_OPENING]
    parameters = []
    for number, rule in enumerate(rules):
        # As a parameter, a path needs no quoting.
        parameters += ["-D", f"PATH_{number}={rule.path}"]
        where = f'(subpath (param "PATH_{number}"))'
        reading, writing = _VERBS[rule.access]
        profile += [f"({reading} file-read-data {where})", f"({writing} file-write* {where})"]
    return [PROGRAM, *parameters, "-p", "\n".join(profile), "/usr/bin/env", f"TMPDIR={confinement.temporary}"]
