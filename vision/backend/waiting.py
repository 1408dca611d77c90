"""Plain code in a browser, which loads and decodes only in the background and cannot be made to wait for that."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

_T = TypeVar("_T")

_answers: dict[object, Any] = {}


class _NotYet(BaseException):
    """Not an `Exception`, so that nothing on the way up takes it for a fault."""

    def __init__(self, key: object, answer: Awaitable[object]) -> None:
        self.key, self.answer = key, answer


def awaited(key: object, start: Callable[[], Awaitable[_T]]) -> _T:
    """What `start` comes to. Unless that is known under this `key`, the work is broken off and begun again."""
    if key not in _answers:
        raise _NotYet(key, start())
    answer: _T = _answers[key]
    return answer


async def patiently(work: Callable[[], _T]) -> _T:
    """Do work that calls `awaited`, one piece at a time. It must change nothing before its last such call."""
    try:
        while True:
            try:
                return work()
            except _NotYet as missing:
                _answers[missing.key] = await missing.answer
    finally:
        _answers.clear()
