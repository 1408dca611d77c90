"""Keeping games from Python, in the same data folder as the server and the commands."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, ValidationError

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store, data_folder
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.events import tell_nobody
from ginsight.api.forms.refusal import refusal_of
from ginsight.api.games.forms import NewGameJson
from ginsight.api.games.hand import SavedHandJson
from ginsight.api.games.sheet_forms import GameSummaryJson, SheetJson
from ginsight.api.log.facts import new_id
from ginsight.api.python.photos import PhotoVerdict, RulesSource, case_of
from ginsight.api.record.forms import (
    HeadToHeadJson,
    NewPaymentJson,
    PaidJson,
    SettlementJson,
    StandingsJson,
    parse_when,
)
from ginsight.api.record.rivalry import Span
from ginsight.api.referee import Status
from ginsight.api.sharing.export import from_json
from ginsight.api.use_cases import UseCases

_Form = TypeVar("_Form", bound=BaseModel)


class Scorebook:
    """The games in a data folder, by default the one that `ginsight serve` uses.

    Methods return the game's sheet, whose attributes are the fields that the HTTP API documents.
    """

    def __init__(self, data: str | PathLike[str] | None = None) -> None:
        self._do = UseCases(Store(data_folder(None if data is None else Path(data))), tell_nobody)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._do.store.close()

    def start(
        self,
        players: Sequence[str],
        *,
        rules: RulesSource = None,
        first_dealer: int = 0,
        stake: Decimal | str = "0",
    ) -> SheetJson:
        names = list(players) if isinstance(players, tuple) else players
        return self._do.games.start(
            _checked(NewGameJson, players=names, rules=rules, first_dealer=first_dealer, stake=stake)
        )

    def games(self, limit: int = 20) -> list[GameSummaryJson]:
        """The last played first."""
        if limit < 1:
            raise ValueError(f"limit must be at least 1, not {limit}.")
        return self._do.games.page(limit).games

    def sheet(self, game_id: str) -> SheetJson:
        return self._do.games.sheet(_id(game_id))

    def save(self, game_id: str, verdict: PhotoVerdict | None = None, **hand: object) -> SheetJson:
        """Add a hand: a `scored` verdict with `knocked_by`, or any fields that the HTTP API saves a hand from."""
        return self._do.hands.save(_id(game_id), self._hand(verdict, hand))

    def correct(
        self, game_id: str, hand_id: str, verdict: PhotoVerdict | None = None, **hand: object
    ) -> SheetJson:
        """Replace a saved hand with one given as to `save`."""
        return self._do.hands.correct(_id(game_id), _id(hand_id), self._hand(verdict, hand))

    def strike_out(self, game_id: str, hand_id: str) -> SheetJson:
        return self._do.hands.strike_out(_id(game_id), _id(hand_id))

    def restore(self, game_id: str, hand_id: str | None = None) -> SheetJson:
        """Put back a hand that was struck out or, with no `hand_id`, the game from the bin."""
        if hand_id is None:
            return self._do.games.put_back(_id(game_id))
        return self._do.hands.restore(_id(game_id), _id(hand_id))

    def export(self, game_id: str, form: Literal["json", "csv"] = "json") -> bytes:
        if form not in ("json", "csv"):
            raise ValueError(f"form must be json or csv, not {form!r}.")
        return self._do.sharing.export(_id(game_id), form).content

    def import_game(self, export: bytes) -> SheetJson:
        """Join the contents of a game's JSON export to the games here."""
        if not isinstance(export, bytes):
            raise TypeError(f"Expected the bytes of a JSON export, not {type(export).__name__}.")
        return self._do.sharing.import_game(from_json(export))

    def delete(self, game_id: str, *, forever: bool = False) -> None:
        """Move a game to the bin, or with `forever` remove it and its photos."""
        self._do.bin.delete(_id(game_id), forever)

    def record(
        self, player: str, opponent: str, *, since: date | str | None = None, until: date | str | None = None
    ) -> HeadToHeadJson:
        return self._do.records.head_to_head((player, opponent), self._span(since, until))

    def standings(self, *, since: date | str | None = None, until: date | str | None = None) -> StandingsJson:
        return self._do.records.standings(self._span(since, until))

    def pay(
        self,
        player: str,
        opponent: str,
        *,
        amount: Decimal | str | None = None,
        request_id: str | None = None,
    ) -> PaidJson:
        """Settle what two players owe each other. `amount` is the `owed` that they were shown."""
        payment = {
            "player": player,
            "opponent": opponent,
            "amount": amount,
            "request_id": request_id or new_id(),
        }
        return self._do.records.pay(_checked(NewPaymentJson, **payment))

    def settlement(self, players: Sequence[str]) -> SettlementJson:
        """The few payments that would clear what these players owe each other."""
        if isinstance(players, str):
            raise TypeError("Expected a list of names, not one name.")
        return self._do.records.settlement(players)

    def undo_payment(self, payment_id: str) -> None:
        self._do.records.undo_payment(_id(payment_id))

    def answer(self, choice_id: str) -> None:
        """Make a choice from the `questions` of a sheet or a record."""
        self._do.records.answer(_id(choice_id))

    def _span(self, since: date | str | None, until: date | str | None) -> Span:
        return self._do.records.span(since=parse_when(since), until=parse_when(until))

    def _hand(self, verdict: PhotoVerdict | None, given: dict[str, object]) -> SavedHandJson:
        fields: dict[str, object] = {"request_id": new_id()}
        if verdict is not None:
            case = case_of(verdict)
            if verdict.status is not Status.SCORED:
                raise Refusal("open_question", f"Answer this before saving: {verdict.questions[0].message}")
            draft = self._do.drafts.open(verdict.photos, case)
            fields |= dict(CardsJson.of(verdict.entry), rules=case.rules, draft_id=draft.id)
        return _checked(SavedHandJson, **fields | given)


def _id(given: object) -> str:
    if not isinstance(given, str):
        raise TypeError(f"Expected an id, such as `sheet.id`, not {type(given).__name__}.")
    return given


def _checked(form: type[_Form], /, **fields: object) -> _Form:
    try:
        return form(**fields)
    except ValidationError as error:
        raise refusal_of(error.errors(), "The arguments") from None
