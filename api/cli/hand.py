"""`ginsight hand`: one player's melds and count, from typed cards or a photo."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.cli.console import NOT_SCORED, STYLES, refusals, say, say_json
from ginsight.api.cli.files import RulesOption, UpcardOption, load_photo, load_reader, load_rules
from ginsight.api.errors import Refusal
from ginsight.api.parsing import parse_upcard
from ginsight.api.text import hand_check_text
from ginsight.scoring import Card, Rules, parse_cards
from ginsight.scoring.hand_check import check_hand

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff")


def hand(
    given: Annotated[
        list[str],
        typer.Argument(
            metavar="CARDS | PHOTO", help='Ten or eleven cards, "5H 6H 7H ...", or a photo of them.'
        ),
    ],
    rules: RulesOption = "standard",
    upcard: UpcardOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print what the API would answer.")] = False,
) -> None:
    """Count one hand: its best melds, whether it may knock, and what to discard or hope for."""
    text = " ".join(given)
    with refusals(as_json):
        house_rules, first_upcard = load_rules(rules), parse_upcard(upcard)
        if house_rules.oklahoma and first_upcard is None:
            raise Refusal("upcard_needed", "In Oklahoma the first upcard sets the knock limit. Use --upcard.")
        # Unlike Path.is_file, this takes a long list of cards for what it is: no file's name.
        if os.path.isfile(text) or text.lower().endswith(_PHOTO_SUFFIXES):  # noqa: PTH113
            _check_photo(Path(text), house_rules, first_upcard, as_json)
            return
        check = check_hand(parse_cards(text), house_rules, first_upcard)
        if as_json:
            from ginsight.api.hand_check.typed_forms import TypedCheckJson

            say_json(TypedCheckJson.of(check, house_rules, first_upcard))
        else:
            say(hand_check_text(check, house_rules, first_upcard, (), STYLES))


def _check_photo(path: Path, rules: Rules, upcard: Card | None, as_json: bool) -> None:
    from ginsight.api.drafts.verdict_forms import question_json
    from ginsight.api.hand_check.photo_forms import HandCheckJson
    from ginsight.api.referee.one_hand import find_hand

    photo = load_photo(path)
    seen = find_hand(load_reader().read(photo), rules, upcard)
    check = seen.check(rules, upcard)
    if as_json:
        say_json(HandCheckJson.of(check, rules, upcard, [*map(question_json, seen.questions)]))
    else:
        say(hand_check_text(check, rules, upcard, seen.questions, STYLES))
    if seen.questions:
        raise typer.Exit(NOT_SCORED)
