"""Numbers and lists in sentences."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(things: Iterable[object], joint: str = "and") -> str:
    """As "1, 2 and 3"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last
