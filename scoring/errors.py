"""Why something could not be scored, in words a player can act on."""

_LONGEST_QUOTE = 24
"""Characters of a user's text repeated in a message: enough to find it, too few to flood a screen."""


class ScoringError(ValueError):
    """A refusal: `code` is for programs and `message` for people. `cause` is the message without its advice."""

    def __init__(self, code: str, message: str, *, advice: str = "") -> None:
        self.code = code
        self.cause = message
        self.advice = advice
        self.message = f"{message} {advice}" if advice else message
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


class MalformedInput(ScoringError):
    """Text or values that do not spell cards, rules or an entry."""


class IllegalPlay(ScoringError):
    """Real cards or counts that cannot be the end of a hand."""


def quoted(value: object) -> str:
    """A user's value, short and printable, for use in a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "so large a number" if abs(value) >= 10**_LONGEST_QUOTE else repr(value)
    return "a table of values" if isinstance(value, dict) else f"a {type(value).__name__}"
