"""How Ginsight says no."""


class Refusal(Exception):
    """Something that is not carried out, with a `code` for programs and a `message` for players."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
