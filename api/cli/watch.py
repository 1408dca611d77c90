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
    from ginsight.api.drafts.verdict_forms import verdict_json
    from ginsight.api.live.watcher import Watcher
    from ginsight.api.referee import Status

    scored: list[bool] = []  # for each hand, as it was last called
    obstacle = None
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
                if withdrawal := sight.withdrawal:
                    scored[-1] = False
                    say(
                        f"At {_clock(now - began)}, hand {len(scored)} is withdrawn: {withdrawal}",
                        err=True,
                    )
                if finding := sight.finding:
                    obstacle = None
                    if finding.corrects:
                        scored.pop()
                    scored.append(finding.verdict.status is Status.SCORED)
                    if as_json:
                        say_json(verdict_json(finding.verdict))
                    else:
                        say(_text(finding, len(scored), now - began))
    if not scored:
        say("No finished hand was seen.", err=True)
    if not all(scored):
        raise typer.Exit(NOT_SCORED)


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _text(finding: "Finding", number: int, seconds: float) -> str:
    title = f"Hand {number}{' again' if finding.corrects else ''} at {_clock(seconds)}"
    return f"\n{STYLES.heading(title)}\n{verdict_text(finding.verdict, STYLES)}"
