"""`ginsight score`: one hand, from photos or typed cards."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from ginsight.api.cli.console import NOT_SCORED, STYLES, refusals, say, say_json
from ginsight.api.cli.files import RulesOption, UpcardOption, load_photo, load_reader, load_rules, write_file
from ginsight.api.errors import Refusal
from ginsight.api.parsing import parse_card_list, parse_melds, parse_upcard
from ginsight.api.text import breakdown_text, over_limit_text, verdict_text
from ginsight.scoring import Card, Entry, IllegalPlay, MalformedInput, Rules, parse_cards, score_hand
from ginsight.scoring.rulings import over_limit

_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


def score(
    context: typer.Context,
    photos: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PHOTO", help="The whole table, or the knocker's hand then the defender's."),
    ] = None,
    knocker: Annotated[
        Literal["near", "far", "left", "right"] | None,
        typer.Option(
            case_sensitive=False,
            help="The knocker's side of one photo: near (the bottom), far, left or right.",
        ),
    ] = None,
    knocker_cards: Annotated[
        str | None, typer.Option(metavar="CARDS", help='The knocker\'s cards, typed: "5H 6H 7H ...".')
    ] = None,
    defender_cards: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The defender's cards, typed.")
    ] = None,
    knocker_melds: Annotated[
        list[str] | None,
        typer.Option(metavar="MELDS", help='With typed cards, the melds as laid: "5H 6H 7H / 9C 9D 9S".'),
    ] = None,
    rules: RulesOption = "standard",
    upcard: UpcardOption = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="OUT.jpg", help="Write the photo with every card marked, and the sum."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print what the API would answer.")] = False,
) -> None:
    """Score a hand from one photo, two photos or typed cards."""
    if photos:
        if knocker_cards is not None or defender_cards is not None or knocker_melds:
            context.fail("Give photos or typed cards, not both.")
        if len(photos) > 2:
            context.fail(f"Give one photo of the table or one of each hand, not {len(photos)}.")
        if annotate and annotate.suffix.lower() not in _PICTURE_SUFFIXES:
            context.fail(f"The name after --annotate must end in one of {', '.join(_PICTURE_SUFFIXES)}.")
    elif knocker_cards is None or defender_cards is None:
        context.fail("Give a photo, or both --knocker-cards and --defender-cards.")
    elif annotate or knocker:
        context.fail(f"{'--annotate' if annotate else '--knocker'} needs a photo.")

    with refusals(as_json):
        if photos:
            _score_photos(photos, knocker, load_rules(rules), parse_upcard(upcard), annotate, as_json)
        else:
            entry = Entry(
                parse_card_list(knocker_cards, "knocker"),
                parse_card_list(defender_cards, "defender"),
                parse_melds(_split_melds(knocker_melds)),
                load_rules(rules),
                parse_upcard(upcard),
            )
            _score_typed(entry, as_json)


def _split_melds(given: list[str] | None) -> list[str]:
    """Melds part at a slash or a bar or, failing those, at commas that have several cards between them."""
    melds = [meld for text in given or () for meld in re.split("[/|]", text)]
    if len(melds) == 1:
        parts = re.split("[,;\n]", melds[0].strip(",;\r\n "))
        melds = parts if all(map(_is_several_cards, parts)) else melds
    return [meld for meld in melds if meld.strip()]


def _is_several_cards(text: str) -> bool:
    try:
        return len(parse_cards(text)) > 1
    except MalformedInput:
        return False


def _score_typed(entry: Entry, as_json: bool) -> None:
    try:
        breakdown = score_hand(entry)
    except IllegalPlay as error:
        flag = {"melds_needed": "--knocker-melds", "upcard_needed": "--upcard"}.get(error.code)
        if flag and not as_json:
            raise Refusal(error.code, f"{error.message} Use {flag}.") from None
        if not as_json and (over := over_limit(entry)):
            raise Refusal(error.code, f"{error.message}\n\n{over_limit_text(over, entry.rules)}") from None
        raise
    if as_json:
        from ginsight.api.typed.explained import explained_json

        say_json(explained_json(breakdown))
    else:
        say(breakdown_text(breakdown, STYLES))


def _score_photos(
    paths: list[Path], knocker: str | None, rules: Rules, upcard: Card | None, out: Path | None, as_json: bool
) -> None:
    from ginsight.api.drafts.new_case import parse_side, read_case
    from ginsight.api.drafts.verdict_forms import verdict_json
    from ginsight.api.picture.files import one_picture
    from ginsight.api.referee import Status, judge

    photos = [load_photo(path) for path in paths]
    if out and out.exists() and any(path.exists() and out.samefile(path) for path in paths):
        raise Refusal("cannot_write", f"{out} is the photo itself: choose another name for the picture.")
    verdict = judge(
        read_case(load_reader(), photos, rules, upcard, parse_side(knocker) if len(photos) == 1 else None)
    )
    if not as_json:
        say(verdict_text(verdict, STYLES))
    if out:
        write_file(out, one_picture(photos, verdict, out.suffix), replace=True)
    if as_json:
        say_json(verdict_json(verdict, annotated=[str(out)] if out else []))
    elif out:
        say(f"\nPicture: {out}")
    if verdict.status is not Status.SCORED:
        raise typer.Exit(NOT_SCORED)
