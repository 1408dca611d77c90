"""One line of the benchmark table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """Our figure beside a yardstick measured in the same run."""

    work: str
    ours: float
    against: str
    theirs: float
    unit: str
    target: float | None = None
    """The highest ratio of ours to theirs that we aim for."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs
