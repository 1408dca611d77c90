"""Tables in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table


def plain_console() -> Console:
    """Without markup, so that a name like [red] stays a name."""
    return Console(markup=False, highlight=False, emoji=False)


def plain_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
