"""`ginsight watch`: score each hand that a camera or a video shows."""

from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from ginsight.api.cli.console import NOT_SCORED, STYLES, refusals, say, say_json
from ginsight.api.cli.files import RulesOption, load_reader, load_rules
from ginsight.api.text import verdict_text

if TYPE_CHECKING:
    from ginsight.api.live.watcher import Finding


def watch(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A camera's number, 0 for the first, or a video file.")
    ],
    rules: RulesOption = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print one verdict a line.")] = False,
) -> None:
    """Watch the table, and score each hand once it has been laid down."""
    from ginsight.api.cli.frames import frames_of
    from ginsight.api.live.watcher import Watcher
    from ginsight.api.referee import Status
    from ginsight.api.schemas.verdict import verdict_json

    hands, all_scored, obstacle = 0, True, None
    with refusals(as_json), suppress(KeyboardInterrupt):
        watcher = Watcher(load_reader(), load_rules(rules))
        with closing(frames_of(source)) as frames:
            began = None
            for photo, now in frames:
                if began is None:
                    began = now
                    say(f"Watching at {photo.width} x {photo.height}. Press Ctrl+C to stop.", err=True)
                sight = watcher.see(photo, now)
                if sight.obstacle and sight.obstacle != obstacle:
                    obstacle = sight.obstacle
                    say(f"At {_clock(now - began)}, no score: {obstacle}", err=True)
                if finding := sight.finding:
                    hands, obstacle = hands + (not finding.corrects), None
                    all_scored &= finding.verdict.status is Status.SCORED
                    if as_json:
                        say_json(verdict_json(finding.verdict))
                    else:
                        say(_text(finding, hands, now - began))
    if not hands:
        say("No finished hand was seen.", err=True)
    if not all_scored:
        raise typer.Exit(NOT_SCORED)


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _text(finding: "Finding", number: int, seconds: float) -> str:
    title = f"Hand {number}{' again, with a card changed,' if finding.corrects else ''} at {_clock(seconds)}"
    return f"\n{typer.style(title, bold=True, underline=True)}\n{verdict_text(finding.verdict, STYLES)}"
