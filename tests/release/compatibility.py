"""What counts as breaking a release's promise. Adding something never does."""

import re


def broken_promises(released, current):
    """Compares two interfaces, each a set of facts for every part."""
    problems = [f"{part} is gone" for part in released if part not in current]
    for part in released.keys() & current.keys():
        before, now = released[part], current[part]
        problems += [f"{part}: lost {fact}" for fact in before - now if _is_lost(fact, now)]
        problems += [f"{part}: newly requires {fact[:-1]}" for fact in now - before if _is_a_new_demand(fact, before)]
    return sorted(problems)


def _fields(facts):
    return {re.split("[:=!]", fact)[0] for fact in facts}


def _is_lost(fact, now):
    if fact.endswith(":any"):
        return fact.removesuffix(":any") not in _fields(now)
    if "=" in fact:
        # A field that no longer lists its values still allows this one.
        return any(other.startswith(f"{fact.partition('=')[0]}=") for other in now)
    return not fact.endswith("!")


def _is_a_new_demand(fact, before):
    # An older program never sends a new object, so what that object requires cannot trouble it.
    parent = fact.rpartition(".")[0]
    return fact.endswith("!") and (not parent or parent in _fields(before))


def as_far_as_released(current, released):
    """An answer without the keys that were added since, so that it can be compared with the released one."""
    if isinstance(current, dict) and isinstance(released, dict):
        return {key: as_far_as_released(value, released[key]) for key, value in current.items() if key in released}
    if isinstance(current, list) and isinstance(released, list) and len(current) == len(released):
        return list(map(as_far_as_released, current, released))
    return current
